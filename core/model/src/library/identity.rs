//! Which object a value is: `is`, `id`, `sys.intern`, `sys.getrefcount` and `sys.getsizeof`.

use std::collections::BTreeMap;

use super::operators::unsupported;
use super::past::{self, Interned};
use super::{containers, numbers};
use crate::heap::layout::{self, object};
use crate::heap::{Addr, ExceptionClass, Machine, ObjectId, Outcome, Region, Shape, Stop, error, refusal};
use crate::objects::wide_chars;
use crate::objects::{Bytes, Str, interning, native, substring};
use crate::syntax::tree::Operator;
use crate::trace::choices::{Counting, InternCause, Likeness, ReuseCause, UnchangedCause};
use crate::trace::{Event, Function};
use crate::value::{Arguments, Owned, Value};
use crate::{Reason, limits};

const SMALLEST_SHARED_INT: i64 = -5;

/// Until then, no number can be an address.
#[derive(Default)]
struct HasGivenId(bool);

/// Where the made-up addresses of objects that are not drawn begin, and how far apart they are.
const FIRST_UNDRAWN: u64 = 0x7E00_0000_0000;
const UNDRAWN_SPACING: u64 = 64;

/// Those that `id` has given, each with its object and that one's serial number.
#[derive(Default)]
struct UndrawnIds(BTreeMap<u64, (ObjectId, u64)>);

pub(super) fn is(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Owned> {
    let is_shared = |number| (SMALLEST_SHARED_INT..=vm.profile.largest_shared_int).contains(&number);
    let is_same = match (left, right) {
        // Whether equal numbers or tuples are one object depends on the compiler and on free lists.
        (Value::Int(number), _) if left.is(right) && !is_shared(*number) => return Err(unsupported(operator)),
        (Value::Float(_), _) if left.is(right) => return Err(unsupported(operator)),
        (Value::Tuple(first), Value::Tuple(second)) if first.len(vm) + second.len(vm) == 0 => true,
        (Value::Tuple(first), Value::Tuple(second)) if first != second && first.len(vm) == second.len(vm) => {
            return Err(unsupported(operator));
        }
        (Value::Object(class, _), _)
            if right.is_a(class)
                && !left.is(right)
                && (numbers::is_number(left) || class.name == "method_descriptor") =>
        {
            return Err(unsupported(operator));
        }
        _ if !left.is(right) && containers::may_be_one_frozenset(vm, left, right) => return Err(unsupported(operator)),
        _ => left.is(right),
    };
    let answer = is_same == (operator == Operator::Is);
    if let Some((left, right)) = left.object().zip(right.object()) {
        vm.spend(vm.size_of(left).min(vm.size_of(right)))?;
        if past::may_be_one(vm, left, right) {
            return Err(refuse(vm, Reason::Held, left));
        }
        let verdict = if is_same {
            Likeness::Same
        } else if interning::equal(vm, left, right) {
            Likeness::Equal
        } else {
            Likeness::Different
        };
        let value = if answer { "True" } else { "False" };
        vm.step(Event::Is { left: vm.id(left), right: vm.id(right), operator: operator.symbol(), value, verdict });
    } else {
        vm.announce(operator.symbol(), &Value::Bool(answer));
    }
    Ok(Owned::bool(answer))
}

fn only_object(arguments: &Arguments) -> Outcome<Addr> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    value.object().ok_or_else(|| arguments.refused())
}

pub(super) fn id(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    // Whether a number or a tuple is shared is not followed, and a method is made anew each time that it is fetched.
    if let [value @ (Value::List(_) | Value::Object(..))] = arguments.unnamed()?
        && let Some(id) = value
            .id()
            .filter(|_| !numbers::is_number(value) && !value.class().contains("method") && value.class() != "frozenset")
    {
        let serial = vm.serial_of(id);
        let address = FIRST_UNDRAWN + serial * UNDRAWN_SPACING;
        vm.state_mut::<UndrawnIds>().0.insert(address, (id, serial));
        return vm.computed("id()", Owned::number(address as i64));
    }
    let object = only_object(arguments)?;
    vm.state_mut::<HasGivenId>().0 = true;
    vm.call(Function::Id, |vm| {
        vm.step(Event::Id { block: vm.id(object), address: object.0, hex: format!("{:#x}", object.0) })
    });
    Ok(Owned::number(object.0 as i64))
}

/// Refuses to compare two results of `id`, where the answer depends on the interpreter's past.
pub(super) fn check_comparable_ids(vm: &mut Machine, numbers: [i64; 2]) -> Outcome<()> {
    let [left, right] = numbers.map(|number| Addr(number as u64));
    let undrawn = |addr: Addr| vm.state::<UndrawnIds>().0.get(&addr.0).map(|(id, serial)| vm.is_alive(*id, *serial));
    if left != right && undrawn(left).zip(undrawn(right)).is_some_and(|(first, second)| !(first && second)) {
        return Err(refusal(Reason::Reused, ""));
    } else if left == right || !vm.state::<HasGivenId>().0 {
        return Ok(());
    }
    let is_object = |addr| {
        let block = vm.memory.is_live(addr).then(|| vm.memory.block(addr));
        block.is_some_and(|block| block.addr == addr && matches!(block.shape, Shape::Str { .. } | Shape::Bytes))
    };
    let has_gone = [left, right].iter().any(|addr| !vm.memory.is_live(*addr));
    if has_gone && [left, right].iter().all(|addr| vm.memory.has_given_out(*addr)) {
        Err(refusal(Reason::Reused, ""))
    } else if is_object(left) && is_object(right) && past::may_be_one(vm, left, right) {
        Err(refuse(vm, Reason::Held, left))
    } else {
        Ok(())
    }
}

