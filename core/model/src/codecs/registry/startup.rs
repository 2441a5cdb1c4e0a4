//! What the interpreter does about codecs before the program's first line.
//!
//! Models `_PyCodec_InitRegistry` and `PyCodec_Register` in `Python/codecs.c`.

use super::board::{self, Station};
use super::{CodecInfo, Registry, names, resolve};
use crate::heap::{Machine, Outcome};
use crate::trace::choices::Title;
use crate::trace::{Event, Function};

/// The optional prologue. It leaves the registry as it would be without it.
pub(crate) fn show_prologue(vm: &mut Machine) -> Outcome<()> {
    let ready = std::mem::replace(
        vm.registry_mut(),
        Registry { cache: Vec::new(), search_cache: Vec::new(), imported: Vec::new() },
    );
    vm.call(Function::InitRegistry, |vm| {
        board::blank(vm, Title::Startup);
        [Station::SearchPath, Station::Cache].into_iter().for_each(|station| board::show_empty(vm, station));
        vm.step(Event::RegistryMade);
        let aliases = names::aliases(vm.profile)?;
        board::show_empty(vm, Station::SearchCache);
        board::show_aliases(vm, &aliases, "", Some(0));
        vm.step(Event::EncodingsImported { count: aliases.len() });
        vm.call(Function::Register, |vm| {
            board::show_search_path(vm, 0);
            vm.step(Event::SearchRegistered);
        });
        resolve(vm, CodecInfo::UTF8.name)
    })?;
    *vm.registry_mut() = ready;
    Ok(())
}
