//! Python's operators, and how each is spelled.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    MatrixMultiply,
    Divide,
    /// Python 2's `/`, unless `division` comes from `__future__`.
    ClassicDivide,
    FloorDivide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Negate,
    Plus,
    Invert,
    Not,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Is,
    IsNot,
    In,
    NotIn,
    Index,
    /// Takes start, stop and step.
    Slice,
}

impl Operator {
    pub fn operands(self) -> usize {
        match self {
            Self::Negate | Self::Plus | Self::Invert | Self::Not => 1,
            Self::Slice => 4,
            _ => 2,
        }
    }

    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    pub fn symbol(self) -> &'static str {
        self.spellings().0
    }

    /// `+=` for `+`.
    pub fn augmented_symbol(self) -> &'static str {
        self.spellings().1
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Add => ("+", "+="),
            Self::Subtract => ("-", "-="),
            Self::Multiply => ("*", "*="),
            Self::MatrixMultiply => ("@", "@="),
            Self::Divide | Self::ClassicDivide => ("/", "/="),
            Self::FloorDivide => ("//", "//="),
            Self::Remainder => ("%", "%="),
            Self::Power => ("**", "**="),
            Self::ShiftLeft => ("<<", "<<="),
            Self::ShiftRight => (">>", ">>="),
            Self::BitAnd => ("&", "&="),
            Self::BitOr => ("|", "|="),
            Self::BitXor => ("^", "^="),
            Self::Negate => ("-", ""),
            Self::Plus => ("+", ""),
            Self::Invert => ("~", ""),
            Self::Not => ("not", ""),
            Self::Equal => ("==", ""),
            Self::NotEqual => ("!=", ""),
            Self::Less => ("<", ""),
            Self::LessOrEqual => ("<=", ""),
            Self::Greater => (">", ""),
            Self::GreaterOrEqual => (">=", ""),
            Self::Is => ("is", ""),
            Self::IsNot => ("is not", ""),
            Self::In => ("in", ""),
            Self::NotIn => ("not in", ""),
            Self::Index => ("[i]", ""),
            Self::Slice => ("[i:j]", ""),
        }
    }
}
