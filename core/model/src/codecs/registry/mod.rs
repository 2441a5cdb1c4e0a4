//! The codec registry: how a name becomes a codec, and the caches that make the second time quick.
//!
//! Take `'我'.encode('CP936')`:
//!
//! | Stage | Where | What happens |
//! |---|---|---|
//! | 1. Short-cuts | [`shortcuts`] | `CP936` is none of the few names that C knows. |
//! | 2. Key | [`make_key`] | It is tidied to `cp936`. |
//! | 3. Cache | [`ask_cache`] | The first time, that is not there. Every later time, the lookup ends here. |
//! | 4. Search | [`search`] | `encodings` finds that `cp936` is an alias of `gbk`, and imports `encodings.gbk`. |
//! | 5. Remember | [`remember`] | The module's `CodecInfo` is cached under `cp936`. |
//! | 6. Call | [`calls`] | Its `encode` gives `CE D2`. |
//!
//! Stages 2 to 5 model `_PyCodec_Lookup` in `Python/codecs.c`. `board` draws them, and decides nothing.

mod board;
pub(crate) mod calls;
mod names;
pub(crate) mod own;
mod search;
pub(crate) mod shortcuts;
pub(crate) mod startup;

use super::Codec;
use crate::codecs::format;
use crate::codecs::from_c_string;
use crate::heap::{ExceptionClass, LayerState, Machine, Outcome, refusal};
use crate::objects::interning;
use crate::target::Profile;
use crate::trace::choices::InternCause;
use crate::trace::{Event, Function, State};
use crate::{Reason, limits};
use board::Station;
pub(crate) use names::{key, near};

/// What a module's `getregentry` returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodecInfo {
    pub module: &'static str,
    pub name: &'static str,
    pub is_text: bool,
    codec: Option<Codec>,
    /// The object that a search function of the program's gave, by the library's number for it.
    pub given: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Encoding,
    Decoding,
}

struct Registry {
    /// The interpreter's `codec_search_cache`, which holds only successes.
    cache: Vec<(String, CodecInfo)>,
    /// `encodings._cache`, which holds failures too.
    search_cache: Vec<(String, Option<CodecInfo>)>,
    /// In `sys.modules`.
    imported: Vec<&'static str>,
}

impl CodecInfo {
    pub const UTF8: Self =
        Self { module: "utf_8", name: "utf-8", is_text: true, codec: Some(Codec::Utf8), given: None };
    /// One with the program's own `encode` and `decode`.
    pub const OWN: Self = Self { module: "", name: "CodecInfo(…)", is_text: true, codec: None, given: None };

    pub fn is_own(self) -> bool {
        self.module.is_empty()
    }

    pub fn given_as(self, number: usize) -> Self {
        Self { given: Some(number), ..self }
    }

    /// Made up, like every address.
    pub fn address(self) -> u64 {
        /// Far above the heap's blocks, in any run of ordinary size.
        const FIRST: u64 = 0x7F00_4000_0000;
        /// Enough that two modules are unlikely to share one.
        const PLACES: u64 = 1 << 20;
        /// Objects start at multiples of this.
        const ALIGNMENT: u64 = 16;
        let hash = self.module.bytes().fold(0, |hash, byte| (hash * 31 + u64::from(byte)) % PLACES);
        FIRST + hash * ALIGNMENT
    }

    pub fn codec(self) -> Outcome<Codec> {
        self.codec.ok_or_else(|| refusal(Reason::Codec, self.name))
    }
}

impl LayerState for Registry {
    /// As start-up leaves it, having looked up UTF-8 for file names.
    fn at_start(profile: &Profile) -> Self {
        let key = names::key(profile, CodecInfo::UTF8.name);
        let imported = ["utf_8"].into_iter().chain(profile.preloads_latin1.then_some("latin_1")).collect();
        Self { cache: vec![(key.clone(), CodecInfo::UTF8)], search_cache: vec![(key, Some(CodecInfo::UTF8))], imported }
    }
}

