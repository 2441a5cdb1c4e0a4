//! The program's own functions, and how a call of one begins.

use std::rc::Rc;

use super::frame::Frame;
use super::stack::Held;
use super::variables::Variable;
use super::{Library, binding, generator};
use crate::compiler::code::{Code, CodeObject, Local, Role};
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::Name;
use crate::value::{Members, Object, Owned, Type, Value};

static FUNCTION: Type = Type::plain("function");
static METHOD: Type = Type::plain("method");
static OLD_METHOD: Type = Type::plain("instancemethod");

pub(crate) struct Function {
    library: &'static dyn Library,
    pub code: Rc<Code>,
    code_object: Owned,
    pub(super) defaults: Vec<(Local, Owned)>,
    cells: Vec<(Local, Owned)>,
    pub members: Members,
}

impl Object for Function {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.cells.into_iter().chain(self.defaults).map(|(_, value)| value));
        self.members.release(vm);
        vm.release(self.code_object);
    }
}

/// A function with its first argument: `point.move`.
pub(crate) struct BoundFunction {
    pub function: Owned,
    pub owner: Owned,
}

impl Object for BoundFunction {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all([self.owner, self.function]);
    }
}

impl BoundFunction {
    pub fn make(vm: &mut Machine, function: &Value, owner: &Value) -> Outcome<Owned> {
        let bound = Self { function: vm.share(function), owner: vm.share(owner) };
        vm.create(if vm.profile.has_old_classes { &OLD_METHOD } else { &METHOD }, bound)
    }
}

impl Function {
    /// Whether [`super::call`] can call it.
    pub fn is_called_by(vm: &Machine, callee: &Value) -> bool {
        callee.is_a(&FUNCTION) || callee.get::<BoundFunction>(vm).is_some_and(|bound| bound.function.is_a(&FUNCTION))
    }
}

impl Frame {
    /// The default values are on the stack.
    pub fn make_function(&mut self, vm: &mut Machine, inner: usize, parameters: &[Local]) -> Outcome<Owned> {
        let code_object = vm.share(&self.code.inner[inner]);
        let code = code_object.own::<CodeObject>(vm).code.clone();
        let defaults = parameters.iter().copied().zip(self.stack.take(vm, parameters.len())).collect();
        let mut cells = Vec::new();
        for (index, variable) in code.variables.iter().enumerate() {
            if let Role::Free(outer) = variable.role {
                cells.push((Local(index), self.capture(vm, outer)?));
            }
        }
        let members = Members::default();
        vm.create(&FUNCTION, Function { library: self.library, code, code_object, defaults, cells, members })
    }
}

pub(super) enum Begun {
    Frame(Box<Frame>),
    /// Calling a generator function runs none of it.
    Generator(Owned),
}

/// The last values are named by `keywords`.
pub(super) fn begin(vm: &mut Machine, callee: &Value, mut values: Vec<Held>, keywords: &[Name]) -> Outcome<Begun> {
    let mut callee = *callee;
    if let Some(BoundFunction { function, owner }) = callee.get(vm) {
        let owner = **owner;
        callee = **function;
        values.insert(0, Held::Owned(vm.share(&owner)));
    }
    let source = vm.share(&callee);
    let function = callee.own::<Function>(vm);
    let mut frame = Frame::new(function.library, function.code.clone(), source);
    frame.line = vm.recorder.line;
    for (local, cell) in function.cells.iter().map(|(local, cell)| (*local, **cell)).collect::<Vec<_>>() {
        frame.variables[local.0] = Variable::InCell(vm.share(&cell));
    }
    match binding::bind(vm, &mut frame, values, keywords) {
        Ok(()) if frame.code.is_generator => generator::new(vm, frame).map(Begun::Generator),
        Ok(()) => Ok(Begun::Frame(Box::new(frame))),
        Err(stop) => {
            frame.release(vm);
            Err(stop)
        }
    }
}
