//! The descriptors of `utf-8`, and of `utf-8-sig`, which wraps it in Python code that writes and skips a BOM.

use super::decode_errors::Source;
use super::registry::Direction;
use super::{Codec, Descriptor, Errors, Family, Stream, utf8_decode, utf8_encode};
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::{Bytes, Str, singletons};
use crate::trace::choices::Bom;
use crate::trace::{Event, Finding, Function};

pub(crate) const UTF8_BOM: &[u8] = "\u{FEFF}".as_bytes();

pub(super) struct Utf8;

impl Descriptor for Utf8 {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        utf8_encode::encode(vm, text, errors)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        let (text, consumed) =
            utf8_decode::decode_stateful(vm, source.start, source.len, errors, stream.more_may_follow)?;
        stream.consumed = consumed;
        Ok(text)
    }

    fn family(&self) -> Family {
        Family::Utf8
    }

    fn passes_ascii(&self) -> bool {
        true
    }

    fn has_python_frame(&self, direction: Direction) -> bool {
        direction == Direction::Decoding
    }
}

pub(super) struct Utf8Sig;

impl Descriptor for Utf8Sig {
    /// It is Python code around another codec.
    fn decodes_alike(&self) -> bool {
        true
    }

    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        vm.call(Function::SignatureEncode, |vm| encode_with_signature(vm, text, errors))
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        vm.call(Function::SignatureDecode, |vm| decode_with_signature(vm, source.start, source.len, errors, stream))
    }

    fn has_python_frame(&self, _: Direction) -> bool {
        true
    }
}

fn encode_with_signature(vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
    let plain = Codec::Utf8.encode(vm, text, errors)?;
    let signed = vm.silently(|vm| {
        let signed = Bytes::blank(vm, UTF8_BOM.len() + plain.len(vm))?;
        vm.write(signed.data(vm), UTF8_BOM);
        vm.copy(signed.data(vm) + UTF8_BOM.len(), plain.data(vm), plain.len(vm));
        Outcome::Ok(signed)
    })?;
    vm.step(Event::Signed { block: vm.id(signed.0), old: vm.id(plain.0) });
    vm.discard(plain.0);
    Ok(signed)
}

fn decode_with_signature(
    vm: &mut Machine,
    start: Addr,
    len: usize,
    errors: Errors,
    stream: &mut Stream,
) -> Outcome<Str> {
    let head = vm.memory.read(start, len.min(UTF8_BOM.len()));
    if stream.is_past_signature {
        return Codec::Utf8.decode(vm, start, len, errors, stream);
    } else if stream.is_incremental && len < UTF8_BOM.len() && UTF8_BOM.starts_with(head) {
        // An incremental decoder waits for the rest of what may be a BOM, even when told that this is all.
        stream.consumed = 0;
        return Ok(singletons::empty_str(vm));
    }
    let skipped = if head == UTF8_BOM { UTF8_BOM.len() } else { 0 };
    stream.is_past_signature = true;
    vm.consume(0..skipped, Finding::Mapped(0xFEFF));
    vm.step(Event::Bom { verdict: if skipped > 0 { Bom::Signature } else { Bom::Unsigned } });
    let text = Codec::Utf8.decode(vm, start + skipped, len - skipped, errors, stream)?;
    stream.consumed += skipped;
    Ok(text)
}
