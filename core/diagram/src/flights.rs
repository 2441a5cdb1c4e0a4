//! Bytes that travel between two neighbouring steps.

use std::ops::Range;

use strscope_trace::BlockId;
use strscope_trace::frame::Transfer;

use super::scene::{Point, Scene, Spot};

/// More than this at once is only a blur.
const MOST: usize = 48;
pub const HEIGHT: i32 = 26;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flight {
    /// Centres.
    pub from: Point,
    pub to: Point,
    pub width: i32,
    pub hex: String,
}

/// The flights that turn `earlier` into `later`, or, going backwards, that undo it.
pub fn between(earlier: &Scene, later: &Scene, transfers: &[Transfer], is_backwards: bool) -> Vec<Flight> {
    // Bytes fly to or from where they are drawn now, unless that part of the picture has gone.
    let source_scenes = if is_backwards { [earlier, later] } else { [later, earlier] };
    let flights = transfers.iter().flat_map(|transfer| {
        let sources =
            source_scenes.map(|scene| spots(scene, &transfer.from)).into_iter().find(|found| !found.is_empty());
        pair(transfer, &sources.unwrap_or_default(), &spots(later, &transfer.to))
    });
    let flight = |(source, target): (&Spot, &Spot)| {
        let (from, to) = if is_backwards { (target, source) } else { (source, target) };
        Flight { from: centre(from), to: centre(to), width: source.size.0, hex: source.hex.clone() }
    };
    flights.take(MOST).map(flight).collect()
}

fn centre(spot: &Spot) -> Point {
    (spot.at.0 + spot.size.0 / 2, spot.at.1 + spot.size.1 / 2)
}

fn spots<'a>(scene: &'a Scene, (block, bytes): &(BlockId, Range<usize>)) -> Vec<&'a Spot> {
    let mut found: Vec<&Spot> = Vec::new();
    for spot in scene.spots.iter().filter(|spot| spot.block == *block && bytes.contains(&spot.bytes.start)) {
        // The input is also a bar, further down.
        if found.iter().all(|earlier| earlier.bytes != spot.bytes) {
            found.push(spot);
        }
    }
    found
}

/// Gives each cell on the side with more of them its counterpart, at the same fraction of the way along.
fn pair<'a>(transfer: &Transfer, sources: &[&'a Spot], targets: &[&'a Spot]) -> Vec<(&'a Spot, &'a Spot)> {
    let counterpart = |spot: &Spot, own: &Range<usize>, other: &Range<usize>, among: &[&'a Spot]| {
        let offset =
            other.start + ((spot.bytes.start - own.start) as u64 * other.len() as u64 / own.len() as u64) as usize;
        among.iter().copied().find(|candidate| candidate.bytes.contains(&offset))
    };
    let (from, to) = (&transfer.from.1, &transfer.to.1);
    if sources.len() >= targets.len() {
        sources.iter().filter_map(|source| Some((*source, counterpart(source, from, to, targets)?))).collect()
    } else {
        targets.iter().filter_map(|target| Some((counterpart(target, to, from, sources)?, *target))).collect()
    }
}
