//! Where the layers above keep their state, so that the machine need not name them.

use std::any::{Any, TypeId};
use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use crate::target::Profile;

/// Something of which each machine has one, such as the codec registry. It is made when it is first asked for.
pub(crate) trait LayerState: Any {
    fn at_start(profile: &Profile) -> Self;
}

impl<T: Default + Any> LayerState for T {
    fn at_start(_: &Profile) -> Self {
        Self::default()
    }
}

/// Well over the number of types that have a state.
const SLOTS: usize = 256;
const FILLED: &str = "the slot has just been filled";

type Filed = (TypeId, Box<dyn Any>);

/// A hash table with one value of each type. It can be filled behind a shared reference.
pub(super) struct States(Box<[OnceCell<Filed>; SLOTS]>);

/// A `TypeId` is a hash already, so the slot for a type is known when this is compiled.
struct AsItIs(u64);

impl Hasher for AsItIs {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |sum, byte| sum.rotate_left(8) ^ u64::from(*byte));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = number;
    }
}

impl Default for States {
    fn default() -> Self {
        Self(Box::new([const { OnceCell::new() }; SLOTS]))
    }
}

impl States {
    /// The slot that has the state, which is made if need be.
    fn slot<T: LayerState>(&self, profile: &Profile) -> usize {
        let (own, mut hasher) = (TypeId::of::<T>(), AsItIs(0));
        own.hash(&mut hasher);
        let mut slot = hasher.finish() as usize % SLOTS;
        while self.0[slot].get_or_init(|| (own, Box::new(T::at_start(profile)))).0 != own {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    pub(super) fn get<T: LayerState>(&self, profile: &Profile) -> &T {
        self.0[self.slot::<T>(profile)].get().and_then(|(_, state)| state.downcast_ref()).expect(FILLED)
    }

    pub(super) fn get_mut<T: LayerState>(&mut self, profile: &Profile) -> &mut T {
        let slot = self.slot::<T>(profile);
        self.0[slot].get_mut().and_then(|(_, state)| state.downcast_mut()).expect(FILLED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_has_one_value_of_its_own() {
        let (mut states, profile) = (States::default(), Profile::newest());
        assert_eq!(states.get::<String>(profile), "");
        *states.get_mut::<u8>(profile) = 7;
        states.get_mut::<String>(profile).push('a');
        assert_eq!((*states.get::<u8>(profile), states.get::<String>(profile).as_str()), (7, "a"));
    }
}
