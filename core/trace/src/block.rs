//! How a trace names memory: addresses, the regions that they lie in, and blocks.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Addr(pub u64);

impl Addr {
    pub const NULL: Self = Self(0);

    pub fn is_word_aligned(self) -> bool {
        self.0.is_multiple_of(8)
    }
}

impl Add<usize> for Addr {
    type Output = Self;
    fn add(self, bytes: usize) -> Self {
        Self(self.0 + bytes as u64)
    }
}

impl Sub for Addr {
    type Output = usize;
    fn sub(self, start: Self) -> usize {
        (self.0 - start.0) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Region {
    /// Objects that exist before the program runs.
    Shared,
    /// Buffers that the traced code uses but does not allocate.
    Borrowed,
    Heap,
    Stack,
}

impl Region {
    pub const STARTS: [(Self, u64); 4] = [
        (Self::Shared, 0x5555_5560_0000),
        (Self::Borrowed, 0x5600_0000_0000),
        (Self::Heap, 0x7F00_0000_1000),
        (Self::Stack, 0x7FFC_0000_0000),
    ];

    pub fn of(addr: Addr) -> Self {
        Self::STARTS.iter().rfind(|(_, start)| addr.0 >= *start).map_or(Self::Shared, |(region, _)| *region)
    }
}

/// The `number`th block of its region. It survives a realloc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BlockId {
    pub region: Region,
    pub number: u32,
}

impl fmt::Display for BlockId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", ["S", "B", "#", "C"][self.region as usize], self.number)
    }
}

/// What a block holds. This fixes its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Str {
        ascii: bool,
        kind: u8,
    },
    /// The two-block string from before PEP 393, with no characters yet.
    LegacyStr,
    /// `bytes`, which Python 2 calls `str`.
    Bytes,
    /// The header of Python 2's `unicode`. Its buffer is the next block of its region.
    Unicode,
    UnicodeBuffer,
    /// A C array on the stack.
    StackBuffer,
    /// A source file's bytes.
    File,
    UnicodeWriter,
    BytesWriter,
    Utf8Cache,
    WideChars,
    /// A bare array of characters: a `StringIO`'s, or a C function's scratch space.
    CodePoints {
        kind: u8,
    },
    /// A `bytearray`'s bytes.
    ByteBuffer,
    CString,
    SourceText,
    /// An incremental decoder's pending bytes, with the next chunk after them.
    Joined,
}

impl Shape {
    /// Whether its slots are code points, and not bytes.
    pub fn holds_characters(self) -> bool {
        matches!(self, Self::Str { .. } | Self::CodePoints { .. } | Self::WideChars | Self::UnicodeBuffer)
    }

    /// The word for it in a trace's JSON and in the catalogues.
    pub fn name(self) -> &'static str {
        match self {
            Self::Str { .. } | Self::LegacyStr => "str",
            Self::Bytes => "bytes",
            Self::Unicode => "unicode",
            Self::UnicodeBuffer => "unicode-buffer",
            Self::StackBuffer => "stack-buffer",
            Self::File => "file",
            Self::UnicodeWriter => "unicode-writer",
            Self::BytesWriter => "bytes-writer",
            Self::Utf8Cache => "utf8-cache",
            Self::WideChars => "wide-chars",
            Self::CodePoints { .. } => "code-points",
            Self::ByteBuffer => "byte-buffer",
            Self::CString => "c-string",
            Self::SourceText => "source-text",
            Self::Joined => "joined",
        }
    }
}

pub fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
