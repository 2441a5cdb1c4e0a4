//! `list` and `tuple`.

use crate::heap::{Machine, Outcome};
use crate::library::{protocol, reprs};
use crate::target::ALL;
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Sequence, Type, Value};

pub(in crate::library) static LIST: Type = Type {
    new: Some(new_list),
    methods: &[BOTH, &[method("list.__iadd__", ALL, extend)]],
    repr: Some(spell),
    ..Type::plain("list")
};

pub(in crate::library) static TUPLE: Type = Type { methods: &[BOTH], repr: Some(spell), ..Type::plain("tuple") };

static BOTH: Rows<Method> =
    &[method("__add__", ALL, concatenate), method("__mul__", ALL, repeat), method("__rmul__", ALL, repeat)];

/// A new sequence of the same type.
fn like(vm: &mut Machine, model: &Value, items: Vec<Owned>) -> Outcome<Owned> {
    if let Value::List(_) = model { Owned::list(vm, items) } else { Owned::tuple(vm, items) }
}

fn new_list(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let items = match arguments.unnamed()? {
        [] => Vec::new(),
        [iterable] => protocol::collect(vm, iterable)?,
        _ => return Err(arguments.refused()),
    };
    let list = Owned::list(vm, items)?;
    vm.computed("list()", list)
}

fn extend(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (Some(own), [iterable]) = (list.sequence(), arguments.unnamed()?) else { return Err(arguments.refused()) };
    protocol::collect(vm, iterable)?.into_iter().try_for_each(|item| own.push(vm, item))?;
    Ok(vm.share(list))
}

fn concatenate(vm: &mut Machine, left: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [right] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let both = left.sequence().zip(right.sequence()).filter(|_| left.class() == right.class());
    let (first, second) = both.ok_or_else(|| arguments.refused())?;
    let items = [first, second].into_iter().flat_map(|part| part.shared(vm)).collect();
    like(vm, left, items)
}

fn repeat(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (Some(own), Some(times)) = (whole.sequence(), arguments.unnamed()?.first().and_then(Value::int)) else {
        return Err(arguments.refused());
    };
    let total = own.len(vm).saturating_mul(times.max(0).try_into().unwrap_or(usize::MAX));
    Sequence::afford(vm, total, 0)?;
    let items = (0..total).filter_map(|index| own.item(vm, index % own.len(vm))).collect();
    like(vm, whole, items)
}

fn spell(vm: &mut Machine, whole: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let Some(own) = whole.sequence() else { return Ok(()) };
    let (open, close) = if let Value::List(_) = whole { ("[", "]") } else { ("(", ")") };
    reprs::append(out, open)?;
    reprs::inside(vm, whole, out, &|vm, out| {
        let mut index = 0;
        while let Some(&item) = own.items(vm).get(index) {
            reprs::append(out, if index > 0 { ", " } else { "" })?;
            reprs::append_repr(vm, &item, out)?;
            index += 1;
        }
        reprs::append(out, if index == 1 && open == "(" { "," } else { "" })
    })?;
    reprs::append(out, close)
}
