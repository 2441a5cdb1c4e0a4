//! The rows of the table of differences that are about the modules and the streams.

use crate::target::{PYTHON2, PYTHON3, before, since};
use crate::trace::Target;

differences! {
    /// How `binascii`, `json`, `io` and the like behave.
    Modules of target;

    flags {
        /// Bad digits are a `TypeError`, where later they are a `binascii.Error`.
        mistypes_digits: PYTHON2;
        /// The base64 decoder stops at the first padding that completes a group.
        stops_at_padding: before(3, 13);
        /// A last group of one digit has an error of its own.
        counts_base64_digits: PYTHON3;
        /// `a2b_base64` has `strict_mode`, and `validate` uses it.
        has_strict_base64: since(3, 11);
        /// `base64` leaves all its work to `binascii`, whose errors have new words.
        rewrites_binascii: since(3, 15);

        /// A `\uXXXX` at the very end of a document is whole, and it is the string that is cut.
        json_escape_may_end_input: since(3, 13);
        names_trailing_comma: since(3, 13);
        /// The C encoder can indent.
        indents_json_in_c: since(3, 13);
        /// Its complaint about a NaN or an infinity says which.
        names_json_float: since(3, 12);
        /// An encoder's error gets a note for each container that it leaves.
        notes_json_path: since(3, 14);
        /// A complaint about a Python function's arguments names its class too.
        qualifies_functions: since(3, 10);

        /// A `+` in UTF-7 must be followed by a digit or `-`.
        checks_utf7_shift: PYTHON3;
        /// What `codecs.open` makes passes `keepends` on to its reader, though a CJK one takes none.
        passes_keepends: since(3, 13);
        /// A `StringIO` gathers its text in a writer, and not as a list of the strings.
        gathers_in_writer: since(3, 12);
        deprecates_codecs_open: since(3, 14);
        /// The `mode` of a file that was opened with `w+` says so, and not `r+`.
        tells_update_modes_apart: since(3, 15);
    }

    values {
        /// How a text stream's complaint about a codec such as `hex` ends.
        advice_on_binary_codec: &'static str = "; use codecs.open() to handle arbitrary codecs", since(3, 14) => "";
    }
}
