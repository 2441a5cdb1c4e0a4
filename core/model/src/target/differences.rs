//! The table of differences between targets. Each row names one behaviour, and says who has it.

use super::functions::Functions;
use super::{PYTHON2, PYTHON3, WINDOWS, before, since};
use crate::trace::Target;

/// Declares a struct with a field for each row. A flag lists the ranges in which it is set. A value starts as in the
/// oldest release, and then lists its changes in order.
macro_rules! differences {
    (
        $(#[$about:meta])* $name:ident of $target:ident;
        flags { $($(#[$flag_about:meta])* $flag:ident: $($set:expr),+;)* }
        values { $($(#[$value_about:meta])* $value:ident: $type:ty = $oldest:expr $(, $when:expr => $then:expr)*;)* }
    ) => {
        $(#[$about])*
        #[derive(Debug, PartialEq)]
        pub(crate) struct $name {
            $($(#[$flag_about])* pub $flag: bool,)*
            $($(#[$value_about])* pub $value: $type,)*
        }

        impl $name {
            pub(super) fn new($target: Target) -> Self {
                Self {
                    $($flag: $($set.has($target))||+,)*
                    $($value: {
                        let value: $type = $oldest;
                        $(let value = if $when.has($target) { $then } else { value };)*
                        value
                    },)*
                }
            }
        }
    };
}

mod containers;
mod strings;

mod numbers;

mod modules;

differences! {
    /// One target's column of the table.
    Profile of target;

    flags {
        // Objects
        /// The type called `str` holds bytes, and text is `unicode`. Names, prefixes and messages follow from that.
        str_is_bytes: PYTHON2;
        /// Text is a header and a separate buffer of fixed-width units, as before PEP 393.
        splits_text: PYTHON2;
        /// Bytes can be interned, and have a field that says so.
        interns_bytes: PYTHON2;
        /// Bytes and text are converted unasked, through a default encoding that the program can change.
        coerces_text: PYTHON2;
        /// A slot of text has 16 bits, so a character past U+FFFF is a surrogate pair.
        is_narrow: PYTHON2.on_windows();
        /// An `int`, and a hash, is a C `long` of 32 bits.
        has_short_int: PYTHON2.on_windows();
        /// Strings carry `wstr`, `wstr_length` and a `ready` bit.
        has_wstr: before(3, 12);
        /// C code can make a string first and fill it later, as with `PyUnicode_FromUnicode`.
        has_legacy_strings: before(3, 12);
        warns_of_null_buffer: since(3, 10);
        /// `PyBytesWriter`, from a free list, stands in for `_PyBytesWriter` on the stack.
        public_bytes_writer: since(3, 15);
        /// `+` on bytes calls the allocator itself.
        concat_allocates_directly: PYTHON2;
        /// The search for a character is a plain loop, whatever the length.
        always_loops_to_find: PYTHON2;
        /// Four-byte slots are searched with `wmemchr`.
        uses_wmemchr: since(3, 12);
        /// `repr` leaves printable characters beyond ASCII as they are.
        repr_keeps_printable: PYTHON3;
        /// U+180E, the Mongolian vowel separator, is whitespace.
        has_mongolian_space: PYTHON2;
        /// `removeprefix` and `removesuffix` exist.
        removes_affixes: since(3, 9);
        /// C code formats a message with a writer.
        formats_with_writer: PYTHON3;
        /// `%s` in a C format is decoded straight into the writer.
        formats_in_place: since(3, 14);

        // Unicode
        /// A capital sigma at the end of a word becomes `ς`.
        has_final_sigma: PYTHON3;
        /// `capitalize` starts with title case, and not upper case.
        capitalizes_to_title: PYTHON3;
        /// Composing takes the letter after the last vowel as a vowel, and those on both sides of the endings as endings.
        composes_hangul_loosely: PYTHON2;
        /// `decomposition` gives a Korean syllable's letters.
        lists_hangul_decompositions: since(3, 13);
        /// The names of syllables and ideographs may be in small letters, as all others may.
        computes_names_in_any_case: since(3, 13);
        /// `lookup` has words of its own for a name that is longer than any.
        limits_character_names: PYTHON3;
        /// `upper` and its kin give back the text itself if they find nothing to change.
        keeps_unrecased_text: PYTHON2;
        /// An ideograph's four digits may have a zero before them.
        pads_ideograph_names: before(3, 13);

        // Codecs
        /// Decoders build their text in a `_PyUnicodeWriter`.
        decodes_with_writer: PYTHON3;
        /// The UTF-8 decoder scans, and may count characters, before it allocates.
        scans_first: since(3, 14);
        /// After an error handler, the UTF-8 decoder reserves a slot for each byte that is left.
        reserves_after_handler: since(3, 14);
        /// The UTF encoders take a lone surrogate like any other character.
        encodes_surrogates: PYTHON2;
        /// `backslashreplace` works when decoding, too.
        backslash_decodes: PYTHON3;
        /// `replace` makes its answer with `PyUnicode_FromOrdinal`.
        replaces_by_ordinal: PYTHON3;
        /// A `UnicodeEncodeError` has a copy of the text, and not the text itself.
        copies_unencodable_text: PYTHON2;
        /// The escape encoders share `repr`'s function, which reserves for the longest escape and for quotes.
        escapes_through_repr: PYTHON2;
        /// The escape decoders keep a cut escape for the next chunk.
        escapes_can_wait: PYTHON3;
        /// The message about a broken `\x` in bytes says where it is.
        places_bad_hex_escape: PYTHON3;
        /// A stream with no BOM raises a `UnicodeDecodeError`, not a bare `UnicodeError`.
        bom_error_has_position: since(3, 13);

        /// `mbcs` and `oem` exist, and the locale is a code page.
        has_code_pages: WINDOWS;
        /// Any code page that the system has is a codec.
        offers_all_code_pages: since(3, 14).on_windows();
        /// After a handler, `mbcs` resizes its buffer even if that makes it smaller.
        shrinks_after_handler: before(3, 10);
        /// The ISO 2022 encoder looks for a letter's mark beside its own copy of the letter, and so never finds it.
        misses_iso2022_marks: PYTHON2.on_linux();
        /// Punycode and IDNA say where the trouble is, in a `UnicodeEncodeError` or a `UnicodeDecodeError`.
        places_idna_errors: since(3, 13);
        /// IDNA gives up at once on a label of over 1,024 bytes.
        limits_idna_labels: since(3, 12);
        /// It passes a name that is all ASCII without looking at each label.
        passes_ascii_domains: PYTHON3;
        /// An exception that is raised while another is handled is printed after that.
        chains_exceptions: PYTHON3;
        /// The CJK encoders can be given a state. A stream that starts in the middle of a file gives them zeros.
        sets_cjk_state: PYTHON3;

        // The registry
        /// A name is tidied before it is compared with the short-cuts.
        tidies_shortcuts: PYTHON3;
        /// `encode` takes its short-cuts even if it is given an error handler.
        shortcuts_take_handlers: PYTHON3;
        /// The registry's keys have each run of punctuation as one underscore, and not just spaces as hyphens.
        collapses_keys: since(3, 9).before(3, 15);
        /// Start-up imports `encodings.latin_1`.
        preloads_latin1: since(3, 9).before(3, 10);
        /// Start-up looks up the terminal's codec, and does not just note its name.
        looks_up_terminal: PYTHON3;
        /// Whatever wants text refuses a codec that is not between text and bytes.
        insists_on_text_codecs: PYTHON3;

        // Input and output
        /// The built-in `open` is that of `io`, and takes an encoding.
        open_decodes: PYTHON3;
        /// UTF-8 mode is on unless it is turned off. In it, neither `open` nor standard output asks the locale.
        opens_as_utf8: since(3, 15);
        has_utf8_mode: PYTHON3;
        /// `encoding='locale'` asks the locale, even in UTF-8 mode.
        names_locale_encoding: since(3, 11);
        /// A stream of text writes `\r\n` for `\n`.
        writes_crlf: WINDOWS;
        /// The console is given UTF-16, whatever its code page.
        has_wide_console: PYTHON3.on_windows();
        /// A file's name may be in either case, and cannot have some marks.
        has_windows_names: WINDOWS;
        /// A text stream empties its buffer before a write that would not fit, instead of after it.
        flushes_before_overflow: before(3, 11);
        /// The prompt is `_pyrepl`, which parses a line into Python objects and compiles each of its statements alone.
        has_new_shell: since(3, 13);

        // Warnings
        shows_escape_warnings: since(3, 12);
        /// Warnings about escapes also say what to write instead.
        advises_on_escapes: since(3, 14);
        warns_of_large_octal: since(3, 11);
        /// The warning about `is` names the literal's type.
        names_literal_type: since(3, 12);
        /// A `while` loop's condition is compiled twice, and so warns twice.
        repeats_loop_condition: since(3, 10).before(3, 14);
        /// An assertion on a tuple is warned of even if that has been folded.
        warns_of_constant_assertion: since(3, 10);
        warns_of_leaving_finally: since(3, 14);
        /// The prompt resets the warning filters, and so their registry, before each statement.
        shell_resets_warnings: since(3, 13);
        /// Line numbers never go back, so an operation is on the line of its last operand.
        lines_only_advance: PYTHON2;

        // Syntax
        /// `print` and `exec` are statements, names are ASCII, and a literal is bytes unless it has a `u`.
        has_old_grammar: PYTHON2;
        /// Tokenizer errors have the wording from before PEG's error messages.
        terse_syntax_errors: before(3, 10);
        /// A bad literal is reported as soon as the parser meets it, whatever else is wrong.
        decodes_literals_while_parsing: before(3, 10);
        /// An f-string's field may hold its own quotes, backslashes and line ends.
        nests_f_strings: since(3, 12);
        /// `decoding_state` says that the bytes are raw until a codec is attached, and not just that the search is over.
        reads_cookie_line_raw: before(3, 10);
        /// A long line of a source file is checked one buffer at a time.
        checks_long_lines_in_pieces: before(3, 10);
        /// A source file's codec has its own error reported, instead of "encoding problem".
        reports_codec_error: since(3, 14);

        // The compiler
        /// A comprehension shares the code object, and so the constants, of what is around it.
        inlines_comprehensions: PYTHON2, since(3, 12);
        /// A list that a comprehension reads stays a list, where a `for` statement's becomes a tuple.
        builds_comprehension_list: since(3, 15);
        /// A list comprehension's variable belongs to the scope around it.
        leaks_comprehension_variable: PYTHON2;
        /// Constants are folded by a peephole pass over finished bytecode.
        has_peephole_folding: PYTHON2;
        /// The compiler takes the indent off a docstring.
        cleans_docstrings: since(3, 13);
        /// The compiler makes an f-string of a simple `'…' % (…)`.
        rewrites_percent: since(3, 11);
        /// An f-string's `!r` is applied before the field's specification is worked out.
        converts_before_spec: since(3, 13);
        /// Constants are folded in the bytecode, slices too, so the syntax tree never holds the results.
        folds_late: since(3, 14);

        /// A dict's value is worked out before its key.
        evaluates_value_before_key: PYTHON2;
        /// Annotations are not worked out until something asks for them.
        defers_annotations: since(3, 14);
        /// Those of positional-only parameters are compiled in their place, and not after the ordinary ones.
        annotates_in_order: since(3, 15);
        /// The `else` of a `try` is compiled before its handlers.
        compiles_else_first: since(3, 11);
        /// The variable of `except … as` outlives its clause.
        keeps_caught_exception: PYTHON2;

        // Running
        /// A class with no base is of the old kind, and a function that a class gives is an unbound method.
        has_old_classes: PYTHON2;
        /// A call of a Python function takes over the caller's references to its arguments.
        moves_arguments: since(3, 11);
        /// An argument that a closure captures is copied into its cell, and not moved.
        copies_captured_arguments: PYTHON2;
        /// A call with `*` has one more reference to each argument, in a tuple, for as long as it runs.
        keeps_spread_arguments: PYTHON2, since(3, 11).before(3, 12);
        /// The complaint about what follows `*` or `**` in a call names the function.
        names_callee_of_star: before(3, 15);
        /// A frame lets go of its variables from the last to the first.
        clears_variables_backwards: since(3, 14);
        /// A wrong call of a Python function is told by the numbers of arguments, and not by their names.
        counts_arguments_only: PYTHON2;
        /// A call with `*` or `**` passes its keywords in a dict's order, which decides the one that an error names.
        spreads_keywords_by_hash: PYTHON2;
        /// That message gives the function's `__qualname__`.
        qualifies_function_names: since(3, 10);
        /// Calls of C functions, and comparisons, count towards the recursion limit.
        counts_c_calls: before(3, 12);
        /// A generator's `close` gives what it returns.
        close_gives_result: since(3, 13);
        /// After a call, its arguments are released from the last to the first.
        drops_arguments_backwards: before(3, 11), since(3, 14);
        /// So are an operator's operands.
        drops_operands_backwards: since(3, 15);
        /// A release earlier, those of a comparison are, unless it has been specialised for strings.
        drops_compared_backwards: since(3, 14);
        /// `%`, though not `%=`, releases its right operand first.
        drops_modulus_first: PYTHON3.before(3, 11);
        /// A field's specification is released before its value.
        drops_spec_first: since(3, 14);
        /// The interpreter tries to extend the left operand of `+` in place, even for a global.
        appends_in_place: before(3, 11);
        /// The compiler makes one instruction of a variable's store and a load that follows on the same line.
        fuses_store_and_load: since(3, 13);
        /// It swaps the stores of `a, b = x, y` in a function, and not the values.
        stores_crosswise: since(3, 11);
        /// Loading a local variable takes no reference.
        borrows_locals: since(3, 14);
        /// Nor does loading a constant.
        borrows_constants: since(3, 15);

        // The library
        /// A traceback puts `__main__` before the name of the program's own exception class.
        prints_main_module: before(3, 11);
        /// Any two values have an order.
        orders_anything: PYTHON2;
        /// An ASCII string has an iterator type of its own.
        has_ascii_iterator: since(3, 11);
        /// The complaint about the operands of `**=` names that, and not `**`.
        names_augmented_power: since(3, 10);
        /// The complaint about the right operand of `in` says that a container would do.
        names_containers: since(3, 14);
        /// `str()` and `bytes()` make a string of each parameter's name to look for it among the keywords.
        makes_keyword_strings: before(3, 10);
        /// The complaint about an unknown keyword offers a known one that is like it.
        suggests_keywords: since(3, 13);
        names_odd_hex_length: since(3, 14);
        /// An `AttributeError` has the object as its `obj`.
        attribute_error_keeps_object: since(3, 10);
        /// `sys.getdefaultencoding` gives the same string every time.
        keeps_default_encoding: since(3, 11);
    }

    values {
        target: Target = target;
        functions: Functions = Functions::new(target.release);
        grammar: Grammar = Grammar::new(target);
        reader: Reader = Reader::new(target);
        modules: modules::Modules = modules::Modules::new(target);
        numbers: numbers::Numbers = numbers::Numbers::new(target);
        formats: numbers::Formats = numbers::Formats::new(target);
        strings: strings::Strings = strings::Strings::new(target);
        containers: containers::Containers = containers::Containers::new(target);
        /// The Unicode version, times ten.
        unicode: u8 = 130,
            since(3, 11) => 140, since(3, 12) => 150, since(3, 13) => 151, since(3, 14) => 160, since(3, 15) => 170;
        character_complaint: CharacterComplaint = CharacterComplaint::Plain,
            PYTHON3 => CharacterComplaint::Type,
            since(3, 14) => CharacterComplaint::Length;
        singletons: Singletons = Singletons::Counted(1),
            since(3, 11) => Singletons::Counted(999_999_999),
            since(3, 12) => Singletons::Immortal(0xFFFF_FFFF),
            since(3, 14) => Singletons::Immortal(0x0005_0000_C000_0000);
        /// Characters whose interned string is not their singleton, but a copy that a frozen module brought.
        interned_copies: &'static str = "", since(3, 11).before(3, 12) => "BCLST_abcdefhiklmnopqrstvwxy";
        /// Calls and backward jumps before a code object is specialised. From 3.12, each instruction is on its second run.
        code_warm_up: Option<u32> = None, since(3, 11).before(3, 12) => Some(8);
        /// The runs until an instruction that could not be specialised tries again, after each failure in a row.
        waits_to_specialise: &'static [u16] = &[1, 3, 7, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095],
            since(3, 15) => &[1, 6, 30, 126, 508, 2052, 8190];
        /// A call of one of these on a generator expression is compiled twice: as a loop, and in case the name means more.
        unrolled_calls: &'static [&'static str] = &[],
            since(3, 14) => &["all", "any", "tuple"],
            since(3, 15) => &["all", "any", "tuple", "list", "set"];
        special_sums: SpecialSums = SpecialSums::Like,
            since(3, 14) => SpecialSums::Mixed,
            since(3, 15) => SpecialSums::Many;
        /// The newer shell's own frames, below the one of what is typed.
        shell_frames: usize = 8, since(3, 14) => 5;
        /// From one of pymalloc's size classes to the next.
        size_class_step: usize = 8, PYTHON3 => 16;
        /// Integers from -5 up to this are singletons.
        largest_shared_int: i64 = 256, since(3, 15) => 1024;
        /// A writer that over-allocates adds one part in this many: `OVERALLOCATE_FACTOR`.
        spare_share: usize = 4, WINDOWS => 2;
        /// The bytes in a `wchar_t`, and so in a slot of Python 2's `unicode`.
        wide_unit: usize = 4, WINDOWS => 2;
        /// How Python 2 names the numbers that are characters.
        range_of_build: &'static str = "range(0x110000) (wide Python build)",
            WINDOWS => "range(0x10000) (narrow Python build)";
        /// `sys.platform`
        platform_name: &'static str = "linux2", PYTHON3 => "linux", WINDOWS => "win32";
        /// The error handler for file names.
        file_name_errors: &'static str = "surrogateescape", WINDOWS => "surrogatepass";
        /// What `locale` and `open` call the encoding in UTF-8 mode.
        utf8_mode_spelling: &'static str = "UTF-8", since(3, 11) => "utf-8";
        /// The function that `encodings` registers after its own.
        second_search_function: Option<&'static str> = None,
            PYTHON3.on_windows() => Some("_alias_mbcs"),
            since(3, 14).on_windows() => Some("win32_code_page_search_function");
        /// How the error handlers put a type's name into a message.
        type_name_format: &'static str = "%.200s", since(3, 14) => "%T";
        codec_blame: CodecBlame = CodecBlame::Nothing, PYTHON3 => CodecBlame::Wrapper, since(3, 12) => CodecBlame::Note;
        kept_twice: KeptTwice = KeptTwice::Nothing,
            since(3, 12) => KeptTwice::BytesAndJoined,
            since(3, 14) => KeptTwice::JoinedBytes,
            since(3, 15) => KeptTwice::Nothing;
    }
}

differences! {
    /// What Python 3's grammar has gained.
    Grammar of target;

    flags {
        has_match: since(3, 10);
        /// Any character beyond ASCII straight after a number makes that number invalid.
        blames_number_for_neighbour: since(3, 10).before(3, 11);
        /// `a[i := 0]`
        assigns_in_subscripts: since(3, 10);
        /// `a[*b]`, and `*args: *b`.
        unpacks_in_subscripts: since(3, 11);
        has_exception_groups: since(3, 11);
        /// `def f[T]`, and the `type` statement.
        has_type_parameters: since(3, 12);
        /// `except A, B:` catches either.
        lists_exceptions_bare: since(3, 14);
        /// `[*a for a in b]`
        unpacks_in_comprehensions: since(3, 15);
        /// A traceback may reword a syntax error as a misspelt keyword, and stray quotes have a message of their own.
        guesses_at_typos: since(3, 14);
        has_lazy_imports: since(3, 15);
    }

    values {
        /// What may stand before a literal's quote.
        prefixes: &'static str = "b r u br ur",
            PYTHON3 => "b r u br rb f fr rf",
            since(3, 14) => "b r u br rb f fr rf t tr rt";
        /// How many fields of one f-string may be inside each other.
        field_nesting: usize = 2, since(3, 12) => 3;
        /// How many loops may be.
        most_blocks: usize = 20, since(3, 12) => 21;
    }
}

differences! {
    /// How the tokenizer reads a source file.
    Reader of target;

    flags {
        /// A file that declares nothing must be ASCII, and not UTF-8.
        assumes_ascii: PYTHON2;
        /// A file in Latin-1 is read as it is, with no codec.
        keeps_latin1_raw: PYTHON2;
        /// A declared codec is attached as its `StreamReader`, and not inside a text stream.
        uses_stream_reader: PYTHON2;
        /// The check for UTF-8 looks only at marker bits, and so passes surrogates and overlong forms.
        checks_markers_only: before(3, 11);
        rejects_null: since(3, 11);
        /// Raw lines are checked even if an encoding is declared, but only once the search for that is over.
        checks_late: since(3, 14);
    }

    values {
        /// The values of `decoding_state`: at the start, while reading raw bytes, and with a codec.
        states: [&'static str; 3] = ["0", "1", "-1"],
            PYTHON3 => ["INIT", "RAW", "NORMAL"],
            since(3, 10) => ["INIT", "SEEK_CODING", "NORMAL"];
        /// What the message about undeclared bytes points to.
        pep: &'static str = "http://python.org/dev/peps/pep-0263/",
            PYTHON3 => "https://python.org/dev/peps/pep-0263/",
            since(3, 11) => "https://peps.python.org/pep-0263/";
        line_count: LineCount = LineCount::OneMoreInString,
            since(3, 10) => LineCount::OneMore,
            since(3, 11) => LineCount::Right;
    }
}

/// The operands for which `+` has a specialised form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpecialSums {
    /// Two strings, integers or floats.
    Like,
    /// Also a float and a small integer, though not for `+=`.
    Mixed,
    /// Those and two bytes, for `+=` too; and two tuples or lists, for `+` alone. Two integers must be small.
    Many,
}

/// Where the empty and one-character objects live, and whether their counts move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Singletons {
    /// Ordinary objects that a table keeps alive, counted from this many references.
    Counted(u64),
    /// Static objects whose first word is always this.
    Immortal(u64),
}

/// What `unicodedata` mentions when it is given several characters, or none, in place of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CharacterComplaint {
    Plain,
    Type,
    Length,
}

/// What is added to an exception to say which codec raised it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CodecBlame {
    Nothing,
    /// A second exception of the same class.
    Wrapper,
    Note,
}

/// The parser keeps each literal, and the result of joining adjacent ones. That can be one object, if the others are
/// empty or there are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeptTwice {
    Nothing,
    BytesAndJoined,
    JoinedBytes,
}

/// Which line the message about undeclared bytes names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineCount {
    Right,
    OneMore,
    OneMoreInString,
}
