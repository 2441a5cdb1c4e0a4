//! `split`, `rsplit`, `splitlines`, `partition` and `rpartition`.

use std::ops::Range;

use super::algorithms::{End, split};
use super::finding;
use super::kind::{Kind, copy_of, part_of, traced, traced_bytes, unchanged, units};
use super::operands::with_operand;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::protocol;
use crate::limits;
use crate::objects::scratch;
use crate::target::unicode::classes;
use crate::trace::Function::{self, *};
use crate::value::{Arguments, Owned, Sequence, Value};

/// Makes one item of a result.
type Maker = fn(&mut Machine, &Value, Range<usize>) -> Outcome<Owned>;

/// `split` starts its list with room for as many parts as there can be, up to this.
const MOST_ROOM: usize = 12;

/// Makes the parts of a `str` or a `bytes`, each in its own function, and those of anything else in one step.
fn in_parts(
    vm: &mut Machine,
    what: &'static str,
    [for_text, for_bytes]: [Function; 2],
    [whole, separator]: [&Value; 2],
    make: impl FnOnce(&mut Machine) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let parts = match traced(vm, whole).zip(traced(vm, separator)) {
        Some((text, separator)) => vm.call(for_text, |vm| scratch::searching(vm, text, separator, make))?,
        None if traced_bytes(vm, whole).is_some() => vm.call(for_bytes, make)?,
        None => return vm.untraced(what, make),
    };
    vm.computed(what, parts)
}

/// A list that starts with `room` for so many items. They are made `from` one end.
fn list_of(
    vm: &mut Machine,
    whole: &Value,
    mut parts: Vec<Range<usize>>,
    from: End,
    room: usize,
    make: Maker,
) -> Outcome<Owned> {
    Sequence::afford(vm, parts.len(), 0)?;
    vm.spend(units(vm, whole).len())?;
    if from == End::Right {
        parts.reverse();
    }
    let mut items = parts
        .into_iter()
        .enumerate()
        .map(|(round, part)| match round < limits::ROUNDS_SHOWN {
            true => make(vm, whole, part),
            false => vm.unseen(|vm| make(vm, whole, part)),
        })
        .collect::<Outcome<Vec<_>>>()?;
    if from == End::Right {
        items.reverse();
    }
    let appended = items.split_off(room.min(items.len()));
    let list = Owned::list(vm, items)?;
    if let Some(sequence) = list.sequence() {
        sequence.set_room(vm, Some(room));
        appended.into_iter().try_for_each(|item| sequence.push(vm, item))?;
    }
    Ok(list)
}

/// `cuts` is how many the length of the string allows.
fn room_for_parts(vm: &Machine, whole: &Value, most: Option<usize>, cuts: usize) -> usize {
    let is_estimated = Kind::own(whole) == Kind::Text && vm.profile.strings.estimates_parts;
    most.or(is_estimated.then_some(cuts)).map_or(MOST_ROOM, |most| most.min(MOST_ROOM - 1) + 1)
}

/// Whether a separator is too long or too wide to be worth a search.
fn cannot_hold(vm: &Machine, whole: &Value, separator: &Value) -> bool {
    let (Value::Str(whole), Value::Str(separator)) = (whole, separator) else { return false };
    !vm.profile.splits_text && (whole.len(vm) < separator.len(vm) || whole.kind(vm) < separator.kind(vm))
}

fn check_not_empty(vm: &Machine, separator: &Value) -> Outcome<()> {
    if units(vm, separator).is_empty() { Err(error(ExceptionClass::ValueError, "empty separator")) } else { Ok(()) }
}

pub(super) fn split(vm: &mut Machine, whole: &Value, arguments: &Arguments, from: End) -> Outcome<Owned> {
    let [separator, most] = arguments.bind_if_named(vm, ["sep", "maxsplit"])?;
    let (limit, len) = (arguments.limit(vm, 1, most)?, units(vm, whole).len());
    let most = limit.unwrap_or(usize::MAX).min(limits::ITEMS);
    let what = from.pick("split()", "rsplit()");
    let function = if from == End::Left { [Split, BytesSplit] } else { [RightSplit, BytesRightSplit] };
    let Some(separator) = separator.filter(|separator| !matches!(separator, Value::None)) else {
        let is_space =
            if Kind::own(whole) == Kind::Text { classes::space_test(vm.profile) } else { classes::is_ascii_space };
        let words = split::into_words(units(vm, whole), is_space, most, from);
        let room = room_for_parts(vm, whole, limit, len.div_ceil(2).max(1));
        // The rest, once the limit is reached, is copied even if it is everything.
        return in_parts(vm, what, function, [whole, whole], |vm| {
            list_of(vm, whole, words, from, room, if most == 0 { copy_of } else { part_of })
        });
    };
    with_operand(vm, whole, arguments, separator, &|vm, whole, separator| {
        check_not_empty(vm, separator)?;
        let parts = split::at_separator(units(vm, whole), units(vm, separator), most, from);
        let cuts = len / units(vm, separator).len() + 1;
        let room = if cannot_hold(vm, whole, separator) { 1 } else { room_for_parts(vm, whole, limit, cuts) };
        in_parts(vm, what, function, [whole, separator], |vm| list_of(vm, whole, parts, from, room, part_of))
    })
}

pub(super) fn split_lines(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let keeps_ends = match arguments.bind_if_named(vm, ["keepends"])? {
        [None] => false,
        [Some(switch)] if vm.profile.strings.takes_any_switch => protocol::truth(vm, switch)?,
        [Some(switch)] => arguments.c_int(vm, 0, switch)? != 0,
    };
    let is_break = if Kind::own(whole) == Kind::Text { classes::is_line_break } else { split::is_ascii_line_break };
    let lines = split::into_lines(units(vm, whole), is_break, keeps_ends).take(limits::ITEMS + 1).collect();
    in_parts(vm, "splitlines()", [SplitLines, BytesSplitLines], [whole, whole], |vm| {
        list_of(vm, whole, lines, End::Left, 0, part_of)
    })
}

pub(super) fn partition(vm: &mut Machine, whole: &Value, arguments: &Arguments, from: End) -> Outcome<Owned> {
    let [separator] = arguments.unnamed()? else { return Err(arguments.refused()) };
    with_operand(vm, whole, arguments, separator, &|vm, whole, separator| {
        check_not_empty(vm, separator)?;
        let (place, len) = (finding::locate(vm, whole, separator, from)?, units(vm, whole).len());
        let function =
            if from == End::Left { [Partition, BytesPartition] } else { [RightPartition, BytesRightPartition] };
        in_parts(vm, from.pick("partition()", "rpartition()"), function, [whole, separator], |vm| {
            let items = match place {
                Some(place) => {
                    let is_mutable = Kind::own(whole) == Kind::Array;
                    let middle = if is_mutable { copy_of(vm, whole, place.clone())? } else { vm.share(separator) };
                    [copy_of(vm, whole, 0..place.start)?, middle, copy_of(vm, whole, place.end..len)?]
                }
                None if from == End::Left => {
                    [unchanged(vm, whole)?, copy_of(vm, whole, 0..0)?, copy_of(vm, whole, 0..0)?]
                }
                None => [copy_of(vm, whole, 0..0)?, copy_of(vm, whole, 0..0)?, unchanged(vm, whole)?],
            };
            Owned::tuple(vm, items.into())
        })
    })
}
