//! The rows of the table of differences that are about the methods of strings.

use crate::target::{PYTHON2, PYTHON3, before, since};
use crate::trace::Target;

differences! {
    /// How the methods of strings, and `bytearray`, behave.
    Strings of target;

    flags {
        /// `split`, `splitlines`, `expandtabs` and `translate` take keywords.
        names_parameters: PYTHON3;
        /// So does `str.replace`, for its count.
        names_replacement_count: since(3, 13);
        /// And so do those of `bytes` and `bytearray`.
        names_byte_replacement_count: since(3, 15);
        /// A C `int` is read as a `long`, and then checked.
        narrows_longs: PYTHON2;
        /// `keepends` is anything that has a truth, and not just an integer.
        takes_any_switch: since(3, 12);
        chr_takes_any_size: since(3, 13);
        /// `str.find` and its kin look at the type of what they seek before that of the bounds.
        checks_needle_first: since(3, 13);
        /// Text starts and ends with empty text even past its end.
        empty_text_is_everywhere: PYTHON2;
        /// `replace` gives back the text itself if the old part and the new are one object.
        skips_same_replacement: PYTHON3;
        /// The complaint about a fill of several bytes says how many.
        measures_wrong_fill: since(3, 14);
        /// With no limit, `str.split` works out from the length how many parts there can be.
        estimates_parts: since(3, 12);
        /// Where C wants an `int`, an object may stand for one through `__int__`.
        converts_to_int: before(3, 10);
        /// `bytes_per_sep` is a size, and not a C `int`.
        takes_large_hex_groups: since(3, 15);
        /// Once a `*` of a string has run a few times, it has a faster way, with another complaint about a huge count.
        specializes_repeats: since(3, 15);
        reads_hex_from_bytes: since(3, 14);

        /// A `bytearray` keeps its content in a `bytes` object, which brings its own terminator.
        bytearray_wraps_bytes: since(3, 15);
        /// Deleting from its front moves its start, and not its content.
        bytearray_drops_front: PYTHON3;
        /// Made from a list or a tuple of plain integers, it takes all its room at once.
        bytearray_measures_lists: since(3, 11);
        /// Assigning to an item looks at the index before the value.
        bytearray_checks_index_first: before(3, 10);
        /// `*=` gives back no room.
        bytearray_repeats_within_room: PYTHON2;
        /// Its `repr` escapes an apostrophe even between double quotes.
        bytearray_escapes_apostrophes: before(3, 15);
    }

    values {
        /// What the complaint about too large a size calls its C type.
        size_type: &'static str = "long", PYTHON3 => "ssize_t";
        /// Two complaints of `str.maketrans` have lost a space.
        gap_in_table_complaints: &'static str = " ", since(3, 14) => "";
        /// Up to this many bytes, `fromhex` works in a buffer of its own, and so needs no spare room in its result.
        hex_scratch: usize = 0, PYTHON3 => 512, since(3, 15) => 256;
        /// The size of a `bytearray` that has no room.
        bytearray_header: usize = 48, PYTHON3 => 56, since(3, 15) => 64;
    }
}
