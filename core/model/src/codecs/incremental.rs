//! Incremental decoders, which keep the bytes of a cut character until the rest arrives.
//!
//! Models `BufferedIncrementalDecoder` in `Lib/codecs.py`, its subclasses in `Lib/encodings`, and
//! `MultibyteIncrementalDecoder`. The pending bytes are shown in the step, not as the `bytes` objects that the Python
//! classes make of them.

use std::rc::Rc;

use super::cjk::Shift;
use super::exception::decode_error;
use super::wide::{Order, Wide};
use super::{Codec, Stream};
use crate::Reason;
use crate::heap::{CodecFailure, ExceptionClass, Machine, Outcome, Shape, Stop, error, refusal};
use crate::narration::hex;
use crate::objects::{Bytes, Str};
use crate::trace::choices::{Bom, Title, Topic};
use crate::trace::{Event, Exhibit, Function, Item, Row, State, Tone};

/// The most bytes of a chunk that the picture spells out.
const SHOWN: usize = 8;
/// The CJK decoders have room to keep this many bytes, and each release has its own error for more.
const MOST_PENDING: usize = 8;

#[derive(Clone)]
pub(crate) struct Decoder {
    codec: Codec,
    errors: String,
    stream: Stream,
    pending: Vec<u8>,
}

impl Decoder {
    pub fn new(codec: Codec, errors: String) -> Self {
        Self { codec, errors, stream: Stream { is_incremental: true, ..Stream::default() }, pending: Vec::new() }
    }

    /// Whether it is Python code, which keeps the objects that it is given. The others copy what they need.
    pub fn is_python(&self) -> bool {
        !matches!(self.codec, Codec::Cjk(_))
    }

    pub fn codec(&self) -> Codec {
        self.codec
    }

    pub fn pending(&self) -> &[u8] {
        &self.pending
    }

    pub fn errors(&self) -> &str {
        &self.errors
    }

    /// Whether it is a `BufferedIncrementalDecoder`.
    pub fn is_buffered(&self) -> bool {
        !matches!(
            self.codec,
            Codec::Ascii | Codec::Latin1 | Codec::Page(_) | Codec::Cjk(_) | Codec::Punycode | Codec::Undefined
        )
    }

    /// Whether it knows nothing but its pending bytes.
    pub fn is_stateless(&self) -> bool {
        self.is_python() && self.codec == self.codec.unsigned()
    }

    /// The number in `getstate`: what it knows of a BOM. 0 is for the rest of a stream in the machine's own order.
    pub fn flags(&self) -> i64 {
        match (self.codec, self.stream.order) {
            (Codec::Utf8Sig, _) => (!self.stream.is_past_signature).into(),
            (Codec::Wide(Wide { order: None, .. }), None) => 2,
            (_, Some(Order::Big)) => 1,
            _ => (self.stream.shift != Shift::default()).into(),
        }
    }

    pub fn reset(&mut self) {
        let shift = self.stream.shift.reset();
        *self = Self::new(self.codec, std::mem::take(&mut self.errors));
        self.stream.shift = shift;
    }

    /// `setstate`
    pub fn restore(&mut self, pending: Vec<u8>, flags: i64) {
        self.reset();
        self.pending = pending;
        self.stream.is_past_signature = flags == 0;
        if let Codec::Wide(Wide { order: None, .. }) = self.codec {
            self.stream.order = (0..2).contains(&flags).then_some(if flags == 0 { Order::Little } else { Order::Big });
        }
    }

    pub fn decode(&mut self, vm: &mut Machine, chunk: Bytes, is_final: bool) -> Outcome<Str> {
        let function =
            if let Codec::Cjk(_) = self.codec { Function::MultibyteIncremental } else { Function::BufferedIncremental };
        vm.call(function, |vm| {
            vm.skip_temporaries();
            vm.spend(chunk.len(vm))?;
            let (before, data) = (self.pending.clone(), [&self.pending, chunk.read(vm)].concat());
            show(vm, &before, &data, None);
            vm.step(Event::Chunk { count: chunk.len(vm), kept: before.len(), bytes: before.clone() });
            vm.recorder.exhibit = None;
            let text = self.feed(vm, chunk, is_final)?;
            show(vm, &before, &data, Some(&self.pending));
            vm.step(Event::Pending { kept: self.pending.len(), bytes: self.pending.clone() });
            vm.recorder.exhibit = None;
            Ok(text)
        })
    }

