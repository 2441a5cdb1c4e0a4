//! The whole library, as the compiler and the evaluator are handed it.

use super::files::standard as streams;
use super::{
    attributes, captions, classes, containers, exceptions, formatting, names, numbers, operators, protocol, python2,
};
use crate::compiler::op::SetConstant;
use crate::compiler::{Arithmetic, Piece};
use crate::heap::{Exception, ExceptionClass, Machine, Outcome, Stop};
use crate::syntax::tree::{ComprehensionKind, Name, Operator};
use crate::trace::lines::Thing;
use crate::value::{Members, Owned, Value};
use crate::vm::Library;

pub(crate) struct Standard;

impl Arithmetic for Standard {
    fn apply(&self, vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Owned> {
        operators::apply(vm, operator, operands)
    }

    fn long(&self, vm: &mut Machine, digits: &str, radix: u32) -> Outcome<Owned> {
        numbers::long_literal(vm, digits, radix)
    }

    fn bits(&self, vm: &mut Machine, value: &Value) -> Option<u64> {
        numbers::Integer::of(vm, value).map(|integer| integer.value.bits())
    }

    fn expand_tabs(&self, vm: &mut Machine, text: &Value) -> Outcome<Owned> {
        protocol::call_method(vm, text, "expandtabs", &[])
    }

    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value) {
        vm.announce(what, value);
    }

    fn as_f_string(&self, vm: &mut Machine, template: &Value, values: usize) -> Outcome<Option<Vec<Piece>>> {
        formatting::percent::as_f_string(vm, template, values)
    }
}

impl Library for Standard {
    fn builtin(&self, vm: &mut Machine, name: &str) -> Outcome<Option<Owned>> {
        names::builtin(vm, name)
    }

    fn import(&self, vm: &mut Machine, name: &str) -> Outcome<Owned> {
        names::import(vm, name)
    }

    fn exports(&self, vm: &mut Machine, module: &Value) -> Outcome<Vec<(Name, Owned)>> {
        names::exports(vm, module)
    }

