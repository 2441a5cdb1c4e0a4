//! `%` on a string of any type. Models `PyUnicode_Format`, `_PyBytes_FormatEx` and Python 2's `PyString_Format`.

pub(super) mod bytes;
mod codes;
mod directive;
mod operands;
mod rewriting;
mod writing;

use directive::Directive;
use operands::Operands;
pub(in crate::library) use rewriting::as_f_string;

use super::cursor::{Cursor, is_one_of};
use super::output::{Output, with_temporary};
use super::template::Template;
use super::{python2, units};
use crate::codecs::python2::mixing;
use crate::heap::{Machine, Outcome};
use crate::library::classes;
use crate::library::text::Kind;
use crate::limits;
use crate::trace::Function;
use crate::trace::choices::ImplicitCause;
use crate::value::{Owned, Value};

pub(in crate::library) fn format(vm: &mut Machine, value: &Value, operand: &Value) -> Outcome<Owned> {
    let is_bytes = !matches!(value, Value::Str(_));
    let mut operands = Operands::new(vm, operand, is_bytes)?;
    if vm.profile.coerces_text {
        return old_format(vm, value, &mut operands);
    }
    let template = Template { value: *value, units: &units(vm, value)? };
    let run = &mut |vm: &mut Machine, out: &mut Output| Filling::over(template).fill(vm, out, &mut operands).map(drop);
    if !is_bytes {
        return vm.call(Function::UnicodeFormat, |vm| Output::build(vm, template, run)).map(Owned::str);
    }
    if let Value::Bytes(_) = value {
        return vm.call(Function::BytesFormat, |vm| Output::build_bytes(vm, template, run)).map(Owned::bytes);
    }
    let result = Output::gather(vm, run)?;
    vm.untraced("%", |vm| Kind::own(value).copied(vm, &result))
}

/// A `str` template goes over to `unicode` as soon as it meets one.
fn old_format(vm: &mut Machine, template: &Value, operands: &mut Operands) -> Outcome<Owned> {
    let (text, mut out) = (units(vm, template)?, Output::Gathered(Vec::new()));
    let stop = Filling::over(Template { value: *template, units: &text }).fill(vm, &mut out, operands)?;
    let written = out.into_units();
    let Some(stop) = stop else { return vm.untraced("%", |vm| python2::trimmed(vm, operands.is_bytes, &written)) };
    operands.is_bytes = false;
    let mut finish = |vm: &mut Machine, rest: &Value| {
        python2::crossed(vm, rest, ImplicitCause::Percent, |vm, rest| old_format(vm, rest, operands))
    };
    let tail = if stop == 0 { finish(vm, template) } else { with_temporary(vm, true, &text[stop..], finish) }?;
    let Some(right) = tail.object().filter(|_| !written.is_empty()) else { return Ok(tail) };
    let whole = with_temporary(vm, true, &written, |vm, head| mixing::add(vm, head.object().unwrap_or(right), right));
    vm.quietly(|vm| vm.release(tail));
    whole.map(|whole| Owned::of(vm, whole))
}

/// One pass over a template.
struct Filling<'a> {
    cursor: Cursor<'a>,
    template: Template<'a>,
}

impl<'a> Filling<'a> {
    fn over(template: Template<'a>) -> Self {
        Self { cursor: Cursor::new(template.units), template }
    }

    /// If a `str` template meets a `unicode`, gives where that directive starts, and leaves its operands untaken.
    fn fill(&mut self, vm: &mut Machine, out: &mut Output, operands: &mut Operands) -> Outcome<Option<usize>> {
        let mut stop = None;
        let filled = out.rounds(vm, &mut |vm, out| {
            let text = self.cursor.until("%");
            out.end_if(vm, self.cursor.is_done());
            out.copy(vm, self.template, text)?;
            let (start, taken) = (self.cursor.at, operands.taken);
            let functions: &[_] = if out.writer().is_some() { &[Function::FormatArg] } else { &[] };
            if self.cursor.skip("%") && !vm.calls(functions, |vm| self.directive(vm, out, operands, start))? {
                operands.rewind(taken);
                stop = Some(start);
            }
            Ok(stop.is_some() || self.cursor.is_done())
        });
        operands.let_go(vm);
        filled?;
        if stop.is_some() { Ok(stop) } else { operands.finish(vm).map(|()| None) }
    }

    /// Whether it could be written in the template's type.
    fn directive(
        &mut self,
        vm: &mut Machine,
        out: &mut Output,
        operands: &mut Operands,
        start: usize,
    ) -> Outcome<bool> {
        if self.cursor.skip("%") {
            return match out.writer() {
                Some(writer) => writing::one(vm, writer, '%'.into()),
                None => out.write(vm, &['%'.into()]),
            }
            .map(|()| true);
        }
        vm.spend(limits::CALL_COST)?;
        let has_key = operands.look_up(vm, self.template, &mut self.cursor, start)?;
        Directive::parse(vm, &mut self.cursor, operands, start).and_then(|directive| {
            out.end_if(vm, self.cursor.is_done());
            if directive.code == '%'.into() && vm.profile.formats.has_old_percent && !has_key {
                let text = directive.text(vm, vec![directive.code], None)?;
                return out.write(vm, &text).map(|()| true);
            }
            let value = operands.next(vm)?;
            if out.is_traced() {
                self.template.announce(vm, self.cursor.since(start), &value);
            }
            let may_go_over = operands.is_bytes && vm.profile.coerces_text && is_one_of(directive.code, "sc");
            let is_asked = may_go_over && directive.code == 's'.into() && classes::is_instance(&value);
            let own = if is_asked { classes::instance::unencoded_text(vm, &value, 's')? } else { None };
            let written = match *own.as_deref().unwrap_or(&value) {
                Value::Str(_) if may_go_over => Ok(false),
                value => codes::write(vm, out, &directive, &value, operands).map(|()| true),
            };
            vm.release_all(own);
            operands.end_directive(vm);
            written
        })
    }
}
