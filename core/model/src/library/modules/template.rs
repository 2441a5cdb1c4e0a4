//! `string.Template`, which fills in `$name` and `${name}`.

use std::ops::Range;

use super::making::{self, value_error};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop};
use crate::library::{exceptions, operators, reprs};
use crate::limits::LOOK_UP_COST;
use crate::target::unicode::classes::is_line_break;
use crate::target::{ALL, since};
use crate::value::table::{Row, method};
use crate::value::{Arguments, Object, Owned, Type, Value};

const DOLLAR: u32 = '$' as u32;

pub(super) static TEMPLATE: Type = Type {
    new: Some(new),
    methods: &[&[
        method("Template.substitute", ALL, |vm, this, arguments| substitute(vm, this, arguments, false)),
        method("Template.safe_substitute", ALL, |vm, this, arguments| substitute(vm, this, arguments, true)),
        method("Template.is_valid", since(3, 11), is_valid),
        method("Template.get_identifiers", since(3, 11), identifiers),
    ]],
    attributes: &[Row::new("template", ALL, |vm, this| Ok(vm.share(&source(vm, this))))],
    ..Type::unplaced("Template")
};

struct Template(Owned);

impl Object for Template {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release(self.0);
    }
}

/// What a `$` begins.
enum Mark {
    Dollar,
    Name(Range<usize>),
    Invalid,
}

/// Each mark, and where it is.
fn marks(units: &[u32]) -> Vec<(Mark, Range<usize>)> {
    let byte = |at: usize| units.get(at).and_then(|unit| u8::try_from(*unit).ok());
    let name_at = |start: usize| {
        let is_part = |at: &usize| byte(*at).is_some_and(|byte| byte == b'_' || byte.is_ascii_alphanumeric());
        let name = start..start + (start..).take_while(is_part).count();
        (!name.is_empty() && !byte(start).is_some_and(|byte| byte.is_ascii_digit())).then_some(name)
    };
    let (mut marks, mut at) = (Vec::new(), 0);
    while let Some(start) = units[at..].iter().position(|unit| *unit == DOLLAR).map(|offset| at + offset) {
        let (end, mark) = match byte(start + 1) {
            Some(b'$') => (start + 2, Mark::Dollar),
            Some(b'{') if let Some(name) = name_at(start + 2).filter(|name| byte(name.end) == Some(b'}')) => {
                (name.end + 1, Mark::Name(name))
            }
            _ => name_at(start + 1).map_or((start + 1, Mark::Invalid), |name| (name.end, Mark::Name(name))),
        };
        marks.push((mark, start..end));
        at = end;
    }
    marks
}

fn new(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.bind(["template"])? {
        [Some(text)] if matches!(text, Value::Str(_)) || text.object().is_some_and(|object| vm.is_native(object)) => {
            let text = vm.share(text);
            vm.create(&TEMPLATE, Template(text))
        }
        _ => Err(arguments.refused()),
    }
}

fn source(vm: &Machine, this: &Value) -> Value {
    *this.own::<Template>(vm).0
}

fn read(vm: &mut Machine, this: &Value) -> Outcome<Vec<u32>> {
    let units = making::units(vm, &source(vm, this))?;
    vm.spend(units.len() * LOOK_UP_COST).map(|()| units)
}

/// `before` ends with the `$`.
fn invalid(before: &[u32], is_text: bool) -> Box<Stop> {
    let is_break = |unit: u32| if is_text { is_line_break(unit) } else { matches!(unit, 0x0A | 0x0D) };
    let breaks = before.windows(2).filter(|pair| is_break(pair[0]) && **pair != [0x0D, 0x0A]).count();
    let column = before.iter().rev().take_while(|unit| !is_break(**unit)).count();
    value_error(&format!("Invalid placeholder in string: line {}, col {column}", breaks + 1))
}

fn look_up(vm: &mut Machine, arguments: &Arguments, key: &Value) -> Outcome<Owned> {
    let (name, mapping) = (key.object().and_then(|key| vm.text_of(key)).unwrap_or_default(), arguments.positional());
    match (arguments.keywords.iter().position(|keyword| **keyword == name), mapping) {
        (Some(index), _) => Ok(vm.share(&arguments.values[mapping.len() + index])),
        (None, [mapping]) => operators::item(vm, mapping, key),
        _ => Err(exceptions::raise_new(vm, ExceptionClass::KeyError, &[*key])),
    }
}

fn substitute(vm: &mut Machine, this: &Value, arguments: &Arguments, is_safe: bool) -> Outcome<Owned> {
    if arguments.positional().len() > 1 {
        return Err(arguments.refused());
    }
    let (units, is_text) = (read(vm, this)?, matches!(source(vm, this), Value::Str(_)));
    let (mut made, mut done, mut has_text, mut has_high_bytes) =
        (Vec::new(), 0, is_text, !is_text && !is_ascii(&units));
    for (mark, at) in marks(&units) {
        made.extend(&units[done..at.start]);
        done = at.end;
        let found = match mark {
            Mark::Invalid if !is_safe => return Err(invalid(&units[..at.end], is_text)),
            Mark::Invalid | Mark::Dollar => {
                made.push(DOLLAR);
                continue;
            }
            Mark::Name(name) => {
                let key = making::string(vm, &units[name], is_text)?;
                vm.using(key, |vm, key| look_up(vm, arguments, key))
            }
        };
        let Some(value) = (if is_safe { vm.catching(ExceptionClass::KeyError, found)? } else { Some(found?) }) else {
            made.extend(&units[at]);
            continue;
        };
        let is_text = matches!(*value, Value::Str(_)) || !vm.profile.str_is_bytes;
        let spelled = vm.using(value, |vm, value| reprs::converted(vm, value, 's'))?;
        (has_text, has_high_bytes) = (has_text || is_text, has_high_bytes || !(is_text || is_ascii(&spelled)));
        made.extend(spelled);
        vm.afford(made.len())?;
    }
    if done == 0 {
        let unchanged = vm.share(&source(vm, this));
        return vm.computed("Template.substitute()", unchanged);
    } else if has_text && has_high_bytes {
        return Err(arguments.refused());
    }
    let is_one_field = marks(&units).first().is_some_and(|(_, at)| at.len() == units.len());
    made.extend(&units[done..]);
    let made = vm.untraced("Template.substitute()", |vm| making::string(vm, &made, has_text))?;
    Ok(if is_one_field { making::doubted(vm, made) } else { made })
}

fn is_ascii(units: &[u32]) -> bool {
    units.iter().all(|unit| *unit < 0x80)
}

fn is_valid(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    making::no_arguments(arguments)?;
    let is_valid = marks(&read(vm, this)?).iter().all(|(mark, _)| !matches!(mark, Mark::Invalid));
    vm.computed("Template.is_valid()", Owned::bool(is_valid))
}

fn identifiers(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    making::no_arguments(arguments)?;
    let (units, mut seen, mut names) = (read(vm, this)?, std::collections::BTreeSet::new(), Vec::new());
    for (mark, _) in marks(&units) {
        if let Mark::Name(name) = mark
            && seen.insert(&units[name.clone()])
        {
            names.push(making::string(vm, &units[name], true)?);
        }
    }
    vm.untraced("Template.get_identifiers()", |vm| Owned::list(vm, names))
}
