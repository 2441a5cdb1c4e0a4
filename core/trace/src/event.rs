//! What happens in a step, as data. The catalogues have the words for each key.
//!
//! Keys appear in links (`2:widen:1`), so a key keeps its meaning for good.

use serde::{Deserialize, Serialize};

use crate::choices::*;
use crate::file::LineEnd;
use crate::word::WordList;
use crate::{BlockId, Value, Word};

/// How much Story wants a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    /// Only in Every step.
    Detail,
    /// Told once, if there is room.
    Aside,
    Main,
    Key,
}

/// A code point, which unlike `char` may be a surrogate.
type Char = u32;

macro_rules! events {
    ($($key:literal $rank:ident $variant:ident $({ $($field:ident: $type:ty),* })?,)*) => {
        /// What the model says of a step. `length` counts characters or slots, `size` counts a block's bytes, and
        /// `kind` is bytes per slot.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Event { $($variant $({ $($field: $type),* })?),* }

        /// An event without its values.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Kind { $($variant),* }

        impl Event {
            pub fn rank(&self) -> Rank {
                match self { $(Self::$variant { .. } => Rank::$rank),* }
            }

            /// A trace holds events taken apart, so that what draws it needs no code for each kind.
            pub fn into_parts(self) -> (Kind, Vec<Value>) {
                match self {
                    $(Self::$variant { $($($field),*)? } => (Kind::$variant, Vec::from([$($($field.into()),*)?]))),*
                }
            }
        }

        impl Kind {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn keys() -> &'static [Word] {
                static KEYS: WordList = WordList::new(concat!($($key, "\n"),*));
                KEYS.words()
            }

            pub fn key(self) -> &'static str {
                Self::keys()[self as usize]
            }

            /// For each of its values in order, the words that it may have. There are none if it is not a choice.
            #[cfg(test)]
            fn words(self) -> &'static [&'static [Word]] {
                static WORDS: &[&[&[Word]]] = &[$(&[$($(<$type>::WORDS),*)?]),*];
                WORDS[self as usize]
            }

            /// What its values are called, in order.
            pub(crate) fn fields(self) -> impl Iterator<Item = &'static str> {
                static FIELDS: WordList = WordList::new(concat!($($($(stringify!($field), " ",)*)? "\n"),*));
                FIELDS.words()[self as usize].split(' ')
            }
        }
    };
}

