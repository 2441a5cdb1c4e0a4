//! The errors that come of giving bytes where text is wanted, or text where bytes are.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mix {
    WantsBytes,
    WantsText,
    /// `'a' + b'b'`, and the other way round.
    BytesAfterText,
    TextAfterBytes,
    TextPattern,
    BytesPattern,
    JoinsBytes,
    JoinsText,
    Json,
    /// `bytes('a')`
    NoEncoding,
    DecodesText,
    EncodesBytes,
}

/// What a message says, in lower case. The first that fits counts.
const MESSAGES: [(&str, Mix); 34] = [
    ("expected str instance, bytes found", Mix::JoinsBytes),
    ("expected a bytes-like object, str found", Mix::JoinsText),
    ("concatenate str (not \"bytes\")", Mix::BytesAfterText),
    ("can't convert 'bytes' object to str", Mix::BytesAfterText),
    ("can't concat str to bytes", Mix::TextAfterBytes),
    ("can't concat bytes to str", Mix::TextAfterBytes),
    ("string pattern on a bytes-like", Mix::TextPattern),
    ("bytes pattern on a string-like", Mix::BytesPattern),
    ("type bytes is not json serializable", Mix::Json),
    ("type 'bytes' is not json serializable", Mix::Json),
    ("string argument without an encoding", Mix::NoEncoding),
    ("'str' object has no attribute 'decode'", Mix::DecodesText),
    ("decoding str is not supported", Mix::DecodesText),
    ("'bytes' object has no attribute 'encode'", Mix::EncodesBytes),
    ("encoding without a string argument", Mix::EncodesBytes),
    ("bytes-like object is required, not 'str'", Mix::WantsBytes),
    ("bytes-like object, not str", Mix::WantsBytes),
    ("must be encoded before hashing", Mix::WantsBytes),
    ("'str' does not support the buffer interface", Mix::WantsBytes),
    ("bytes or bytearray, but got 'str'", Mix::WantsBytes),
    ("tuple of bytes, not str", Mix::WantsBytes),
    ("post data should be bytes", Mix::WantsBytes),
    ("must be bytes, not str", Mix::WantsBytes),
    ("data must be bytes", Mix::WantsBytes),
    ("please encode to bytes", Mix::WantsBytes),
    ("for 's' must be a bytes object", Mix::WantsBytes),
    ("must be str, not bytes", Mix::WantsText),
    ("must be str, not 'bytes'", Mix::WantsText),
    ("tuple of str, not bytes", Mix::WantsText),
    ("str or none, not bytes", Mix::WantsText),
    ("left operand, not bytes", Mix::WantsText),
    ("string argument expected, got 'bytes'", Mix::WantsText),
    ("should return strings, not bytes", Mix::WantsText),
    ("'bytes' object has no attribute 'format'", Mix::WantsText),
];

impl Mix {
    pub fn of(message: &str) -> Option<Self> {
        let is_old_json = message.contains("typeerror: b'") && message.contains("is not json serializable");
        MESSAGES
            .iter()
            .find(|(words, _)| message.contains(words))
            .map(|(_, mix)| *mix)
            .or(is_old_json.then_some(Self::Json))
    }

    /// Short programs that raise it, each in other words.
    pub fn programs(self) -> &'static [&'static str] {
        match self {
            Self::WantsBytes => &["b'a,b'.split(',')", "b'ab'.startswith('a')"],
            Self::WantsText => &[
                "open('out.txt', 'w').write(b'a')",
                "'a,b'.split(b',')",
                "'ab'.startswith(b'a')",
                "b'a' in 'ab'",
                "'ab'.replace(b'a', '')",
                "import io\nio.StringIO(b'a')",
            ],
            Self::BytesAfterText | Self::BytesPattern => &["'a' + b'b'"],
            Self::TextAfterBytes | Self::TextPattern => &["b'a' + 'b'"],
            Self::JoinsBytes => &["''.join([b'a'])"],
            Self::JoinsText => &["b''.join(['a'])"],
            Self::Json => &["import json\njson.dumps(b'a')"],
            Self::NoEncoding => &["bytes('é')"],
            Self::DecodesText => &["'é'.decode('utf-8')", "str('é', 'utf-8')"],
            Self::EncodesBytes => &["b'a'.encode('utf-8')", "bytes(b'a', 'utf-8')"],
        }
    }
}
