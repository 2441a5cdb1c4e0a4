//! Functions and classes.

use super::{Generator, OWN_CLASS};
use crate::Span;
use crate::compiler::code::{Code, CodeKind, Local, Place, Role};
use crate::compiler::docstring::DOCSTRING;
use crate::compiler::op::Op;
use crate::compiler::scopes::Declarations;
use crate::syntax::tree::{Binding, Expr, ExprKind, Function, Name, ParameterKind, Statement, StatementKind};

impl Generator<'_> {
    /// Writes a code object inside this one, and returns its number. `body` leaves its result on the stack.
    pub(super) fn inner_code(&mut self, kind: CodeKind, name: &Name, body: impl FnOnce(&mut Self)) -> usize {
        let is_global = self.level().global.contains(name);
        let outer = &self.assembler().code;
        let path = match outer.kind {
            _ if is_global => name.clone(),
            CodeKind::Module => name.clone(),
            CodeKind::Function => format!("{}.<locals>.{name}", outer.path).into(),
            CodeKind::Class | CodeKind::Comprehension => format!("{}.{name}", outer.path).into(),
        };
        let line = self.made.line;
        self.open(Code { kind, name: name.clone(), path, ..Code::default() });
        body(self);
        self.plumb([Op::Return]);
        self.close();
        self.made.line = line;
        self.level().inner += 1;
        self.level().inner - 1
    }

    pub(super) fn decorated(&mut self, decorators: &mut [Expr], name: &Binding, define: impl FnOnce(&mut Self)) {
        decorators.iter_mut().for_each(|decorator| self.expression(decorator));
        define(self);
        for decorator in decorators.iter().rev() {
            self.emit(Op::call(1), decorator.span);
        }
        let place = self.resolve(&name.name);
        self.emit(Op::Define(place), name.span);
    }

    /// It is worked out for its errors, and not kept.
    pub(super) fn annotation(&mut self, annotation: &mut Expr) {
        if !self.profile.defers_annotations {
            self.expression(annotation);
            self.plumb([Op::Pop]);
        }
    }

    pub(super) fn function(&mut self, function: &mut Function, span: Span) {
        let Function { name, parameters, returns, body } = function;
        let mut defaults = Vec::new();
        for (index, parameter) in parameters.iter_mut().enumerate() {
            if let Some(default) = &mut parameter.default {
                self.expression(default);
                defaults.push(Local(index));
            }
        }
        let annotations = parameters.iter_mut().flat_map(|parameter| &mut parameter.annotation).chain(returns);
        annotations.for_each(|annotation| self.annotation(annotation));
        let code = self.inner_code(CodeKind::Function, name, |generator| {
            for parameter in parameters {
                generator.declare(&parameter.name.name, Role::Own);
                generator.assembler().code.parameters.push(parameter.kind);
            }
            let body = generator.open_body(body);
            generator.block(body);
            generator.plumb([Op::None]);
        });
        self.emit(Op::Function { code, defaults }, span);
    }

    /// Its body is a function of its bases, which ends by making the class.
    pub(super) fn class(&mut self, name: &Name, bases: &mut [Expr], body: &mut [Statement], span: Span) {
        let code = self.inner_code(CodeKind::Class, name, |generator| {
            generator.assembler().code.parameters.push(ParameterKind::Rest);
            let [bases, own] = [".bases", OWN_CLASS].map(|name| generator.declare(&name.into(), Role::Hidden));
            let body = generator.open_body(body);
            if let Some(docstring) = generator.assembler().code.docstring {
                let variable = generator.declare(&DOCSTRING.into(), Role::Own);
                generator.plumb([Op::Constant(docstring), Op::Store(Place::Local(variable))]);
            }
            generator.block(body);
            generator.emit(Op::Class { bases, own }, span);
        });
        self.emit(Op::Function { code, defaults: Vec::new() }, span);
        let call = Op::call(bases.len());
        self.apply(bases, call, span);
    }

    /// Declares a body's variables and takes its docstring. Returns the rest.
    fn open_body<'s>(&mut self, body: &'s mut [Statement]) -> &'s mut [Statement] {
        let declarations = Declarations::in_block(self.profile, body);
        for name in &declarations.own {
            if !self.level().own.contains_key(name) {
                self.declare(name, Role::Own);
            }
        }
        self.level().global = declarations.global;
        self.assembler().code.is_generator = declarations.has_yield;
        match body[0].kind {
            StatementKind::Expression(Expr { kind: ExprKind::Constant(index), span })
                if self.docstrings.contains_key(&index) =>
            {
                self.assembler().code.docstring = Some(self.constant(index, span));
                &mut body[1..]
            }
            _ => body,
        }
    }
}
