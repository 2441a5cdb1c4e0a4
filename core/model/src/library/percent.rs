//! `%` on a `str` or `bytes`, in one step. Releases word its errors differently, so each is a refusal.

use super::formatting::{self, Spec, number, one_of};
use super::operators::unsupported;
use super::{python2, reprs, text};
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::Operator;
use crate::value::{Owned, Value};

/// The compiler leaves a template alone if a width or precision is larger than this.
const WIDEST_REWRITTEN: usize = 99;

pub(super) fn format(vm: &mut Machine, operator: Operator, template: &Value, operand: &Value) -> Outcome<Owned> {
    match operand {
        Value::Tuple(tuple) => {
            let values = tuple.items(vm).to_vec();
            fill(vm, operator, template, &values)
        }
        _ => fill(vm, operator, template, std::slice::from_ref(operand)),
    }
}

/// Whether the compiler can make an f-string of this template and so many values. Models `optimize_format`.
pub(super) fn suits_f_string(vm: &Machine, template: &Value, mut values: usize) -> bool {
    let Some(text) = template.object().and_then(|object| vm.text_of(object)) else { return false };
    let mut rest = text.as_str();
    while let Some((_, after)) = rest.split_once('%') {
        rest = after;
        if one_of(&mut rest, "%").is_none() {
            let is_simple = |spec: Spec| {
                matches!(spec.kind, Some('s' | 'r' | 'a'))
                    && spec.width.max(spec.precision.unwrap_or(0)) <= WIDEST_REWRITTEN
            };
            if values == 0 || !parse(&mut rest).is_some_and(is_simple) {
                return false;
            }
            values -= 1;
        }
    }
    values == 0
}

pub(super) fn fill(vm: &mut Machine, operator: Operator, template: &Value, values: &[Value]) -> Outcome<Owned> {
    let (refused, is_bytes) = (|| unsupported(Operator::Remainder), matches!(template, Value::Bytes(_)));
    let units: Vec<u32> = vm.units(template.object().ok_or_else(refused)?).collect();
    text::reserve(vm, units.len())?;
    let text: String = units.into_iter().map(char::from_u32).collect::<Option<_>>().ok_or_else(refused)?;
    let (mut rest, mut unused, mut chars) = (text.as_str(), values.iter(), Vec::new());
    let (is_f_string, mut only, mut is_joined) = (operator == Operator::Interpolate, Some(template), false);
    while let Some((plain, after)) = rest.split_once('%') {
        chars.extend(plain.chars().map(u32::from));
        let (from_here, remaining) = (&rest[plain.len()..], unused.as_slice());
        rest = after;
        if one_of(&mut rest, "%").is_some() {
            chars.push('%'.into());
            // The compiler undoubles it with `replace`, whose result is never a singleton.
            is_joined |= is_f_string;
            continue;
        }
        let (spec, value) = parse(&mut rest).zip(unused.next()).ok_or_else(refused)?;
        // An f-string of several pieces joins them, even if all but one are empty.
        is_joined = is_f_string && (values.len() > 1 || !chars.is_empty() || !rest.is_empty());
        // A number passes through its `str` only if it is decimal and may need padding.
        let writes_digits = matches!(value, Value::Int(_))
            && (matches!(spec.kind, Some('x' | 'X' | 'o')) || (spec.width == 0 && spec.precision.is_none()));
        let is_written_whole = is_f_string || (spec.sign.is_none() && !writes_digits);
        only = Some(value).filter(|_| is_written_whole && chars.is_empty() && rest.is_empty());
        let converted = match vm.profile.coerces_text {
            true if is_bytes && matches!((spec.kind, value), (Some('s' | 'c'), Value::Str(_))) => {
                return python2::formatting::go_on_as_unicode(vm, template, &chars, from_here, remaining);
            }
            true => python2::formatting::percent_field(vm, spec, value, is_bytes),
            false => convert(vm, spec, value, is_bytes),
        };
        chars.extend(converted?.ok_or_else(refused)?);
        vm.afford(chars.len())?;
    }
    chars.extend(rest.chars().map(u32::from));
    match unused.next() {
        Some(_) => Err(refused()),
        None if vm.profile.coerces_text || is_joined => {
            vm.untraced("%", |vm| text::Kind::own(template).fresh(vm, &chars))
        }
        None if is_bytes => vm.untraced("%", |vm| text::Kind::own(template).copied(vm, &chars)),
        None => formatting::finish(vm, "%", &chars, only),
    }
}

fn parse(rest: &mut &str) -> Option<Spec> {
    let flags: String = std::iter::from_fn(|| one_of(rest, "-+ #0")).collect();
    let (width, precision) = (number(rest).unwrap_or(0), one_of(rest, ".").map(|_| number(rest).unwrap_or(0)));
    let kind = one_of(rest, "sradiuxXocb")?;
    let pads_with_zeros = flags.contains('0') && !flags.contains('-') && "diuxXo".contains(kind);
    Some(Spec {
        fill: pads_with_zeros.then_some('0'),
        align: pads_with_zeros.then_some('=').or(flags.contains('-').then_some('<')),
        sign: ['+', ' '].into_iter().find(|sign| flags.contains(*sign)),
        has_prefix: flags.contains('#'),
        width,
        grouping: None,
        precision,
        kind: Some(kind),
    })
}

/// `None` if the value does not suit the conversion.
pub(super) fn convert(vm: &mut Machine, spec: Spec, value: &Value, is_bytes: bool) -> Outcome<Option<Vec<u32>>> {
    let kind = spec.kind.unwrap_or('s');
    let own = value.object().filter(|_| value.class() == if is_bytes { "bytes" } else { "str" });
    let chars = match (kind, value.int(), own) {
        ('d' | 'i' | 'u' | 'x' | 'X' | 'o', Some(number), _) => return spec.integer(vm, number).map(Some),
        ('c', ..) if spec.precision.is_some() => return Ok(None),
        ('c', Some(code), _) if (0..if is_bytes { 0x100 } else { 0x11_0000 }).contains(&code) => vec![code as u32],
        ('c', _, Some(own)) if value.len(vm) == Some(1) => vm.units(own).collect(),
        ('s' | 'b', _, Some(own)) if is_bytes => vm.units(own).collect(),
        ('r' | 'a', ..) if is_bytes => reprs::converted(vm, value, 'a')?,
        ('s' | 'r' | 'a', ..) if !is_bytes => reprs::converted(vm, value, kind)?,
        _ => return Ok(None),
    };
    spec.text(vm, chars, '>').map(Some)
}
