//! `%` on a string of any type. Models `PyUnicode_Format`, `_PyBytes_FormatEx` and Python 2's `PyString_Format`.

mod codes;
mod directive;
mod operands;

use directive::Directive;
use operands::Operands;

use super::cursor::{Cursor, is_one_of};
use super::output::{Output, fresh, with_temporary};
use super::{python2, units};
use crate::codecs::python2::mixing;
use crate::heap::{Machine, Outcome};
use crate::library::classes;
use crate::library::text::Kind;
use crate::limits;
use crate::syntax::tree::Operator;
use crate::trace::choices::ImplicitCause;
use crate::value::{Owned, Value};

/// The compiler leaves a template alone if a width or precision has more digits than this.
const MOST_REWRITTEN_DIGITS: usize = 2;

/// Whether the compiler can make an f-string of this template and so many values. Models `optimize_format`.
pub(in crate::library) fn suits_f_string(vm: &Machine, template: &Value, values: usize) -> bool {
    let Value::Str(template) = template else { return false };
    let (text, mut fields): (Vec<u32>, _) = (template.chars(vm).collect(), 0);
    let mut cursor = Cursor::new(&text);
    let is_short =
        |cursor: &mut Cursor| std::iter::from_fn(|| cursor.one_of("0123456789")).count() <= MOST_REWRITTEN_DIGITS;
    while let (_, true) = (cursor.until("%"), cursor.skip("%")) {
        if !cursor.skip("%") {
            while cursor.skip("-+ #0") {}
            if !(is_short(&mut cursor) && (!cursor.skip(".") || is_short(&mut cursor)) && cursor.skip("sra")) {
                return false;
            }
            fields += 1;
        }
    }
    fields == values
}

pub(in crate::library) fn format(
    vm: &mut Machine,
    operator: Operator,
    template: &Value,
    operand: &Value,
) -> Outcome<Owned> {
    let is_bytes = !matches!(template, Value::Str(_));
    let mut operands = Operands::new(vm, operand, is_bytes)?;
    if vm.profile.coerces_text {
        return old_format(vm, template, &mut operands);
    }
    let text = units(vm, template)?;
    let is_f_string = operator == Operator::Interpolate;
    // An f-string of several pieces joins them, even if all but one are empty. The compiler undoubles a `%` with
    // `replace`. Neither result is ever a singleton.
    let is_joined = is_f_string && is_several(&text);
    let is_plain = !text.contains(&'%'.into());
    let run = &mut |vm: &mut Machine, out: &mut Output| {
        if is_plain && !is_bytes {
            out.is_last = true;
            return operands.finish(vm).and_then(|()| out.write_whole(vm, template, &text));
        }
        let may_keep = !is_bytes && !is_joined;
        Run { cursor: Cursor::new(&text), is_f_string, may_keep }.fill(vm, out, &mut operands).map(drop)
    };
    if !is_bytes && !is_joined {
        return Output::build(vm, "%", run);
    }
    let result = Output::gather(vm, run)?;
    vm.untraced("%", |vm| if is_bytes { Kind::own(template).copied(vm, &result) } else { fresh(vm, false, &result) })
}

/// Whether a template that suits an f-string has a `%`, and is more than one bare field.
fn is_several(text: &[u32]) -> bool {
    let mut cursor = Cursor::new(text);
    let is_one_field =
        cursor.skip("%") && !cursor.until("%sra").contains(&'%'.into()) && cursor.skip("sra") && cursor.is_done();
    text.contains(&'%'.into()) && !is_one_field
}

/// A `str` template goes over to `unicode` as soon as it meets one.
fn old_format(vm: &mut Machine, template: &Value, operands: &mut Operands) -> Outcome<Owned> {
    let (text, mut out) = (units(vm, template)?, Output::default());
    let mut run = Run { cursor: Cursor::new(&text), is_f_string: false, may_keep: false };
    let Some(stop) = run.fill(vm, &mut out, operands)? else {
        return vm.untraced("%", |vm| python2::trimmed(vm, operands.is_bytes, &out.units));
    };
    operands.is_bytes = false;
    let mut finish = |vm: &mut Machine, rest: &Value| {
        python2::crossed(vm, rest, ImplicitCause::Percent, |vm, rest| old_format(vm, rest, operands))
    };
    let tail = if stop == 0 { finish(vm, template) } else { with_temporary(vm, true, &text[stop..], finish) }?;
    let Some(right) = tail.object().filter(|_| !out.units.is_empty()) else { return Ok(tail) };
    let whole = with_temporary(vm, true, &out.units, |vm, head| mixing::add(vm, head.object().unwrap_or(right), right));
    vm.quietly(|vm| vm.release(tail));
    whole.map(|whole| Owned::of(vm, whole))
}

/// One pass over a template.
struct Run<'a> {
    cursor: Cursor<'a>,
    is_f_string: bool,
    /// The result may be a string that was only passed through.
    may_keep: bool,
}

impl Run<'_> {
    /// If a `str` template meets a `unicode`, gives where that directive starts, and leaves its operands untaken.
    fn fill(&mut self, vm: &mut Machine, out: &mut Output, operands: &mut Operands) -> Outcome<Option<usize>> {
        loop {
            out.write(vm, self.cursor.until("%"))?;
            let (start, taken) = (self.cursor.at, operands.taken);
            if !self.cursor.skip("%") {
                return operands.finish(vm).map(|()| None);
            } else if self.cursor.skip("%") {
                out.write(vm, &['%'.into()])?;
            } else if !self.directive(vm, out, operands, start)? {
                operands.rewind(taken);
                return Ok(Some(start));
            }
        }
    }

    /// Whether it could be written in the template's type.
    fn directive(
        &mut self,
        vm: &mut Machine,
        out: &mut Output,
        operands: &mut Operands,
        start: usize,
    ) -> Outcome<bool> {
        vm.spend(limits::CALL_COST)?;
        let item = operands.look_up(vm, &mut self.cursor, start)?;
        let written = Directive::parse(vm, &mut self.cursor, operands, start).and_then(|mut directive| {
            out.is_last = self.may_keep && self.cursor.is_done();
            if directive.code == '%'.into() && vm.profile.formats.has_old_percent && item.is_none() {
                return directive.write_text(vm, out, &[directive.code], None).map(|()| true);
            }
            let value = operands.next(vm)?;
            directive.is_f_string = self.is_f_string;
            let may_go_over = operands.is_bytes && vm.profile.coerces_text && is_one_of(directive.code, "sc");
            let is_asked = may_go_over && directive.code == 's'.into() && classes::is_instance(&value);
            let own = if is_asked { classes::instance::unencoded_text(vm, &value, 's')? } else { None };
            let written = match *own.as_deref().unwrap_or(&value) {
                Value::Str(_) if may_go_over => Ok(false),
                value => codes::write(vm, out, &directive, &value, operands).map(|()| true),
            };
            vm.release_all(own);
            written
        });
        vm.release_all(item);
        written
    }
}