events! {
    // Calls and memory
    // A name is empty if it is the usual one for that place on the stack. Calls are half of all steps.
    "call" Detail CallC { function: Word, caller: Word },
    "malloc" Detail Malloc { block: BlockId, size: usize, given: usize },
    "str-header" Detail StrHeader { block: BlockId, length: usize, kind: usize },
    "bytes-header" Detail BytesHeader { block: BlockId, length: usize },
    "realloc" Detail Realloc { block: BlockId, before: usize, size: usize, given: usize, placing: Placing },
    "free" Aside Free { block: BlockId, size: usize },
    "copy" Detail Copy { block: BlockId, count: usize },
    "empty" Key Empty { block: BlockId },
    "one-char" Key OneChar { block: BlockId, ch: Char },
    "one-byte" Key OneByte { block: BlockId, byte: u8 },

    // Compiling
    "literal" Key Literal { count: usize },
    "bytes-literal" Detail BytesLiteral { count: usize },
    "constant" Main Constant { block: BlockId, class: StringType, length: usize, size: usize },
    "rewrite" Main Rewrite { block: BlockId, count: usize, cause: RewriteCause },
    "rewritten" Main Rewritten { block: BlockId, count: usize },
    "plain" Aside Plain { count: usize, index: usize },
    "escape" Main Escape { text: String, ch: Char, offset: usize },
    "unescaped" Main Unescaped { length: usize },
    "byte-escape" Detail ByteEscape { text: String, byte: u8, index: usize },
    "fold" Key Fold { block: BlockId, size: usize },
    "hash" Detail Hash { block: BlockId },
    "not-interned" Main NotInterned { block: BlockId, ch: Char },
    "unfolded" Key Unfolded { limit: usize },
    "intern" Main Intern { block: BlockId, cause: InternCause },
    "reuse" Main Reuse { block: BlockId, made: BlockId, cause: ReuseCause },

    // Running
    "bind" Key Bind { name: String, block: BlockId },
    "bind-other" Main BindOther { name: String, class: String },
    "import" Main Import { name: String, module: Word },
    "pass" Main Pass,
    "condition" Main Condition { verdict: Truth },
    "value" Main Value { block: BlockId, class: StringType, length: usize, size: usize },
    "discard" Main Discard { class: String },
    "untraced" Key Untraced { what: Word, block: BlockId, size: usize },
    "computed" Main Computed { what: Word, value: String },
    "sizeof" Key SizeOf { block: BlockId, buffer: BlockId, header: usize, length: usize, kind: usize, extra: usize, total: usize },
    "measure" Detail Measure { length: usize, escaped: usize },
    "repr" Main Repr { block: BlockId, size: usize, escaped: usize },
    "repr-guess" Key ReprGuess { class: Word, count: usize, length: usize },
    "repr-punctuation" Detail ReprPunctuation { text: Word, index: usize },
    "repr-item" Main ReprItem { from: BlockId, count: usize, index: usize },
    "repr-digits" Main ReprDigits { count: usize, index: usize },
    "repr-rest" Main ReprRest { block: BlockId, count: usize },
    "repr-as-list" Main ReprAsList { class: Word },
    "repr-formatted" Key ReprFormatted { format: Word, block: BlockId, size: usize },
    "repr-is-ascii" Key ReprIsAscii { block: BlockId },
    "repr-needs-escapes" Key ReprNeedsEscapes { block: BlockId },
    "output" Key Output { count: usize, encoding: Word },
    "to-terminal" Key ToTerminal { encoding: Word, cause: TerminalCause },
    "retry-echo" Key RetryEcho { encoding: Word },
    "raise" Key Raise { class: String, message: String },
    "warn" Key Warn { class: Word, message: String },
    "done" Key Done { ending: Ending, allocations: usize, blocks: usize, size: usize },
    "stop" Key Stopped { cause: StopCause },
    "summary" Key Summary { line: usize, steps: usize },

    // Functions, exceptions and other statements
    "define" Main Define { name: String },
    "call-python" Key Call { name: String, depth: usize },
    "return" Key Return { name: String, value: String },
    "yield" Key Yield { name: String, value: String },
    "resume" Main Resume { name: String },
    "throw" Key Throw { class: String, message: String },
    "catch" Key Catch { class: String, message: String },
    "delete" Main Delete { name: String },
    "store-into" Main Store { place: String, value: String },
    "break" Main Break,
    "continue" Main Continue,

    // Starting to decode
    "shortcut" Aside Shortcut { name: String, codec: Word },
    "decode" Main Decode { count: usize },
    "guess" Key Guess { block: BlockId, length: usize, size: usize },
    "ascii-words" Aside AsciiWords { start: usize, count: usize },
    "ascii-word-fails" Detail AsciiWordFails { start: usize },
    "ascii-byte" Detail AsciiByte { ch: Char, index: usize },
    "ascii-scan" Detail AsciiScan { count: usize },
    "all-ascii" Key AllAscii { block: BlockId, count: usize },
    "not-ascii" Main NotAscii { index: usize, byte: u8 },
    "scan" Main Scan { index: usize, byte: u8 },
    "scan-ascii" Main ScanAscii { count: usize },
    "count" Key Count { length: usize, count: usize },
    "sized" Key Sized { block: BlockId, length: usize, kind: usize, size: usize, byte: u8 },
    "uncounted" Key Uncounted { block: BlockId, length: usize, size: usize, cause: UncountedCause },
    "exact" Key Exact { block: BlockId, length: usize, kind: usize, size: usize },
    "filled" Key Filled { block: BlockId, length: usize, from: usize, kind: usize },
    "prefix" Main Prefix { count: usize },

    // The writer
    "writer-clear" Detail WriterClear,
    "writer-update" Detail WriterUpdate { block: BlockId, kind: usize, length: usize },
    "writer" Main HandOver { block: BlockId, index: usize },
    "first-buffer" Key FirstBuffer { block: BlockId, length: usize, kind: usize, size: usize, cause: FirstBufferCause },
    "widen" Key Widen { block: BlockId, ch: Char, kind: usize, length: usize, size: usize },
    "widen-ahead" Key WidenAhead { block: BlockId, kind: usize, length: usize, size: usize },
    "grow" Key Grow { block: BlockId, needed: usize, spare: usize, length: usize, size: usize },
    "copy-chars" Detail CopyChars { block: BlockId, count: usize, from: usize, kind: usize },
    "store" Main StoreChar { ch: Char, index: usize },
    "switch" Key Switch { block: BlockId, old: BlockId, count: usize },
    "store-str" Key StoreStr { from: BlockId, count: usize, index: usize },
    "borrow" Key Borrow { block: BlockId },
    "shrink" Key Shrink { block: BlockId, length: usize, spare: usize, before: usize, size: usize, given: usize, placing: Placing },
    "full" Main Full { block: BlockId, length: usize },
    "abandon" Main Abandon { block: BlockId },

    // Formatting
    "format-start" Main FormatStart { count: usize, length: usize },
    "format-field" Aside FormatField { class: String },
    "format-literal" Main FormatLiteral { count: usize, index: usize },
    "format-padded" Key FormatPadded { count: usize, index: usize },
    "format-number" Key FormatNumber { count: usize, index: usize },
    "format-rest" Main FormatRest { count: usize },
    "format-same" Key FormatSame { block: BlockId },
    "format-rewritten" Main FormatRewritten { count: usize },
    "numeral" Aside Numeral { block: BlockId, length: usize, size: usize },
    "numeral-edited" Detail NumeralEdited { block: BlockId },
    "numeral-zeros" Main NumeralZeros { block: BlockId, count: usize },

    // Decoding UTF-8
    "char" Aside Char { ch: Char, bytes: Vec<u8>, index: usize },
    "word" Detail Word { index: usize },
    "chars" Detail Chars { count: usize },
    "run" Main Stretch { count: usize, index: usize },
    "too-wide" Aside TooWide { ch: Char, bytes: Vec<u8> },
    "held-back" Key HeldBack { bytes: Vec<u8>, index: usize },

    // Bad input
    "invalid" Key Invalid { bytes: Vec<u8>, index: usize, fault: Flaw },
    "ignore" Key Ignore { bytes: Vec<u8> },
    "replace" Key Replace { bytes: Vec<u8> },
    "smuggle" Key Smuggle { bytes: Vec<u8>, ch: Char },
    "handler" Main Handler { name: String },
    "exception" Key Exception { encoding: BlockId, object: BlockId, reason: BlockId },
    "exception-reused" Aside ExceptionReused { reason: BlockId },
    "give-up" Main GiveUp { name: HandlerName },
    "replacement" Main Replacement { block: BlockId, name: HandlerName, text: String },
    "overallocate" Aside Overallocate { length: usize, needed: usize },

    // The C API
    "strlen" Main Strlen { count: usize },
    "wide-chars" Main WideChars { count: usize },
    "c-result" Main CResult { block: BlockId },
    "max-char" Main MaxChar { ch: Char, kind: usize },
    "legacy" Key Legacy { block: BlockId, buffer: BlockId, length: usize },
    "cache" Key Cache { owner: BlockId, block: BlockId, size: usize },
    "cached" Key Cached { owner: BlockId, cause: CachedCause },

    // Encoding UTF-8
    "bytes-writer" Detail BytesWriter { room: usize },
    "reserve" Main Reserve { length: usize, each: usize, count: usize, room: usize },
    "reserve-heap" Key ReserveHeap { block: BlockId, length: usize, each: usize, count: usize, room: usize },
    "bytes-grow" Key BytesGrow { block: BlockId, needed: usize, size: usize },
    "encode-char" Aside EncodeChar { ch: Char, bytes: Vec<u8>, count: usize, index: usize },
    "encode-chars" Detail EncodeChars { length: usize, count: usize },
    "encoded" Main Encoded { length: usize, count: usize },
    "unencodable" Key Unencodable { ch: Char, index: usize, fault: Obstacle },
    "substitute" Key Substitute { name: HandlerName, count: usize, bytes: Vec<u8>, text: String },
    "bytes" Key Bytes { block: BlockId, count: usize, size: usize },
    "trim" Key Trim { block: BlockId, before: usize, size: usize, given: usize, placing: Placing },

    // Stripping
    "method" Main MethodTable { name: Word, function: Word },
    "mask-bit" Detail MaskBit { ch: Char, code: usize, bit: usize },
    "mask" Key Mask { length: usize, count: usize },
    "probe" Detail Probe { ch: Char, index: usize, side: Side, bit: usize, verdict: BloomBit },
    "find-char" Detail FindChar { ch: Char, index: usize, verdict: Presence, method: FindMethod, length: usize, cut_off: usize },
    "stripped" Main Stripped { ch: Char, index: usize, side: Side, bit: usize },
    "false-positive" Key FalsePositive { ch: Char, other: Char, side: Side, bit: usize },
    "blank" Main Blank { ch: Char, index: usize, side: Side, table: Blanks, verdict: Fate },
    "byte-probe" Main ByteProbe { byte: u8, index: usize, side: Side, verdict: Fate },
    "strip-rest" Main StripRest { count: usize, side: Side },
    "affix" Key Affix { method: Word, meant: usize, count: usize, extra: usize },

    // Building
    "unchanged" Key Unchanged { block: BlockId, cause: UnchangedCause },
    "part" Key Part { start: usize, end: usize, length: usize },
    "item" Key Item { ch: Char, index: usize, kind: usize, offset: usize },
    "picked" Key Picked { block: BlockId, count: usize, stride: String },
    "match" Key TailMatch { block: BlockId, method: Word, verdict: Presence },
    "total" Key Total { block: BlockId, first: BlockId, count: usize, length: usize, kind: usize, size: usize, width: TotalWidth },
    "copy-in" Main CopyIn { block: BlockId, from: BlockId, count: usize, index: usize, verdict: Copying, kind: usize },
    "copy-rest" Main CopyRest { block: BlockId, count: usize },
    "repeated" Key Repeated { block: BlockId, from: BlockId, times: usize },
    "must-copy" Key MustCopy { block: BlockId, cause: CopyCause },
    "unbind" Key Unbind { name: String, block: BlockId },
    "cannot-grow" Main CannotGrow { block: BlockId, cause: CannotGrowCause },
    "in-place" Key InPlace { block: BlockId, before: usize, size: usize, placing: Placing },

    // Sharing
    "is" Key Is { left: BlockId, right: BlockId, operator: Word, value: Word, verdict: Likeness },
    "id" Key Id { block: BlockId, address: u64, hex: String },
    "refcount" Key RefCount { block: BlockId, count: u64, verdict: Counting },

    // Finding a codec
    "registry" Key RegistryMade,
    "encodings" Key EncodingsImported { count: usize },
    "register" Key SearchRegistered,
    "no-shortcut" Main NoShortcut { name: String },
    "letter" Detail Letter { before: String, after: String, index: usize, verdict: LetterChange },
    "tidied" Main Tidied { before: String, after: String, rule: TidyRule, verdict: NameChange },
    "cache-hit" Key CacheHit { key: String, name: Word },
    "cache-miss" Key CacheMiss { key: String },
    "search-path" Main SearchPath { count: usize },
    "search-cache" Aside SearchCache { key: String, verdict: SearchHistory },
    "alias" Key Alias { name: String, module: Word, count: usize, verdict: Presence },
    "import-codec" Key ImportCodec { module: String, verdict: ImportResult },
    "capsule" Aside Capsule { home: Word, name: String },
    "multibyte" Main Multibyte { name: String },
    "codec-info" Main Registered { module: Word, name: Word },
    "remember" Key Remember { key: String, name: Word },
    "unknown" Key Unknown { name: String, count: usize, near: String },
    "text-check" Aside TextCheck { name: Word, verdict: CodecSort },
    "note" Main Note { block: BlockId, text: String },

    // Running a codec
    "output-buffer" Key OutputBuffer { block: BlockId, count: usize, guess: OutputGuess },
    "small-buffer" Main SmallBuffer { count: usize, guess: OutputGuess },
    "output-grow" Key OutputGrow { block: BlockId, count: usize },
    "bom" Key Bom { verdict: Bom },
    "signed" Key Signed { block: BlockId, old: BlockId },
    "special" Main Special { count: usize, verdict: Presence },
    "map-row" Main MapRow { table: Word, high: u8, low: u8, bottom: u8, top: u8, verdict: RowResult },
    "map-cell" Main MapCell { low: u8, bottom: u8, index: u8, value: String, verdict: CellResult },
    "page" Main Page { name: Word, byte: u8, ch: Char, verdict: PageResult },
    "rule" Main Rule { rule: Rule, from: String, to: String },
    "mapped" Main Mapped { ch: Char, bytes: Vec<u8>, index: usize },
    "decoded" Key Decoded { length: usize, count: usize, text: String },
    "emit" Main Emit { ch: Char, bytes: Vec<u8>, index: usize },
    "emitted" Key Emitted { length: usize, count: usize },
    "unshift" Main Unshift { bytes: Vec<u8> },
    "new-decoder" Key NewDecoder { name: Word },
    "chunk" Key Chunk { count: usize, kept: usize, bytes: Vec<u8> },
    "pending" Key Pending { kept: usize, bytes: Vec<u8> },

    // Methods and comparisons
    "recased-ascii" Key RecasedAscii { block: BlockId, length: usize },
    "scratch" Key Scratch { block: BlockId, length: usize, size: usize },
    "recased" Main Recased { block: BlockId, ch: Char, result: String, count: usize },
    "recased-rest" Main RecasedRest { block: BlockId, count: usize },
    "from-scratch" Key FromScratch { block: BlockId, from: BlockId, length: usize, kind: usize, size: usize },
    "scratch-freed" Main ScratchFreed { block: BlockId },
    "replaced" Key Replaced { block: BlockId, count: usize, length: usize, size: usize },
    "narrowed" Key Narrowed { block: BlockId, from: BlockId, size: usize },
    "padded-copy" Key PaddedCopy { block: BlockId, ch: Char, count: usize, size: usize },
    "tabs-expanded" Key TabsExpanded { block: BlockId, length: usize, size: usize },
    "translated" Key Translated { block: BlockId, count: usize, length: usize },
    "decomposed" Key Decomposed { block: BlockId, from: BlockId, before: usize, length: usize },
    "composed" Key Composed { block: BlockId, before: usize, length: usize },
    "widened" Main Widened { block: BlockId, from: BlockId, kind: usize },
    "bytes-remade" Key BytesRemade { block: BlockId, length: usize, size: usize },
    "line-ends-unified" Main LineEndsUnified { block: BlockId, length: usize },
    "bytes-formatted" Main BytesFormatted { count: usize, index: usize },
    "array-room" Key ArrayRoom { block: BlockId, length: usize, room: usize, size: usize, sizing: Sizing },
    "array-written" Main ArrayWritten { block: BlockId, count: usize, length: usize, room: usize },
    "array-shifted" Main ArrayShifted { block: BlockId, count: usize },
    "idea" Main Idea { idea: Idea, from: String, to: String },
    "to-console" Key ToConsole { block: BlockId, count: usize },
    "to-wide" Main ToWide { block: BlockId, count: usize },
    "own-search" Key OwnSearch { key: String, index: usize, verdict: Presence },
    "own-registered" Key OwnRegistered { count: usize },
    "held-text" Key HeldText { ch: Char },
    "lined-up" Key LinedUp { left: BlockId, right: BlockId, index: usize, verdict: Lineup },
    "found-at" Key FoundAt { block: BlockId, part: BlockId, index: usize },
    "not-found" Key NotFound { block: BlockId, part: BlockId },

    // Data files
    "open" Key Open { name: String, encoding: String, verdict: FileEncoding },
    "file-bytes" Key FileBytes { block: BlockId, count: usize, encoding: Word },
    "newlines" Key Newlines { block: BlockId },
    "file-write" Key FileWrite { name: String, count: usize, bytes: Vec<u8> },
    "new-string-io" Main NewStringIo { block: BlockId, keeping: Keeping },
    "piece-kept" Main PieceKept { block: BlockId, count: usize },
    "piece-copied" Main PieceCopied { from: BlockId, count: usize, index: usize, spare: usize },
    "gathering-goes-on" Main GatheringGoesOn { block: BlockId },
    "gathering-ends" Key GatheringEnds,
    "array-resized" Main ArrayResized { block: BlockId, length: usize, size: usize },
    "array-filled" Main ArrayFilled { block: BlockId, from: BlockId, count: usize, index: usize },
    "close" Main Close,

    // Reading a source file
    "file" Key FileOpened { count: usize },
    "check-bom" Main CheckBom { verdict: SourceBom },
    "read-line" Detail ReadLine { line: usize, count: usize, ending: LineEnd },
    "no-cookie" Main NoCookie { line: usize, verdict: CookieSearch, default: SourceDefault },
    "cookie" Key Cookie { name: String, normal: String, verdict: CookieUse },
    "late-cookie" Key LateCookie { line: usize, name: String },
    "check-line" Main CheckLine { line: usize, verdict: LineCheck },
    "bad-source" Key BadSource { line: usize, byte: u8, rule: LineCheck },
    "attach" Main Attach { name: String, amount: ReadAmount },
    "recoded" Key Recoded { line: usize, name: String, count: usize },
    "file-read" Main FileRead { lines: usize },
    "unrun" Key Unrun { verdict: UnrunVerdict },

    // Python 2's objects and conversions
    "new-unicode" Detail NewUnicode { block: BlockId, buffer: BlockId, size: usize, verdict: Recycling },
    "room" Key Room { block: BlockId, buffer: BlockId, length: usize, kind: usize, size: usize, guess: RoomGuess },
    "shelve" Aside Shelve { block: BlockId, verdict: Shelving },
    "implicit" Key Implicit { block: BlockId, direction: Conversion, encoding: String, cause: ImplicitCause },
    "defenc" Aside KeptEncoded { owner: BlockId, block: BlockId },
    "unequal" Key Unequal { encoding: String },
    "reload" Key Reload,
    "default-encoding" Key DefaultEncoding { name: String },

    // Python 2's literals and printing
    "typed" Key Typed { encoding: String, sent: usize, count: usize },
    "old-literal" Key OldLiteral { count: usize, way: LiteralWay },
    "re-encode" Key ReEncode { encoding: String },
    "route" Key Route { verdict: Purpose, class: Word },
    "print-encode" Key PrintEncode { encoding: String },
    "printer" Main Printer { verdict: Printer },
    "softspace" Main Softspace { verdict: Spacing },
    "repr-room" Key ReprRoom { block: BlockId, count: usize, each: usize, length: usize },
    "quote" Detail Quote { text: String },
    "spell" Main Spell { unit: String, text: String, index: usize, verdict: Spelling },
    "spell-rest" Detail SpellRest { count: usize },
    "spelled" Key Spelled { count: usize, escaped: usize },
    "fwrite" Key RawWrite { count: usize },
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The branches that a message has on `field`, in a catalogue as it is written.
    fn branches<'a>(catalogue: &'a str, message: &str, field: &str) -> Vec<&'a str> {
        let from_start = catalogue.lines().skip_while(|line| !line.starts_with(&format!("{message} =")));
        let lines = from_start.enumerate().take_while(|(index, line)| *index == 0 || line.starts_with(' '));
        let (mut selectors, mut found) = (Vec::new(), Vec::new());
        for line in lines.map(|(_, line)| line.trim()) {
            if line.starts_with('}') {
                selectors.pop();
            }
            let branch = line.strip_prefix('[').and_then(|rest| rest.split(']').next());
            found.extend(branch.filter(|_| selectors.last() == Some(&field)));
            selectors.extend(line.strip_suffix(" ->").and_then(|start| start.rsplit('$').next()));
        }
        found
    }

    fn read_all(folder: &std::path::Path) -> String {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| if path.is_dir() { read_all(&path) } else { std::fs::read_to_string(path).unwrap() }).collect()
    }

    #[test]
    fn every_branch_of_a_caption_is_one_of_its_fields_choices() {
        let mut checked = 0;
        for language in ["en", "zh-CN"] {
            let catalogue = read_all(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("locales").join(language));
            for kind in Kind::ALL {
                for (field, words) in kind.fields().zip(kind.words()).filter(|(_, words)| !words.is_empty()) {
                    for branch in branches(&catalogue, &format!("step-{}", kind.key()), field) {
                        assert!(words.contains(&branch), "{language}: {} has no {field} `{branch}`", kind.key());
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 200, "only {checked} branches were found");
    }
}