/// A refusal that quotes the object.
pub(super) fn refuse(vm: &mut Machine, reason: Reason, object: Addr) -> Box<Stop> {
    let start = vm.units(object).take(limits::SUBJECT_BYTES + 1).filter_map(char::from_u32);
    refusal(reason, &start.collect::<String>())
}

pub(super) fn intern(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let text = match *arguments.unnamed()? {
        [Value::Str(Str(text)) | Value::Bytes(Bytes(text))] if vm.is_native(text) => text,
        [Value::Bytes(_)] => return Err(error(ExceptionClass::TypeError, "intern() argument must be str, not bytes")),
        [Value::Str(_)] => {
            return Err(error(ExceptionClass::TypeError, "intern() argument 1 must be string, not unicode"));
        }
        _ => return Err(arguments.refused()),
    };
    let length = vm.as_input(text).len;
    vm.spend(length)?;
    vm.call(Function::SysIntern, |vm| {
        interning::hash(vm, text);
        let twin = match interning::find(vm, text) {
            Some(twin) if twin == text => return Ok(substring::unchanged(vm, text, UnchangedCause::Interned)),
            Some(twin) => {
                vm.incref(twin);
                twin
            }
            None => match past::has_interned(vm, text)? {
                // Whether the shared one is interned depends on the interpreter's past.
                _ if length == 1 && Str(text).kind(vm) == 1 && Region::of(text) == Region::Heap => {
                    return Err(refuse(vm, Reason::Held, text));
                }
                Some(certainty) if length > 1 => interpreters_own(vm, text, certainty)?,
                _ => {
                    interning::intern(vm, text, InternCause::Asked);
                    vm.incref(text);
                    return Ok(text);
                }
            },
        };
        vm.step(Event::Reuse { block: vm.id(twin), made: vm.id(text), cause: ReuseCause::Asked });
        Ok(twin)
    })
    .map(|interned| Owned::of(vm, interned))
}

/// A new reference to the interpreter's own copy of `text`. If it has none, `text` is really that copy from now on.
fn interpreters_own(vm: &mut Machine, text: Addr, certainty: Interned) -> Outcome<Addr> {
    let word = vm.text_of(text).filter(|word| word.is_ascii()).ok_or_else(|| refuse(vm, Reason::Held, text))?;
    if certainty == Interned::Perhaps {
        vm.lose_count_of(text);
    }
    let own = native::existing(vm, interning::TABLE, &word);
    interning::insert(vm, own);
    Ok(own)
}

pub(super) fn reference_count(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let object = only_object(arguments)?;
    let is_immortal = vm.is_immortal(object);
    if !is_immortal {
        vm.spend(vm.size_of(object))?;
        if Region::of(object) == Region::Shared
            || (interning::is_interned(vm, object) && past::has_interned(vm, object)?.is_some())
        {
            return Err(refuse(vm, Reason::Held, object));
        } else if vm.has_lost_count_of(object) || crate::vm::is_lent(vm, object) {
            return Err(refuse(vm, Reason::Uncounted, object));
        }
    }
    // The upper half of the word holds flags.
    let count = vm.get(object, &object::REFCNT) & u64::from(u32::MAX);
    let verdict = if is_immortal { Counting::Immortal } else { Counting::Counted };
    vm.call(Function::GetRefCount, |vm| vm.step(Event::RefCount { block: vm.id(object), count, verdict }));
    Ok(Owned::number(count as i64))
}

pub(super) fn size_of(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    if let [value] = arguments.unnamed()?
        && let Some(size) = numbers::size_of(vm, value).or_else(|| containers::size_of(vm, value))
    {
        return vm.computed("sys.getsizeof()", Owned::number(size as i64));
    }
    let object = only_object(arguments)?;
    vm.call(Function::GetSizeOf, |vm| {
        let (buffers, size) = ([vm.side_buffer(object), wide_chars::kept(vm, object)], vm.size_of(object));
        let (buffer, extra) = (buffers[0].or(buffers[1]), buffers.iter().flatten().map(|one| vm.size_of(*one)).sum());
        let slots = layout::of(vm.profile, vm.memory.block(object).shape).at_size(size).slots;
        let (header, length, kind) = slots.map_or((size, 0, 0), |slots| (slots.offset, slots.count, slots.width));
        let (block, buffer) = (vm.id(object), vm.id(buffer.unwrap_or(object)));
        vm.step(Event::SizeOf { block, buffer, header, length, kind, extra, total: size + extra });
        Ok(Owned::number((size + extra) as i64))
    })
}
