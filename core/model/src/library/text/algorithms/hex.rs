//! Bytes as hexadecimal digits, and back.

use std::ops::Range;

use super::Units;

/// `separator` goes between groups of that many bytes, counted from the right, or from the left if it is negative.
pub fn encode(bytes: Units, separator: Option<u32>, group: i64) -> Vec<u32> {
    let mut digits = Vec::new();
    for (index, byte) in bytes.iter().enumerate() {
        let counted = if group < 0 { index } else { bytes.len() - index };
        digits.extend(separator.filter(|_| index > 0 && (counted as u64).is_multiple_of(group.unsigned_abs())));
        digits.extend([byte >> 4, byte & 0xF].map(|digit| u32::from(b"0123456789abcdef"[digit as usize])));
    }
    digits
}

/// Spaces may stand between bytes, but not inside one. The error runs from a byte's start to where a digit should be.
pub fn decode(digits: Units, is_space: fn(u32) -> bool) -> Result<Vec<u32>, Range<usize>> {
    let digit = |at: usize| (at < digits.len()).then(|| char::from_u32(digits.at(at))?.to_digit(16)).flatten();
    let (mut bytes, mut at) = (Vec::new(), 0);
    while at < digits.len() {
        if is_space(digits.at(at)) {
            at += 1;
        } else {
            bytes.push(digit(at).ok_or(at..at)? << 4 | digit(at + 1).ok_or(at..at + 1)?);
            at += 2;
        }
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::super::ascii;
    use super::*;

    #[test]
    fn groups_are_counted_from_the_end_that_the_sign_picks() {
        let shown = |group| encode(ascii("abc"), Some('-'.into()), group);
        for (group, expected) in [(2, "61-6263"), (-2, "6162-63"), (0, "616263")] {
            assert!(ascii(expected).iter().eq(shown(group)));
        }
    }

    #[test]
    fn a_space_may_not_cut_a_byte() {
        assert_eq!(decode(ascii(" 61 fF"), |unit| unit == 0x20), Ok(vec![0x61, 0xFF]));
        assert_eq!(decode(ascii("6 1"), |unit| unit == 0x20), Err(0..1));
    }
}
