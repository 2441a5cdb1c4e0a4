//! The rows of the table of differences that are about containers and iteration.

use crate::target::{PYTHON2, PYTHON3, before, since};
use crate::trace::Target;

differences! {
    /// How containers behave.
    Containers of target;

    flags {
        // Lists and tuples
        /// A list's room is a multiple of four, with none to spare after a large jump.
        rounds_list_room: PYTHON3;
        /// `list()` makes just enough room for what has a length.
        presizes_list: PYTHON3;
        /// So does `extend` on an empty list, and both round up to an even number.
        presizes_extension: since(3, 10);
        /// A long display is appended to item by item.
        appends_long_displays: since(3, 10);
        /// So is one of constants.
        appends_long_constants: since(3, 14);
        /// A list that falls below half of its room gives some back at once.
        shrinks_list_at_half: before(3, 15);
        /// `del` of one item never gives room back.
        keeps_room_of_deleted: since(3, 13);
        /// A tuple plus an empty one is that tuple itself.
        reuses_added_tuple: PYTHON3;
        /// The complaint about an index says that a slice would do.
        offers_slices: PYTHON3;
        /// The complaint about the index of a `str` names its type.
        quotes_string_index: since(3, 11);
        /// The complaint about a slice's bound says that `None` would do.
        offers_none_as_bound: before(3, 15);
        /// The complaint about what is assigned to a slice calls any slice extended.
        calls_slices_extended: since(3, 10);
        /// `in` asks what it is looking for whether it equals an item, and not the other way round.
        asks_wanted_first: PYTHON2;
        /// `index` quotes the value that it has not found.
        quotes_missing_item: before(3, 14);

        /// A `repr` uses `PyUnicodeWriter`, which allocates at once, and writes an integer with no string in between.
        spells_with_public_writer: since(3, 14);

        // Sorting and summing
        /// The arguments of `sort` may be given by position, and the first is a function that compares.
        sorts_with_cmp: PYTHON2;
        /// `reverse` may be anything that is true or false.
        reverses_by_truth: since(3, 12);
        sort_merges_by_power: since(3, 11);
        sort_runs_take_ties: since(3, 13);
        /// The runs that a sort makes differ in length by one at most.
        sort_evens_out_runs: since(3, 15);
        /// `min` and `max` take a `default`, and `None` as a key.
        extremes_take_default: PYTHON3;
        /// `sum` keeps track of what rounding has lost from floats.
        compensates_sum: since(3, 12);
        /// It does so for the integers among them too.
        compensates_integers: since(3, 14);
        zips_strictly: since(3, 10);
        maps_strictly: since(3, 14);

        // Hashes
        randomizes_string_hashes: PYTHON3;
        /// Tuples are hashed by xxHash, and frozensets with a last scramble.
        mixes_hashes_well: PYTHON3;
        hashes_none_by_address: before(3, 12);
        hashes_slices: since(3, 12);
        /// The complaint about an unhashable value says what it was to be used as.
        explains_unhashable: since(3, 14);

        // Dicts and sets
        /// Dicts and sets have the same table, and a dict's order is that of its slots.
        has_old_tables: PYTHON2;
        /// A set's new item can take the slot of one that was removed.
        reuses_set_slots: PYTHON2, since(3, 10);
        /// `intersection` and `issuperset` read an iterable only until the answer is known.
        set_tests_stop_early: since(3, 11);
        /// When the compiler merges constants, it makes a frozenset again from its own items.
        refreezes_set_constants: PYTHON3.before(3, 14);
        /// There is only one empty frozenset.
        shares_empty_frozenset: before(3, 10);
        /// `dict()` has a table from the start, where `{}` has none.
        allocates_called_dict: before(3, 10);
        /// A dict rounds the size that it wants up after setting the bit for 8, which can double it.
        overshoots_dict_size: since(3, 10).before(3, 13);
        /// A dict whose keys are all text stores no hashes.
        has_text_only_dicts: since(3, 11);
        /// What is wrong with a pair for a dict is said in a note below the error.
        notes_bad_pair: since(3, 14);
        /// `^` on two views of items compares values, and hashes only the pairs that differ.
        compares_items_by_key: since(3, 10);
    }

    values {
        /// What the collector puts before each container.
        collector_header: usize = 32, PYTHON2.on_windows() => 24, PYTHON3 => 16;
        tuple_header: usize = 24, since(3, 14) => 32;
        /// What `min` and `max` say of having nothing to choose from.
        no_extreme: &'static str = "arg is an empty sequence", since(3, 12) => "iterable argument is empty";
    }
}
