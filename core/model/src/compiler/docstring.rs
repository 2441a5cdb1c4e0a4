//! Which string is a docstring, and what the compiler keeps of it.
//!
//! Models `_PyCompile_CleanDoc` in `Python/compile.c`.

use super::{Arithmetic, Tree};
use crate::Reason;
use crate::codecs::{self, utf8_encode};
use crate::heap::{Machine, Outcome, refusal};
use crate::syntax::tree::{Expr, ExprKind, Statement, StatementKind};
use crate::target::Profile;
use crate::value::{Owned, Value};

pub(super) const DOCSTRING: &str = "__doc__";

/// Whether it is one if it comes first. Its literal has not been made yet.
pub(super) fn is_docstring(profile: &Profile, statement: &Statement) -> bool {
    let StatementKind::Expression(Expr { kind: ExprKind::Strings(strings), .. }) = &statement.kind else {
        return false;
    };
    statement.is_string() && (!strings.parts[0].is_bytes || profile.str_is_bytes)
}

/// Takes the indent off each docstring. The tree keeps the strings as they were written.
pub(super) fn clean_all(vm: &mut Machine, arithmetic: &dyn Arithmetic, tree: &mut Tree) -> Outcome<()> {
    for (&index, &(line, span)) in tree.docstrings.iter().filter(|_| vm.profile.cleans_docstrings).collect::<Vec<_>>() {
        (vm.recorder.line, vm.recorder.span) = (line, span);
        let cleaned = vm.silently(|vm| {
            let expanded = arithmetic.expand_tabs(vm, &tree.literals[index])?;
            vm.using(expanded, clean)
        })?;
        if cleaned.is(&tree.literals[index]) {
            vm.release(cleaned);
        } else {
            arithmetic.announce(vm, DOCSTRING, &cleaned);
            tree.repeated.push(std::mem::replace(&mut tree.literals[index], cleaned));
        }
    }
    Ok(())
}

fn clean(vm: &mut Machine, expanded: &Value) -> Outcome<Owned> {
    let text = expanded.object().and_then(|object| vm.text_of(object));
    let (Value::Str(object), Some(text)) = (*expanded, text) else {
        return Err(refusal(Reason::NotModelled, DOCSTRING));
    };
    utf8_encode::cached(vm, object)?;
    match unindented(&text) {
        cleaned if cleaned.len() == text.len() => Ok(vm.share(expanded)),
        cleaned => codecs::from_c_string(vm, &cleaned).map(|object| Owned::of(vm, object)),
    }
}

/// The first line loses all its indent, and the others what those that are not blank have in common.
fn unindented(text: &str) -> String {
    let indent = |line: &str| line.bytes().take_while(|byte| *byte == b' ').count();
    let written = text.split('\n').skip(1).filter(|line| indent(line) < line.len());
    let margin = written.map(indent).min().unwrap_or(0);
    let lines = text.split_inclusive('\n').enumerate();
    lines.map(|(number, line)| &line[if number == 0 { indent(line) } else { indent(line).min(margin) }..]).collect()
}
