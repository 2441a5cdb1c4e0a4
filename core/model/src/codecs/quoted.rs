//! Two ways in which mail carries bytes: quoted-printable, and the older uuencoding. From `Modules/binascii.c`.

use crate::Reason;
use crate::heap::{ExceptionClass, Outcome, error, refusal};

/// A line of quoted-printable stays shorter than this.
const LINE: usize = 76;
const BYTES_IN_UU_LINE: usize = 45;

/// For each stretch of the input, its length and what it becomes.
pub(super) type Pieces = Vec<(usize, Vec<u8>)>;

/// Spaces and tabs are quoted too, and line ends become whatever the first one is.
pub(super) fn to_printable(bytes: &[u8]) -> Pieces {
    let is_crlf = bytes.iter().position(|byte| *byte == b'\n').is_some_and(|end| bytes[..end].ends_with(b"\r"));
    let line_end: &[u8] = if is_crlf { b"\r\n" } else { b"\n" };
    let (mut pieces, mut rest, mut column) = (Pieces::new(), bytes, 0);
    while let Some(&byte) = rest.first() {
        // A dot alone on its line would end a message.
        let is_lone_dot = column == 0 && matches!(rest, [b'.'] | [b'.', b'\n' | b'\r' | 0, ..]);
        let is_quoted = is_lone_dot || byte == b'=' || !(byte.is_ascii_graphic() || matches!(byte, b'\r' | b'\n'));
        let piece = if let [b'\n', ..] | [b'\r', b'\n', ..] = rest {
            column = 0;
            (1 + usize::from(byte == b'\r'), line_end.to_vec())
        } else {
            let own = if is_quoted { format!("={byte:02X}").into_bytes() } else { vec![byte] };
            let is_full = column + own.len() >= LINE && (is_quoted || !matches!(rest, [_] | [_, b'\n', ..]));
            column = own.len() + if is_full { 0 } else { column };
            (1, if is_full { [b"=", line_end, &own].concat() } else { own })
        };
        rest = &rest[piece.0..];
        pieces.push(piece);
    }
    pieces
}

pub(super) fn from_printable(bytes: &[u8]) -> Pieces {
    let (mut pieces, mut rest) = (Pieces::new(), bytes);
    let digit = |byte: u8| char::from(byte).to_digit(16);
    while let Some(&byte) = rest.first() {
        let piece = match *rest {
            [b'='] => (1, Vec::new()),
            [b'=', b'\r' | b'\n', ..] => {
                (rest.iter().position(|byte| *byte == b'\n').map_or(rest.len(), |end| end + 1), Vec::new())
            }
            [b'=', b'=', ..] => (2, vec![byte]),
            [b'=', high, low, ..] if let Some((high, low)) = digit(high).zip(digit(low)) => {
                (3, vec![(high * 16 + low) as u8])
            }
            _ => (1, vec![byte]),
        };
        rest = &rest[piece.0..];
        pieces.push(piece);
    }
    pieces
}

/// Like base64, but a digit is its value plus 32, and each line starts with its number of bytes.
pub(super) fn to_uu(bytes: &[u8]) -> Pieces {
    let mut pieces = vec![(0, b"begin 666 <data>\n".to_vec())];
    for line in bytes.chunks(BYTES_IN_UU_LINE) {
        pieces.push((0, vec![b' ' + line.len() as u8]));
        pieces.extend(line.chunks(3).map(|group| {
            let bits = (0..3).fold(0, |bits, index| bits << 8 | u32::from(*group.get(index).unwrap_or(&0)));
            (group.len(), [18, 12, 6, 0].map(|shift| b' ' + (bits >> shift & 0x3F) as u8).to_vec())
        }));
        pieces.push((0, vec![b'\n']));
    }
    pieces.push((0, b" \nend\n".to_vec()));
    pieces
}

/// Only lines that are as an encoder would write them are read.
pub(super) fn from_uu(bytes: &[u8]) -> Outcome<Pieces> {
    let (mut pieces, mut has_begun) = (Pieces::new(), false);
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        if !has_begun {
            has_begun = line.starts_with(b"begin");
            pieces.push((line.len(), Vec::new()));
            continue;
        } else if line == b"end\n" {
            return Ok(pieces);
        }
        let digits = line.strip_suffix(b"\n").unwrap_or(line);
        let mut left = digits.first().map_or(0, |count| usize::from(count.wrapping_sub(b' ') & 0x3F));
        if digits.len() != 1 + left.div_ceil(3) * 4 || !digits.iter().all(|digit| (b' '..=b'`').contains(digit)) {
            return Err(refusal(Reason::Arguments, "uu"));
        }
        pieces.push((1, Vec::new()));
        for group in digits[1..].chunks(4) {
            let bits = group.iter().fold(0, |bits, digit| bits << 6 | u32::from((digit - b' ') & 0x3F));
            pieces.push((4, bits.to_be_bytes()[1..][..left.min(3)].to_vec()));
            left = left.saturating_sub(3);
        }
        pieces.push((line.len() - digits.len(), Vec::new()));
    }
    let message = if has_begun { "Truncated input data" } else { "Missing \"begin\" line in input data" };
    Err(error(ExceptionClass::ValueError, message))
}
