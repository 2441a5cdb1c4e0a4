//! The C functions that can be on the stack. A [`crate::Profile`] renames or drops some of them.

macro_rules! functions {
    ($($variant:ident $name:literal $($page:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Function { $($variant),* }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn usual_name(self) -> &'static str {
                static NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            /// Its entry in `functions.ftl`: its own name, unless it shares an entry with others.
            pub(crate) fn page(self) -> &'static str {
                static PAGES: &[&str] = &[$([$($page,)? $name][0]),*];
                PAGES[self as usize]
            }
        }
    };
}

functions! {
    // Reading, compiling and running
    RunModule "run_mod",
    RunParser "_PyPegen_run_parser",
    Compile "_PyAST_Compile",
    EvalFrame "_PyEval_EvalFrameDefault",
    PrintError "PyErr_PrintEx",
    StringToken "_PyPegen_constant_from_string" "string-token",
    ParseString "_PyPegen_parse_string",
    DecodeString "_PyPegen_decode_string",
    StrWithEscapes "decode_unicode_with_escapes",
    NonAsciiRun "decode_utf8",
    UnicodeEscape "_PyUnicode_DecodeUnicodeEscapeInternal2",
    BytesWithEscapes "decode_bytes_with_escapes" "forward",
    BytesEscape "_PyBytes_DecodeEscape2",

    // Methods and builtins
    BytesDecode "bytes_decode" "unpack",
    BytesDecodeImpl "bytes_decode_impl" "forward",
    StrEncode "unicode_encode" "unpack",
    StrEncodeImpl "unicode_encode_impl" "forward",
    StrNew "unicode_new" "unpack",
    StrNewImpl "unicode_new_impl" "forward",
    StrVectorcall "unicode_vectorcall" "unpack",
    BytesNew "bytes_new" "unpack",
    BytesNewImpl "bytes_new_impl" "forward",
    CodecsUtf8Decode "_codecs_utf_8_decode" "unpack",
    CodecsUtf8DecodeImpl "_codecs_utf_8_decode_impl" "forward",
    Chr "builtin_chr" "unpack",
    ChrImpl "builtin_chr_impl" "forward",
    Repr "builtin_repr" "forward",
    Print "builtin_print" "unpack",
    PrintImpl "builtin_print_impl" "forward",
    GetSizeOf "_PySys_GetSizeOf",

    // Making strings and bytes
    FromString "PyUnicode_FromString",
    FromStringAndSize "PyUnicode_FromStringAndSize",
    FromUnicode "PyUnicode_FromUnicode",
    FromWideChar "PyUnicode_FromWideChar",
    FromKindAndData "PyUnicode_FromKindAndData",
    FromOrdinal "PyUnicode_FromOrdinal" "forward",
    FromUcs1 "_PyUnicode_FromUCS1" "from-units",
    FromUcs2 "_PyUnicode_FromUCS2" "from-units",
    FromUcs4 "_PyUnicode_FromUCS4" "from-units",
    FindMaxWideChar "find_maxchar_surrogates" "find-max",
    FindMaxUcs1 "ucs1lib_find_max_char" "find-max",
    FindMaxUcs2 "ucs2lib_find_max_char" "find-max",
    FindMaxUcs4 "ucs4lib_find_max_char" "find-max",
    UnicodeChar "unicode_char",
    Latin1Char "get_latin1_char",
    UnicodeNew "PyUnicode_New",
    LegacyNew "_PyUnicode_New",
    ResizeCompact "resize_compact",
    FastCopy "_PyUnicode_FastCopyCharacters" "forward",
    CopyCharacters "_copy_characters",
    UnicodeResult "unicode_result",
    UnicodeDealloc "unicode_dealloc",
    BytesFromStringAndSize "PyBytes_FromStringAndSize",
    BytesFromSize "_PyBytes_FromSize",
    BytesResize "_PyBytes_Resize",
    ObjectDealloc "object_dealloc",

    // The writers
    WriterInit "_PyUnicodeWriter_Init",
    WriterInitWithBuffer "_PyUnicodeWriter_InitWithBuffer",
    WriterUpdate "_PyUnicodeWriter_Update",
    WriterPrepare "_PyUnicodeWriter_PrepareInternal",
    WriterPrepareKind "_PyUnicodeWriter_PrepareKindInternal",
    WriterWriteChar "_PyUnicodeWriter_WriteCharInline",
    WriterWriteStr "_PyUnicodeWriter_WriteStr",
    WriterFinish "_PyUnicodeWriter_Finish",
    WriterDealloc "_PyUnicodeWriter_Dealloc",
    BytesWriterStart "_PyBytesWriter_Alloc",
    BytesWriterPrepare "_PyBytesWriter_Prepare",
    BytesWriterGrow "_PyBytesWriter_Prepare",
    BytesWriterResize "_PyBytesWriter_Resize",
    BytesWriterFinish "_PyBytesWriter_Finish",

    // Decoding
    FromEncodedObject "PyUnicode_FromEncodedObject",
    Decode "PyUnicode_Decode",
    DecodeUtf8Stateful "PyUnicode_DecodeUTF8Stateful",
    DecodeUtf8Guessing "unicode_decode_utf8" "utf8-guessing",
    DecodeUtf8Scanning "unicode_decode_utf8" "utf8-scanning",
    DecodeUtf8Loop "unicode_decode_utf8_impl",
    AsciiDecode "ascii_decode",
    FindNonAscii "find_first_nonascii",
    CountCodePoints "utf8_count_codepoints",
    AsciiLibDecode "asciilib_utf8_decode" "utf8-decode",
    Ucs1LibDecode "ucs1lib_utf8_decode" "utf8-decode",
    Ucs2LibDecode "ucs2lib_utf8_decode" "utf8-decode",
    Ucs4LibDecode "ucs4lib_utf8_decode" "utf8-decode",
    DecodeAscii "PyUnicode_DecodeASCII",
    DecodeLatin1 "PyUnicode_DecodeLatin1",

    // Encoding
    AsEncodedString "PyUnicode_AsEncodedString",
    AsUtf8String "_PyUnicode_AsUTF8String" "forward",
    EncodeUtf8 "unicode_encode_utf8",
    Ucs1LibEncode "ucs1lib_utf8_encoder" "utf8-encoder",
    Ucs2LibEncode "ucs2lib_utf8_encoder" "utf8-encoder",
    Ucs4LibEncode "ucs4lib_utf8_encoder" "utf8-encoder",
    AsUtf8 "PyUnicode_AsUTF8" "forward",
    AsUtf8AndSize "PyUnicode_AsUTF8AndSize",
    FillUtf8 "unicode_fill_utf8",

    // Error handlers
    CallDecodeHandler "unicode_decode_call_errorhandler_writer",
    CallEncodeHandler "unicode_encode_call_errorhandler",
    LookupError "PyCodec_LookupError",
    MakeDecodeException "make_decode_exception" "make-exception",
    MakeEncodeException "make_encode_exception" "make-exception",
    CreateDecodeError "PyUnicodeDecodeError_Create",
    SetReason "PyUnicodeDecodeError_SetReason" "forward",
    StrictErrors "PyCodec_StrictErrors",
    SurrogatePassErrors "PyCodec_SurrogatePassErrors",
    SurrogateEscapeErrors "PyCodec_SurrogateEscapeErrors",
    BackslashErrors "PyCodec_BackslashReplaceErrors" "backslashreplace",
    BackslashDecodeError "_PyCodec_BackslashReplaceUnicodeDecodeError" "backslashreplace",

    // Showing values
    DisplayHook "sys_displayhook",
    WriteObject "PyFile_WriteObject",
    ObjectRepr "PyObject_Repr",
    StrRepr "unicode_repr",
    BytesRepr "PyBytes_Repr",
    TextWrite "_io_TextIOWrapper_write_impl",
}
