//! Builtins, methods, modules and operators: what a program can do with each type of value.
//!
//! Each type and module has one table, and each row says which releases have it. What only Python 2 does is in
//! [`python2`]. A name that real Python has and no table does is refused.

mod attributes;
mod builtins;
mod c_api;
mod captions;
mod characters;
mod codecs_module;
mod containers;
mod files;
mod formatting;
mod identity;
mod iteration;
mod names;
mod numbers;
mod operators;
mod parameters;
mod past;
mod printing;
mod protocol;
mod python2;
mod reprs;
mod slicing;
mod sys_module;
mod text;
mod types;

pub(crate) use files::Folder;
pub(crate) use past::Past;
pub(crate) use printing::flush;
pub(crate) use python2::printing::flush_line;

use crate::compiler::Arithmetic;
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{Name, Operator};
use crate::value::{Owned, Value};
use crate::vm::{Library, Names};

/// All of it, as the compiler and the evaluator are handed it.
pub(crate) struct Standard;

impl Arithmetic for Standard {
    fn apply(&self, vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Owned> {
        operators::apply(vm, operator, operands)
    }

    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value) {
        vm.announce(what, value);
    }

    fn suits_f_string(&self, vm: &Machine, template: &Value, values: usize) -> bool {
        formatting::percent::suits_f_string(vm, template, values)
    }
}

impl Library for Standard {
    fn builtin(&self, vm: &mut Machine, name: &str) -> Outcome<Owned> {
        names::builtin(vm, name)
    }

    fn import(&self, vm: &mut Machine, name: &str) -> Outcome<Owned> {
        names::import(vm, name)
    }

    fn attribute(&self, vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Owned> {
        attributes::get(vm, owner, name)
    }

    fn operate(&self, vm: &mut Machine, operator: Operator, operands: &[Value], is_in_place: bool) -> Outcome<Owned> {
        operators::run(vm, operator, operands, is_in_place)
    }

    fn call(&self, vm: &mut Machine, callee: &Value, values: &[Value], keywords: &[Name]) -> Outcome<Owned> {
        protocol::call_with(vm, callee, values, keywords)
    }

    fn special(&self, vm: &mut Machine, owner: &Value, name: &str, values: &[Value]) -> Outcome<Option<Owned>> {
        protocol::special(vm, owner, name, values)
    }

    fn truth(&self, vm: &mut Machine, value: &Value) -> Outcome<bool> {
        protocol::truth(vm, value)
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

    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value) {
        vm.announce(what, value);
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

    fn echo(&self, vm: &mut Machine, names: &mut Names, value: &Value) -> Outcome<()> {
        sys_module::display_hook(vm, names, value)
    }

    fn print_item(&self, vm: &mut Machine, value: &Value) -> Outcome<()> {
        python2::printing::print_item(vm, value)
    }

    fn print_newline(&self, vm: &mut Machine) -> Outcome<()> {
        python2::printing::print_newline(vm)
    }
}
