//! The modules that are about text and bytes on their way in and out.

mod base64;
mod binascii;
mod codecs;
mod hashlib;
mod io;
mod json;
mod locale;
pub(super) mod making;
mod os;
pub(super) mod pathlib;
pub(super) mod record;
mod string;
pub(super) mod sys;
mod template;
mod urllib;

use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, Rows};
use crate::value::{Module, Owned, Value};

pub(super) static MODULES: Rows<&Module> = &[
    Row::new("sys", ALL, &sys::SYS),
    Row::new("codecs", ALL, &codecs::CODECS),
    Row::new("io", ALL, &io::IO),
    Row::new("StringIO", PYTHON2, &io::STRING_IO),
    Row::new("cStringIO", PYTHON2, &io::C_STRING_IO),
    Row::new("locale", ALL, &locale::LOCALE),
    Row::new("os", ALL, &os::OS),
    Row::new("pathlib", PYTHON3, &pathlib::PATHLIB),
    Row::new("string", ALL, &string::STRING),
    Row::new("json", ALL, &json::JSON),
    Row::new("json.decoder", ALL, &json::DECODER),
    Row::new("base64", ALL, &base64::BASE64),
    Row::new("binascii", ALL, &binascii::BINASCII),
    Row::new("hashlib", ALL, &hashlib::HASHLIB),
    Row::new("urllib", ALL, &urllib::URLLIB),
    Row::new("urllib.parse", PYTHON3, &urllib::PARSE),
];

/// Those that programs for the other major version ask for.
static ABSENT: Rows<()> = &[
    Row::new("StringIO", PYTHON3, ()),
    Row::new("cStringIO", PYTHON3, ()),
    Row::new("urllib2", PYTHON3, ()),
    Row::new("urlparse", PYTHON3, ()),
    Row::new("pathlib", PYTHON2, ()),
    Row::new("urllib.parse", PYTHON2, ()),
];

/// The modules of packages that the program has imported.
#[derive(Default)]
struct Imported(std::collections::BTreeSet<&'static str>);

pub(super) fn note_import(vm: &mut Machine, module: &Module) {
    vm.state_mut::<Imported>().0.insert(module.name);
}

/// Whether a package has a module that the program has not imported depends on what else has.
fn submodule(vm: &Machine, module: &'static Module) -> Outcome<Owned> {
    match vm.state::<Imported>().0.contains(module.name) {
        true => Ok(Owned::adopt(Value::Module(module))),
        false => Err(refusal(Reason::NotModelled, module.name)),
    }
}

pub(super) fn not_found(vm: &Machine, name: &str) -> Box<Stop> {
    match ABSENT.iter().any(|row| row.name == name && row.is_in(vm.profile)) {
        false => refusal(Reason::NotModelled, name),
        true if PYTHON2.contains(vm.profile) => {
            error(ExceptionClass::ImportError, &format!("No module named {}", crate::value::table::last_part(name)))
        }
        true => error(ExceptionClass::ModuleNotFoundError, &format!("No module named '{name}'")),
    }
}
