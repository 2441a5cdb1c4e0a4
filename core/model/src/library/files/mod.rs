//! `open` and its file objects, over the request's files. Nothing reaches a real disk.
//!
//! Buffering is left out, so a program that could see it is refused: one that reads a file while that is still open
//! for writing.

mod folder;
pub(super) mod opening;
pub(super) mod transfer;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use folder::Folder;

use super::python2;
use crate::codecs::Codec;
use crate::heap::{Machine, Outcome};
use crate::objects::holdings::Holdings;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::trace::Event;
use crate::value::table::method;
use crate::value::{Arguments, Object, Owned, Type, Value};

static FILE: Type = Type {
    methods: &[&[
        method("read", PYTHON3, |vm, file, arguments| transfer::read(vm, &state(vm, file), arguments)),
        method("read", PYTHON2, |vm, file, arguments| python2::files::read(vm, &state(vm, file), arguments)),
        method("write", PYTHON3, |vm, file, arguments| transfer::write(vm, &state(vm, file), arguments)),
        method("write", PYTHON2, |vm, file, arguments| python2::files::write(vm, &state(vm, file), arguments)),
        method("close", ALL, |vm, file, arguments| close(vm, &state(vm, file), arguments)),
        method("__enter__", ALL, |vm, file, arguments| {
            if state(vm, file).borrow().is_closed { Err(arguments.refused()) } else { Ok(vm.share(file)) }
        }),
        method("__exit__", ALL, |vm, file, _| close(vm, &state(vm, file), &Arguments::of(&[]))),
    ]],
    ..Type::plain("file object")
};

pub(super) struct File {
    entry: usize,
    is_writing: bool,
    pub is_closed: bool,
    position: usize,
    text: Option<Text>,
    holdings: Holdings,
}

/// What a `TextIOWrapper` adds.
#[derive(Clone)]
struct Text {
    name: &'static str,
    codec: Codec,
    errors: String,
    newline: Option<String>,
}

struct FileObject(Rc<RefCell<File>>);

impl Object for FileObject {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.0.borrow().holdings.release(vm);
    }
}

fn state(vm: &Machine, file: &Value) -> Rc<RefCell<File>> {
    file.own::<FileObject>(vm).0.clone()
}

impl File {
    fn close(&mut self, vm: &mut Machine) {
        self.is_closed = true;
        self.holdings.buffer.borrow_mut().flush(vm);
    }
}

fn close(vm: &mut Machine, file: &RefCell<File>, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    file.borrow_mut().close(vm);
    vm.step(Event::Close);
    Ok(Owned::NONE)
}
