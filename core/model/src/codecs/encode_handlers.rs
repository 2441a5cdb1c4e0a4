//! The encoding halves of the error handlers in `Python/codecs.c`.

use std::ops::Range;

use super::handlers::Handler;
use super::wide::Wide;
use crate::heap::{Addr, Machine, Outcome};
use crate::limits::LOOK_UP_COST;
use crate::objects::string::MAX_ASCII;
use crate::objects::{Bytes, Str};
use crate::target::unicode;
use crate::trace::{Event, Function};

/// The surrogates that `surrogateescape` makes of bytes.
pub(super) const SMUGGLED: Range<u32> = 0xDC80..0xDD00;

/// A handler's answer.
#[derive(Clone, Copy)]
pub(super) enum Replacement {
    /// The codec must still encode it.
    Text(Str),
    Bytes(Bytes),
}

impl Replacement {
    pub fn object(self) -> Addr {
        let (Self::Text(Str(object)) | Self::Bytes(Bytes(object))) = self;
        object
    }

    pub fn units(self, vm: &Machine) -> Vec<u32> {
        vm.units(self.object()).collect()
    }

    /// Its bytes, or its characters as bytes if all are below `limit`.
    pub fn content(self, vm: &Machine, limit: u32) -> Option<Vec<u8>> {
        let is_bytes = matches!(self, Self::Bytes(_));
        vm.units(self.object()).map(|unit| (is_bytes || unit < limit).then_some(unit as u8)).collect()
    }

    pub fn release(self, vm: &mut Machine) {
        vm.discard(self.object());
    }
}

pub(super) fn spelling(vm: &mut Machine, handler: Handler, chars: &[u32]) -> Outcome<Vec<u8>> {
    let mut spelled = Vec::new();
    let joins = vm.profile.is_narrow && handler == Handler::XmlCharRefReplace;
    let joined = joins.then(|| unicode::join_pairs(chars.iter().copied()));
    for &ch in joined.as_deref().unwrap_or(chars) {
        match handler {
            Handler::Replace => spelled.push(b'?'),
            Handler::BackslashReplace => spelled.extend(unicode::escape(ch).bytes()),
            Handler::XmlCharRefReplace => spelled.extend(format!("&#{ch};").bytes()),
            Handler::NameReplace => {
                vm.work += LOOK_UP_COST as u64;
                let name = unicode::names::replacement_name(vm.profile, ch)?;
                spelled.extend(name.map_or_else(|| unicode::escape(ch), |name| format!("\\N{{{name}}}")).bytes());
            }
            _ => {}
        }
        vm.afford(spelled.len())?;
    }
    Ok(spelled)
}

/// `None` if the handler raises the exception that it was given.
pub(super) fn call(vm: &mut Machine, handler: Handler, encoding: &str, chars: &[u32]) -> Outcome<Option<Replacement>> {
    match handler {
        Handler::Strict | Handler::Unknown => Ok(None),
        Handler::SurrogateEscape => {
            with_bytes(vm, handler, chars, 1, &|ch| SMUGGLED.contains(&ch).then(|| vec![ch as u8]))
        }
        Handler::SurrogatePass if encoding == "utf-8" => with_bytes(vm, handler, chars, 3, &|ch| {
            unicode::is_surrogate(ch).then(|| unicode::utf8(ch).0[..3].to_vec())
        }),
        Handler::SurrogatePass => match Wide::named(encoding) {
            Some(wide) => {
                with_bytes(vm, handler, chars, wide.unit, &|ch| unicode::is_surrogate(ch).then(|| wide.pack(ch)))
            }
            None => Ok(None),
        },
        _ => {
            if handler == Handler::NameReplace {
                // The names are in `unicodedata`.
                vm.load_module();
            }
            let inner = (handler == Handler::BackslashReplace).then_some(Function::BackslashEncodeError);
            vm.calls(&[handler.function()].into_iter().chain(inner).collect::<Vec<_>>(), |vm| {
                let spelled = spelling(vm, handler, chars)?;
                let text = vm.quietly(|vm| Str::new(vm, spelled.len(), MAX_ASCII))?;
                text.write(vm, 0, &vm.memory.unpack(&spelled, 1).collect::<Vec<_>>());
                let shown = text.text(vm).unwrap_or_default();
                vm.step(Event::Replacement { block: vm.id(text.0), name: handler.name(), text: shown });
                Ok(Some(Replacement::Text(text)))
            })
        }
    }
}

/// These handlers allocate their answer before they look at the characters.
fn with_bytes(
    vm: &mut Machine,
    handler: Handler,
    chars: &[u32],
    each: usize,
    spell: &dyn Fn(u32) -> Option<Vec<u8>>,
) -> Outcome<Option<Replacement>> {
    vm.call(handler.function(), |vm| {
        let answer = Bytes::blank(vm, chars.len() * each)?;
        let Some(bytes) = chars.iter().map(|ch| spell(*ch)).collect::<Option<Vec<_>>>().map(|parts| parts.concat())
        else {
            vm.discard(answer.0);
            return Ok(None);
        };
        vm.write(answer.data(vm), &bytes);
        vm.step(Event::Replacement {
            block: vm.id(answer.0),
            name: handler.name(),
            text: bytes.escape_ascii().to_string(),
        });
        Ok(Some(Replacement::Bytes(answer)))
    })
}
