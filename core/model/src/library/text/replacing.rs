//! `replace`.

use super::algorithms::End;
use super::algorithms::search::{self, Matches};
use super::kind::{Kind, as_it_is, remade, reserve, traced, traced_bytes, units};
use super::operands::{check, not_a_string, suits, with_one_type};
use crate::heap::{Machine, Outcome};
use crate::objects::{remaking, scratch};
use crate::trace::Function;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

pub(super) fn replace(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (strings, is_text) = (&vm.profile.strings, Kind::own(whole) == Kind::Text);
    let is_named = if is_text { strings.names_replacement_count } else { strings.names_byte_replacement_count };
    let bound = if is_named { arguments.bind(["", "", "count"]) } else { arguments.by_position() };
    let [Some(old), Some(new), most] = bound? else { return Err(arguments.refused()) };
    check(vm, whole, arguments, 0, old)?;
    check(vm, whole, arguments, 1, new)?;
    let most = arguments.limit(vm, 2, most)?;
    replace_alike(vm, [whole, old, new], most)
}

/// It looks at the count first, and at the new part only once it knows whether to work on `unicode`.
pub(super) fn replace_mixed(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(old), Some(new), most] = arguments.by_position()? else { return Err(arguments.refused()) };
    let most = arguments.limit(vm, 2, most)?;
    check(vm, whole, arguments, 0, old)?;
    let decider = if let Value::Str(_) = old { old } else { whole };
    if !suits(vm, decider, new) {
        return Err(not_a_string(vm, Kind::own(decider), new));
    }
    with_one_type(vm, &[*whole, *old, *new], ImplicitCause::Method, &mut |vm, strings| {
        let has_nothing_to_do = most.is_some() && units(vm, whole).is_empty();
        replace_alike(vm, [&strings[0], &strings[1], &strings[2]], if has_nothing_to_do { Some(0) } else { most })
    })
}

fn replace_alike(vm: &mut Machine, [whole, old, new]: [&Value; 3], most: Option<usize>) -> Outcome<Owned> {
    let (kind, most) = (Kind::own(whole), most.unwrap_or(usize::MAX));
    let [len, old_len, new_len] = [whole, old, new].map(|string| units(vm, string).len());
    vm.spend(len)?;
    let count = Matches::new(units(vm, whole), units(vm, old), End::Left).take(most).count();
    let is_same_text = kind == Kind::Text && old.is(new) && vm.profile.strings.skips_same_replacement;
    if count == 0 || old_len + new_len == 0 || is_same_text {
        return match traced(vm, whole).zip(traced(vm, old)).filter(|_| !is_same_text && most > 0) {
            Some((text, old)) if (old_len, new_len) != (1, 1) => {
                scratch::searching(vm, text, old, |vm| as_it_is(vm, "replace()", whole))
            }
            _ => as_it_is(vm, "replace()", whole),
        };
    }
    reserve(vm, (len - count * old_len).saturating_add(count.saturating_mul(new_len)))?;
    let places = Matches::new(units(vm, whole), units(vm, old), End::Left).take(count);
    let replaced = search::replaced(units(vm, whole), places, units(vm, new));
    if let [Some(text), Some(old), Some(new)] = [whole, old, new].map(|string| traced(vm, string)) {
        return remaking::replace(vm, [text, old, new], count, &replaced).map(Owned::str);
    }
    let callers = [Function::BytesReplaceMethod, Function::BytesReplaceImpl, Function::BytesReplace];
    let callers = if traced_bytes(vm, whole).is_some() { &callers[..] } else { &[] };
    vm.calls(callers, |vm| remade(vm, "replace()", bytes_replacer(old_len, new_len), whole, &replaced))
}

/// C has a loop of its own for each way in which the lengths can compare.
fn bytes_replacer(old_len: usize, new_len: usize) -> Function {
    match (old_len, new_len) {
        (0, _) => Function::BytesInterleave,
        (1, 0) => Function::BytesDeleteByte,
        (_, 0) => Function::BytesDeletePart,
        (1, 1) => Function::BytesSwapByte,
        _ if old_len == new_len => Function::BytesSwapPart,
        (1, _) => Function::BytesReplaceByte,
        _ => Function::BytesReplacePart,
    }
}
