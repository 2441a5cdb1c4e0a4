//! The rows of the table of differences that are about numbers and formatting.

use crate::target::{PYTHON2, PYTHON3, before, since};
use crate::trace::Target;

differences! {
    /// How numbers behave.
    Numbers of target;

    flags {
        /// `long` is a type of its own, and the parsers, hashes and messages are from before the two became one.
        has_long: PYTHON2;
        /// `str` of a float keeps twelve digits.
        rounds_str: PYTHON2;
        /// A negative number to a fractional power is complex, and no error.
        has_complex_powers: PYTHON3;
        /// `pow` with a modulus takes a negative exponent.
        inverts_modulo: PYTHON3;
        /// Zero has a digit allocated like any other small integer.
        zero_has_digit: since(3, 11);
        /// A NaN's hash is from its address.
        hashes_nan_by_identity: since(3, 10);
        warns_of_inverted_bool: since(3, 12);
        /// `int` looks for a stray character before it counts the digits.
        checks_syntax_before_length: since(3, 12);
        /// The message about a blank string quotes `float`'s argument as it was given.
        quotes_blank_float: since(3, 10);
        /// -1 fits in no bytes.
        fits_minus_one_in_nothing: before(3, 13);
        /// `to_bytes` has a default length and order.
        has_default_byte_order: since(3, 11);
        /// It rejects a negative length before it looks at the rest.
        checks_length_first: since(3, 15);
        /// A special method that returns the wrong type is named with its class.
        names_method_with_class: since(3, 15);
        /// `math` says what it expected, and not just "math domain error".
        explains_domain: since(3, 14);
        /// `math.pow(0, -inf)` is an error.
        rejects_infinite_pole: before(3, 11);
        /// `math.factorial` takes a float.
        takes_float_factorial: before(3, 10);
        /// `math.hypot` keeps more bits than a float has.
        has_fine_hypot: since(3, 10);
    }

    values {
        /// The most decimal digits that an integer is converted to or from.
        most_digits: usize = usize::MAX, PYTHON3 => 4300;
        /// What follows that number in the message.
        digits_unit: &'static str = "", since(3, 11) => " digits";
        /// What messages call anything that converts to a float.
        real_number: &'static str = "a number", since(3, 10) => "a real number";
        /// The messages of `ZeroDivisionError`.
        integer_quotient: &'static str = "integer division or modulo by zero", since(3, 14) => "division by zero";
        integer_remainder: &'static str = "integer division or modulo by zero",
            since(3, 11) => "integer modulo by zero", since(3, 14) => "division by zero";
        float_quotient: &'static str = "float division by zero", since(3, 14) => "division by zero";
        float_floor: &'static str = "float divmod()",
            PYTHON3 => "float floor division by zero", since(3, 14) => "division by zero";
        float_remainder: &'static str = "float modulo",
            since(3, 13) => "float modulo by zero", since(3, 14) => "division by zero";
        float_divmod: &'static str = "float divmod()", since(3, 14) => "division by zero";
        zero_power: &'static str = "0.0 cannot be raised to a negative power",
            since(3, 14) => "zero to a negative power";
    }
}

differences! {
    /// How `%` and `format` behave.
    Formats of target;

    flags {
        /// A specification has no `_`, nor `#` for a float, and a field ends at the brace that balances its first.
        has_old_fields: PYTHON2;
        /// `%` leaves a small `int` to C's `printf`, pads a `%`, and takes a float for any integer.
        has_old_percent: PYTHON2;
        /// The `z` option, which drops the sign of a zero.
        coerces_zero: since(3, 11);
        /// A `,` or `_` may follow the precision.
        groups_fraction: since(3, 14);
        /// A `0` before the width leaves a string aligned to the left, and is no error.
        pads_text_with_zeros: since(3, 10);
        quotes_invalid_spec: since(3, 11);
        /// `%c` says that an integer past 64 bits is out of range, and not of the wrong type.
        knows_large_character: since(3, 10);
        /// `%c` says what it was given.
        names_wrong_character: since(3, 14);
        /// A message from `bytes` calls `%i` `%d`.
        renames_code_i: before(3, 14);
        /// The errors of `%` say which argument or position they are about.
        places_percent_errors: since(3, 15);
    }

    values {}
}
