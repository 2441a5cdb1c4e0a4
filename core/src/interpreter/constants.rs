//! A code object's constants: equal ones are merged, and those that look like names are interned.
//!
//! Models the compiler's constant cache, and `intern_string_constants` in `Objects/codeobject.c`.

use super::compile::locate;
use super::value::Value;
use crate::machine::{Machine, Outcome};
use crate::memory::Addr;
use crate::objects::interning;
use crate::source::code::{Instruction, Op};
use crate::trace::Event;

/// The constants that are in use, by their hashes. It holds a reference to each until compiling ends.
#[derive(Default)]
struct Cache(Vec<(u64, Value)>);

/// The constants as they stood before folding.
pub(super) struct Written {
    /// How many of the arena's values they are.
    pub literals: usize,
    /// The code's very first constant, if that is one of them.
    first: Option<usize>,
}

impl Written {
    pub fn of(instructions: &[Instruction], arena: &[Value]) -> Self {
        let first = instructions.iter().find_map(|instruction| match &instruction.op {
            Op::Constant(index) => Some(Some(*index)),
            Op::Int(_) | Op::Bool(_) | Op::None | Op::Import(_) => Some(None),
            Op::Call { keywords, .. } if !keywords.is_empty() => Some(None),
            _ => None,
        });
        Self { literals: arena.len(), first: first.flatten() }
    }
}

/// Points each instruction at its place in the table that it returns.
pub(super) fn keep(
    vm: &mut Machine,
    instructions: &mut [Instruction],
    arena: &mut [Value],
    written: &Written,
) -> Outcome<Vec<Value>> {
    let (mut cache, mut table, mut scopes) = (Cache::default(), Vec::new(), Vec::new());
    let mut filed = vec![None; arena.len()];
    // Where folding comes late, the first constant stays even if it was folded away, in case it is a docstring.
    if let Some(first) = written.first.filter(|_| vm.profile.folds_late) {
        let is_used =
            instructions.iter().any(|instruction| matches!(instruction.op, Op::Constant(index) if index == first));
        let mut merge = |vm: &mut Machine| cache.merge(vm, &arena[first]);
        let entry = *filed[first].insert(if is_used { merge(vm) } else { vm.quietly(merge) }?);
        scopes.push((0, entry));
        table.push(vm.share(&cache.0[entry].1));
    }
    // There, too, literals are filed before any result of folding.
    for limit in [if vm.profile.folds_late { written.literals } else { 0 }, arena.len()] {
        for instruction in instructions.iter() {
            locate(vm, instruction);
            if let Op::Constant(index) = instruction.op
                && index < limit
                && filed[index].is_none()
            {
                let known = cache.0.len();
                let entry = *filed[index].insert(cache.merge(vm, &arena[index])?);
                // CPython swaps a tuple's items in place, so the syntax tree holds the very tuple that the code does.
                if entry >= known && matches!(arena[index], Value::Sequence(_)) {
                    let merged = vm.share(&cache.0[entry].1);
                    vm.release(&std::mem::replace(&mut arena[index], merged));
                }
            }
        }
    }
    let (mut scope, mut opened) = (0, 0);
    for instruction in instructions {
        match &mut instruction.op {
            Op::BeginComprehension if !vm.profile.inlines_comprehensions => (scope, opened) = (opened + 1, opened + 1),
            Op::EndComprehension => scope = 0,
            Op::Constant(index) => {
                let entry = filed[*index].unwrap_or_default();
                *index = scopes.iter().position(|known| *known == (scope, entry)).unwrap_or(table.len());
                if *index == table.len() {
                    scopes.push((scope, entry));
                    table.push(vm.share(&cache.0[entry].1));
                }
            }
            _ => {}
        }
    }
    cache.0.iter().for_each(|(_, value)| vm.release(value));
    Ok(table)
}

fn is_same_constant(vm: &Machine, left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Sequence(left), Value::Sequence(right)) => {
            left.items.len() == right.items.len()
                && left.items.iter().zip(&right.items).all(|(left, right)| is_same_constant(vm, left, right))
        }
        _ if let Some((left, right)) = left.object().zip(right.object()) => interning::equal(vm, left, right),
        _ => left.class() == right.class() && left.int() == right.int(),
    }
}

impl Cache {
    /// Where the one object that stands for `value` is.
    fn merge(&mut self, vm: &mut Machine, value: &Value) -> Outcome<usize> {
        let hash = value.object().map_or(0, |object| {
            let hash = interning::hash(vm, object);
            vm.step(Event::Hash { block: vm.id(object) });
            hash
        });
        vm.spend(self.0.len())?;
        if let Some(entry) =
            self.0.iter().position(|(other_hash, other)| *other_hash == hash && is_same_constant(vm, other, value))
        {
            announce_reuse(vm, value.object(), self.0[entry].1.object(), "constant");
            return Ok(entry);
        }
        let kept = match *value {
            Value::Str(text) if let Some(ch) = interning::unlike_a_name(vm, text) => {
                if !interning::is_interned(vm, text) {
                    vm.step(Event::NotInterned { block: vm.id(text.0), ch });
                }
                vm.share(value)
            }
            Value::Str(text) => {
                let interned = interning::intern(vm, text, "name");
                announce_reuse(vm, Some(text.0), Some(interned.0), "interned");
                vm.share(&Value::Str(interned))
            }
            Value::Sequence(ref tuple) => {
                let mut items = Vec::new();
                for item in &tuple.items {
                    let entry = self.merge(vm, item)?;
                    items.push(vm.share(&self.0[entry].1));
                }
                Value::sequence(vm, false, items)?
            }
            _ => vm.share(value),
        };
        self.0.push((hash, kept));
        Ok(self.0.len() - 1)
    }
}

fn announce_reuse(vm: &mut Machine, made: Option<Addr>, used: Option<Addr>, cause: &'static str) {
    if let Some((made, used)) = made.zip(used).filter(|(made, used)| made != used) {
        vm.step(Event::Reuse { block: vm.id(used), made: vm.id(made), cause });
    }
}
