//! The list of modelled codecs. To add one, implement [`Descriptor`] in a file of its own, and name it here.

use std::ops::Deref;

use super::ascii::Ascii;
use super::charmap::CodePage;
use super::cjk::Cjk;
use super::decode_errors::Source;
use super::descriptor::{Descriptor, Stream};
use super::escapes::Flavour;
use super::idna::Idna;
use super::latin1::Latin1;
use super::oddities::{Internal, Undefined};
use super::punycode::Punycode;
use super::registry::Direction;
use super::utf7::Utf7;
use super::utf8::{Utf8, Utf8Sig};
use super::wide::{Order, Wide};
use super::windows::SystemPage;
use super::{Errors, python2};
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::{Bytes, Str};
use crate::trace::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Utf8,
    Utf8Sig,
    Utf7,
    Ascii,
    Latin1,
    Wide(Wide),
    Escapes(Flavour),
    Page(CodePage),
    Cjk(Cjk),
    Punycode,
    Idna,
    System(SystemPage),
    Internal,
    Undefined,
}

impl Deref for Codec {
    type Target = dyn Descriptor;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Utf8 => &Utf8,
            Self::Utf8Sig => &Utf8Sig,
            Self::Utf7 => &Utf7,
            Self::Ascii => &Ascii,
            Self::Latin1 => &Latin1,
            Self::Wide(wide) => wide,
            Self::Escapes(flavour) => flavour,
            Self::Page(page) => page,
            Self::Cjk(codec) => codec,
            Self::Punycode => &Punycode,
            Self::Idna => &Idna,
            Self::System(page) => page,
            Self::Internal => &Internal,
            Self::Undefined => &Undefined,
        }
    }
}

impl Codec {
    /// Gives `input` to any exception that has come through such a frame.
    pub fn keep_input<T>(self, vm: &mut Machine, direction: Direction, input: Addr, outcome: Outcome<T>) -> Outcome<T> {
        if self.has_python_frame(direction) { vm.keep_if_raised(input, outcome) } else { outcome }
    }

    /// Encodes by way of its module, as the registry and a text stream do.
    pub fn encode_in_module(self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        let encoded = self.encode(vm, text, errors);
        self.keep_input(vm, Direction::Encoding, text.0, encoded)
    }

    /// What encodes the rest of a stream, once any BOM has been written.
    pub fn unsigned(self) -> Self {
        match self {
            Self::Utf8Sig => Self::Utf8,
            Self::Wide(wide) => Self::Wide(Wide { order: wide.order.or(Some(Order::Little)), ..wide }),
            other => other,
        }
    }

    /// The codec in `encodings.<module>`, if it is modelled.
    pub(super) fn of_module(module: &'static str, is_page: bool) -> Option<Self> {
        Self::named(module).or(is_page.then_some(Self::Page(CodePage(module))))
    }

    /// The same, for any module but a code page's.
    pub fn named(module: &str) -> Option<Self> {
        Some(match module {
            "utf_8" => Self::Utf8,
            "utf_8_sig" => Self::Utf8Sig,
            "utf_7" => Self::Utf7,
            "ascii" => Self::Ascii,
            // With no table, it is Latin-1.
            "latin_1" | "charmap" => Self::Latin1,
            "punycode" => Self::Punycode,
            "idna" => Self::Idna,
            "mbcs" => Self::System(SystemPage::Ansi),
            "oem" => Self::System(SystemPage::Oem),
            "unicode_internal" => Self::Internal,
            "undefined" => Self::Undefined,
            "unicode_escape" => Self::Escapes(Flavour::Str),
            "raw_unicode_escape" => Self::Escapes(Flavour::Raw),
            _ => return Wide::of_module(module).map(Self::Wide).or(Cjk::of_module(module).map(Self::Cjk)),
        })
    }

    pub fn encode(self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        vm.reading(text.as_input(vm), |vm| match self {
            // Where text has another layout, these three have loops of their own.
            Self::Utf8 if vm.profile.splits_text => python2::encode::utf8(vm, text),
            Self::Ascii | Self::Latin1 if vm.profile.splits_text => python2::encode::one_byte(vm, self, text, errors),
            _ => self.encode_text(vm, text, errors),
        })
    }

    pub fn decode(
        self,
        vm: &mut Machine,
        start: Addr,
        len: usize,
        errors: Errors,
        stream: &mut Stream,
    ) -> Outcome<Str> {
        stream.consumed = len;
        let is_older = !vm.profile.decodes_with_writer && !self.decodes_alike();
        vm.reading(Input::new(start, len, self.reading()), |vm| match is_older {
            true => python2::decode::decode(vm, self, start, len, errors, stream),
            false => self.decode_bytes(vm, Source { start, len, cursor: 0 }, errors, stream),
        })
    }
}
