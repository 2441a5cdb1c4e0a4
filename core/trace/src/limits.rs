//! The sizes past which a run is refused or folded.

pub const PROGRAM_BYTES: usize = 64 << 10;
pub const FILE_BYTES: usize = 16 << 20;
pub const NESTING: usize = 32;
/// Loops inside each other. CPython itself stops just past this.
pub const LOOP_NESTING: usize = 20;
pub const BLOCK_BYTES: usize = 64 << 20;
/// Characters in the name of a codec, an error handler or a file mode, and in a format specification.
pub const NAME_LENGTH: usize = 100_000;
/// Bits in one integer.
pub const INTEGER_BITS: u64 = 1 << 20;
/// How much of a value a refusal quotes.
pub const SUBJECT_BYTES: usize = 200;
pub const STATEMENTS: usize = 10_000_000;
/// CPython's default recursion limit, in frames.
pub const RECURSION: usize = 1000;
/// The program's code inside itself by way of the library, as in a generator, a `key=` function or an `__init__`.
pub const CALLBACK_DEPTH: usize = 50;
/// How many other things a refusal names.
pub const LACKS: usize = 12;
/// Bytes written in one run. Bytes that are only compared count too, since they take as long.
pub const WORK_BYTES: u64 = 256 << 20;
/// What these count as, though they may write nothing: one character through a table, one search or comparison of
/// objects or one character of a codec's name, and one codec error. So do one instruction,
/// and one frame that begins or exception that is raised.
pub const LOOK_UP_COST: usize = 8;
pub const INSTRUCTION_COST: usize = 2;
pub const FRAME_COST: usize = 64;
pub const CALL_COST: usize = 24;
pub const ERROR_COST: usize = 256;
/// A run that may have so many statements pauses early, once it has done this much work for each.
pub const STATEMENT_SHARE: u64 = 1 << 10;
/// Values in one container.
pub const ITEMS: usize = 2_000_000;
/// Containers and other objects that are not drawn, alive at once.
pub const OBJECTS: usize = 3_000_000;
/// The library's own work inside itself, as in the `repr` of a list of lists.
pub const INNER_DEPTH: usize = 200;
/// Past this many steps, each remaining statement becomes one summary step.
pub const STEPS: usize = 20_000;
/// So it does past this many effects, which a few steps over a long list can have.
pub const EFFECTS: usize = 200_000;
/// How many blocks with no name the summary steps of a run bring into the trace.
pub const SUMMARISED_BLOCKS: usize = 1000;
/// How much of one write to the terminal can be shown.
pub const DISPLAYED_BYTES: usize = 64 << 10;
/// A loop over characters shows this many rounds one by one, and the rest as one step.
pub const ROUNDS_SHOWN: usize = 32;
/// The most steps that Story spends on one line.
pub const STORY_STEPS: usize = 20;
/// Past this many stops, Lines takes the rest of a statement of the module as one.
pub const LINE_STOPS: usize = 500;
