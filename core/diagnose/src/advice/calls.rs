//! The calls that take an encoding, and whether one of them can have raised a given error.

use crate::snippet::{Argument, Call, Edit};
use crate::traceback::{Complaint, Problem, Report};

/// What a variable that holds an encoding is likely to have in its name. It tells `data.decode(charset)` from
/// `tokenizer.decode(ids)`.
const ENCODING_WORDS: [&str; 5] = ["enc", "charset", "codec", "coding", "page"];
/// The usual names of a file that is open already, and so has its encoding.
const FILE_OBJECTS: [&str; 7] = ["f", "fh", "fp", "fin", "fout", "handle", "csvfile"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Turns a value into another, there and then.
    Converts,
    /// Gives a file object, which is read or written later.
    Opens,
    /// Reads or writes a whole file.
    Transfers,
    Spawns,
    Unpickles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Decodes,
    Encodes,
    /// As its mode says. The mode has this position, and this value if it is left out.
    ByMode(usize, &'static str),
    Either,
}

/// The encoding when the call names none.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unnamed {
    /// The locale's, or one that depends on the release.
    Any,
    Utf8,
    /// UTF-8, but ASCII in Python 2.
    Default,
    Ascii,
    /// Without an encoding, the call converts nothing.
    Never,
}

#[derive(Clone, Copy)]
struct Signature {
    role: Role,
    way: Way,
    /// The position of `encoding`, unless it is given only by keyword. `errors` comes next.
    position: Option<usize>,
    unnamed: Unnamed,
}

/// A call that takes an encoding.
pub struct Coder<'a> {
    pub call: Call<'a>,
    signature: Signature,
}

fn is_mode(argument: &Argument) -> bool {
    let is_spelt = |mode: &str| (1..=3).contains(&mode.len()) && mode.chars().all(|letter| "rwaxbtU+".contains(letter));
    argument.literal().map_or(argument.value.ends_with("mode"), is_spelt)
}

fn signature(call: &Call, report: &Report) -> Option<Signature> {
    use {Role::*, Unnamed::*, Way::*};
    let has = |keyword| call.argument(keyword, None).is_some();
    let names_file = call
        .positional(0)
        .and_then(Argument::literal)
        .is_some_and(|name| [".ini", ".cfg", ".conf"].iter().any(|ending| name.ends_with(ending)));
    let is_given_file = call.positional(0).is_some_and(|first| FILE_OBJECTS.contains(&first.value));
    let is_spawning = || call.receiver() == Some("subprocess") || report.passes_through(&["subprocess"]);
    let (role, way, position, unnamed) = match (call.receiver(), call.name()) {
        (Some("codecs"), "decode") => (Converts, Decodes, Some(1), Default),
        (Some("codecs"), "encode") => (Converts, Encodes, Some(1), Default),
        (Some(_), "decode") => (Converts, Decodes, Some(0), Default),
        (Some(_), "encode") => (Converts, Encodes, Some(0), Default),
        (None, "str") => (Converts, Decodes, Some(1), Never),
        (None, "unicode") => (Converts, Decodes, Some(1), Default),
        (None, "bytes" | "bytearray") => (Converts, Encodes, Some(1), Never),
        (None, "open") if !report.habits().open_decodes && !has("encoding") => return None,
        (None | Some("io" | "aiofiles" | "builtins"), "open") | (_, "fdopen") => (Opens, ByMode(1, "r"), Some(3), Any),
        (Some("codecs"), "open") => (Opens, ByMode(1, "r"), Some(2), Any),
        (Some("gzip" | "bz2"), "open") => (Opens, ByMode(1, "rb"), Some(3), Any),
        (Some("lzma"), "open") => (Opens, ByMode(1, "rb"), None, Any),
        // A `Path`'s method, and not `Image.open(name)` or the like.
        (_, "open") if call.positional(0).is_none_or(is_mode) => (Opens, ByMode(0, "r"), Some(2), Any),
        (_, "NamedTemporaryFile" | "TemporaryFile") => (Opens, ByMode(0, "w+b"), Some(2), Any),
        (_, "TextIOWrapper") => (Opens, Either, Some(1), Any),
        (_, "read_text") if call.arguments.len() < 2 || has("encoding") => (Transfers, Decodes, Some(0), Any),
        (_, "write_text") => (Transfers, Encodes, Some(1), Any),
        (_, "read") if report.passes_through(&["configparser"]) || (names_file && call.arguments.len() == 1) => {
            (Transfers, Decodes, Some(1), Any)
        }
        (_, "read_csv" | "read_table" | "to_csv") if is_given_file && !has("encoding") => return None,
        // Older releases of pandas leave this engine's files to the locale.
        (_, "read_csv" | "read_table") if has("engine") => (Transfers, Decodes, None, Any),
        (_, "read_csv" | "read_table" | "read_fwf" | "read_json" | "load_dotenv") => (Transfers, Decodes, None, Utf8),
        (_, "loadtxt" | "genfromtxt" | "fileConfig") => (Transfers, Decodes, None, Any),
        (_, "to_csv" | "savetxt") => (Transfers, Encodes, None, Any),
        (_, "run" | "check_output" | "Popen") if is_spawning() => {
            let is_text = has("text") || has("universal_newlines") || !call.is_closed;
            (Spawns, Either, None, if is_text { Any } else { Never })
        }
        (_, "load" | "loads" | "Unpickler") if is_pickle(call) => (Unpickles, Decodes, None, Ascii),
        _ if has("encoding") => (Transfers, Either, None, Never),
        _ => return None,
    };
    Some(Signature { role, way, position, unnamed })
}

