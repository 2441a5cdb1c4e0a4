//! Which of the modelled C functions a release has, and what it calls them.
//!
//! `tests/conformance/source_table.py` reads the names from this file.

use super::{PYTHON2, PYTHON3, Releases, before, since};
use crate::trace::Function::{self, *};
use crate::trace::Release;

type Rows<T> = &'static [(Releases, &'static [T])];

/// Names other than the usual one.
const RENAMED: Rows<(Function, &str)> = &[
    (
        PYTHON2,
        &[
            (Open, "builtin_open"),
            (TextRead, "textiowrapper_read"),
            (TextWrite, "textiowrapper_write"),
            (RunParser, "PyParser_ASTFromFile"),
            (StringToken, "parsestrplus"),
            (Compile, "PyAST_Compile"),
            (EvalFrame, "PyEval_EvalFrameEx"),
            (BytesResize, "_PyString_Resize"),
            (EncodeUtf7, "PyUnicode_EncodeUTF7"),
            (EncodeCodePage, "encode_mbcs"),
            (DecodeCodePage, "decode_mbcs"),
            (ObjectDealloc, "string_dealloc"),
            (BytesStrip, "string_strip"),
            (BytesLeftStrip, "string_lstrip"),
            (BytesRightStrip, "string_rstrip"),
            (BytesArgStrip, "do_argstrip@stringobject"),
            (BytesDoStrip, "do_strip@stringobject"),
            (BytesXStrip, "do_xstrip@stringobject"),
            (BytesSubscript, "string_subscript"),
            (BytesConcat, "string_concat"),
            (BytesRepeat, "string_repeat"),
            (BytesJoin, "string_join"),
            (SysIntern, "builtin_intern"),
            (GetRefCount, "sys_getrefcount"),
            (CodecsLookup, "codec_lookup"),
            (CodecsUtf8Decode, "utf_8_decode"),
            (CreateCodec, "__create_codec"),
            (CharmapEncode, "charmap_encode"),
            (CharmapDecode, "charmap_decode"),
            (EncodeCharmap, "PyUnicode_EncodeCharmap"),
            (EncodeUtf16, "PyUnicode_EncodeUTF16"),
            (EncodeUtf32, "PyUnicode_EncodeUTF32"),
            (AsRawEscapes, "PyUnicode_EncodeRawUnicodeEscape"),
            (MultibyteEncodeMethod, "MultibyteCodec_Encode"),
            (MultibyteIncremental, "mbidecoder_decode"),
        ],
    ),
    (before(3, 10), &[(ReadLine, "decoding_fgets"), (ReadRaw, "Py_UniversalNewlineFgets"), (ReadRecoded, "fp_readl")]),
    (
        before(3, 13),
        &[(InitRegistry, "_PyCodecRegistry_Init"), (CheckBom, "check_bom"), (CheckCookie, "check_coding_spec")],
    ),
    (since(3, 9).before(3, 10), &[(Compile, "PyAST_CompileObject")]),
    (
        since(3, 9).before(3, 12),
        &[
            (ParseString, "_PyPegen_parsestr"),
            (StringToken, "_PyPegen_concatenate_strings"),
            (UnicodeResult, "unicode_result_ready"),
            (AsWideChars, "PyUnicode_AsUnicodeAndSize"),
        ],
    ),
    (before(3, 14), &[(TupleRepr, "tuplerepr")]),
    (since(3, 14), &[(ByteArrayResize, "bytearray_resize_lock_held")]),
    (since(3, 10).before(3, 13), &[(EnsureUtf8, "ensure_utf8")]),
    (
        since(3, 15),
        &[
            (ResizeCompact, "_PyUnicode_ResizeCompact"),
            (UnicodeResult, "_PyUnicode_Result"),
            (BytesRepr, "_Py_bytes_repr"),
            (BytesConcat, "_PyBytes_Concat"),
            (BytesWriterStart, "PyBytesWriter_Create"),
            (BytesWriterPrepare, "byteswriter_create"),
            (BytesWriterGrow, "PyBytesWriter_GrowAndUpdatePointer"),
            (BytesWriterResize, "byteswriter_resize"),
            (BytesWriterFinish, "PyBytesWriter_FinishWithSize"),
        ],
    ),
];

