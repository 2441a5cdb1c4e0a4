//! The views of a dict's keys, values and items.

use super::set::{self, is_set};
use super::table::Table;
use super::table_iterator::{self, Part};
use super::{announced, dict, dict_filling, exactly, keyed, set_algebra, unordered};
use crate::heap::{Machine, Outcome};
use crate::library::{operators, protocol, reprs};
use crate::syntax::tree::Operator::{self, *};
use crate::target::{ALL, PYTHON3};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

const fn view(name: &'static str, methods: &'static [Rows<Method>]) -> Type {
    Type { methods, repr: Some(spell), len: Some(|vm, view| Ok(len(vm, view))), ..Type::plain(name) }
}

static TYPES: [Type; 3] =
    [view("dict_keys", &[ANY, LIKE_SET]), view("dict_values", &[ANY]), view("dict_items", &[ANY, LIKE_SET])];

static ANY: Rows<Method> = &[
    method("__iter__", ALL, |vm, view, arguments| iterate(vm, view, arguments, false)),
    method("__reversed__", PYTHON3, |vm, view, arguments| iterate(vm, view, arguments, true)),
];

static LIKE_SET: Rows<Method> = &[
    method("__contains__", ALL, |vm, view, arguments| {
        contains(vm, view, &exactly::<1>(arguments)?[0]).map(Owned::bool)
    }),
    announced!(method "isdisjoint", PYTHON3, is_disjoint),
    method("__eq__", ALL, |vm, view, arguments| compare(vm, Equal, view, arguments)),
    method("__lt__", ALL, |vm, view, arguments| compare(vm, Less, view, arguments)),
    method("__le__", ALL, |vm, view, arguments| compare(vm, LessOrEqual, view, arguments)),
    method("__gt__", ALL, |vm, view, arguments| compare(vm, Greater, view, arguments)),
    method("__ge__", ALL, |vm, view, arguments| compare(vm, GreaterOrEqual, view, arguments)),
    method("__and__", ALL, |vm, view, arguments| combine(vm, BitAnd, view, &exactly::<1>(arguments)?[0])),
    method("__or__", ALL, |vm, view, arguments| combine(vm, BitOr, view, &exactly::<1>(arguments)?[0])),
    method("__sub__", ALL, |vm, view, arguments| combine(vm, Subtract, view, &exactly::<1>(arguments)?[0])),
    method("__xor__", ALL, |vm, view, arguments| combine(vm, BitXor, view, &exactly::<1>(arguments)?[0])),
    method("__rand__", ALL, |vm, view, arguments| combine(vm, BitAnd, &exactly::<1>(arguments)?[0], view)),
    method("__ror__", ALL, |vm, view, arguments| combine(vm, BitOr, &exactly::<1>(arguments)?[0], view)),
    method("__rsub__", ALL, |vm, view, arguments| combine(vm, Subtract, &exactly::<1>(arguments)?[0], view)),
    method("__rxor__", ALL, |vm, view, arguments| combine(vm, BitXor, &exactly::<1>(arguments)?[0], view)),
];

struct View {
    dict: Owned,
    part: Part,
}

impl Object for View {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release(self.dict);
    }
}

pub(super) fn of(vm: &mut Machine, dict: &Value, part: Part) -> Outcome<Owned> {
    let dict = vm.share(dict);
    vm.create(&TYPES[part as usize], View { dict, part })
}

/// The dict or set that `value` is or shows, and which part of that. Anything else stands for itself.
pub(super) fn shown(vm: &Machine, value: &Value) -> (Value, Part) {
    value.get::<View>(vm).map_or((*value, Part::Keys), |view| (*view.dict, view.part))
}

fn is_like_set(vm: &Machine, value: &Value) -> bool {
    is_set(value) || value.get::<View>(vm).is_some_and(|view| view.part != Part::Values)
}

/// Of a view or a set.
fn len(vm: &Machine, value: &Value) -> usize {
    keyed::len(vm, &shown(vm, value).0)
}

fn iterate(vm: &mut Machine, view: &Value, arguments: &Arguments, is_backwards: bool) -> Outcome<Owned> {
    let ([], (dict, part)) = (exactly(arguments)?, shown(vm, view));
    table_iterator::start(vm, &dict, part, is_backwards)
}

fn contains(vm: &mut Machine, view: &Value, wanted: &Value) -> Outcome<bool> {
    match (shown(vm, view), wanted) {
        ((dict, Part::Keys), _) => dict::key(vm, wanted).and_then(|key| keyed::has(vm, &dict, key)),
        ((dict, _), Value::Tuple(pair)) if let [name, value] = *pair.items(vm) => {
            dict::key(vm, &name).and_then(|key| dict::has_item(vm, &dict, key, &value))
        }
        _ => Ok(false),
    }
}

