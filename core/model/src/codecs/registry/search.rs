//! The one search function that Python registers: `search_function` in `Lib/encodings/__init__.py`.
//!
//! Importing is one step, and what it allocates is left out. So is the emptying of the cache at 500 names.

use super::board::{self, Station};
use super::{CodecInfo, names};
use crate::codecs::Codec;
use crate::heap::{Machine, Outcome};
use crate::trace::choices::{ImportResult, Presence, SearchHistory, TidyRule};
use crate::trace::{Effect, Event, Function, Rank, State};

pub(super) fn search(vm: &mut Machine, key: &str) -> Outcome<Option<CodecInfo>> {
    vm.call(Function::SearchFunction, |vm| {
        let known = vm.registry().search_cache.iter().find(|(known, _)| known == key).map(|(_, info)| *info);
        board::show_cache(vm, Station::SearchCache, key, State::of(known.is_some()));
        let verdict = match known {
            None => SearchHistory::New,
            Some(None) => SearchHistory::Failed,
            // The interpreter's cache would have answered, had it not been emptied.
            Some(Some(_)) => SearchHistory::Known,
        };
        let rank = if known.is_some() { Rank::Key } else { Rank::Aside };
        vm.step_ranked(rank, Event::SearchCache { key: key.to_owned(), verdict });
        if let Some(info) = known {
            return Ok(info);
        }
        vm.skip_temporaries();
        vm.recorder.effect(Effect::Search { name: key.to_owned() });

        let letters = names::collapse(key, false);
        vm.call(Function::SearchNormalize, |vm| names::show(vm, Station::SearchName, &letters, TidyRule::Package));
        let name = names::joined(&letters);
        let alias = find_alias(vm, &name)?;
        let info = import_first(vm, &alias.into_iter().chain([name.as_str()]).collect::<Vec<_>>())?;
        vm.registry_mut().search_cache.push((key.to_owned(), info));
        board::show_cache(vm, Station::SearchCache, key, State::Done);
        if let Some(info) = info {
            board::show_info(vm, info, Station::Info);
            vm.step(Event::Registered { module: info.module, name: info.name });
        }
        Ok(info)
    })
}

fn find_alias(vm: &mut Machine, name: &str) -> Outcome<Option<&'static str>> {
    let aliases = names::aliases(vm.profile)?;
    let position = |name: &str| aliases.iter().position(|(alias, _)| *alias == name);
    let found = position(name).or_else(|| position(&name.replace('.', "_")));
    board::show_aliases(vm, &aliases, name, found);
    let module = found.map(|index| aliases[index].1);
    let verdict = Presence::of(found.is_some());
    vm.step(Event::Alias { name: name.to_owned(), module: module.unwrap_or_default(), count: aliases.len(), verdict });
    Ok(module)
}

fn import_first(vm: &mut Machine, candidates: &[&str]) -> Outcome<Option<CodecInfo>> {
    for (index, &name) in candidates.iter().enumerate() {
        let info = names::module(vm.profile, name)?;
        let is_new = info.is_some_and(|info| !vm.registry().imported.contains(&info.module));
        vm.call(Function::Import, |vm| {
            board::show_imports(vm, &candidates[..=index], info.is_some());
            if let Some(info) = info.filter(|_| is_new) {
                vm.registry_mut().imported.push(info.module);
                vm.recorder.effect(Effect::Import { module: format!("encodings.{name}") });
            }
            let verdict = if is_new {
                ImportResult::Loaded
            } else if info.is_some() {
                ImportResult::Present
            } else {
                ImportResult::Absent
            };
            vm.step(Event::ImportCodec { module: name.to_owned(), verdict });
            if let Some(Codec::Cjk(codec)) = info.and_then(|info| info.codec).filter(|_| is_new) {
                wrap_cjk(vm, codec.entry().home, name);
            }
        });
        if info.is_some() {
            return Ok(info);
        }
    }
    Ok(None)
}

/// A CJK module's first act is to ask its C extension for the codec.
fn wrap_cjk(vm: &mut Machine, home: &'static str, name: &str) {
    vm.call(Function::GetCodec, |vm| {
        board::show_cjk(vm, home, name, false);
        vm.step(Event::Capsule { home, name: name.to_owned() });
        vm.call(Function::CreateCodec, |vm| {
            board::show_cjk(vm, home, name, true);
            vm.step(Event::Multibyte { name: name.to_owned() });
        });
    });
}