    fn attribute(&self, vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Owned> {
        attributes::get(vm, owner, name)
    }

    fn change_attribute(&self, vm: &mut Machine, owner: &Value, name: &Name, value: Option<&Value>) -> Outcome<()> {
        attributes::change(vm, owner, name, value)
    }

    fn change_item(&self, vm: &mut Machine, whole: &Value, key: &Value, value: Option<&Value>) -> Outcome<()> {
        operators::change_item(vm, whole, key, value)
    }

    fn operate(&self, vm: &mut Machine, operator: Operator, operands: &[Value], is_in_place: bool) -> Outcome<Owned> {
        operators::run(vm, operator, operands, is_in_place)
    }

    fn call(&self, vm: &mut Machine, callee: &Value, values: &[Value], keywords: &[Name]) -> Outcome<Owned> {
        protocol::call_with(vm, callee, values, keywords)
    }

    fn has_special(&self, vm: &Machine, owner: &Value, name: &str) -> bool {
        protocol::has_special(vm, owner, name)
    }

    fn special(&self, vm: &mut Machine, owner: &Value, name: &str, values: &[Value]) -> Outcome<Option<Owned>> {
        protocol::special(vm, owner, name, values)
    }

    fn truth(&self, vm: &mut Machine, value: &Value) -> Outcome<bool> {
        protocol::truth(vm, value)
    }

    fn is_iterable(&self, vm: &Machine, value: &Value) -> bool {
        protocol::is_iterable(vm, value)
    }

    fn iterate(&self, vm: &mut Machine, value: Owned) -> Outcome<Owned> {
        protocol::iterate_over(vm, value)
    }

    fn next(&self, vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
        protocol::next(vm, iterator)
    }

    fn collect(&self, vm: &mut Machine, iterable: &Value) -> Outcome<Vec<Owned>> {
        protocol::collect(vm, iterable)
    }

    fn dict(&self, vm: &mut Machine, entries: usize) -> Outcome<Owned> {
        containers::new_dict(vm, entries)
    }

    fn keyword_dict(&self, vm: &mut Machine) -> Outcome<Owned> {
        containers::keyword_dict(vm)
    }

    fn set(&self, vm: &mut Machine, items: &[Value], constant: Option<&SetConstant>) -> Outcome<Owned> {
        containers::new_set_of(vm, items, constant)
    }

    fn merge(&self, vm: &mut Machine, dict: &Value, source: &Value) -> Outcome<bool> {
        containers::dict_merge(vm, dict, source)
    }

    fn slice(&self, vm: &mut Machine, bounds: &[Value]) -> Outcome<Owned> {
        containers::new_slice(vm, bounds)
    }

    fn add(&self, vm: &mut Machine, kind: ComprehensionKind, container: &Value, parts: &[Value]) -> Outcome<()> {
        match kind {
            ComprehensionKind::Dict => containers::dict_store(vm, container, &parts[0], &parts[1]),
            _ => containers::set_add(vm, container, &parts[0]),
        }
    }

    fn entries(&self, vm: &mut Machine, value: &Value) -> Outcome<Option<Vec<Owned>>> {
        containers::dict_entries(vm, value)
    }

    fn class(&self, vm: &mut Machine, path: &Name, bases: &[Value], members: Members) -> Outcome<Owned> {
        classes::make(vm, path, bases, members)
    }

    fn format(
        &self,
        vm: &mut Machine,
        value: &Value,
        conversion: Option<char>,
        spec: Option<&Value>,
    ) -> Outcome<Owned> {
        formatting::field(vm, value, conversion, spec)
    }

    fn join_pieces(&self, vm: &mut Machine, pieces: &[Value]) -> Outcome<Owned> {
        formatting::join_pieces(vm, pieces)
    }

    fn exception_object(&self, vm: &mut Machine, exception: Exception) -> Outcome<Owned> {
        exceptions::object_of(vm, exception)
    }

    fn throw(&self, vm: &mut Machine, exception: &Value, cause: Option<&Value>) -> Box<Stop> {
        exceptions::throw_from(vm, exception, cause)
    }

    fn stop_iteration(&self, vm: &mut Machine, value: Owned) -> Box<Stop> {
        let arguments = if let Value::None = *value { Vec::new() } else { vec![value] };
        exceptions::raise(vm, ExceptionClass::StopIteration, arguments)
    }

    fn matches(&self, vm: &mut Machine, exception: &Value, class: &Value) -> Outcome<bool> {
        exceptions::matches(vm, exception, class)
    }

    fn attach(&self, vm: &mut Machine, exception: &Value, context: Option<&Value>, held: Vec<Owned>) {
        exceptions::attach(vm, exception, context, held);
    }

    fn take_traceback(&self, vm: &mut Machine, exception: &Value) -> Vec<Owned> {
        exceptions::take_traceback(vm, exception)
    }

    fn exit_raising(&self, vm: &mut Machine, manager: &Value, exception: &Value) -> Outcome<Owned> {
        exceptions::exit_raising(vm, manager, exception)
    }

    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value) {
        vm.announce(what, value);
    }

    fn summary(&self, vm: &mut Machine, value: &Value) -> String {
        captions::summary(vm, value)
    }

    fn thing(&self, vm: &mut Machine, value: &Value) -> Option<Thing> {
        super::things::of(vm, value)
    }

    fn message(&self, vm: &mut Machine, exception: &Value) -> String {
        exceptions::caption(vm, exception)
    }

    fn echo(&self, vm: &mut Machine, value: &Value) -> Outcome<()> {
        super::modules::sys::display_hook(vm, value)
    }

    fn print_item(&self, vm: &mut Machine, file: Option<&Value>, value: &Value) -> Outcome<()> {
        match streams::destination(vm, file)? {
            Some(stream) => vm.using(stream, |vm, stream| streams::print_item(vm, stream, value)),
            None => python2::printing::print_item(vm, value),
        }
    }

    fn print_newline(&self, vm: &mut Machine, file: Option<&Value>) -> Outcome<()> {
        match streams::destination(vm, file)? {
            Some(stream) => vm.using(stream, |vm, stream| streams::end_line(vm, stream, false)),
            None => python2::printing::print_newline(vm),
        }
    }
}
