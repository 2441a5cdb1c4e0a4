//! Bytes as digits: base64 and hex, with the leniency and the errors of `Modules/binascii.c`.

use data_encoding::{BASE64, BASE64_MIME_PERMISSIVE, HEXLOWER_PERMISSIVE};

use crate::Reason;
use crate::heap::{ExceptionClass, Outcome, Stop, error, refusal};
use crate::target::Profile;

pub(crate) const BASE64_DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// What fills a line of 76 digits.
pub(super) const BYTES_IN_LINE: usize = 57;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Anything that is not a digit is skipped.
    Lenient,
    /// And the padding may be missing.
    Unpadded,
    Strict,
}

pub(crate) fn complaint(message: &str) -> Box<Stop> {
    error(ExceptionClass::BinasciiError, message)
}

/// What Python 2 makes a `TypeError`.
pub(crate) fn digit_error(profile: &Profile, message: &str) -> Box<Stop> {
    if profile.modules.mistypes_digits { error(ExceptionClass::TypeError, message) } else { complaint(message) }
}

pub(crate) fn to_base64(bytes: &[u8]) -> Vec<u8> {
    BASE64.encode(bytes).into_bytes()
}

pub(crate) fn to_base64_lines(bytes: &[u8]) -> Vec<u8> {
    bytes.chunks(BYTES_IN_LINE).flat_map(|line| to_base64(line).into_iter().chain([b'\n'])).collect()
}

pub(crate) fn is_base64_digit(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/')
}

pub(crate) fn from_base64(profile: &Profile, text: &[u8], rigour: Rigour) -> Outcome<Vec<u8>> {
    if rigour == Rigour::Strict {
        check_strictly(text)?;
    }
    let (mut digits, mut pads) = (Vec::new(), 0);
    let is_padded = |digits: &[u8], pads: usize| digits.len() % 4 >= 2 && digits.len() % 4 + pads >= 4;
    for &byte in text {
        if is_base64_digit(byte) {
            digits.push(byte);
            pads = 0;
        } else if byte == b'=' {
            pads += 1;
            if profile.modules.stops_at_padding && is_padded(&digits, pads) {
                break;
            }
        }
    }
    match digits.len() % 4 {
        1 if profile.modules.counts_base64_digits => Err(complaint(&format!(
            "Invalid base64-encoded string: number of data characters ({}) cannot be 1 more than a multiple of 4",
            digits.len()
        ))),
        1.. if rigour != Rigour::Unpadded && !is_padded(&digits, pads) => Err(complaint("Incorrect padding")),
        _ => {
            digits.resize(digits.len().next_multiple_of(4), b'=');
            BASE64_MIME_PERMISSIVE.decode(&digits).map_err(|_| complaint("Incorrect padding"))
        }
    }
}

/// Each release has other words for padding that is out of place, so that is refused.
fn check_strictly(text: &[u8]) -> Outcome<()> {
    let digits = text.iter().take_while(|byte| is_base64_digit(**byte)).count();
    match (digits % 4, &text[digits..]) {
        (_, []) | (2 | 3, b"=") | (2, b"==") => Ok(()),
        (_, [b'=', ..]) if digits == 0 => Err(complaint("Leading padding not allowed")),
        (_, [b'=', ..]) => Err(refusal(Reason::Arguments, "binascii.a2b_base64()")),
        _ => Err(complaint("Only base64 data is allowed")),
    }
}

pub(crate) fn to_hex(bytes: &[u8]) -> Vec<u8> {
    HEXLOWER_PERMISSIVE.encode(bytes).into_bytes()
}

pub(crate) fn from_hex(profile: &Profile, text: &[u8]) -> Outcome<Vec<u8>> {
    HEXLOWER_PERMISSIVE.decode(text).map_err(|_| {
        let message = match profile.modules.rewrites_binascii {
            false if text.len() % 2 == 1 => "Odd-length string",
            true if text.iter().all(u8::is_ascii_hexdigit) => "Odd number of hexadecimal digits",
            _ => "Non-hexadecimal digit found",
        };
        digit_error(profile, message)
    })
}
