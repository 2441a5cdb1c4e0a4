//! Where an encoder that guesses its output's size writes: a `bytes` that it resizes, or from 3.15 a `PyBytesWriter`.

use super::bytes_writer::BytesWriter;
use super::{Bytes, singletons};
use crate::heap::{Addr, Machine, Outcome};
use crate::trace::Event;
use crate::trace::choices::OutputGuess;

pub(crate) enum Sink<'a> {
    BytesWriter(&'a mut BytesWriter),
    /// The object, until it is finished, and how many bytes are written.
    Object(Option<Bytes>, usize),
    /// An array on the C stack that is sure to be large enough, and how many bytes are written.
    Stack(Addr, usize),
}

impl Sink<'_> {
    /// Gives `body` room for `count` bytes, which follows from `guess`. What it does not finish is freed.
    pub fn with(
        vm: &mut Machine,
        uses_writer: bool,
        count: usize,
        guess: OutputGuess,
        body: &mut dyn FnMut(&mut Machine, &mut Sink) -> Outcome<Bytes>,
    ) -> Outcome<Bytes> {
        let mut start = |vm: &mut Machine, sink: &mut Sink| {
            sink.announce(vm, count, guess);
            body(vm, sink)
        };
        if uses_writer {
            return BytesWriter::with(vm, |vm, writer| {
                writer.start(vm, count).and_then(|()| start(vm, &mut Sink::BytesWriter(writer)))
            });
        }
        let mut sink = Sink::Object(Some(Bytes::blank(vm, count)?), 0);
        let result = start(vm, &mut sink);
        sink.abandon(vm);
        result
    }

    /// Frees an object that has not been finished.
    pub fn abandon(self, vm: &mut Machine) {
        self.object(vm).into_iter().for_each(|unfinished| vm.discard(unfinished.0));
    }

    pub fn announce(&self, vm: &mut Machine, count: usize, guess: OutputGuess) {
        vm.step(match self.object(vm) {
            Some(object) => Event::OutputBuffer { block: vm.id(object.0), count, guess },
            None => Event::SmallBuffer { count, guess },
        });
    }

    fn object(&self, vm: &Machine) -> Option<Bytes> {
        match self {
            Self::BytesWriter(writer) => writer.object(vm),
            Self::Object(object, _) => *object,
            Self::Stack(..) => None,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::BytesWriter(writer) => writer.len,
            Self::Object(_, len) | Self::Stack(_, len) => *len,
        }
    }

    pub fn room(&self, vm: &Machine) -> usize {
        match self {
            Self::BytesWriter(writer) => writer.reserved(vm),
            Self::Object(object, _) => object.map_or(0, |object| object.len(vm)),
            Self::Stack(array, _) => vm.size_of(*array),
        }
    }

    pub fn grow_to(&mut self, vm: &mut Machine, room: usize) -> Outcome<()> {
        match self {
            Self::BytesWriter(writer) => writer.re_reserve(vm, writer.reserved(vm), room)?,
            Self::Object(Some(object), _) => {
                *object = object.resize(vm, room)?;
                vm.step(Event::OutputGrow { block: vm.id(object.0), count: room });
            }
            Self::Object(None, _) | Self::Stack(..) => {}
        }
        Ok(())
    }

    /// Appends bytes for which there is room, worked out from the `len` bytes at `from`.
    pub fn append(&mut self, vm: &mut Machine, bytes: &[u8], from: Addr, len: usize) {
        match self {
            Self::BytesWriter(writer) => writer.append(vm, bytes, from, len),
            Self::Object(object, written) => {
                object.iter().for_each(|object| vm.write_from(object.data(vm) + *written, bytes, from, len));
                *written += bytes.len();
            }
            Self::Stack(array, written) => {
                vm.write_from(*array + *written, bytes, from, len);
                *written += bytes.len();
            }
        }
    }

    pub fn finish(&mut self, vm: &mut Machine) -> Outcome<Bytes> {
        match self {
            Self::BytesWriter(writer) => writer.finish(vm),
            Self::Stack(array, len) => Bytes::copied(vm, *array, *len),
            Self::Object(object, len) => match object.take_if(|_| *len > 0) {
                Some(object) => object.trim(vm, *len),
                None => {
                    object.take().into_iter().for_each(|unused| vm.discard(unused.0));
                    Ok(singletons::empty_bytes(vm))
                }
            },
        }
    }
}
