//! What the interpreter has done for its own sake, as far as that bears on interning and reference counts.
//!
//! The model's interned table starts empty, but CPython's holds thousands of names, and gains more with each import.

use std::rc::Rc;

use crate::heap::{Addr, Machine, Outcome, Region};
use crate::objects::{interning, singletons};
use crate::{Mode, Table, limits};

/// From when the interpreter has a string interned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Since {
    /// Before the program's first line.
    Start,
    /// At some time that the model does not follow, such as when a line that has it as a name is compiled.
    Sometime,
    /// Perhaps once the program, a codec or a warning has made it import a module.
    Import,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interned {
    Surely,
    Perhaps,
}

#[derive(Default)]
pub(crate) struct Past {
    mode: Mode,
    /// The names in the program, which CPython interns too, though the model makes no objects of them.
    identifiers: Vec<Rc<str>>,
    /// Those names and the interpreter's own, in order. Only a program that asks `sys` needs them.
    words: Vec<(Rc<str>, Since)>,
}

impl Past {
    pub fn before(mode: Mode, identifiers: Vec<Rc<str>>) -> Self {
        Self { mode, identifiers, words: Vec::new() }
    }

    /// Whether the program can see a reference count at all.
    pub fn may_ask_counts(&self) -> bool {
        self.identifiers.iter().any(|name| **name == *"getrefcount")
    }
}

fn list_words(vm: &Machine) -> Outcome<Vec<(Rc<str>, Since)>> {
    let past = vm.state::<Past>();
    let mut words: Vec<_> = past.identifiers.iter().map(|name| (name.clone(), Since::Sometime)).collect();
    for (stage, row) in Table::Interned.rows_for(vm.profile)?.filter_map(|row| row.split_once(' ')) {
        let since = match (stage, past.mode) {
            ("start", _) | ("prompt", Mode::Prompt) => Since::Start,
            (_, Mode::Prompt) => Since::Sometime,
            ("import", Mode::Script) => Since::Import,
            _ => continue,
        };
        words.extend(row.split(' ').map(|word| (word.into(), since)));
    }
    words.sort_unstable();
    Ok(words)
}

/// Whether the interpreter has interned a string equal to `text` for its own use.
pub(super) fn has_interned(vm: &mut Machine, text: Addr) -> Outcome<Option<Interned>> {
    let may_be_word = vm.as_input(text).len <= limits::PROGRAM_BYTES;
    let wanted = may_be_word.then(|| vm.text_of(text)).flatten().filter(|wanted| !wanted.contains(' '));
    let Some(wanted) = wanted else { return Ok(None) };
    if vm.state::<Past>().words.is_empty() {
        vm.state_mut::<Past>().words = list_words(vm)?;
    }
    let words = &vm.state::<Past>().words;
    let earliest = words.get(words.partition_point(|(word, _)| **word < *wanted));
    Ok(match earliest.filter(|(word, _)| **word == *wanted).map(|(_, since)| since) {
        Some(Since::Start) => Some(Interned::Surely),
        Some(Since::Sometime) => Some(Interned::Perhaps),
        Some(Since::Import) if vm.has_loaded_module() || vm.has_searched_codecs() || vm.has_warned() => {
            Some(Interned::Perhaps)
        }
        _ => None,
    })
}

/// Whether two of the model's objects may be one in CPython, because either may be the one that it has interned,
/// or whether their identity is in doubt for another reason.
pub(super) fn may_be_one(vm: &Machine, left: Addr, right: Addr) -> bool {
    let may_be_interned = |object| {
        interning::is_interned(vm, object) || singletons::is_existing(vm, object) || vm.has_lost_count_of(object)
    };
    let is_doubted = vm.is_doubted(left) || vm.is_doubted(right);
    let may_differ = left == right && is_doubted && Region::of(left) == Region::Shared;
    let may_join = left != right && (is_doubted || (may_be_interned(left) && may_be_interned(right)));
    may_differ || (may_join && interning::equal(vm, left, right))
}
