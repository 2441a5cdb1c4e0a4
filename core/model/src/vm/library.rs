//! What the evaluator needs of the layer above it.

use crate::compiler::op::SetConstant;
use crate::heap::{Exception, Machine, Outcome, Stop};
use crate::syntax::tree::{ComprehensionKind, Name, Operator};
use crate::trace::lines::Thing;
use crate::value::{Members, Owned, Value};

/// What instructions mean for each type of value.
pub(crate) trait Library {
    // Names
    /// A name that the program has not bound, if there is such a builtin.
    fn builtin(&self, vm: &mut Machine, name: &str) -> Outcome<Option<Owned>>;
    fn import(&self, vm: &mut Machine, name: &str) -> Outcome<Owned>;
    /// What `from module import *` binds.
    fn exports(&self, vm: &mut Machine, module: &Value) -> Outcome<Vec<(Name, Owned)>>;
    fn attribute(&self, vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Owned>;
    /// With no value, these two delete.
    fn change_attribute(&self, vm: &mut Machine, owner: &Value, name: &Name, value: Option<&Value>) -> Outcome<()>;
    fn change_item(&self, vm: &mut Machine, whole: &Value, key: &Value, value: Option<&Value>) -> Outcome<()>;

    // Any value
    fn operate(&self, vm: &mut Machine, operator: Operator, operands: &[Value], is_in_place: bool) -> Outcome<Owned>;
    fn call(&self, vm: &mut Machine, callee: &Value, values: &[Value], keywords: &[Name]) -> Outcome<Owned>;
    fn has_special(&self, vm: &Machine, owner: &Value, name: &str) -> bool;
    fn special(&self, vm: &mut Machine, owner: &Value, name: &str, values: &[Value]) -> Outcome<Option<Owned>>;
    fn truth(&self, vm: &mut Machine, value: &Value) -> Outcome<bool>;
    fn is_iterable(&self, vm: &Machine, value: &Value) -> bool;
    fn iterate(&self, vm: &mut Machine, value: Owned) -> Outcome<Owned>;
    fn next(&self, vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>>;
    fn collect(&self, vm: &mut Machine, iterable: &Value) -> Outcome<Vec<Owned>>;

    // Making values
    fn dict(&self, vm: &mut Machine, entries: usize) -> Outcome<Owned>;
    /// The empty dict of a `**kwargs`.
    fn keyword_dict(&self, vm: &mut Machine) -> Outcome<Owned>;
    fn set(&self, vm: &mut Machine, items: &[Value], constant: Option<&SetConstant>) -> Outcome<Owned>;
    /// Adds all that `source` has to a dict. Returns whether that is a dict too.
    fn merge(&self, vm: &mut Machine, dict: &Value, source: &Value) -> Outcome<bool>;
    fn slice(&self, vm: &mut Machine, bounds: &[Value]) -> Outcome<Owned>;
    /// Adds an item to a set, or a key and its value to a dict.
    fn add(&self, vm: &mut Machine, kind: ComprehensionKind, container: &Value, parts: &[Value]) -> Outcome<()>;
    /// Each key and its value in turn, if it is a dict.
    fn entries(&self, vm: &mut Machine, value: &Value) -> Outcome<Option<Vec<Owned>>>;
    fn class(&self, vm: &mut Machine, path: &Name, bases: &[Value], members: Members) -> Outcome<Owned>;
    fn format(&self, vm: &mut Machine, value: &Value, conversion: Option<char>, spec: Option<&Value>)
    -> Outcome<Owned>;
    fn join_pieces(&self, vm: &mut Machine, pieces: &[Value]) -> Outcome<Owned>;

    // Exceptions
    fn exception_object(&self, vm: &mut Machine, exception: Exception) -> Outcome<Owned>;
    /// Raises an exception object, or a new one of a class.
    fn throw(&self, vm: &mut Machine, exception: &Value, cause: Option<&Value>) -> Box<Stop>;
    /// The `StopIteration` with which a generator returns `value`.
    fn stop_iteration(&self, vm: &mut Machine, value: Owned) -> Box<Stop>;
    fn matches(&self, vm: &mut Machine, exception: &Value, class: &Value) -> Outcome<bool>;
    /// Notes what was being handled when it was raised, and gives its traceback what an ended frame held.
    fn attach(&self, vm: &mut Machine, exception: &Value, context: Option<&Value>, held: Vec<Owned>);
    fn take_traceback(&self, vm: &mut Machine, exception: &Value) -> Vec<Owned>;
    /// Calls a manager's `__exit__` with an exception.
    fn exit_raising(&self, vm: &mut Machine, manager: &Value, exception: &Value) -> Outcome<Owned>;

    // Showing
    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value);
    /// How a caption spells a value, or an exception's message.
    fn summary(&self, vm: &mut Machine, value: &Value) -> String;
    /// How Lines shows a value. It leaves out modules, functions and classes.
    fn thing(&self, vm: &mut Machine, value: &Value) -> Option<Thing>;
    fn message(&self, vm: &mut Machine, exception: &Value) -> String;
    fn echo(&self, vm: &mut Machine, value: &Value) -> Outcome<()>;
    fn print_item(&self, vm: &mut Machine, file: Option<&Value>, value: &Value) -> Outcome<()>;
    fn print_newline(&self, vm: &mut Machine, file: Option<&Value>) -> Outcome<()>;
}
