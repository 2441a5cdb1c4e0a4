//! `bytearray`. Its buffer is drawn, and what changes that is traced. The methods that it shares with `bytes` are one step.

mod editing;
mod making;

pub(in crate::library) use making::new;
pub(super) use making::{in_range, trimmed};

use super::kind::Kind;
use super::{OF_ALL, OF_BYTES_LIKE, converting, hexadecimal, joining, operators, translating};
use crate::codecs::registry::Direction;
use crate::heap::{Machine, Outcome};
use crate::library::characters;
use crate::library::reprs;
use crate::objects::byte_buffer::ByteBuffer;
use crate::objects::repr;
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::table::{Rows, function, method};
use crate::value::{Arguments, Builtin, Method, Object, Owned, Type, Value};

pub(in crate::library) static BYTEARRAY: Type = Type {
    new: Some(making::construct),
    methods: &[METHODS, OF_ALL, characters::OF_ALL, OF_BYTES_LIKE, operators::SPECIAL],
    functions: FUNCTIONS,
    repr: Some(spell),
    str: Some(spell_as_str),
    len: Some(|vm, array| Ok(content(vm, array).len())),
    ..Type::plain("bytearray")
};

static FUNCTIONS: Rows<Builtin> = &[
    function("bytearray.fromhex", ALL, |vm, arguments| hexadecimal::from_hex(vm, arguments, Kind::Array)),
    function("bytearray.maketrans", PYTHON3, translating::make_byte_table),
];

static METHODS: Rows<Method> = &[
    method("__getitem__", ALL, editing::item),
    method("__setitem__", ALL, editing::set_item),
    method("__delitem__", ALL, editing::delete_item),
    method("__iadd__", ALL, editing::add_in_place),
    method("__imul__", ALL, editing::repeat_in_place),
    method("__iter__", ALL, iterate),
    method("__alloc__", ALL, |vm, array, arguments| measure(arguments, buffer(vm, array).allocated(vm))),
    method("__sizeof__", ALL, |vm, array, arguments| measure(arguments, size_of(vm, array))),
    method("append", ALL, editing::append),
    method("extend", ALL, editing::extend),
    method("insert", ALL, editing::insert),
    method("pop", ALL, editing::pop),
    method("remove", ALL, editing::remove),
    method("reverse", ALL, editing::reverse),
    method("clear", PYTHON3, editing::clear),
    method("copy", PYTHON3, making::copy),
    method("resize", since(3, 14), editing::resize),
    method("take_bytes", since(3, 15), editing::take_bytes),
    method("join", ALL, |vm, array, arguments| joining::join(vm, array, arguments, joining::alike)),
    method("decode", PYTHON2, |vm, array, arguments| {
        converting::convert_either_way(vm, array, arguments, Direction::Decoding)
    }),
];

impl Object for ByteBuffer {
    fn release(self: Box<Self>, vm: &mut Machine) {
        (*self).release(vm);
    }
}

fn buffer(vm: &Machine, array: &Value) -> ByteBuffer {
    *array.own(vm)
}

fn content<'a>(vm: &'a Machine, array: &Value) -> &'a [u8] {
    buffer(vm, array).read(vm)
}

/// What `sys.getsizeof` says of one.
pub(in crate::library) fn size_of(vm: &Machine, array: &Value) -> usize {
    vm.profile.strings.bytearray_header + buffer(vm, array).allocated(vm)
}

fn measure(arguments: &Arguments, size: usize) -> Outcome<Owned> {
    if arguments.values.is_empty() { Ok(Owned::number(size as i64)) } else { Err(arguments.refused()) }
}

fn spell(vm: &mut Machine, array: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let bytes = content(vm, array).to_vec();
    let quote = repr::quote_for(&mut bytes.iter().copied().map(u32::from));
    let escaped = if vm.profile.strings.bytearray_escapes_apostrophes { '\'' } else { quote };
    reprs::append(out, &format!("bytearray(b{quote}"))?;
    for byte in bytes.into_iter().map(u32::from) {
        match repr::escape(byte, escaped, &|_| false) {
            Some(escape) => reprs::append(out, &escape)?,
            None => out.push(byte),
        }
        vm.afford(out.len())?;
    }
    reprs::append(out, &format!("{quote})"))
}

fn spell_as_str(vm: &mut Machine, array: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    if !vm.profile.str_is_bytes {
        return spell(vm, array, out);
    }
    out.extend(content(vm, array).iter().copied().map(u32::from));
    Ok(())
}

static ITERATOR: Type = Type { next: Some(next), ..Type::plain("bytearray_iterator") };

/// It sees whatever is changed ahead of it.
struct Cursor {
    /// It lets go of this at the end.
    array: Option<Owned>,
    position: usize,
}

impl Object for Cursor {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.array);
    }
}

fn iterate(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let array = Some(vm.share(array));
    vm.create(&ITERATOR, Cursor { array, position: 0 })
}

fn next(vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
    let Cursor { array, position } = iterator.own(vm);
    let byte = array.as_ref().and_then(|array| content(vm, array).get(*position).copied());
    let cursor = iterator.own_mut::<Cursor>(vm);
    cursor.position += usize::from(byte.is_some());
    let finished = cursor.array.take_if(|_| byte.is_none());
    vm.release_all(finished);
    Ok(byte.map(|byte| Owned::number(byte.into())))
}
