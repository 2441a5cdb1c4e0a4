//! The builtins and the modules, by name.
//!
//! A name that real Python has and the model lacks is refused. Only a name that no release has is a Python error.

use super::classes::introspection;
use super::{
    annotations, attributes, builtins, c_api, characters, containers, exceptions, files, formatting, iteration,
    modules, numbers, text, types,
};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, refusal};
use crate::syntax::tree::Name;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, Rows, find, last_part};
use crate::value::{Builtin, Module, Owned, Type, Value};

static MODULES: Rows<&Module> = &[
    Row::new("typing", PYTHON3, &annotations::TYPING),
    Row::new("math", ALL, &numbers::MATH),
    Row::new("unicodedata", ALL, &characters::UNICODEDATA),
];

const LOADED_AT_START: [&str; 2] = ["sys", "codecs"];

static FUNCTIONS: &[Rows<Builtin>] = &[
    builtins::FUNCTIONS,
    text::FUNCTIONS,
    numbers::FUNCTIONS,
    containers::FUNCTIONS,
    iteration::FUNCTIONS,
    formatting::FUNCTIONS,
    introspection::FUNCTIONS,
    c_api::FUNCTIONS,
];

static TYPES: &[Rows<&Type>] = &[
    &[Row::new("type", ALL, &types::TYPE), Row::new("file", PYTHON2, &files::binary::OLD_FILE)],
    text::TYPES,
    numbers::TYPES,
    containers::TYPES,
    iteration::TYPES,
    introspection::TYPES,
];

/// The modules that `from … import *` has been given.
#[derive(Default)]
struct Starred(Vec<&'static Module>);

/// The names that some release of this major version has in `scope`: `builtins`, a type or a module.
pub(super) fn listed(vm: &Machine, scope: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    let scope = [if PYTHON2.contains(vm.profile) { "2." } else { "" }, scope].concat();
    let mut rows = include_str!("../../tables/names.txt").lines().filter_map(|row| row.split_once(':'));
    rows.find(|(row, _)| *row == scope).map(|(_, names)| names.split(' '))
}

pub(super) fn may_exist(vm: &Machine, scope: &str, name: &str) -> bool {
    name.starts_with("__") || listed(vm, scope).is_none_or(|mut names| names.any(|known| known == name))
}

/// The builtin types that are known to have `name` in real Python.
pub(super) fn types_with(vm: &Machine, name: &str) -> Vec<&'static Type> {
    let types = TYPES.iter().flat_map(|rows| rows.iter()).filter(|row| row.is_in(vm.profile)).map(|row| row.entry);
    types.filter(|class| listed(vm, class.name).is_some_and(|mut names| names.any(|known| known == name))).collect()
}

/// `None` if Python has no such name either.
pub(super) fn builtin(vm: &mut Machine, name: &str) -> Outcome<Option<Owned>> {
    let (profile, starred) = (vm.profile, &vm.state::<Starred>().0);
    let is_removed = name == "PyUnicode_FromUnicode" && PYTHON3.contains(profile);
    let hides = |module: &&Module| {
        listed(vm, module.name).is_some() && may_exist(vm, module.name, name) && !name.starts_with('_')
    };
    Ok(Some(Owned::adopt(match name {
        _ if starred.iter().any(hides) => return Err(refusal(Reason::NotModelled, name)),
        _ if let Some(builtin) = FUNCTIONS.iter().find_map(|rows| find(rows, profile, name)) => Value::Builtin(builtin),
        _ if let Some(class) = TYPES.iter().find_map(|rows| find(rows, profile, name)) => Value::Type(class),
        _ if let Some(class) = exceptions::named(vm, name) => Value::ExceptionClass(class),
        "NotImplemented" => Value::NotImplemented,
        "Ellipsis" => Value::Ellipsis,
        "__name__" => return Ok(Some(Owned::existing(vm, "module", "__main__"))),
        _ if may_exist(vm, "builtins", name)
            || (name.starts_with("PyUnicode_") && !is_removed)
            || starred.iter().any(|module| may_exist(vm, module.name, name)) =>
        {
            return Err(refusal(Reason::NotModelled, name));
        }
        _ => return Ok(None),
    })))
}

/// What `from module import *` binds. Any other name that the module may have is refused from now on.
pub(super) fn exports(vm: &mut Machine, module: &Value) -> Outcome<Vec<(Name, Owned)>> {
    let Value::Module(own) = *module else { return Err(refusal(Reason::NotModelled, "import *")) };
    let starred = &mut vm.state_mut::<Starred>().0;
    starred.retain(|other| other.name != own.name);
    starred.push(own);
    let functions = own.functions.iter().filter(|row| row.is_in(vm.profile)).map(|row| row.name);
    let attributes = own.attributes.iter().filter(|row| row.is_in(vm.profile)).map(|row| row.name);
    let names: Vec<_> = functions.chain(attributes).map(last_part).filter(|name| !name.starts_with('_')).collect();
    let mut exports = Vec::new();
    for name in names {
        let value = attributes::get(vm, module, name);
        exports.extend(vm.catching(ExceptionClass::AttributeError, value)?.map(|value| (name.into(), value)));
    }
    Ok(exports)
}

/// A package has each of its modules as an attribute.
pub(super) fn import(vm: &mut Machine, name: &str) -> Outcome<Owned> {
    if !LOADED_AT_START.contains(&name) {
        vm.load_module();
    }
    let row = MODULES.iter().chain(modules::MODULES).find(|row| row.name == name && row.is_in(vm.profile));
    let module = row.ok_or_else(|| modules::not_found(vm, name))?.entry;
    modules::note_import(vm, module);
    Ok(Owned::adopt(Value::Module(module)))
}
