//! Two codecs that are hardly encodings: `undefined`, which always fails, and Python 2's `unicode_internal`.

use super::decode_errors::{Recovery, Source};
use super::registry::Direction;
use super::{Descriptor, Errors, Stream, untraced};
use crate::heap::{ExceptionClass, Machine, Outcome, error, little_endian};
use crate::limits::LOOK_UP_COST;
use crate::objects::string::MAX_UNICODE;
use crate::objects::{Bytes, Str};

/// As Python 2's default encoding, it turns every unasked conversion into an error.
pub(super) struct Undefined;

impl Descriptor for Undefined {
    fn encode_text(&self, _: &mut Machine, _: Str, _: Errors) -> Outcome<Bytes> {
        Err(error(ExceptionClass::UnicodeError, "undefined encoding"))
    }

    fn decode_bytes(&self, _: &mut Machine, _: Source, _: Errors, _: &mut Stream) -> Outcome<Str> {
        Err(error(ExceptionClass::UnicodeError, "undefined encoding"))
    }

    fn decodes_alike(&self) -> bool {
        true
    }

    fn has_python_frame(&self, _: Direction) -> bool {
        true
    }
}

/// The bytes of a `unicode`'s buffer, just as they are in memory.
pub(super) struct Internal;

impl Descriptor for Internal {
    fn encode_text(&self, vm: &mut Machine, text: Str, _: Errors) -> Outcome<Bytes> {
        Bytes::copied(vm, text.data(vm), text.raw(vm).len())
    }

    fn decode_bytes(&self, vm: &mut Machine, mut source: Source, errors: Errors, _: &mut Stream) -> Outcome<Str> {
        let (width, mut chars) = (vm.profile.wide_unit, Vec::new());
        Recovery::during(vm, "unicode_internal", errors, |vm, recovery| {
            while source.cursor < source.len {
                vm.spend(LOOK_UP_COST)?;
                let at = source.cursor..source.len.min(source.cursor + width);
                let reason = match source.rest(vm).get(..width).map(little_endian) {
                    None => "truncated input",
                    Some(unit) if unit > MAX_UNICODE.into() => "illegal code point (> 0x10FFFF)",
                    Some(unit) => {
                        chars.push(unit as u32);
                        source.cursor = at.end;
                        continue;
                    }
                };
                untraced::recover(vm, recovery, &mut source, at, reason, &mut chars)?;
            }
            Ok(())
        })?;
        untraced::text(vm, "unicode_internal", &chars)
    }

    fn decodes_alike(&self) -> bool {
        true
    }
}
