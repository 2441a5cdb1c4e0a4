//! The values on which a caption branches. Each has the word that the catalogues and the JSON use for it.

use serde::{Deserialize, Serialize};

use crate::{Value, Word};

/// The type of an event's field.
pub(crate) trait Field {
    /// The word for each of its values, if it is a choice.
    const WORDS: &[Word] = &[];
}

macro_rules! choices {
    ($($(#[$about:meta])* $name:ident: $($variant:ident $word:literal),+;)*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub fn word(self) -> Word {
                Self::WORDS[self as usize]
            }
        }

        impl Field for $name {
            const WORDS: &[Word] = &[$($word),+];
        }

        impl From<$name> for Value {
            fn from(choice: $name) -> Self {
                choice.word().into()
            }
        }
    )*};
}

choices! {
    /// Whether a search found what it looked for.
    Presence: Found "found", Absent "absent";
    /// How an encoder chose its buffer's size.
    OutputGuess: OneEach "one-each", TwoEach "two-each", FourEach "four-each", Exact "exact", Longest "longest";
    /// How Python 2 chose a `unicode` buffer's size.
    RoomGuess: PerByte "per-byte", PerUnit "per-unit", Join "join", Exact "exact";
    /// What set the width of a writer's first buffer.
    FirstBufferCause: Character "character", Estimate "estimate";
    /// Why the UTF-8 decoder did not count the characters first.
    UncountedCause: Chunk "chunk", Handler "handler", Byte "byte";
    /// What is wrong with bytes that cannot be decoded.
    Flaw: Start "start", Continuation "continuation", Forbidden "forbidden", Cut "cut", Ascii "ascii",
        Undefined "undefined", Multibyte "multibyte", Surrogate "surrogate", Range "range", Sequence "sequence",
        Overlong "overlong", Escape "escape";
    /// Why a character cannot be encoded.
    Obstacle: Surrogate "surrogate", Ascii "ascii", Latin1 "latin-1", Absent "absent";
    /// A built-in error handler.
    HandlerName: Strict "strict", Ignore "ignore", Replace "replace", SurrogateEscape "surrogateescape",
        SurrogatePass "surrogatepass", BackslashReplace "backslashreplace", XmlCharRefReplace "xmlcharrefreplace",
        NameReplace "namereplace";
    /// How a new `StringIO` will keep its text.
    Keeping: Pieces "pieces", Writer "writer", Array "array";
    /// Why an encoder found its bytes ready.
    CachedCause: Slots "slots", Ascii "ascii", Shared "shared", Cache "cache";
    /// Why a string is interned.
    InternCause: Name "name", Key "key", Asked "asked";
    /// Why an operation gives back its operand.
    UnchangedCause: Same "same", Whole "whole", Empty "empty", Once "once", Only "only", Interned "interned";
    /// Why the interpreter does not even try to extend a string in place.
    CopyCause: Outside "outside", Declared "declared", Member "member", Captured "captured", Cold "cold",
        General "general", Fused "fused";
    /// Why a string cannot be extended in place.
    CannotGrowCause: Shared "shared", Hashed "hashed", Interned "interned", Narrow "narrow";
    /// Whether the widest part set the width of the whole.
    TotalWidth: Fixed "fixed", Widest "widest";
    /// Whether copied characters keep their width.
    Copying: Same "same", Padded "padded";
    /// The end of a string at which a cursor works.
    Side: Left "left", Right "right";
    /// What `strip` does with a character.
    Fate: Goes "goes", Stays "stays";
    /// A character's bit in a bloom mask.
    BloomBit: Clear "clear", Set "set";
    /// The table that says what whitespace is.
    Blanks: Ascii "ascii", Unicode "unicode", Older "older", Bytes "bytes";
    /// How a string is searched for one character.
    FindMethod: AlwaysLoop "always-loop", TooWide "too-wide", Loop "loop", Memchr "memchr", Zero "zero",
        LowByte "low-byte";
    /// What tidying does to one letter of a codec's name.
    LetterChange: Kept "kept", Changed "changed", Dropped "dropped";
    /// What it does to the whole name.
    NameChange: Same "same", Changed "changed";
    /// Whose way of tidying that is.
    TidyRule: Collapse "collapse", Lower "lower", Package "package";
    /// What the `encodings` package remembers of a name.
    SearchHistory: Known "known", New "new", Failed "failed";
    /// What came of importing a codec's module.
    ImportResult: Loaded "loaded", Present "present", Absent "absent";
    /// Whether a codec is between text and bytes.
    CodecSort: Text "text", Binary "binary";
    /// What a codec did about a byte order mark.
    Bom: Written "written", LittleEndian "little-endian", BigEndian "big-endian", Missing "missing",
        Required "required", Signature "signature", Unsigned "unsigned";
    /// What the first index into a CJK map gave.
    RowResult: Encoding "encoding", Decoding "decoding", Empty "empty", Outside "outside";
    /// What the second gave.
    CellResult: Empty "empty", Code "code", Character "character";
    /// What a code page gave.
    PageResult: Encoding "encoding", Decoding "decoding", Undefined "undefined", Absent "absent";
    /// A stage of a codec that is arithmetic.
    Rule: Pair "pair", Unpair "unpair", LittleEndian "little-endian", BigEndian "big-endian", Escape "escape",
        Astral "astral", SetTopBits "set-top-bits", Extension "extension", NotStandard "not-standard",
        FlipTopBits "flip-top-bits", Excluded "excluded", FourBytes "four-bytes", Shift "shift", Kana "kana",
        Fold "fold", Private "private", ThirdSet "third-set", Letters "letters";
    /// A stage of one of the rarer codecs, or of a stream on Windows.
    Idea: Designate "designate", Lock "lock", Single "single", Combined "combined", SecondPlane "second-plane",
        FiveBits "five-bits", Units "units", SixBits "six-bits", Nibbles "nibbles", Rotate "rotate", Quoted "quoted",
        Backslash "backslash", Basic "basic", Insertion "insertion", Digits "digits", Labels "labels",
        Nameprep "nameprep", Prefix "prefix", SystemPage "system-page", BestFit "best-fit", LineEnds "line-ends";
    /// What `realloc` does with a block. Past 512 bytes that is up to the C library.
    Placing: Stays "stays", Moves "moves", Unknown "unknown";
    /// How much room a `bytearray` takes: an eighth more than it needs, or just that, on growing or on shrinking.
    Sizing: Spare "spare", Exact "exact", Shrunk "shrunk";
    /// How two strings compare: at the first character that differs, by their lengths, or not at all.
    Lineup: Differ "differ", Prefix "prefix", Same "same";
    /// What a new `unicode` got from Python 2's free list.
    Recycling: Fresh "fresh", Header "header", Both "both", Grown "grown";
    /// What became of the buffer of one that went back.
    Shelving: Kept "kept", Freed "freed";
    /// Which way Python 2 converts unasked.
    Conversion: Decode "decode", Encode "encode";
    /// What needed the other type.
    ImplicitCause: Add "add", Join "join", Compare "compare", In "in", Percent "percent", Format "format",
        Encode "encode", Bytes "bytes", Str "str", Unicode "unicode", Pipe "pipe", Method "method";
    /// How Python 2's `repr` writes a unit.
    Spelling: Plain "plain", Escape "escape";
    /// A string's type. `OldStr` is Python 2's `str`.
    StringType: Str "str", Unicode "unicode", OldStr "old-str", Bytes "bytes";
    /// Why a literal's text is rewritten before its escapes are read.
    RewriteCause: Unicode "unicode", Backslash "backslash";
    /// Why an equal object is used in place of a new one.
    ReuseCause: Constant "constant", Interned "interned", Asked "asked";
    /// What a condition came to.
    Truth: True "true", False "false";
    /// Who chose the encoding of the terminal.
    TerminalCause: Told "told", Locale "locale", Redirected "redirected";
    /// How a statement or a script ended.
    Ending: Prompt "prompt", Script "script", Error "error";
    /// How two objects compare.
    Likeness: Same "same", Equal "equal", Different "different";
    /// Whether an object has a count that moves.
    Counting: Immortal "immortal", Counted "counted";
    /// Where a data file's encoding came from, or why it has none.
    FileEncoding: Given "given", Locale "locale", Utf8Mode "utf8-mode", Binary "binary", Python2 "python2";
    /// What a source file starts with.
    SourceBom: Found "found", Utf16 "utf-16", Absent "absent";
    /// Where a line with no cookie leaves the search for one.
    CookieSearch: Next "next", Code "code", Last "last";
    /// What a source file with no cookie is read as.
    SourceDefault: Bom "bom", Ascii "ascii", Utf8 "utf8";
    /// What a cookie leads to.
    CookieUse: Raw "raw", Conflict "conflict", Codec "codec";
    /// The test that a line of source is put to.
    LineCheck: Ascii "ascii", Utf8 "utf8", Declared "declared", Unchecked "unchecked", Null "null";
    /// How much of a source file its codec is given at a time.
    ReadAmount: Chunk "chunk", Line "line", Piece "piece";
    /// What is known of a file that is read but not run.
    StopCause: Reached "reached", Unread "unread", Limit "limit";
    UnrunVerdict: Accepted "accepted", Doubtful "doubtful";
    /// How Python 2 gets a literal's value from its text.
    LiteralWay: Copied "copied", Recoded "recoded", Utf8 "utf8", Latin1 "latin1";
    /// Why Python 2 is writing a value.
    Purpose: Print "print", Echo "echo";
    /// What makes the text that Python 2 writes.
    Printer: Own "own", Repr "repr", Str "str", Items "items", Other "other";
    /// What happens to the flag that puts a space between the items of `print`.
    Spacing: Space "space", Set "set", Clear "clear", Newline "newline", Flush "flush";
    /// What an exhibit shows.
    Title: Lookup "lookup", Startup "startup", Working "working", Stream "stream", Bloom "bloom",
        ByteSearch "byte-search", Blanks "blanks", Methods "methods", Hidden "hidden", Route "route",
        Spelling "spelling", Reading "reading", LinedUp "lined-up";
    /// What a row of an exhibit is about.
    Topic: Bom "bom", Cookie "cookie", Way "way", Check "check", Recoded "recoded", Page "page", Index "index",
        Cells "cells", Special "special", Kept "kept", Chunk "chunk", Pending "pending", Verdict "verdict", Mask "mask",
        Bit "bit", Search "search", Whitespace "whitespace", Methods "methods", Default "default", Inserted "inserted",
        Flags "flags", EncodeFirst "encode-first", Printer "printer", Spelling "spelling", Name "name",
        Shortcuts "shortcuts", Key "key", Cache "cache", SearchPath "search-path", SearchCache "search-cache",
        SearchName "search-name", Aliases "aliases", Import "import", Info "info", Left "left", Right "right",
        Whole "whole", Wanted "wanted";
    /// An item of a row that is a word of the reader's language.
    Remark: None "none", Undecided "undecided", Raw "raw", ByCodec "by-codec", Ascii "ascii", Utf8 "utf8",
        Declared "declared", Unchecked "unchecked", NoNull "no-null", Absent "absent", Present "present",
        FalsePositive "false-positive";
}

impl Presence {
    pub fn of(is_found: bool) -> Self {
        if is_found { Self::Found } else { Self::Absent }
    }
}

impl Fate {
    pub fn of(goes: bool) -> Self {
        if goes { Self::Goes } else { Self::Stays }
    }
}