impl Machine {
    fn registry(&self) -> &Registry {
        self.state()
    }

    fn registry_mut(&mut self) -> &mut Registry {
        self.state_mut()
    }

    /// Takes over what another machine has looked up.
    pub(super) fn adopt_registry(&mut self, mut other: Self) {
        std::mem::swap(self.registry_mut(), other.registry_mut());
    }

    /// Whether it has looked for any codec but UTF-8, which takes imports.
    pub fn has_searched_codecs(&self) -> bool {
        self.registry().search_cache.len() > 1
    }
}

/// `codecs.lookup`, and all else that asks the registry without a thought for short-cuts or text.
pub(crate) fn resolve(vm: &mut Machine, name: &str) -> Outcome<CodecInfo> {
    board::open(vm, name, false);
    let found = look_up(vm, name);
    vm.recorder.exhibit = None;
    found
}

fn look_up(vm: &mut Machine, name: &str) -> Outcome<CodecInfo> {
    vm.call(Function::Lookup, |vm| {
        let key = make_key(vm, name)?;
        if let Some(info) = ask_cache(vm, &key) {
            return Ok(info);
        }
        board::show_search_path(vm, 0);
        vm.step(Event::SearchPath { count: own::search_path(vm).len() });
        let found = match search::search(vm, &key)? {
            None => own::search_on(vm, &key)?,
            found => found,
        };
        let Some(info) = found else { return raise_unknown(vm, name) };
        remember(vm, key, info);
        Ok(info)
    })
}

/// Tidies the name, so that most spellings of it share one entry in the cache.
fn make_key(vm: &mut Machine, name: &str) -> Outcome<String> {
    vm.spend(name.len() * limits::CALL_COST)?;
    let key = names::key(vm.profile, name);
    let key_object = vm.call(Function::NormalizeString, |vm| {
        names::show_key(vm, name);
        from_c_string(vm, &key)
    })?;
    // The model's caches are lists, so each entry costs a comparison.
    vm.spend(vm.registry().search_cache.len() * size_of::<u64>())?;
    // The key is interned. Unless it is new, the one that the caches or the program hold is used instead.
    interning::hash(vm, key_object);
    if vm.registry().search_cache.iter().all(|(known, _)| *known != key) {
        // This reference is the caches'.
        let kept = vm.quietly(|vm| interning::intern(vm, key_object, InternCause::Key));
        vm.incref(kept);
        vm.lose_count_of(kept);
    }
    vm.discard(key_object);
    Ok(key)
}

fn ask_cache(vm: &mut Machine, key: &str) -> Option<CodecInfo> {
    let cached = vm.registry().cache.iter().find(|(known, _)| known == key).map(|(_, info)| *info);
    board::show_cache(vm, Station::Cache, key, State::of(cached.is_some()));
    match cached {
        Some(info) => {
            board::show_info(vm, info, Station::Cache);
            vm.step(Event::CacheHit { key: key.to_owned(), name: info.name });
        }
        None => vm.step(Event::CacheMiss { key: key.to_owned() }),
    }
    cached
}

/// Only a success is cached, so that a search function that is registered later still gets its turn.
fn remember(vm: &mut Machine, key: String, info: CodecInfo) {
    vm.registry_mut().cache.push((key.clone(), info));
    board::show_cache(vm, Station::Cache, &key, State::Done);
    vm.step(Event::Remember { key, name: info.name });
}

/// The suggestions are the picture's own. CPython makes none.
fn raise_unknown<T>(vm: &mut Machine, name: &str) -> Outcome<T> {
    let near = names::near(vm.profile, name)?;
    board::show_suggestions(vm, &near);
    vm.step(Event::Unknown { name: name.to_owned(), count: near.len(), near: near.join(", ") });
    Err(format::error(vm, ExceptionClass::LookupError, "unknown encoding: %s", &[name]))
}
