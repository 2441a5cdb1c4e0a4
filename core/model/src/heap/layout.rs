//! The C structs of 64-bit builds, as gdb's `ptype/o` gives them.
//!
//! From `Include/cpython/unicodeobject.h` and `bytesobject.h`, and Python 2's `stringobject.h`.

pub(crate) use strscope_trace::layout::Field;
use strscope_trace::layout::{Format, Layout, Slots, field};

use super::Shape;
use crate::target::{Profile, Singletons};
use crate::trace::Build;

pub(crate) mod object {
    use super::{Field, Format::*, field};

    pub const REFCNT: Field = field("ob_refcnt", 0, 8, References).prominent();
    pub const TYPE: Field = field("ob_type", 8, 8, Type);
    /// All but Python 2's `unicode` keep their hashes at the same offset.
    pub const HASH: Field = field("hash", 24, 8, Hash);
    pub const NO_HASH: u64 = u64::MAX;
    pub const STR_TYPE: u64 = 0x5555_5558_1A40;
    pub const BYTES_TYPE: u64 = 0x5555_5557_3C20;
}

pub(crate) mod string {
    use super::{Field, Format::*, Profile, field};

    pub const LENGTH: Field = field("length", 16, 8, Count).prominent();
    /// The byte that holds all the bits below.
    pub const STATE: Field = field("state", 32, 1, Count);
    pub const INTERNED: Field = field("interned", 32, 1, Bits(0x03)).marking_interning();
    pub const KIND: Field = field("kind", 32, 1, Bits(0x1C)).prominent();
    pub const COMPACT: Field = field("compact", 32, 1, Bits(0x20));
    pub const ASCII: Field = field("ascii", 32, 1, Bits(0x40)).prominent();
    pub const READY: Field = field("ready", 32, 1, Bits(0x80));
    pub const STATIC: Field = field("statically_allocated", 32, 1, Bits(0x80));
    pub const WSTR: Field = field("wstr", 40, 8, Pointer);
    pub const WSTR_LENGTH: Field = field("wstr_length", 64, 8, Count);
    pub const LEGACY_DATA: Field = field("data", 72, 8, Pointer);
    pub const LEGACY_SIZE: usize = 80;

    /// `sizeof(PyASCIIObject)` or `sizeof(PyCompactUnicodeObject)`.
    pub fn header(profile: &Profile, ascii: bool) -> usize {
        match (profile.has_wstr, ascii) {
            (true, true) => 48,
            (true, false) => 72,
            (false, true) => 40,
            (false, false) => 56,
        }
    }

    pub fn utf8_length(profile: &Profile) -> Field {
        field("utf8_length", header(profile, true), 8, Count)
    }

    pub fn utf8(profile: &Profile) -> Field {
        field("utf8", header(profile, true) + 8, 8, Pointer).prominent()
    }
}

pub(crate) mod bytes {
    use super::{Field, Format::*, Profile, field};

    pub const SIZE: Field = field("ob_size", 16, 8, Count).prominent();
    /// In Python 2, whether it is interned.
    pub fn state(profile: &Profile) -> Field {
        field("ob_sstate", hash(profile).offset + hash(profile).size, 4, Count).marking_interning()
    }

    pub fn hash(profile: &Profile) -> Field {
        field("ob_shash", 24, if profile.has_short_int { 4 } else { 8 }, Hash)
    }

    pub fn header(profile: &Profile) -> usize {
        if profile.interns_bytes { state(profile).offset + state(profile).size } else { 32 }
    }
}

/// Python 2's `unicode`.
pub(crate) mod unicode {
    use super::{Field, Format::*, Profile, field};

    pub const BUFFER: Field = field("str", 24, 8, Pointer).prominent();
    pub const DEFAULT_ENCODED: Field = field("defenc", 40, 8, Pointer).prominent();
    pub const SIZE: usize = 48;

    pub fn hash(profile: &Profile) -> Field {
        Field { name: "hash", offset: 32, ..super::bytes::hash(profile) }
    }
}

pub(crate) mod writer {
    use super::{Field, Format::*, field};

    pub const BUFFER: Field = field("buffer", 0, 8, Pointer).prominent();
    pub const DATA: Field = field("data", 8, 8, Pointer).prominent();
    pub const KIND: Field = field("kind", 16, 4, Count).prominent();
    pub const MAXCHAR: Field = field("maxchar", 20, 4, CodePoint).prominent();
    pub const SIZE: Field = field("size", 24, 8, Count).prominent();
    pub const POS: Field = field("pos", 32, 8, Count).prominent();
    pub const MIN_LENGTH: Field = field("min_length", 40, 8, Count).prominent();
    pub const MIN_CHAR: Field = field("min_char", 48, 4, CodePoint);
    pub const OVERALLOCATE: Field = field("overallocate", 52, 1, Count).prominent();
    pub const READONLY: Field = field("readonly", 53, 1, Count);
    pub const STRUCT_SIZE: usize = 56;
}

/// The two generations of bytes writer, by what their fields are for.
pub(crate) struct BytesWriterLayout {
    pub name: &'static str,
    pub size: usize,
    pub small_buffer: std::ops::Range<usize>,
    pub object: Field,
    pub reserved: Field,
    pub overallocate: Field,
    pub use_bytearray: Field,
    /// `allocated` and `use_small_buffer`, which the newer writer works out instead.
    pub bookkeeping: Option<(Field, Field)>,
}