pub fn is_pickle(call: &Call) -> bool {
    let module = call.receiver().unwrap_or_default().to_lowercase();
    module.ends_with("pickle") || ["pkl", "pk", "dill", "torch", "np", "numpy"].contains(&module.as_str())
}

impl<'a> Coder<'a> {
    pub fn new(call: Call<'a>, report: &Report) -> Option<Self> {
        signature(&call, report).map(|signature| Self { call, signature })
    }

    pub fn role(&self) -> Role {
        self.signature.role
    }

    /// The argument for `encoding`, `errors` or `mode`.
    pub fn argument(&self, keyword: &str) -> Option<&Argument<'a>> {
        let position = match (keyword, self.signature.way) {
            ("encoding", _) => self.signature.position,
            ("errors", _) => self.signature.position.map(|position| position + 1),
            ("mode", Way::ByMode(position, _)) => Some(position),
            _ => None,
        };
        self.call.argument(keyword, position)
    }

    /// Nothing if the traceback does not tell.
    pub fn mode(&self) -> Option<&'a str> {
        match (self.argument("mode"), self.signature.way) {
            (Some(mode), _) => mode.literal(),
            _ if !self.call.is_closed => None,
            (None, Way::ByMode(_, unnamed)) => Some(unnamed),
            (None, Way::Encodes) => Some("w"),
            (None, _) => None,
        }
    }

    /// Whether the encoding comes from the locale.
    pub fn follows_locale(&self) -> bool {
        self.signature.unnamed == Unnamed::Any && self.argument("encoding").and_then(Argument::literal).is_none()
    }

    pub fn can_raise(&self, report: &Report, complaint: &Complaint) -> bool {
        self.goes(matches!(report.problem, Problem::Decode(_))) && self.may_use(report, complaint)
    }

    fn goes(&self, is_decoding: bool) -> bool {
        match (self.signature.way, self.mode()) {
            (Way::Decodes, _) => is_decoding,
            (Way::Encodes, _) => !is_decoding,
            (Way::ByMode(_, unnamed), Some(mode)) => {
                let is_binary = match self.call.receiver() {
                    Some("codecs") => mode.contains('b') && self.argument("encoding").is_none(),
                    _ if unnamed == "rb" => !mode.contains('t'),
                    _ => mode.contains('b'),
                };
                !is_binary && (mode.contains('+') || mode.contains(['w', 'a', 'x']) != is_decoding)
            }
            _ => true,
        }
    }

    fn may_use(&self, report: &Report, complaint: &Complaint) -> bool {
        let Some(argument) = self.argument("encoding") else {
            return match self.signature.unnamed {
                _ if !self.call.is_closed => true,
                Unnamed::Any => true,
                Unnamed::Default if report.habits().coerces_text => complaint.codec == "ascii",
                Unnamed::Utf8 | Unnamed::Default => complaint.is_utf8(),
                Unnamed::Ascii => complaint.codec == "ascii",
                Unnamed::Never => false,
            };
        };
        let Some(name) = argument.literal() else {
            let value = argument.value.to_lowercase();
            let is_named_so = ENCODING_WORDS.iter().any(|word| value.contains(word)) && !value.contains("encoded");
            return argument.keyword.is_some() || self.role() != Role::Converts || is_named_so;
        };
        // `utf-8-sig` fails as `utf-8`, and `utf-16` as `utf-16-le`.
        let family = |name| {
            let module = super::lookup::module(report.release, name)?;
            Some(["_sig", "_le", "_be"].iter().fold(module, |module, ending| module.trim_end_matches(ending)))
        };
        match report.codec(complaint) {
            "charmap" => super::lookup::is_code_page(report.release, name),
            "unicodeescape" | "rawunicodeescape" => name.contains("escape"),
            failed => family(name) == family(failed),
        }
    }

    /// Gives each keyword its value, where the call has that argument or else at its end.
    pub fn setting(&self, settings: &[(&str, &str)]) -> Vec<Edit> {
        let (mut edits, mut added) = (Vec::new(), Vec::new());
        for &(keyword, value) in settings {
            let keyword = self.spelling(keyword);
            let is_next = self.signature.position == Some(self.call.arguments.len()) && keyword == "encoding";
            match self.argument(keyword) {
                Some(argument) => edits.push((argument.value_span.clone(), format!("'{value}'"))),
                None if is_next && self.role() == Role::Converts => added.push(format!("'{value}'")),
                None => added.push(format!("{keyword}='{value}'")),
            }
        }
        edits.extend((!added.is_empty()).then(|| self.call.adding(&added.join(", "))));
        edits
    }

    /// What this call names a parameter.
    pub fn spelling<'k>(&self, keyword: &'k str) -> &'k str {
        if keyword == "errors" && self.is_pandas_reader() { "encoding_errors" } else { keyword }
    }

    pub fn is_pandas_reader(&self) -> bool {
        self.call.name().starts_with("read_") && self.call.name() != "read_text"
    }
}
