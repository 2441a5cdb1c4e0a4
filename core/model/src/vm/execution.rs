//! A passage on its way through: its trees are compiled and run in turn, and what they made lasts until its end.

use super::Library;
use super::evaluator::{Evaluator, Exit, Pace, Runtime};
use super::frame::Frame;
use crate::compiler::code::CodeObject;
use crate::compiler::{Compiled, Compiler, Tree};
use crate::heap::{Machine, Outcome};
use crate::trace::Function;
use crate::value::Owned;

pub(crate) struct Execution {
    library: &'static dyn Library,
    compiler: Compiler,
    code: Option<Owned>,
    /// What the syntax trees hold.
    arena: Vec<Owned>,
    /// The trees that have yet to be compiled.
    later: std::vec::IntoIter<Tree>,
    evaluator: Evaluator,
}

impl Execution {
    pub fn new(library: &'static dyn Library, compiler: Compiler, trees: Vec<Tree>) -> Self {
        Self {
            library,
            compiler,
            code: None,
            arena: Vec::new(),
            later: trees.into_iter(),
            evaluator: Evaluator::default(),
        }
    }

    /// Returns whether the passage has finished.
    pub fn resume(&mut self, vm: &mut Machine, pace: Pace) -> Outcome<bool> {
        loop {
            if !self.evaluator.is_running() {
                let Some(tree) = self.later.next() else { return Ok(true) };
                self.compile(vm, tree)?;
            }
            match vm.call(Function::EvalFrame, |vm| self.evaluator.run(vm, Some(pace))) {
                Ok(Exit::Paused) => return Ok(false),
                Ok(_) => {}
                Err(stop) => {
                    // The statements that will now never run are still in the line's tree.
                    self.arena.extend(self.later.by_ref().rev().flat_map(|tree| tree.literals));
                    return Err(stop);
                }
            }
        }
    }

    /// The shell drops a statement's code once it has the next one's. It keeps the whole line's tree.
    fn compile(&mut self, vm: &mut Machine, tree: Tree) -> Outcome<()> {
        let Compiled { module, arena } = self.compiler.compile(vm, tree)?;
        let frame = Frame::new(self.library, module.own::<CodeObject>(vm).code.clone(), vm.share(&module));
        let earlier = self.code.replace(module);
        vm.call(Function::RunModule, |vm| vm.release_all(earlier));
        self.arena.extend(arena);
        let is_in_shell = vm.profile.is_new_shell(self.compiler.mode);
        vm.state_mut::<Runtime>().shell_depth = if is_in_shell { vm.profile.shell_frames } else { 0 };
        self.evaluator.push(vm, frame)
    }

    /// Drops the syntax tree, and the code with its constants.
    pub fn release(self, vm: &mut Machine) {
        vm.release_all(self.arena);
        vm.release_all(self.code);
    }

    /// New references to what the newer shell's own frames keep alive in the traceback of an error: the tree.
    pub fn held_by_traceback(&self, vm: &mut Machine) -> Vec<Owned> {
        let tree = if vm.profile.is_new_shell(self.compiler.mode) { &self.arena[..] } else { &[] };
        tree.iter().map(|value| vm.share(value)).collect()
    }
}
