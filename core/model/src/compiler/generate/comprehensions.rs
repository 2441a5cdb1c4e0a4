//! Comprehensions and generator expressions.

use super::Generator;
use crate::Span;
use crate::compiler::code::{CodeKind, Place, Role};
use crate::compiler::op::Op;
use crate::compiler::scopes::names_in;
use crate::syntax::tree::{Comprehension, ComprehensionKind, Expr, Loop, Name, ParameterKind, Target};

/// What CPython calls its code, and how a caption spells it.
fn names(kind: ComprehensionKind) -> (&'static str, &'static str) {
    match kind {
        ComprehensionKind::List => ("<listcomp>", "[… for …]"),
        ComprehensionKind::Set => ("<setcomp>", "{… for …}"),
        ComprehensionKind::Dict => ("<dictcomp>", "{…: … for …}"),
        ComprehensionKind::Generator => ("<genexpr>", "(… for …)"),
    }
}

impl Generator<'_> {
    pub(super) fn comprehension(&mut self, comprehension: &mut Comprehension, span: Span) {
        let Comprehension { kind, ref mut items, ref mut loops } = *comprehension;
        let mut variables = Vec::new();
        loops.iter().for_each(|round| names_in(&round.target, &mut variables));
        let header = loops[0].header;
        self.iterator(&mut loops[0].iterable, !self.profile.builds_comprehension_list, header);
        let mut collect = |generator: &mut Self| {
            if kind != ComprehensionKind::Generator {
                generator.empty(kind, header);
                generator.plumb([Op::Bury(1)]);
            }
            let under = loops.len();
            generator.rounds(loops, span, &mut |generator| generator.item(kind, items, under, span));
        };
        let may_inline = kind != ComprehensionKind::Generator && self.kind() != CodeKind::Class;
        match self.profile.leaks_comprehension_variable {
            true if kind == ComprehensionKind::List => collect(self),
            false if may_inline && self.profile.inlines_comprehensions => self.inlined(&variables, collect),
            _ => self.in_own_frame(kind, &variables, collect),
        }
        self.emit(Op::Announce(names(kind).1), span);
    }

    fn inlined(&mut self, variables: &[Name], collect: impl FnOnce(&mut Self)) {
        let own: Vec<_> = variables.iter().map(|name| self.assembler().variable(name, Role::Hidden)).collect();
        let outer = self.level().inlined.len();
        self.level().inlined.extend(variables.iter().cloned().zip(own.iter().copied()));
        self.cleaning_up(1, collect, |generator| own.iter().for_each(|local| generator.plumb([Op::Drop(*local)])));
        self.level().inlined.truncate(outer);
    }

    /// CPython makes a function of it, and calls that with the first iterator.
    fn in_own_frame(&mut self, kind: ComprehensionKind, variables: &[Name], collect: impl FnOnce(&mut Self)) {
        let code = self.inner_code(CodeKind::Comprehension, &names(kind).0.into(), |generator| {
            let code = &mut generator.assembler().code;
            (code.parameters, code.is_generator) =
                (vec![ParameterKind::Ordinary], kind == ComprehensionKind::Generator);
            let iterator = generator.declare(&".0".into(), Role::Hidden);
            variables.iter().for_each(|name| _ = generator.declare(name, Role::Hidden));
            generator.plumb([Op::Load(Place::Local(iterator))]);
            collect(generator);
            if kind == ComprehensionKind::Generator {
                generator.plumb([Op::None]);
            }
        });
        self.plumb([Op::Function { code, defaults: Vec::new() }, Op::Bury(1)]);
        self.plumb([Op::call(1)]);
    }

    /// The loops, inside each other. The first one's iterator is on the stack.
    fn rounds(&mut self, loops: &mut [Loop], span: Span, innermost: &mut dyn FnMut(&mut Self)) {
        let Some((Loop { target, conditions, header, .. }, inner)) = loops.split_first_mut() else {
            return innermost(self);
        };
        self.repeat(*header, span, |generator, next| {
            generator.assign_at(target, *header);
            for (condition, span) in conditions {
                generator.test(condition);
                generator.emit(Op::JumpUnless { target: next, is_told: false }, *span);
            }
            if let Some(Loop { iterable, header, .. }) = inner.first_mut() {
                generator.iterator(iterable, true, *header);
            }
            generator.rounds(inner, span, innermost);
        });
    }

    /// A lone variable is pointed at with its whole header.
    fn assign_at(&mut self, target: &mut Target, header: Span) {
        if let Target::Name(binding) = target {
            binding.span = header;
        }
        self.assign(target, header);
    }

    fn item(&mut self, kind: ComprehensionKind, items: &mut [Expr], under: usize, span: Span) {
        match items {
            [key, value] => self.pair(key, value),
            _ => self.expression(&mut items[0]),
        }
        if kind == ComprehensionKind::Generator {
            self.emit(Op::Yield, span);
            self.plumb([Op::Pop]);
        } else {
            self.emit(Op::Add { kind, under }, span);
        }
    }
}
