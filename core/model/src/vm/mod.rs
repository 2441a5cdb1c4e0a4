//! Runs code objects: a flat evaluator with frames and an exception table, which can pause at any statement.
//!
//! It knows no builtin, method or module. Whoever starts it hands it a [`Library`].

mod evaluator;
mod execution;
mod frame;
mod instructions;
mod names;
mod stack;

pub(crate) use evaluator::{Environment, Pace};
pub(crate) use execution::Execution;
pub(crate) use names::Names;

use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{Name, Operator};
use crate::value::{Owned, Value};

/// What instructions mean for each type of value.
pub(crate) trait Library {
    /// A name that the program has not bound.
    fn builtin(&self, vm: &mut Machine, name: &str) -> Outcome<Owned>;

    fn import(&self, vm: &mut Machine, name: &str) -> Outcome<Owned>;

    fn attribute(&self, vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Owned>;

    fn operate(&self, vm: &mut Machine, operator: Operator, operands: &[Value], is_in_place: bool) -> Outcome<Owned>;

    fn call(&self, vm: &mut Machine, callee: &Value, values: &[Value], keywords: &[Name]) -> Outcome<Owned>;

    fn special(&self, vm: &mut Machine, owner: &Value, name: &str, values: &[Value]) -> Outcome<Option<Owned>>;

    fn truth(&self, vm: &mut Machine, value: &Value) -> Outcome<bool>;

    fn iterate(&self, vm: &mut Machine, value: Owned) -> Outcome<Owned>;

    fn next(&self, vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>>;

    fn collect(&self, vm: &mut Machine, iterable: &Value) -> Outcome<Vec<Owned>>;

    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value);

    fn format(&self, vm: &mut Machine, value: &Value, conversion: Option<char>, spec: Option<&Value>)
    -> Outcome<Owned>;

    fn join_pieces(&self, vm: &mut Machine, pieces: &[Value]) -> Outcome<Owned>;

    fn echo(&self, vm: &mut Machine, names: &mut Names, value: &Value) -> Outcome<()>;

    fn print_item(&self, vm: &mut Machine, value: &Value) -> Outcome<()>;

    fn print_newline(&self, vm: &mut Machine) -> Outcome<()>;
}
