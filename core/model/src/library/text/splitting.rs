//! `split`, `rsplit`, `splitlines`, `partition` and `rpartition`.

use std::ops::Range;

use super::algorithms::{End, split};
use super::finding;
use super::kind::{Kind, copy_of, part_of, unchanged, units};
use super::operands::with_operand;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::protocol;
use crate::limits;
use crate::target::unicode::classes;
use crate::value::{Arguments, Owned, Sequence, Value};

/// Makes one item of a result.
type Maker = fn(&mut Machine, &Value, Range<usize>) -> Outcome<Owned>;

fn list_of(
    vm: &mut Machine,
    what: &'static str,
    whole: &Value,
    parts: Vec<Range<usize>>,
    make: Maker,
) -> Outcome<Owned> {
    Sequence::afford(vm, parts.len(), 0)?;
    vm.spend(units(vm, whole).len())?;
    vm.untraced(what, |vm| {
        let items = parts.into_iter().map(|part| make(vm, whole, part)).collect::<Outcome<_>>()?;
        Owned::list(vm, items)
    })
}

fn check_not_empty(vm: &Machine, separator: &Value) -> Outcome<()> {
    if units(vm, separator).is_empty() { Err(error(ExceptionClass::ValueError, "empty separator")) } else { Ok(()) }
}

pub(super) fn split(vm: &mut Machine, whole: &Value, arguments: &Arguments, from: End) -> Outcome<Owned> {
    let [separator, most] = arguments.bind_if_named(vm, ["sep", "maxsplit"])?;
    let most = arguments.limit(vm, 1, most)?.unwrap_or(usize::MAX).min(limits::ITEMS);
    let what = from.pick("split()", "rsplit()");
    let Some(separator) = separator.filter(|separator| !matches!(separator, Value::None)) else {
        let is_space =
            if Kind::own(whole) == Kind::Text { classes::space_test(vm.profile) } else { classes::is_ascii_space };
        let words = split::into_words(units(vm, whole), is_space, most, from);
        // The rest, once the limit is reached, is copied even if it is everything.
        return list_of(vm, what, whole, words, if most == 0 { copy_of } else { part_of });
    };
    with_operand(vm, whole, arguments, separator, &|vm, whole, separator| {
        check_not_empty(vm, separator)?;
        let parts = split::at_separator(units(vm, whole), units(vm, separator), most, from);
        list_of(vm, what, whole, parts, part_of)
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
    list_of(vm, "splitlines()", whole, lines, part_of)
}

pub(super) fn partition(vm: &mut Machine, whole: &Value, arguments: &Arguments, from: End) -> Outcome<Owned> {
    let [separator] = arguments.unnamed()? else { return Err(arguments.refused()) };
    with_operand(vm, whole, arguments, separator, &|vm, whole, separator| {
        check_not_empty(vm, separator)?;
        let (place, len) = (finding::locate(vm, whole, separator, from)?, units(vm, whole).len());
        vm.untraced(from.pick("partition()", "rpartition()"), |vm| {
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
