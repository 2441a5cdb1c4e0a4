//! Where each shape is at a moment between two steps. `motion.css` has the player do the same.

use crate::flights::Flight;
use crate::scene::{Figure, Meaning, Node, Point};

/// Time is counted in moves, and all has come to rest after so many.
pub const END: f32 = 1.5;
const GLIDE: f32 = 0.6;
/// A slot shows its text once the bytes have nearly landed.
const LANDING: f32 = 0.85;
const FADE_IN: [&str; 7] = ["arrow", "card", "writer", "input", "exhibit", "object", "name"];

/// How far along something is that takes `length` from `start` on, eased at both ends.
fn progress(time: f32, start: f32, length: f32) -> f32 {
    let part = ((time - start) / length).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

fn number(from: i32, to: i32, part: f32) -> i32 {
    from + ((to - from) as f32 * part).round() as i32
}

fn between(from: Point, to: Point, part: f32) -> Point {
    (number(from.0, to.0, part), number(from.1, to.1, part))
}

fn has(node: &Node, class: &str) -> bool {
    node.class.split(' ').any(|own| own == class)
}

/// A path's letters, and its numbers.
fn commands(path: &str) -> (String, Vec<i32>) {
    let spaced = path.replace('-', " -");
    let numbers =
        spaced.split(|ch: char| ch.is_alphabetic() || ch == ' ' || ch == ',').filter_map(|one| one.parse().ok());
    (path.chars().filter(|ch| ch.is_alphabetic()).collect(), numbers.collect())
}

/// Only a path of the same kind can turn into another.
fn morphed(from: &str, to: &str, part: f32) -> Option<String> {
    let ((letters, old), (same, new)) = (commands(from), commands(to));
    let mut numbers = old.iter().zip(&new).map(|(old, new)| number(*old, *new, part));
    let command = |own: &str| {
        let values: Vec<_> = numbers.by_ref().take(commands(own).1.len()).map(|value| value.to_string()).collect();
        values.join(" ")
    };
    let pieces = to.split(char::is_alphabetic).skip(1).map(command);
    (letters == same && old.len() == new.len())
        .then(|| letters.chars().zip(pieces).map(|(letter, values)| format!("{letter}{values}")).collect())
}

/// A node as it is at `time`, without what is inside it.
pub struct Pose {
    pub at: Point,
    pub size: Option<Point>,
    pub path: Option<String>,
    pub opacity: f32,
    /// Its texts are still on their way.
    pub is_awaiting: bool,
}

pub fn pose(node: &Node, before: Option<&Node>, time: f32) -> Pose {
    let glide = progress(time, 0.0, GLIDE);
    let is_awaiting = has(node, "slot") && has(node, "changed") && time < LANDING;
    let mut pose = Pose { at: node.at, size: None, path: None, opacity: 1.0, is_awaiting };
    match (&node.figure, before.map(|before| (before.at, &before.figure))) {
        (Figure::Group { meaning: Meaning::ArrivesFrom((right, down)), .. }, _) => {
            pose.at = between((node.at.0 + right, node.at.1 + down), node.at, progress(time, 0.0, 1.0));
        }
        (Figure::Group { .. }, Some((at, _))) => pose.at = between(at, node.at, glide),
        (Figure::Rect(size), Some((at, Figure::Rect(old)))) if node.key.is_some() => {
            (pose.at, pose.size) = (between(at, node.at, glide), Some(between(*old, *size, glide)));
        }
        (Figure::Path(path), Some((_, Figure::Path(old)))) if matches!(node.class, "arrow" | "funnel") => {
            pose.path = morphed(old, path, progress(time, 0.0, 1.0));
        }
        (_, None) if FADE_IN.iter().any(|class| has(node, class)) => {
            pose.opacity = progress(time, GLIDE / 2.0, GLIDE / 2.0)
        }
        _ => {}
    }
    if has(node, "vanishing") {
        pose.opacity = 1.0 - glide;
    }
    pose
}

/// Where one of `count` flights is. Each sets off a little after the one before.
pub fn in_flight(flight: &Flight, index: usize, count: usize, time: f32) -> Option<Point> {
    let start = index as f32 / count.saturating_sub(1).max(3) as f32 / 2.0;
    (time < start + 1.0).then(|| between(flight.from, flight.to, progress(time, start, 1.0)))
}

#[test]
fn an_arrow_swings_to_its_new_place() {
    assert_eq!(morphed("M0 10H-20V0", "M10 30H0V-8", 0.5).as_deref(), Some("M5 20H-10V-4"));
    assert_eq!(morphed("M0 10H20", "M0 10V20", 0.5), None);
}
