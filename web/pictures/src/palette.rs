//! Reduces a diagram to the few colours of a GIF.

use color_quant::NeuQuant;

/// More only soften the edges of letters, and make the file far larger.
const COLOURS: usize = 127;
/// The place in a palette that no colour has.
pub const CLEAR: u8 = COLOURS as u8;
/// The quantiser learns little from fewer pixels than this, so it is shown those again.
const LESSON: usize = 12_000;

/// The palette as RGB, and each pixel's place in it.
pub fn reduce(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    // Each run counts once, or the flat grounds would leave no colours for something as small as an emoji.
    let runs = || pixels.chunk_by(|one, next| one == next);
    let seen: Vec<_> = runs().map(|run| run[0]).collect();
    let quantiser = NeuQuant::new(1, COLOURS, seen.repeat(LESSON.div_ceil(seen.len())).as_flattened());
    let (mut indexes, mut longest) = (Vec::with_capacity(pixels.len()), [1; COLOURS]);
    let mut palette = quantiser.color_map_rgb();
    for run in runs() {
        let index = quantiser.index_of(&run[0]);
        indexes.resize(indexes.len() + run.len(), index as u8);
        // A flat ground keeps its exact colour, and so does not flicker from frame to frame.
        if run.len() > longest[index] {
            longest[index] = run.len();
            palette[index * 3..][..3].copy_from_slice(&run[0][..3]);
        }
    }
    palette.extend([0; 3]);
    (palette, indexes)
}

#[test]
fn a_ground_stays_exact_and_a_speck_keeps_its_colour() {
    let (ground, speck) = ([255, 240, 199, 255], [250, 210, 45, 255]);
    let mut pixels = vec![ground; 1_000_000];
    for (index, pixel) in pixels.iter_mut().step_by(200).enumerate() {
        *pixel = if index % 50 == 0 { speck } else { [index as u8, index as u8, (index / 20) as u8, 255] };
    }
    let (palette, indexes) = reduce(&pixels);
    let colour = |at: usize| &palette[usize::from(indexes[at]) * 3..][..3];
    assert_eq!(colour(1), &ground[..3]);
    assert!(colour(0).iter().zip(speck).all(|(got, wanted)| got.abs_diff(wanted) < 12), "{:?}", colour(0));
}
