//! Gives each code its constants, and makes an object of it that the code around it holds.

use std::rc::Rc;

use super::code::{CODE, CodeId, CodeObject};
use super::generate::Generated;
use crate::heap::{Machine, Outcome};
use crate::value::Owned;

/// The module's code object. `places` says which of the constants each site loads.
pub(super) fn link(
    vm: &mut Machine,
    made: Generated,
    constants: Vec<(CodeId, Owned)>,
    places: &[usize],
) -> Outcome<Owned> {
    let Generated { mut codes, outer, sites, .. } = made;
    for (site, place) in sites.iter().zip(places) {
        codes[site.code.0].constants.push(*constants[*place].1);
    }
    // Each is held in the order of the table, where a code object stands with its first constant.
    let mut held: Vec<Vec<(usize, Owned)>> = codes.iter().map(|_| Vec::new()).collect();
    constants.into_iter().enumerate().for_each(|(place, (holder, constant))| held[holder.0].push((place, constant)));
    loop {
        let (Some(mut code), Some(mut own)) = (codes.pop(), held.pop()) else { unreachable!("there is a module") };
        own.sort_by_key(|(place, _)| *place);
        let first = own.first().map_or(usize::MAX, |(place, _)| *place);
        code.inner.reverse();
        let own = own.into_iter().map(|(_, constant)| constant).collect();
        let object = vm.create(&CODE, CodeObject { code: Rc::new(code), held: own })?;
        if codes.is_empty() {
            return Ok(object);
        }
        let CodeId(around) = outer[codes.len()];
        codes[around].inner.push(*object);
        held[around].push((first, object));
    }
}
