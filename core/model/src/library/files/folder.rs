//! The files that a program can find, and make.

use super::opening::Mode;
use super::store::Contents;
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::library::exceptions;
use crate::value::Value;
use crate::{Request, limits};

/// The folder that the program runs in.
#[derive(Default)]
pub(crate) struct Folder {
    pub(super) files: Vec<Contents>,
}

impl Folder {
    pub fn of(request: &Request) -> Self {
        let files = request.files.iter().map(|(name, content)| Contents::new(name, content.to_vec()));
        Self { files: files.collect() }
    }
}

pub(super) fn position(vm: &mut Machine, name: &str) -> Outcome<Option<usize>> {
    vm.spend(vm.state::<Folder>().files.len() * limits::CALL_COST)?;
    let is_same = |other: &str| other == name || (vm.profile.has_windows_names && other.eq_ignore_ascii_case(name));
    Ok(vm.state::<Folder>().files.iter().position(|file| is_same(&file.name)))
}

/// The file's place in the folder, once it has been made or emptied as the mode asks.
pub(super) fn find(vm: &mut Machine, name: &str, path: &Value, mode: Mode) -> Outcome<usize> {
    let Some(index) = position(vm, name)? else {
        if mode.way == b'r' {
            let class =
                if vm.profile.str_is_bytes { ExceptionClass::IOError } else { ExceptionClass::FileNotFoundError };
            return Err(exceptions::os_error(vm, class, 2, "No such file or directory", Some(path)));
        }
        vm.state_mut::<Folder>().files.push(Contents::new(name, Vec::new()));
        return Ok(vm.state::<Folder>().files.len() - 1);
    };
    let file = &mut vm.state_mut::<Folder>().files[index];
    match mode.way {
        b'x' => return Err(exceptions::os_error(vm, ExceptionClass::FileExistsError, 17, "File exists", Some(path))),
        b'w' => file.check_flushed(None).map(|()| file.change().clear())?,
        b'a' => file.check_flushed(None)?,
        _ => {}
    }
    Ok(index)
}
