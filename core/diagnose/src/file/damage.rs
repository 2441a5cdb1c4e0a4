//! Where an encoding fails in a file that is otherwise in it.

use super::reading::Reading;

/// No more places than this are looked for.
pub const MOST_PLACES: usize = 1000;

/// The first byte of each run that cannot be read.
pub fn places(reading: Reading, bytes: &[u8]) -> Vec<usize> {
    let step = if reading.encoding.is_wide() { 2 } else { 1 };
    let next = |at: &usize| (at + step < bytes.len()).then(|| reading.encoding.next_error(bytes, at + step)).flatten();
    let mut errors: Vec<_> = std::iter::successors(reading.error, next).take(MOST_PLACES).collect();
    let mut last = None;
    errors.retain(|at| last.replace(*at).is_none_or(|last| last + step < *at));
    errors
}

/// Whether more of it is UTF-8 beyond ASCII than is not, by characters or by lines.
pub fn is_nearly_utf8(bytes: &[u8]) -> bool {
    let (mut chars, mut lines) = ([0, 0], [0, 0]);
    for line in bytes.split(|byte| *byte == b'\n').filter(|line| !line.is_ascii()) {
        let strays_before = chars[1];
        for chunk in line.utf8_chunks() {
            chars[0] += chunk.valid().bytes().filter(|byte| *byte >= 0xC0).count();
            chars[1] += usize::from(!chunk.invalid().is_empty());
        }
        lines[usize::from(chars[1] > strays_before)] += 1;
    }
    chars[0] > chars[1] || (lines[0] > 0 && lines[0] >= lines[1])
}

/// Whether UTF-8 fails here because a character is not whole, as when bytes are cut at a fixed length.
pub fn is_cut(bytes: &[u8], at: usize) -> bool {
    let rest = &bytes[at..bytes.len().min(at + 4)];
    let len = str::from_utf8(rest).err().map(|error| error.error_len());
    let is_last = bytes[at + 1..].iter().all(u8::is_ascii_whitespace) && rest[0] >= 0xC2;
    let follows_text = at > 0 && !bytes[at - 1].is_ascii();
    matches!(len, Some(None | Some(2..))) || (at == 0 && rest[0] < 0xC0) || (follows_text && is_last)
}

/// The number of the line that each place is in.
pub fn line_numbers(bytes: &[u8], places: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut line, mut counted) = (1, 0);
    let number = |place: usize| {
        line += bytes[counted..place].iter().filter(|byte| **byte == b'\n').count();
        counted = place;
        line
    };
    let mut numbers: Vec<_> = places.map(number).collect();
    numbers.dedup();
    numbers
}