/// Whether each of `parts` is in `whole`, or else whether none is.
fn are_all(vm: &mut Machine, parts: &Value, whole: &Value, are_in: bool) -> Outcome<bool> {
    unordered::all(vm, parts, &mut |vm, part| Ok(operators::contains(vm, whole, part)? == are_in))
}

fn is_disjoint(vm: &mut Machine, view: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [other] = exactly(arguments)?;
    let is_longer = is_like_set(vm, other) && len(vm, other) > len(vm, view);
    if is_longer { are_all(vm, view, other, false) } else { are_all(vm, other, view, false) }.map(Owned::bool)
}

fn compare(vm: &mut Machine, operator: Operator, view: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [other] = exactly(arguments)?;
    if !is_like_set(vm, other) {
        return Ok(Owned::NOT_IMPLEMENTED);
    }
    let (parts, whole) = if matches!(operator, Greater | GreaterOrEqual) { (other, view) } else { (view, other) };
    let fits = protocol::holds(operator, len(vm, view).cmp(&len(vm, other)));
    Ok(Owned::bool(fits && are_all(vm, parts, whole, true)?))
}

/// One operand is a view, and the other may be any iterable.
fn combine(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Owned> {
    let (rules, [(left_dict, left_part), (right_dict, right_part)]) =
        (&vm.profile.containers, [left, right].map(|side| shown(vm, side)));
    if operator == BitAnd && !rules.has_old_tables {
        let is_view = left.get::<View>(vm).is_some() && left_part != Part::Values;
        return if is_view { intersect(vm, left, right) } else { intersect(vm, right, left) };
    } else if operator == BitXor && [left_part, right_part] == [Part::Items; 2] && rules.compares_items_by_key {
        return differing_items(vm, &left_dict, &right_dict);
    }
    let source = if left_part == Part::Keys && !rules.has_old_tables { &left_dict } else { left };
    let result = set_algebra::collect(vm, &set::SET, source)?;
    vm.filling(result, |vm, result| set_algebra::change(vm, operator, result, right))
}

fn intersect(vm: &mut Machine, view: &Value, other: &Value) -> Outcome<Owned> {
    if other.is_a(&set::SET) && len(vm, view) <= len(vm, other) {
        return set_algebra::combine(vm, BitAnd, other, view);
    }
    let is_longer = !is_set(other) && is_like_set(vm, other) && len(vm, other) > len(vm, view);
    let (whole, parts) = if is_longer { (other, view) } else { (view, other) };
    let result = set::new_set(vm)?;
    vm.filling(result, |vm, result| {
        result.own_mut::<Table>(vm).is_order_real = !unordered::applies(vm, parts);
        let mut keep = |vm: &mut Machine, part: &Value| match contains(vm, whole, part)? {
            true => set::set_add(vm, result, part).map(|()| true),
            false => Ok(true),
        };
        unordered::all(vm, parts, &mut keep).map(drop)
    })
}

fn differing_items(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<Owned> {
    unordered::check(vm, right)?;
    let rest = dict_filling::copy(vm, left)?;
    vm.using(rest, |vm, rest| {
        let result = set::new_set(vm)?;
        vm.filling(result, |vm, result| {
            keyed::each(vm, right, &mut |vm, entry| match dict::has_item(vm, rest, entry.key, &entry.value)? {
                true => keyed::remove(vm, rest, entry.key).map(|value| vm.release_all(value)),
                false => {
                    Part::Items.of(vm, entry).and_then(|item| vm.using(item, |vm, item| set::set_add(vm, result, item)))
                }
            })?;
            let items = of(vm, rest, Part::Items)?;
            vm.using(items, |vm, items| set_algebra::change(vm, BitOr, result, items))
        })
    })
}

fn spell(vm: &mut Machine, view: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let (dict, part) = shown(vm, view);
    unordered::check(vm, &dict)?;
    reprs::inside(vm, view, out, &|vm, out| {
        reprs::append(out, &format!("{}([", view.class()))?;
        let mut separator = "";
        keyed::each(vm, &dict, &mut |vm, entry| {
            reprs::append(out, std::mem::replace(&mut separator, ", "))?;
            if part == Part::Items {
                reprs::append(out, "(")?;
                reprs::append_repr(vm, &entry.key.value, out)?;
                reprs::append(out, ", ")?;
            }
            reprs::append_repr(vm, if part == Part::Keys { &entry.key.value } else { &entry.value }, out)?;
            reprs::append(out, if part == Part::Items { ")" } else { "" })
        })?;
        reprs::append(out, "])")
    })
}