pub(crate) fn bytes_writer(profile: &Profile) -> &'static BytesWriterLayout {
    use Format::*;
    const PRIVATE: BytesWriterLayout = BytesWriterLayout {
        name: "_PyBytesWriter",
        size: 552,
        small_buffer: 36..548,
        object: field("buffer", 0, 8, Pointer).prominent(),
        reserved: field("min_size", 16, 8, Count).prominent(),
        overallocate: field("overallocate", 28, 4, Count),
        use_bytearray: field("use_bytearray", 24, 4, Count),
        bookkeeping: Some((field("allocated", 8, 8, Count), field("use_small_buffer", 32, 4, Count))),
    };
    const PUBLIC: BytesWriterLayout = BytesWriterLayout {
        name: "PyBytesWriter",
        size: 280,
        small_buffer: 0..256,
        object: field("obj", 256, 8, Pointer).prominent(),
        reserved: field("size", 264, 8, Count).prominent(),
        overallocate: field("overallocate", 276, 4, Count),
        use_bytearray: field("use_bytearray", 272, 4, Count),
        bookkeeping: None,
    };
    if profile.public_bytes_writer { &PUBLIC } else { &PRIVATE }
}

impl Profile {
    /// What a trace must say of this build for it to be drawn.
    pub fn build(&self, shapes: impl IntoIterator<Item = Shape>) -> Build {
        let types = [(object::STR_TYPE, "str"), (object::BYTES_TYPE, "bytes")];
        Build {
            target: self.target,
            renamed: self.functions.renamed.iter().map(|(function, name)| (*function, (*name).to_owned())).collect(),
            layouts: shapes.into_iter().map(|shape| (shape, of(self, shape))).collect(),
            types: types.map(|(addr, class)| (addr, self.class_name(class).to_owned())).to_vec(),
            immortal: if let Singletons::Immortal(count) = self.singletons { Some(count) } else { None },
        }
    }
}

pub(crate) fn of(profile: &Profile, shape: Shape) -> Layout {
    let terminated = |offset, width| Some(Slots { offset, width, count: 0, terminated: true });
    let (c_type, fields, slots) = match shape {
        Shape::Str { ascii, kind } => (
            if ascii { "PyASCIIObject" } else { "PyCompactUnicodeObject" },
            string_fields(profile, ascii),
            terminated(string::header(profile, ascii), kind.into()),
        ),
        Shape::LegacyStr => {
            let mut fields = string_fields(profile, false);
            fields.push(string::LEGACY_DATA);
            for field in &mut fields {
                field.prominent = [object::REFCNT, string::LENGTH, string::READY, string::WSTR].contains(field);
            }
            ("PyUnicodeObject", fields, None)
        }
        Shape::Bytes => {
            let mut fields = vec![object::REFCNT, object::TYPE, bytes::SIZE, bytes::hash(profile)];
            fields.extend(profile.interns_bytes.then(|| bytes::state(profile)));
            let c_type = if profile.str_is_bytes { "PyStringObject" } else { "PyBytesObject" };
            (c_type, fields, terminated(bytes::header(profile), 1))
        }
        Shape::Unicode => {
            use unicode::*;
            (
                "PyUnicodeObject",
                vec![object::REFCNT, object::TYPE, string::LENGTH, BUFFER, hash(profile), DEFAULT_ENCODED],
                None,
            )
        }
        Shape::UnicodeBuffer => ("Py_UNICODE[]", Vec::new(), terminated(0, profile.wide_unit)),
        Shape::StackBuffer => ("char[]", Vec::new(), Some(Slots { offset: 0, width: 1, count: 0, terminated: false })),
        Shape::UnicodeWriter => {
            use writer::*;
            let fields = [BUFFER, DATA, KIND, MAXCHAR, SIZE, POS, MIN_LENGTH, MIN_CHAR, OVERALLOCATE, READONLY];
            ("_PyUnicodeWriter", fields.to_vec(), None)
        }
        Shape::BytesWriter => {
            let writer = bytes_writer(profile);
            let mut fields = vec![writer.object, writer.reserved, writer.use_bytearray, writer.overallocate];
            if let Some((allocated, use_small_buffer)) = writer.bookkeeping {
                fields.insert(1, allocated);
                fields.push(use_small_buffer);
            }
            let buffer = &writer.small_buffer;
            (
                writer.name,
                fields,
                Some(Slots { offset: buffer.start, width: 1, count: buffer.len(), terminated: false }),
            )
        }
        Shape::CodePoints { kind } => (
            ["Py_UCS1[]", "Py_UCS2[]", "Py_UCS4[]"][usize::from(kind / 2)],
            Vec::new(),
            Some(Slots { offset: 0, width: kind.into(), count: 0, terminated: false }),
        ),
        Shape::WideChars => ("wchar_t[]", Vec::new(), terminated(0, profile.wide_unit)),
        Shape::Utf8Cache | Shape::ByteBuffer | Shape::CString | Shape::SourceText | Shape::Joined | Shape::File => {
            ("char[]", Vec::new(), terminated(0, 1))
        }
    };
    let prefix = match shape {
        Shape::Bytes => profile.bytes_prefix(),
        Shape::Unicode => profile.text_prefix(),
        _ => "",
    };
    Layout { c_type, prefix, fields, slots, is_open_ended: shape != Shape::BytesWriter }
}

fn string_fields(profile: &Profile, ascii: bool) -> Vec<Field> {
    use string::*;
    let last_bit = if profile.has_wstr { READY } else { STATIC };
    let mut fields = vec![object::REFCNT, object::TYPE, LENGTH, object::HASH, INTERNED, KIND, COMPACT, ASCII, last_bit];
    fields.push(field("", 33, 7, Format::Padding));
    fields.extend(profile.has_wstr.then_some(WSTR));
    if !ascii {
        fields.extend([utf8_length(profile), utf8(profile)]);
        fields.extend(profile.has_wstr.then_some(WSTR_LENGTH));
    }
    fields
}
