//! The instructions.

use std::cell::Cell;
use std::rc::Rc;

use super::code::{Label, Local, Place};
use crate::syntax::tree::{ComprehensionKind, Name, Operator};

/// The frozenset that CPython's compiler makes of a set display.
#[derive(Debug)]
pub(crate) struct SetConstant {
    pub is_copied: bool,
    /// The same items may be written in another order elsewhere, and then one of the two constants serves for both.
    pub has_rival: Rc<Cell<bool>>,
}

#[derive(Debug)]
pub(crate) enum Op {
    Statement {
        line: u32,
        is_outermost: bool,
    },
    /// A block is back on the line of its header.
    Line(u32),

    // Values
    Constant(usize),
    Int(i64),
    Float(f64),
    Bool(bool),
    None,
    Ellipsis,
    Tuple(usize),
    List(usize),
    Set {
        items: usize,
        constant: Option<SetConstant>,
    },
    /// An empty one, for a display of so many entries.
    Dict(usize),
    Slice,
    /// Makes a list of a constant tuple, or a tuple of a list.
    ListOf,
    TupleOf,
    /// Adds an item, or a key and its value, to the container that is under `under` other values.
    Add {
        kind: ComprehensionKind,
        under: usize,
    },
    /// Adds all that the top value has to the container below it. In a call, an error may name what is called.
    Spread {
        kind: ComprehensionKind,
        names_callee: bool,
    },
    /// Ends a comprehension with a step.
    Announce(&'static str),
    /// An f-string's field. Any format specification is on top of the value.
    Format {
        conversion: Option<char>,
        has_spec: bool,
    },
    /// Joins the pieces of an f-string.
    Pieces(usize),

    // The stack
    Pop,
    /// Pushes the value that is under so many others again.
    Copy(usize),
    /// Moves the top value under so many others.
    Bury(usize),
    Unpack {
        count: usize,
        starred: Option<usize>,
    },

    // Names, attributes and items
    Load(Place),
    Store(Place),
    /// Stores what a `def` or a `class` has made.
    Define(Place),
    Delete(Place),
    /// Unbinds a name if it is bound, with no step.
    Unbind(Place),
    /// A comprehension is done with its variable, which a closure may keep.
    Drop(Local),
    Attribute(Name),
    /// `owner` is how a caption spells the object.
    StoreAttribute {
        owner: Name,
        name: Name,
    },
    DeleteAttribute {
        owner: Name,
        name: Name,
    },
    StoreItem {
        owner: Name,
    },
    DeleteItem {
        owner: Name,
    },
    Import(Name),
    /// These two leave the module on the stack.
    ImportMember(Name),
    ImportAll,
    Operate(Operator),
    Augment(Operator),
    /// Replaces a value with whether it is true.
    Truth,

    // Functions
    /// Makes one of an inner code object, and the default values of these parameters.
    Function {
        code: usize,
        defaults: Vec<Local>,
    },
    /// Ends a class's body: its variables become the class.
    Class {
        bases: Local,
        own: Local,
    },
    /// The last arguments are named by `keywords`.
    Call {
        arguments: usize,
        keywords: Vec<Name>,
        /// It is written as `owner.name(…)`.
        is_of_attribute: bool,
    },
    /// The positional arguments are in one list. A keyword with no name is `**`.
    CallSpread {
        keywords: Vec<Option<Name>>,
    },
    Return,
    Yield,
    /// With an iterator and what was sent: yields its next item, or replaces both with its result.
    YieldFrom,

    // Statements
    /// Ends an expression statement of the module.
    Show {
        echoes: bool,
    },
    /// Ends one anywhere else.
    Discard,
    /// The two parts of Python 2's `print` statement. Its file stays on the stack.
    PrintItem {
        has_file: bool,
    },
    PrintNewline {
        has_file: bool,
    },
    /// These three are only steps.
    Pass,
    Break,
    Continue,

    // Jumps
    Jump(Label),
    /// Goes back to a `while`'s condition. CPython tests a copy of that instead, which does not warm the code up.
    Retest(Label),
    /// A statement's condition is told in a step, and an expression's is not.
    JumpUnless {
        target: Label,
        is_told: bool,
    },
    /// Jumps with the top value if its truth is `truth`, and otherwise drops it.
    JumpKeeping {
        target: Label,
        truth: bool,
    },
    Iterate,
    /// Pushes an iterator's next item, or drops the iterator and goes to `exit`.
    Next {
        exit: Label,
        is_first: bool,
    },
    /// Runs a `finally` block, which comes back with the position that this pushes.
    Finally(Label),
    EndFinally,

    // Exceptions
    Raise {
        has_cause: bool,
    },
    /// A bare `raise`.
    RaiseAgain,
    /// Ends a handler that has not dealt with its exception.
    Reraise,
    AssertionError,
    /// Replaces a class with whether the exception under it is of that class.
    Matches,
    /// Tells that an `except` clause has taken the exception.
    Catch,
    /// The start and end of a `with`, which keeps its manager on the stack in between.
    Enter,
    Leave,
    /// Its end with an exception. Pushes whether the manager swallows that.
    LeaveRaising,
}

impl Op {
    /// A call that the compiler adds by itself.
    pub fn call(arguments: usize) -> Self {
        Self::Call { arguments, keywords: Vec::new(), is_of_attribute: false }
    }

    /// How many values it takes from the stack, and how many it leaves there, if it does not jump.
    pub(super) fn stack_effect(&self) -> (usize, usize) {
        use Op::*;
        match *self {
            Statement { .. } | Line(_) | Pass | Break | Continue | Catch | Announce(_) | Bury(_) | ImportAll => (0, 0),
            Delete(_) | Unbind(_) | Drop(_) | PrintNewline { .. } | Jump(_) | Retest(_) | Finally(_) | RaiseAgain => {
                (0, 0)
            }
            Constant(_) | Int(_) | Float(_) | Bool(_) | None | Ellipsis | Dict(_) => (0, 1),
            Load(_) | Copy(_) | Import(_) | ImportMember(_) | Class { .. } | Next { .. } | AssertionError => (0, 1),
            Enter | LeaveRaising => (0, 1),
            Pop | Store(_) | Define(_) | DeleteAttribute { .. } | Spread { .. } | Show { .. } | Discard => (1, 0),
            PrintItem { .. } | Return | JumpUnless { .. } | JumpKeeping { .. } | EndFinally | Reraise | Leave => (1, 0),
            ListOf | TupleOf | Attribute(_) | Truth | Yield | Iterate | Matches => (1, 1),
            StoreAttribute { .. } | DeleteItem { .. } => (2, 0),
            YieldFrom => (2, 1),
            StoreItem { .. } => (3, 0),
            Slice => (3, 1),
            Tuple(count) | List(count) | Pieces(count) | Set { items: count, .. } => (count, 1),
            Add { kind, .. } => (1 + usize::from(kind == ComprehensionKind::Dict), 0),
            Unpack { count, .. } => (1, count),
            Format { has_spec, .. } => (1 + usize::from(has_spec), 1),
            Function { ref defaults, .. } => (defaults.len(), 1),
            Call { arguments, .. } => (arguments + 1, 1),
            CallSpread { ref keywords } => (keywords.len() + 2, 1),
            Operate(operator) | Augment(operator) => (operator.operands(), 1),
            Raise { has_cause } => (1 + usize::from(has_cause), 0),
        }
    }
}
