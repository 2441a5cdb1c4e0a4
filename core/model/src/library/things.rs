//! Values at a glance, for Lines. Looking runs none of the program's code.

use super::classes::instance::{Instance, is_instance};
use super::containers::first_entries;
use super::{protocol, reprs};
use crate::heap::{Addr, Machine};
use crate::trace::lines::{Identity, Thing};
use crate::trace::narration::legible;
use crate::value::Value;

const MOST_ITEMS: usize = 8;
/// How many characters of a string, and of all of a container's items, are spelled.
const SPELLED_TEXT: usize = 24;
const SPELLED_ITEMS: usize = 44;

pub(super) fn of(vm: &mut Machine, value: &Value) -> Option<Thing> {
    let is_code = matches!(value, Value::Module(_) | Value::Builtin(_) | Value::Type(_) | Value::ExceptionClass(_))
        || matches!(value.class(), "function" | "type" | "classobj");
    (!is_code).then(|| look(vm, value, true))
}

/// Only what `is_outermost` has its items listed, so a list that holds itself ends.
fn look(vm: &mut Machine, value: &Value, is_outermost: bool) -> Thing {
    let class = vm.class_of(value).to_owned();
    if let Value::Str(_) | Value::Bytes(_) = value
        && let Some(text) = value.object()
    {
        let identity = Identity::Block(vm.id(text));
        return Thing { class, spelled: quoted(vm, text), identity, len: value.len(vm), items: Vec::new() };
    }
    let identity = value.id().map_or(Identity::None, |id| Identity::Object(vm.serial_of(id)));
    let Some((brackets, parts)) = parts_of(vm, value) else {
        let spelled = reprs::glance(vm, value).unwrap_or_else(|| format!("<{class}>"));
        return Thing { class, spelled, identity, ..Thing::default() };
    };
    let len = if is_instance(value) { None } else { protocol::len_if_any(vm, value).ok().flatten() };
    let is_cut = len.unwrap_or(0) > parts.len() || (!is_outermost && !parts.is_empty());
    let parts = parts.into_iter().filter(|_| is_outermost);
    let items: Vec<_> = parts.map(|(key, item)| (key, look(vm, &item, false))).collect();
    let spelled = if brackets.is_empty() { format!("<{class}>") } else { listed(brackets, &items, is_cut) };
    Thing { class, spelled, identity, len, items }
}

fn quoted(vm: &Machine, text: Addr) -> String {
    let (is_bytes, start): (_, Vec<u32>) = (vm.is_bytes(text), vm.units(text).take(SPELLED_TEXT + 1).collect());
    let has = |ch: char| start.contains(&ch.into());
    let quote = if has('\'') && !has('"') { '"' } else { '\'' };
    let spell = |unit: &u32| match *unit {
        0x80.. if is_bytes => format!("\\x{unit:02x}"),
        _ if *unit == u32::from(quote) || *unit == u32::from('\\') => format!("\\{}", legible([*unit], 1)),
        _ => legible([*unit], 1),
    };
    let prefix = if is_bytes { vm.profile.bytes_prefix() } else { vm.profile.text_prefix() };
    let (mut body, mut rest) = (String::new(), start.iter());
    for unit in rest.by_ref() {
        body += &spell(unit);
        if body.chars().count() >= SPELLED_TEXT {
            break;
        }
    }
    format!("{prefix}{quote}{body}{}{quote}", if rest.next().is_some() { "…" } else { "" })
}

/// A container's brackets, and its first items with what each is called.
fn parts_of(vm: &mut Machine, value: &Value) -> Option<(&'static str, Vec<(String, Value)>)> {
    if let Some(sequence) = value.sequence() {
        let items = if sequence.is_shuffled(vm) { &[] } else { sequence.items(vm) };
        let numbered = items.iter().take(MOST_ITEMS).enumerate().map(|(index, item)| (index.to_string(), *item));
        return Some((if let Value::List(_) = value { "[]" } else { "()" }, numbered.collect()));
    } else if let Some(instance) = value.get::<Instance>(vm) {
        return Some((
            "",
            instance.members.all().take(MOST_ITEMS).map(|(name, item)| (format!(".{name}"), item)).collect(),
        ));
    }
    let entries = first_entries(vm, value, MOST_ITEMS)?;
    Some(("{}", entries.into_iter().map(|[key, item]| (look(vm, &key, false).spelled, item)).collect()))
}

fn listed(brackets: &str, items: &[(String, Thing)], is_cut: bool) -> String {
    let (mut spelled, mut length) = (Vec::new(), 0);
    for (key, item) in items {
        let part = if brackets == "{}" { format!("{key}: {}", item.spelled) } else { item.spelled.clone() };
        length += part.chars().count() + 2;
        if length > SPELLED_ITEMS {
            break;
        }
        spelled.push(part);
    }
    let is_cut = is_cut || spelled.len() < items.len();
    let comma = if brackets == "()" && items.len() == 1 && !is_cut { "," } else { "" };
    spelled.extend(is_cut.then(|| "…".to_owned()));
    format!("{}{}{comma}{}", &brackets[..1], spelled.join(", "), &brackets[1..])
}
