//! The values that a step's message may mention.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::choices::Field;
use crate::file::LineEnd;
use crate::{BlockId, Word};

/// As a trace holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Number(u64),
    Char(u32),
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Block(BlockId),
    Text(Cow<'static, str>),
}

/// As a message takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument<'a> {
    Number(u64),
    Char(u32),
    Bytes(&'a [u8]),
    Block(BlockId),
    Text(&'a str),
}

impl Value {
    pub fn as_argument(&self) -> Argument<'_> {
        match self {
            Self::Number(number) => Argument::Number(*number),
            Self::Char(ch) => Argument::Char(*ch),
            Self::Bytes(bytes) => Argument::Bytes(bytes),
            Self::Block(id) => Argument::Block(*id),
            Self::Text(text) => Argument::Text(text),
        }
    }
}

macro_rules! conversions {
    ($($type:ty, $field:ident => $value:expr;)*) => {
        $(impl Field for $type {}

        impl From<$type> for Value {
            fn from($field: $type) -> Self {
                $value
            }
        })*
    };
}

conversions! {
    usize, number => Self::Number(number as u64);
    u64, number => Self::Number(number);
    u32, ch => Self::Char(ch);
    u8, byte => Self::Bytes(vec![byte]);
    Vec<u8>, bytes => Self::Bytes(bytes);
    BlockId, id => Self::Block(id);
    LineEnd, ending => ending.name().into();
    Word, word => Self::Text(word.into());
    String, text => Self::Text(text.into());
}
