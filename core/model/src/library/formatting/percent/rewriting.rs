//! The f-string that the compiler makes of a simple `'…' % (…)`. Models `optimize_format`.

use crate::codecs;
use crate::compiler::Piece;
use crate::heap::{Machine, Outcome};
use crate::library::formatting::cursor::Cursor;
use crate::library::formatting::template::Template;
use crate::library::formatting::units;
use crate::objects::{Str, native, remaking};
use crate::trace::{Event, Function};
use crate::value::{Owned, Value};

/// The compiler leaves a template alone if a width or precision has more digits than this.
const MOST_DIGITS: usize = 2;

/// Text, in which each `%` is still doubled, and then any field's conversion and specification.
type Stretch<'a> = (&'a [u32], Option<(char, String)>);

/// `None` unless the template has only simple fields, and one for each of so many values.
pub(in crate::library) fn as_f_string(vm: &mut Machine, value: &Value, values: usize) -> Outcome<Option<Vec<Piece>>> {
    let template = Template { value: *value, units: &units(vm, value)? };
    let has_each = |all: &Vec<Stretch>| all.iter().filter(|(_, field)| field.is_some()).count() == values;
    let Some(stretches) = stretches(template.units).filter(has_each) else { return Ok(None) };
    vm.call(Function::OptimizeFormat, |vm| {
        let mut pieces = Vec::new();
        let made = stretches.into_iter().try_for_each(|(text, field)| -> Outcome<()> {
            if !text.is_empty() {
                pieces.push(Piece::Text(undoubled(vm, template, text)?));
            }
            if let Some((conversion, spec)) = field {
                let spec = (!spec.is_empty()).then(|| codecs::from_c_string(vm, &spec)).transpose()?;
                pieces.push(Piece::Field { conversion, spec: spec.map(|spec| Owned::of(vm, spec)) });
            }
            Ok(())
        });
        if let Err(stop) = made {
            vm.release_all(pieces.into_iter().filter_map(Piece::into_constant));
            return Err(stop);
        }
        vm.step(Event::FormatRewritten { count: values });
        Ok(Some(pieces))
    })
}

fn undoubled(vm: &mut Machine, template: Template, text: &[u32]) -> Outcome<Owned> {
    let cut = template.cut(vm, text)?;
    let (Value::Str(doubled), true) = (*cut, text.contains(&'%'.into())) else { return Ok(cut) };
    let mut is_first = false;
    let mut single = text.to_vec();
    single.retain(|unit| {
        is_first = *unit == '%'.into() && !is_first;
        !is_first
    });
    let [old, new] = ["%%", "%"].map(|part| Str(native::existing(vm, "optimize_format", part)));
    let made = vm.quietly(|vm| remaking::replace(vm, [doubled, old, new], text.len() - single.len(), &single));
    vm.quietly(|vm| vm.release_all([cut, Owned::str(old), Owned::str(new)]));
    made.map(Owned::str)
}

fn stretches(template: &[u32]) -> Option<Vec<Stretch<'_>>> {
    let (mut cursor, mut all) = (Cursor::new(template), Vec::new());
    while !cursor.is_done() {
        let start = cursor.at;
        while let (_, [0x25, 0x25, ..]) = (cursor.until("%"), cursor.rest()) {
            cursor.at += 2;
        }
        all.push((cursor.since(start), if cursor.skip("%") { Some(field(&mut cursor)?) } else { None }));
    }
    Some(all)
}

fn field(cursor: &mut Cursor) -> Option<(char, String)> {
    let mut is_left = false;
    while let Some(flag) = cursor.one_of("-+ #0") {
        is_left |= flag == b'-';
    }
    let width = number(cursor)?;
    let precision = if cursor.skip(".") { Some(number(cursor)?.unwrap_or(0)) } else { None };
    let width = width.map(|width| format!("{}{width}", if is_left { "" } else { ">" }));
    let spec = width.into_iter().chain(precision.map(|precision| format!(".{precision}"))).collect();
    Some((cursor.one_of("sra")?.into(), spec))
}

/// `None` if it is too long, and `Some(None)` if there is none.
fn number(cursor: &mut Cursor) -> Option<Option<u32>> {
    let digits: Vec<_> = std::iter::from_fn(|| cursor.one_of("0123456789")).collect();
    (digits.len() <= MOST_DIGITS)
        .then(|| digits.iter().map(|digit| u32::from(digit - b'0')).reduce(|number, digit| number * 10 + digit))
}