    /// The same with no steps of its own, for a stream that has its own to show.
    pub fn feed(&mut self, vm: &mut Machine, chunk: Bytes, is_final: bool) -> Outcome<Str> {
        let joined = [&self.pending, chunk.read(vm), &[0]].concat();
        let (data, is_joined, order) = (&joined[..joined.len() - 1], !self.pending.is_empty(), self.stream.order);
        let can_wait = vm.profile.escapes_can_wait || !matches!(self.codec, Codec::Escapes(_));
        self.stream.more_may_follow = can_wait && !is_final;
        let mut decode =
            |vm: &mut Machine, start| self.codec.decode(vm, start, data.len(), Some(&self.errors), &mut self.stream);
        let decoded = if is_joined { vm.borrowing(Shape::Joined, &joined, decode) } else { decode(vm, chunk.data(vm)) };
        let text = decoded.inspect_err(|stop| self.after_error(stop, order))?;
        self.insist_on_bom(vm, text, data)?;
        self.pending = data[self.stream.consumed..].to_vec();
        if !self.is_python() && self.pending.len() > MOST_PENDING {
            return Err(refusal(Reason::Arguments, "IncrementalDecoder.decode()"));
        }
        Ok(text)
    }

    /// The C decoder has already taken its pending bytes, and gets them back only if they were merely incomplete.
    fn after_error(&mut self, stop: &Stop, order: Option<Order>) {
        // A byte order is noted only once its chunk has been decoded.
        self.stream.order = order;
        let is_incomplete =
            matches!(stop, Stop::Raised(exception) if exception.failure.as_ref().is_some_and(|failure| failure.is_cut));
        if matches!(self.codec, Codec::Cjk(_)) && !is_incomplete {
            self.pending.clear();
        }
    }

    /// Unlike `bytes.decode`, a stream will not guess its byte order.
    fn insist_on_bom(&self, vm: &mut Machine, text: Str, data: &[u8]) -> Outcome<()> {
        let Codec::Wide(wide @ Wide { order: None, unit }) = self.codec else { return Ok(()) };
        if self.stream.order.is_some() || self.stream.consumed < unit {
            return Ok(());
        }
        vm.discard(text.0);
        vm.step(Event::Bom { verdict: Bom::Required });
        Err(match vm.profile.bom_error_has_position {
            true => {
                let failure =
                    CodecFailure { at: 0..unit, reason: "Stream does not start with BOM".to_owned(), is_cut: false };
                decode_error(wide.name(), data, failure).into()
            }
            false => error(
                ExceptionClass::UnicodeError,
                &format!("{} stream does not start with BOM", wide.name().to_ascii_uppercase()),
            ),
        })
    }
}

fn show(vm: &mut Machine, before: &[u8], data: &[u8], after: Option<&[u8]>) {
    let row = |label, bytes: Option<&[u8]>, tone| {
        let items = bytes.map_or_else(Vec::new, |bytes| {
            let shown = bytes.iter().take(SHOWN).map(|byte| Item::new(tone, &hex(&[*byte])));
            shown
                .chain((bytes.len() > SHOWN).then(|| Item::sign("…")))
                .chain(bytes.is_empty().then(|| Item::sign("∅")))
                .collect()
        });
        Row::new(label, "", if bytes.is_some() { State::Done } else { State::Waiting }, items)
    };
    let rows = vec![
        row(Topic::Kept, Some(before), Tone::Changed),
        row(Topic::Chunk, Some(&data[before.len()..]), Tone::Plain),
        row(Topic::Pending, after, Tone::Changed),
    ];
    vm.recorder.exhibit =
        Some(Rc::new(Exhibit { title: Title::Stream, rows, current: Some(if after.is_some() { 2 } else { 1 }) }));
}