/// Functions whose work is done in another way, and what does it.
const REPLACED: Rows<(Function, Function)> = &[(
    PYTHON2,
    &[
        (BytesFromStringAndSize, StringFromStringAndSize),
        (Decode, OldDecode),
        (AsEncodedString, OldAsEncodedString),
        (LookupText, OldLookupText),
        (EncodeInternal, OldEncodeInternal),
        (DecodeInternal, OldDecodeInternal),
        (DoStrip, OldDoStrip),
        (AsEscapes, EscapeString),
    ],
)];

/// Functions that only some releases have. In the others, their caller does their work.
const ONLY_IN: Rows<Function> = &[
    (PYTHON3, &[BytesFromSize, MakeDecodeException, CodecsLookupImpl, CodecsUtf8DecodeImpl]),
    (PYTHON3, &[CharmapEncodeImpl, MultibyteEncodeImpl, StrStripImpl, StrLeftStripImpl, StrRightStripImpl]),
    (PYTHON3, &[BytesStripImpl, BytesLeftStripImpl, BytesRightStripImpl, Substring]),
    (PYTHON3.before(3, 13), &[ChrImpl]),
    (since(3, 13), &[ListReprImpl, DictReprLocked, SetReprLocked]),
    (since(3, 14), &[WriterCreate, WriterWriteRepr]),
    (since(3, 10), &[EnsureUtf8, StrNewImpl, BytesNewImpl]),
    (since(3, 11), &[PrintImpl, OptimizeFormat]),
    (since(3, 12), &[DecodeString]),
    (since(3, 13), &[StrVectorcall]),
    (since(3, 14), &[DecodeUtf8Loop, BackslashDecodeError, BackslashEncodeError]),
    (since(3, 14), &[ReplaceDecodeError, ReplacementCharacter]),
    (since(3, 13), &[StringIoWrite]),
    (since(3, 14), &[PublicWriteStr, PublicWriterFinish]),
    (since(3, 15), &[BytesResizeKeeping, BytesResizeInPlace, BytesWriterFinishAt]),
];

/// The rows above that bear on one release.
#[derive(Debug, PartialEq)]
pub(crate) struct Functions {
    pub renamed: Vec<(Function, &'static str)>,
    replaced: Vec<(Function, Function)>,
    absent: Vec<Function>,
}

fn gather<T: Copy>(rows: Rows<T>, applies: impl Fn(Releases) -> bool) -> Vec<T> {
    rows.iter().filter(|(releases, _)| applies(*releases)).flat_map(|(_, entries)| *entries).copied().collect()
}

impl Functions {
    pub(super) fn new(release: Release) -> Self {
        let holds = |releases: Releases| releases.includes(release);
        Self {
            renamed: gather(RENAMED, holds),
            replaced: gather(REPLACED, holds),
            absent: gather(ONLY_IN, |releases| !holds(releases)),
        }
    }
}

impl super::Profile {
    /// The function's name in this release.
    pub fn name_of(&self, function: Function) -> &'static str {
        self.own_name_of(function).unwrap_or_else(|| Function::shown(function.usual_name()))
    }

    /// The same, unless that is its usual name.
    pub fn own_name_of(&self, function: Function) -> Option<&'static str> {
        self.functions.renamed.iter().find(|(renamed, _)| *renamed == function).map(|(_, name)| Function::shown(name))
    }

    /// What does the work of `function` in this release, if anything does.
    pub fn counterpart(&self, function: Function) -> Option<Function> {
        let replacement = self.functions.replaced.iter().find(|(replaced, _)| *replaced == function);
        self.has(function).then(|| replacement.map_or(function, |(_, replacement)| *replacement))
    }

    pub fn has(&self, function: Function) -> bool {
        !self.functions.absent.contains(&function)
    }
}
