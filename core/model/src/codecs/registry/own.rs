//! The search functions that a program registers, and its own codecs. This layer cannot call Python, so the library
//! lends it a way.

use super::{CodecInfo, Direction, board};
use crate::Reason;
use crate::codecs::Errors;
use crate::heap::{Addr, Machine, Outcome, refusal};
use crate::trace::choices::{Presence, Title};
use crate::trace::{Event, Function};

/// What a codec is to convert.
#[derive(Clone, Copy)]
pub(crate) enum Input {
    Object(Direction, Addr),
    /// `PyUnicode_Decode` has only the bytes, and not the object that they are in.
    Buffer(Addr, usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Lent {
    /// Asks the program's search function with that index about a key.
    pub search: fn(&mut Machine, usize, &str) -> Outcome<Option<CodecInfo>>,
    /// A reference to what the program's codec makes, if that is a string of the type that a method must give.
    pub convert: fn(&mut Machine, CodecInfo, &str, Input, Errors) -> Outcome<Addr>,
}

/// The names of the program's search functions.
#[derive(Default)]
struct OwnFunctions(Vec<String>, Option<Lent>);

/// The names of all the search functions, in the order in which they are asked.
pub(super) fn search_path(vm: &Machine) -> Vec<String> {
    let standard = ["encodings.search_function"].into_iter().chain(vm.profile.second_search_function);
    standard.map(str::to_owned).chain(vm.state::<OwnFunctions>().0.iter().cloned()).collect()
}

/// `PyCodec_Register`
pub(crate) fn register(vm: &mut Machine, name: String, lent: Lent) {
    let own = vm.state_mut::<OwnFunctions>();
    own.0.push(name);
    own.1 = Some(lent);
    vm.call(Function::Register, |vm| {
        let count = search_path(vm).len();
        board::blank(vm, Title::Lookup);
        board::show_search_path(vm, count - 1);
        vm.step(Event::OwnRegistered { count });
        vm.recorder.exhibit = None;
    });
}

/// `PyCodec_Unregister`, which cannot tell which entries of the cache were that function's.
pub(crate) fn unregister(vm: &mut Machine, index: usize) {
    vm.state_mut::<OwnFunctions>().0.remove(index);
    vm.registry_mut().cache.clear();
}

/// Asks each search function after the first, until one knows the key.
pub(super) fn search_on(vm: &mut Machine, key: &str) -> Outcome<Option<CodecInfo>> {
    let is_page = key.strip_prefix("cp").is_some_and(|number| number.starts_with(|ch: char| ch.is_ascii_digit()));
    if is_page && vm.profile.offers_all_code_pages {
        return Err(refusal(Reason::Codec, key));
    }
    let standard = 1 + usize::from(vm.profile.second_search_function.is_some());
    for index in 1..search_path(vm).len() {
        let found = match (index.checked_sub(standard), vm.state::<OwnFunctions>().1) {
            (Some(own), Some(lent)) => (lent.search)(vm, own, key)?,
            _ => None,
        };
        board::show_search_path(vm, index);
        vm.step(Event::OwnSearch { key: key.to_owned(), index, verdict: Presence::of(found.is_some()) });
        if let Some(info) = found {
            board::show_info(vm, info, board::Station::Info);
            return Ok(found);
        }
    }
    Ok(None)
}

pub(super) fn convert(vm: &mut Machine, info: CodecInfo, name: &str, input: Input, errors: Errors) -> Outcome<Addr> {
    let lent = vm.state::<OwnFunctions>().1.ok_or_else(|| refusal(Reason::Codec, name))?;
    (lent.convert)(vm, info, name, input, errors)
}
