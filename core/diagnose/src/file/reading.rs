//! One way to turn all of a file into text.

use crate::encoding::Encoding;

/// How the user has the bytes, which a fix starts from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    File,
    /// Written out, as in hex.
    Spelling,
    /// Percent-encoded.
    Address,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub encoding: &'static Encoding,
    /// Where the encoding first fails.
    pub error: Option<usize>,
    /// In UTF-8 that is damaged, what the stray bytes are read as.
    pub strays: Option<&'static Encoding>,
}

impl Reading {
    pub fn of(encoding: &'static Encoding, bytes: &[u8]) -> Self {
        Self { encoding, error: encoding.next_error(bytes, 0), strays: None }
    }

    /// `errors` is the handler for what is left.
    pub fn decode(self, bytes: &[u8], errors: &str) -> String {
        let Some(strays) = self.strays else { return self.encoding.decode_with(bytes, errors) };
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        if strays.page.is_some() {
            return bytes
                .utf8_chunks()
                .flat_map(|chunk| [chunk.valid().to_owned(), strays.decode_with(chunk.invalid(), errors)])
                .collect();
        }
        // Some of a multi-byte text is valid UTF-8 by chance, so it takes a whole line.
        let line = |line: &[u8]| str::from_utf8(line).map_or_else(|_| strays.decode_with(line, errors), str::to_owned);
        bytes.split_inclusive(|byte| *byte == b'\n').map(line).collect()
    }

    /// Bytes that it cannot read stay in sight, as escapes.
    pub fn text(self, bytes: &[u8]) -> String {
        self.decode(bytes, "backslashreplace")
    }

    /// The arguments of `open` after the path.
    fn arguments(self) -> String {
        format!(
            "encoding='{}'{}",
            self.encoding.name,
            if self.error.is_some() { ", errors='backslashreplace'" } else { "" }
        )
    }

    /// A statement that names [`Self::text`] `text`.
    pub fn statement(self, origin: Origin) -> String {
        match origin {
            Origin::File => format!("text = open(path, {}).read()\n", self.arguments()),
            Origin::Spelling => format!("text = data.decode({})\n", self.arguments()),
            Origin::Address => {
                format!("import urllib.parse\ntext = urllib.parse.unquote(text, {})\n", self.arguments())
            }
        }
    }

    /// The Python that gives [`Self::text`], from `data` and from `path`.
    pub fn fix(self, origin: Origin) -> String {
        let name = self.encoding.name;
        match self.strays {
            None if origin == Origin::Address => {
                format!("import urllib.parse\nurllib.parse.unquote(text, {})", self.arguments())
            }
            None if self.error.is_some() => {
                format!("data.decode('{name}', 'backslashreplace')\nopen(path, {})", self.arguments())
            }
            None => format!("data.decode('{name}')\nopen(path, {})", self.arguments()),
            Some(strays) if strays.page.is_some() => format!(
                "import codecs\n\
                 codecs.register_error('strays', lambda e: (e.object[e.start:e.end].decode('{}', 'backslashreplace'), e.end))\n\
                 data.decode('{name}', 'strays')\n\
                 open(path, encoding='{name}', errors='strays')",
                strays.name
            ),
            Some(strays) => format!(
                "def read(line):\n    try:\n        return line.decode('{name}')\n    except UnicodeDecodeError:\n        \
                 return line.decode('{}', 'backslashreplace')\n\
                 ''.join(read(line) for line in open(path, 'rb'))",
                strays.name
            ),
        }
    }
}
