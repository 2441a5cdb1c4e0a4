// The separators of a compiled catalogue. `build.rs`, which writes it, and `catalogue.rs` both include this file.

/// Between a key and its message.
const COLUMN: char = '\u{1}';
const ROW: char = '\u{2}';
/// Around a variable's name, which a space and a noun to count may follow.
const VARIABLE: char = '\u{3}';
/// Around a selection.
const SELECT: char = '\u{4}';
/// Between the parts of a selection.
const VARIANT: char = '\u{5}';
/// Around what the catalogue has between `**`.
const STRONG: char = '\u{6}';
