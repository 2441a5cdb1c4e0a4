//! The mistakes that CPython has words for, and those words in each release.

use crate::heap::ExceptionClass;
use crate::target::{ALL, PYTHON2, PYTHON3, Profile, Releases, since};

/// What finds a mistake. That decides which of two mistakes CPython reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finder {
    Tokenizer,
    /// The parser, when the tokenizer hands it a token that it cannot use.
    Both,
    Grammar,
    /// Python 2 builds its tree, and makes its literals, once it has parsed everything.
    Tree,
    Futures,
    Symbols,
    Scopes,
    Code,
}

/// Each mistake lists its wordings from the oldest on. `{}` stands for its subject and `{line}` for a line's number.
macro_rules! mistakes {
    ($($finder:ident { $($name:ident: $($releases:expr => $words:literal),+;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Mistake { $($($name,)*)* }

        const ROWS: &[(Finder, &[(Releases, &str)])] = &[$($((Finder::$finder, &[$(($releases, $words)),+]),)*)*];
    };
}

const TAILORED: Releases = since(3, 10);

mistakes! {
    Tokenizer {
        UnterminatedString: TAILORED => "unterminated string literal (detected at line {line})";
        EscapedQuote:
            since(3, 13) => "unterminated string literal (detected at line {line}); perhaps you escaped the end quote?";
        UnterminatedTriple: TAILORED => "unterminated triple-quoted string literal (detected at line {line})";
        Unmatched: PYTHON2 => "invalid syntax", PYTHON3 => "unmatched '{}'";
        Mismatched: PYTHON2 => "invalid syntax", PYTHON3 => "closing parenthesis {}";
        MismatchedAbove: PYTHON2 => "invalid syntax", PYTHON3 => "closing parenthesis {} on line {line}";
        InvalidCharacter: PYTHON2 => "invalid syntax", PYTHON3 => "invalid character {}";
        NonPrintable: PYTHON2 => "invalid syntax", PYTHON3 => "invalid non-printable character {}";
        BadNumber: PYTHON2 => "invalid token", PYTHON3 => "invalid {} literal";
        BadDigit: PYTHON2 => "invalid token", PYTHON3 => "invalid digit {} literal";
        LeadingZero:
            PYTHON2 => "invalid token",
            PYTHON3 => "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers";
    }
    Both {
        EndOfLineInString: ALL => "EOL while scanning string literal";
        EndOfFileInString: ALL => "EOF while scanning triple-quoted string literal";
        NeverClosed:
            PYTHON2 => "invalid syntax", PYTHON3 => "unexpected EOF while parsing", TAILORED => "'{}' was never closed";
        AfterBackslash: ALL => "unexpected character after line continuation character";
        UnexpectedIndent: ALL => "unexpected indent";
        UnmatchedDedent: ALL => "unindent does not match any outer indentation level";
        MixedTabs: PYTHON3 => "inconsistent use of tabs and spaces in indentation";
    }
    Grammar {
        Invalid: ALL => "invalid syntax";
        MissingBlock: ALL => "expected an indented block", TAILORED => "expected an indented block after {} on line {line}";
        MissingColon: TAILORED => "expected ':'";
        MissingBracket: since(3, 11) => "expected '('";
        MissingComma: TAILORED => "invalid syntax. Perhaps you forgot a comma?";
        MissingElse: TAILORED => "expected 'else' after 'if' expression";
        MissingHandler: TAILORED => "expected 'except' or 'finally' block";
        MissingKeyColon: TAILORED => "':' expected after dictionary key";
        MissingValue: TAILORED => "expression expected after dictionary key and ':'";
        ElifAfterElse: since(3, 14) => "'elif' block follows an 'else' block";
        BareClasses: TAILORED.before(3, 14) => "multiple exception types must be parenthesized";
        PrintStatement: PYTHON3 => "Missing parentheses in call to '{}'";
        AssignsName: TAILORED => "invalid syntax. Maybe you meant '==' or ':=' instead of '='?";
        AssignsHere: TAILORED => "cannot assign to {} here. Maybe you meant '==' instead of '='?";
        Unannotatable: PYTHON3 => "illegal target for annotation";
        AnnotatesSeveral: PYTHON3 => "only single target (not {}) can be annotated";
        BareStar: PYTHON3 => "named arguments must follow bare *", since(3, 15) => "named parameters must follow bare *";
        StarInBrackets: PYTHON3 => "can't use starred expression here", TAILORED => "cannot use starred expression here";
        StarInComprehension: PYTHON3.before(3, 15) => "iterable unpacking cannot be used in comprehension";
        StarAfterStars: PYTHON3 => "iterable argument unpacking follows keyword argument unpacking";
        PositionalAfterStars: PYTHON3 => "positional argument follows keyword argument unpacking";
    }
    // Python 3's grammar finds these too.
    Tree {
        Unassignable: PYTHON2 => "can't assign to {}", PYTHON3 => "cannot assign to {}";
        AssignsNone: ALL => "cannot assign to None";
        Undeletable: PYTHON2 => "can't delete {}", PYTHON3 => "cannot delete {}";
        Unaugmentable:
            PYTHON2 => "illegal expression for augmented assignment",
            PYTHON3 => "'{}' is an illegal expression for augmented assignment";
        MissingDefault:
            ALL => "non-default argument follows default argument",
            since(3, 12) => "parameter without a default follows parameter with a default";
        PositionalAfterKeyword:
            PYTHON2 => "non-keyword arg after keyword arg", PYTHON3 => "positional argument follows keyword argument";
        PositionalAfterStar: PYTHON2 => "only named arguments may follow *expression";
        KeywordExpression:
            PYTHON2 => "keyword can't be an expression",
            PYTHON3 => "expression cannot contain assignment, perhaps you meant \"==\"?";
        BareGenerator:
            PYTHON2 => "Generator expression must be parenthesized if not sole argument",
            PYTHON3 => "Generator expression must be parenthesized";
        TooManyArguments: PYTHON2 => "more than 255 arguments";
        OldRepeatedKeyword: PYTHON2 => "keyword argument repeated";
        TrailingComma: ALL => "trailing comma not allowed without surrounding parentheses";
    }
    Futures {
        UnknownFuture: ALL => "future feature {} is not defined";
        Braces: ALL => "not a chance";
    }
    Symbols {
        RepeatedParameter:
            ALL => "duplicate argument '{}' in function definition",
            since(3, 15) => "duplicate parameter '{}' in function definition";
        DeclaredLate: PYTHON3 => "{}";
        InnerStarImport: PYTHON3 => "import * only allowed at module level";
        YieldInComprehension: PYTHON3 => "'yield' inside {}";
        GeneratorReturnsValue: PYTHON2 => "'return' with argument inside generator";
        RebindsVariable: PYTHON3 => "assignment expression cannot rebind comprehension iteration variable '{}'";
        LoopRebinds: PYTHON3 => "comprehension inner loop cannot rebind assignment expression target '{}'";
        AssignsInIterable: PYTHON3 => "assignment expression cannot be used in a comprehension iterable expression";
        AssignsInClass: PYTHON3 => "assignment expression within a comprehension cannot be used in a class body";
    }
    Scopes {
        GlobalParameter: PYTHON2 => "name '{}' is local and global";
        NonlocalAndGlobal: PYTHON3 => "name '{}' is nonlocal and global";
        NonlocalInModule: PYTHON3 => "nonlocal declaration not allowed at module level";
        UnboundNonlocal: PYTHON3 => "no binding for nonlocal '{}' found";
    }
    Code {
        OutsideFunction: ALL => "'{}' outside function";
        YieldFromOutside: PYTHON3 => "'yield' outside function", since(3, 12) => "'yield from' outside function";
        BreakOutside: ALL => "'break' outside loop";
        ContinueOutside: ALL => "'continue' not properly in loop";
        ContinueInFinally: PYTHON2 => "'continue' not supported inside 'finally' clause";
        BareExceptFirst: ALL => "default 'except:' must be last";
        TooManyBlocks: ALL => "too many statically nested blocks";
        LateFuture: ALL => "from __future__ imports must occur at the beginning of the file";
        RepeatedKeyword: PYTHON3 => "keyword argument repeated: {}";
        LoneStar: PYTHON3 => "can't use starred expression here";
        LoneStarredTarget: PYTHON3 => "starred assignment target must be in a list or tuple";
        SeveralStarredTargets: PYTHON3 => "multiple starred expressions in assignment";
        DeletesCell: PYTHON2 => "can not delete variable '{}' referenced in nested scope";
    }
}

impl Mistake {
    /// Nothing, if the release does not tell this mistake from others.
    pub fn words(self, profile: &Profile) -> Option<&'static str> {
        ROWS[self as usize].1.iter().rfind(|(releases, _)| releases.contains(profile)).map(|(_, words)| *words)
    }

    pub fn finder(self, profile: &Profile) -> Finder {
        match ROWS[self as usize].0 {
            Finder::Tree if !profile.has_old_grammar => Finder::Grammar,
            finder => finder,
        }
    }

    pub fn class(self) -> ExceptionClass {
        match self {
            Self::UnexpectedIndent | Self::UnmatchedDedent | Self::MissingBlock => ExceptionClass::IndentationError,
            Self::MixedTabs => ExceptionClass::TabError,
            _ => ExceptionClass::SyntaxError,
        }
    }
}
