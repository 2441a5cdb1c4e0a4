//! The bytes under a stream, and where in them it is.

use super::opening::Mode;
use super::{Folder, standard};
use crate::Reason;
use crate::heap::{Machine, ObjectId, Outcome, refusal};
use crate::trace::Event;

/// How many of a write's bytes its step spells out.
const SHOWN: usize = 16;

#[derive(Default)]
pub(super) struct Contents {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The stream in whose buffer CPython would still have some of them.
    pub unflushed_by: Option<ObjectId>,
    /// Goes up with each change.
    version: u64,
}

impl Contents {
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.to_owned(), bytes, ..Self::default() }
    }

    /// Refuses if any stream but `user` has written and not flushed.
    pub fn check_flushed(&self, user: Option<ObjectId>) -> Outcome<()> {
        match self.unflushed_by {
            Some(writer) if Some(writer) != user => Err(refusal(Reason::OpenFile, &self.name)),
            _ => Ok(()),
        }
    }

    pub fn change(&mut self) -> &mut Vec<u8> {
        self.version += 1;
        &mut self.bytes
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// In the folder.
    Disk(usize),
    Memory(usize),
    Output,
    Errors,
}

/// The contents of the streams that have no file, and the places among them that are free.
#[derive(Default)]
struct InMemory(Vec<Contents>, Vec<usize>);

/// Standard output and standard error, which keep no bytes.
struct Terminal([Contents; 2]);

impl Default for Terminal {
    fn default() -> Self {
        Self(["<stdout>", "<stderr>"].map(|name| Contents::new(name, Vec::new())))
    }
}

impl Place {
    pub fn in_memory(vm: &mut Machine, name: &str, bytes: Vec<u8>) -> Self {
        let InMemory(all, free) = vm.state_mut();
        let index = free.pop().unwrap_or(all.len());
        all.resize_with(all.len().max(index + 1), Contents::default);
        all[index] = Contents::new(name, bytes);
        Self::Memory(index)
    }

    /// Its stream has gone.
    pub fn leave(self, vm: &mut Machine) {
        if let Self::Memory(index) = self {
            *self.contents(vm) = Contents::default();
            vm.state_mut::<InMemory>().1.push(index);
        }
    }

    pub fn is_standard(self) -> bool {
        matches!(self, Self::Output | Self::Errors)
    }

    pub fn contents(self, vm: &mut Machine) -> &mut Contents {
        match self {
            Self::Disk(index) => &mut vm.state_mut::<Folder>().files[index],
            Self::Memory(index) => &mut vm.state_mut::<InMemory>().0[index],
            Self::Output | Self::Errors => &mut vm.state_mut::<Terminal>().0[usize::from(self == Self::Errors)],
        }
    }

    pub fn flush(self, vm: &mut Machine, user: Option<ObjectId>) {
        self.contents(vm).unflushed_by.take_if(|writer| Some(*writer) == user);
    }
}

/// Each method takes the `user`: the stream itself, or the text stream around it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub place: Place,
    pub mode: Mode,
    pub position: usize,
    /// The version of which CPython may have read some ahead.
    buffered: Option<u64>,
}

impl Cursor {
    pub fn new(vm: &mut Machine, place: Place, mode: Mode) -> Self {
        let position = if mode.way == b'a' { place.contents(vm).bytes.len() } else { 0 };
        Self { place, mode, position, buffered: None }
    }

    pub fn len(&self, vm: &mut Machine, user: Option<ObjectId>) -> Outcome<usize> {
        let contents = self.place.contents(vm);
        contents.check_flushed(user).map(|()| contents.bytes.len())
    }

    /// Up to `most` bytes, or to the end of the line if that is sooner and it is `by_line`.
    pub fn read(&mut self, vm: &mut Machine, user: Option<ObjectId>, most: usize, by_line: bool) -> Outcome<Vec<u8>> {
        let contents = self.place.contents(vm);
        contents.check_flushed(user)?;
        if self.buffered.is_some_and(|version| version != contents.version) {
            return Err(refusal(Reason::OpenFile, &contents.name));
        }
        let rest = contents.bytes.get(self.position..).unwrap_or_default();
        let rest = &rest[..rest.len().min(most)];
        let end = by_line.then(|| rest.iter().position(|byte| *byte == b'\n')).flatten();
        let taken = rest[..end.map_or(rest.len(), |end| end + 1)].to_vec();
        let may_buffer = matches!(self.place, Place::Disk(_)) && (by_line || most != usize::MAX);
        self.buffered = may_buffer.then_some(contents.version);
        self.position += taken.len();
        vm.spend(taken.len()).map(|()| taken)
    }

    /// It stays unflushed if `is_buffered`.
    pub fn write(&mut self, vm: &mut Machine, user: Option<ObjectId>, bytes: &[u8], is_buffered: bool) -> Outcome<()> {
        vm.skip_temporaries();
        let (len, end) = (self.len(vm, user)?, self.position.saturating_add(bytes.len()));
        let contents = self.place.contents(vm);
        let name = contents.name.clone();
        if is_buffered && !bytes.is_empty() {
            contents.unflushed_by = user;
        }
        match self.place {
            Place::Output => return standard::output(vm, bytes),
            Place::Errors => standard::report(vm, bytes)?,
            // Where that leaves the position depends on when the buffer is flushed.
            _ if self.mode.way == b'a' && self.position != len => return Err(refusal(Reason::OpenFile, &name)),
            _ if bytes.is_empty() => {}
            _ => {
                vm.afford(end).and_then(|()| vm.spend(bytes.len() + end.saturating_sub(len)))?;
                self.change(vm, |content, position| {
                    content.resize(len.max(end), 0);
                    content[position..end].copy_from_slice(bytes);
                });
                self.position = end;
            }
        }
        vm.step(Event::FileWrite { name, count: bytes.len(), bytes: bytes.iter().take(SHOWN).copied().collect() });
        Ok(())
    }

    /// A file can be made longer so, but bytes in memory cannot.
    pub fn truncate(&mut self, vm: &mut Machine, user: Option<ObjectId>, len: usize) -> Outcome<()> {
        let before = self.len(vm, user)?;
        let len = if let Place::Memory(_) = self.place { len.min(before) } else { len };
        vm.afford(len).and_then(|()| vm.spend(len.saturating_sub(before)))?;
        self.place.flush(vm, user);
        self.place.contents(vm).change().resize(len, 0);
        Ok(())
    }

    /// A change of its own, of which its buffer knows.
    fn change(&mut self, vm: &mut Machine, change: impl FnOnce(&mut Vec<u8>, usize)) {
        let contents = self.place.contents(vm);
        change(contents.change(), self.position);
        self.buffered = self.buffered.map(|version| version + 1);
    }
}
