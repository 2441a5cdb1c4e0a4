//! The builtins and the modules, by name.
//!
//! A name that real Python has and the model lacks is refused. Only a name that no release has is a Python error.

use super::{
    builtins, c_api, characters, codecs_module, containers, formatting, iteration, numbers, sys_module, text, types,
};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, Rows, find};
use crate::value::{Builtin, Module, Owned, Type, Value};

static MODULES: Rows<&Module> = &[
    Row::new("sys", ALL, &sys_module::SYS),
    Row::new("math", ALL, &numbers::MATH),
    Row::new("codecs", ALL, &codecs_module::CODECS),
    Row::new("unicodedata", ALL, &characters::UNICODEDATA),
];

static FUNCTIONS: &[Rows<Builtin>] = &[
    builtins::FUNCTIONS,
    text::FUNCTIONS,
    numbers::FUNCTIONS,
    containers::FUNCTIONS,
    iteration::FUNCTIONS,
    formatting::FUNCTIONS,
    c_api::FUNCTIONS,
];

static TYPES: &[Rows<&Type>] =
    &[&[Row::new("type", ALL, &types::TYPE)], text::TYPES, numbers::TYPES, containers::TYPES, iteration::TYPES];

/// Whether some release of this major version may have `name` in `scope`: `builtins`, a type or a module.
pub(super) fn may_exist(vm: &Machine, scope: &str, name: &str) -> bool {
    let scope = [if PYTHON2.contains(vm.profile) { "2." } else { "" }, scope].concat();
    let mut rows = include_str!("../../tables/names.txt").lines().filter_map(|row| row.split_once(':'));
    let listed = rows.find(|(row, _)| *row == scope);
    name.starts_with("__") || listed.is_none_or(|(_, names)| names.split(' ').any(|known| known == name))
}

pub(super) fn builtin(vm: &mut Machine, name: &str) -> Outcome<Owned> {
    let profile = vm.profile;
    let is_removed = name == "PyUnicode_FromUnicode" && PYTHON3.contains(profile);
    Ok(Owned::adopt(match name {
        _ if let Some(builtin) = FUNCTIONS.iter().find_map(|rows| find(rows, profile, name)) => Value::Builtin(builtin),
        _ if let Some(class) = TYPES.iter().find_map(|rows| find(rows, profile, name)) => Value::Type(class),
        "NotImplemented" => Value::NotImplemented,
        "Ellipsis" => Value::Ellipsis,
        "__name__" => return Ok(Owned::existing(vm, "module", "__main__")),
        _ if may_exist(vm, "builtins", name) || (name.starts_with("PyUnicode_") && !is_removed) => {
            return Err(refusal(Reason::NotModelled, name));
        }
        _ => {
            let shown = &name[..name.floor_char_boundary(200)];
            return Err(error(ExceptionClass::NameError, &format!("name '{shown}' is not defined")));
        }
    }))
}

/// A package has each of its modules as an attribute.
pub(super) fn import(vm: &Machine, name: &str) -> Outcome<Owned> {
    let row = MODULES.iter().find(|row| row.name == name && row.is_in(vm.profile));
    Ok(Owned::adopt(Value::Module(row.ok_or_else(|| refusal(Reason::NotModelled, name))?.entry)))
}
