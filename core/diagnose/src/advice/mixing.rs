//! Advice on an error that mixes `str` and `bytes`.

use super::Adviser;
use super::binary::marking_mode;
use super::calls::{Coder, Role, is_pickle};
use crate::snippet::{Argument, Call, Edit, Snippet};
use crate::traceback::Mix;

const ENCODE: &str = ".encode('utf-8')";
const DECODE: &str = ".decode('utf-8')";
/// Methods that both `str` and `bytes` have, and whose arguments must be of the receiver's own type.
const SHARED_METHODS: &str = "split rsplit replace strip lstrip rstrip startswith endswith find rfind index count \
                              partition rpartition removeprefix removesuffix";
/// Calls whose first argument is the data.
const SINKS: &str = "write send sendall sendto update md5 sha1 sha224 sha256 sha384 sha512 blake2b b64encode b32encode \
                     b16encode urlsafe_b64encode encodebytes hexlify b2a_hex crc32 compress BytesIO StringIO \
                     communicate new encrypt hashpw";
const DATA_KEYWORDS: [&str; 4] = ["data", "input", "key", "msg"];
/// Functions of `re`, and the position of the text in each.
const SEARCHES: [(&str, usize); 8] = [
    ("search", 1),
    ("match", 1),
    ("fullmatch", 1),
    ("findall", 1),
    ("finditer", 1),
    ("split", 1),
    ("sub", 2),
    ("subn", 2),
];

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|own| own == name)
}

/// Whether it can be seen to be bytes, or to be text. Nothing if it cannot be seen.
fn is_bytes(value: &Argument) -> Option<bool> {
    let code = Snippet::new(value.value);
    let last = code.calls().filter(|call| call.span == (0..value.value.len())).last().map(|call| call.name());
    match (value.literal(), last) {
        (Some(_), _) => Some(code.literals().any(|literal| literal.has_prefix('b'))),
        (_, Some("encode" | "bytes" | "b64encode" | "hexlify" | "digest" | "recv" | "check_output")) => Some(true),
        (_, Some("decode" | "str" | "format" | "hexdigest")) => Some(false),
        _ => None,
    }
}

/// Turns a value into the other type. A conversion that it already ends with is taken off instead.
fn converting(value: &Argument, calls: &str) -> Edit {
    let code = Snippet::new(value.value);
    let undone = if calls == DECODE { "encode" } else { "decode" };
    let last = code.calls().filter(|call| call.span == (0..value.value.len())).last();
    match last.filter(|call| call.name() == undone).and_then(|call| call.receiver()) {
        Some(receiver) if receiver != "codecs" => (value.value_span.clone(), receiver.to_owned()),
        _ => value.followed_by(calls),
    }
}

fn after_receiver(call: &Call, calls: &str) -> Option<Edit> {
    let end = call.span.start + call.receiver().filter(|receiver| !receiver.is_empty())?.len();
    Some((end..end, calls.to_owned()))
}

/// What may be changed in a statement. The first is the likeliest.
struct Choices<'a> {
    code: &'a Snippet,
    /// The innermost first, as they are called.
    calls: Vec<Call<'a>>,
}

impl Choices<'_> {
    /// Text is the easier to work with, so of `data.split(',')` it is the data that is decoded.
    fn in_methods(&self, wants_bytes: bool) -> Vec<Vec<Edit>> {
        let edits = |call: &Call| match wants_bytes {
            true if is_bytes(call.positional(0)?) != Some(true) => after_receiver(call, DECODE).map(|edit| vec![edit]),
            true => None,
            false => {
                let wrong =
                    call.arguments.iter().enumerate().filter(|(index, own)| is_bytes(own).unwrap_or(*index == 0));
                Some(wrong.map(|(_, own)| converting(own, DECODE)).collect::<Vec<_>>())
                    .filter(|edits| !edits.is_empty())
            }
        };
        self.calls.iter().filter(|call| is_among(call.name(), SHARED_METHODS)).filter_map(edits).collect()
    }

    fn in_tests(&self, wants_bytes: bool) -> Vec<Vec<Edit>> {
        let pairs = self.code.operands("in").into_iter().filter(|_| !self.code.has_word(&["for"]));
        pairs.map(|[part, whole]| vec![converting(if wants_bytes { &whole } else { &part }, DECODE)]).collect()
    }

    fn in_sinks(&self, wants_bytes: bool) -> Vec<Vec<Edit>> {
        let edits = |call: &Call| {
            let by_position = match call.name() {
                "new" if call.receiver() == Some("hmac") => 0..2,
                "new" | "Request" | "urlopen" => 1..2,
                name if is_among(name, SINKS) || self.calls.len() == 1 => 0..1,
                _ => 0..0,
            };
            let named = DATA_KEYWORDS.iter().filter_map(|keyword| call.argument(keyword, None));
            let named: Vec<_> = named.collect();
            let placed = by_position.filter_map(|position| call.positional(position));
            let data = placed.filter(|_| named.is_empty() || call.name() == "new").chain(named.iter().copied());
            let wrong = data.filter(|value| is_bytes(value) != Some(wants_bytes));
            let mut edits: Vec<_> =
                wrong.map(|value| converting(value, if wants_bytes { ENCODE } else { DECODE })).collect();
            // What it gives is bytes, which would fail in turn beside text.
            let is_beside_text =
                |[left, right]: &[Argument; 2]| right.value_span == call.span && is_bytes(left) == Some(false);
            if !edits.is_empty() && call.name().contains("encode") && self.code.operands("+").iter().any(is_beside_text)
            {
                edits.push((call.span.end..call.span.end, ".decode('ascii')".to_owned()));
            }
            Some(edits).filter(|edits| !edits.is_empty())
        };
        self.calls.iter().filter_map(edits).collect()
    }

    /// The sum has its first operand's type, and each later one that can be seen to differ is changed with it.
    fn in_sums(&self, wants_bytes: bool) -> Vec<Vec<Edit>> {
        let later: Vec<_> =
            ["+", "+="].into_iter().flat_map(|sign| self.code.operands(sign)).map(|[_, right]| right).collect();
        let convert = |value: &Argument| converting(value, if wants_bytes { ENCODE } else { DECODE });
        let sure: Vec<_> = later.iter().filter(|value| is_bytes(value) == Some(!wants_bytes)).map(convert).collect();
        let unknown = later.iter().filter(|value| is_bytes(value).is_none() && value.value.parse::<u32>().is_err());
        if sure.is_empty() { unknown.map(|value| vec![convert(value)]).collect() } else { vec![sure] }
    }

    fn in_searches(&self, calls: &str) -> Vec<Vec<Edit>> {
        let edit = |call: &Call| {
            let (_, position) = SEARCHES.iter().find(|(name, _)| *name == call.name())?;
            // A compiled pattern is not an argument.
            let position = if matches!(call.receiver(), None | Some("re")) { *position } else { position - 1 };
            Some(vec![converting(call.argument("string", Some(position))?, calls)])
        };
        self.calls.iter().filter_map(edit).collect()
    }

    fn in_calls(&self, mix: Mix) -> Vec<Vec<Edit>> {
        let edit = |call: &Call| match (mix, call.name(), call.positional(0)) {
            (Mix::JoinsBytes | Mix::JoinsText, "join", Some(parts)) => {
                let (class, calls) = if mix == Mix::JoinsBytes { ("bytes", DECODE) } else { ("str", ENCODE) };
                let each = format!("part{calls} if isinstance(part, {class}) else part for part in");
                let is_generator = Snippet::new(parts.value).has_word(&["for"]) && !parts.value.starts_with('[');
                let [open, close] = if is_generator { ["(", ")"] } else { ["", ""] };
                Some((parts.value_span.clone(), format!("{each} {open}{}{close}", parts.value)))
            }
            (Mix::Json, "dumps" | "dump", _) => Some(call.adding("default=bytes.decode")),
            (Mix::NoEncoding, "bytes" | "bytearray", _) if call.arguments.len() == 1 => Some(call.adding("'utf-8'")),
            (Mix::DecodesText, "decode", _) | (Mix::EncodesBytes, "encode", _) => {
                Some((call.span.clone(), call.receiver().filter(|value| !value.is_empty())?.to_owned()))
            }
            (Mix::DecodesText, "str", Some(value)) | (Mix::EncodesBytes, "bytes", Some(value))
                if call.arguments.len() > 1 =>
            {
                Some((call.span.clone(), value.value.to_owned()))
            }
            (Mix::WantsText, "format", _) => after_receiver(call, DECODE).filter(|_| self.calls.len() == 1),
            _ => None,
        };
        self.calls.iter().filter_map(edit).map(|edit| vec![edit]).collect()
    }

    fn all(&self, mix: Mix) -> Vec<Vec<Edit>> {
        let wants_bytes = matches!(mix, Mix::WantsBytes | Mix::TextAfterBytes);
        match mix {
            Mix::WantsBytes | Mix::WantsText => {
                let kinds = [
                    self.in_calls(mix),
                    self.in_methods(wants_bytes),
                    self.in_tests(wants_bytes),
                    self.in_sinks(wants_bytes),
                ];
                kinds.into_iter().find(|choices| !choices.is_empty()).unwrap_or_default()
            }
            Mix::BytesAfterText | Mix::TextAfterBytes => self.in_sums(wants_bytes),
            Mix::TextPattern => self.in_searches(DECODE),
            Mix::BytesPattern => self.in_searches(ENCODE),
            _ => self.in_calls(mix),
        }
    }
}

impl Adviser<'_> {
    pub(super) fn mixing(&mut self, mix: Mix) {
        let key = match mix {
            Mix::WantsBytes | Mix::TextAfterBytes | Mix::JoinsText | Mix::BytesPattern | Mix::NoEncoding => {
                "wants-bytes"
            }
            Mix::WantsText | Mix::BytesAfterText | Mix::JoinsBytes | Mix::TextPattern | Mix::Json => "wants-text",
            Mix::DecodesText => "decodes-text",
            Mix::EncodesBytes => "encodes-bytes",
        };
        self.conclude(key, &[]);
        if matches!(mix, Mix::WantsBytes | Mix::WantsText) && self.is_about_a_mode() {
            return;
        }
        let mut calls: Vec<_> = self.own_calls().collect();
        calls.sort_by_key(|call| call.span.end);
        let mut choices = self.own_code().map(|code| Choices { code, calls }.all(mix)).unwrap_or_default();
        // Carets tell which part of the line failed.
        let marked = self.report.own_frame().0.and_then(|frame| frame.marked.clone()).unwrap_or(0..usize::MAX);
        choices.retain(|edits| edits.iter().any(|(span, _)| marked.start <= span.end && span.start <= marked.end));
        match (self.own_code(), choices.len()) {
            (Some(code), count @ 1..) => {
                self.offer_edited(code, choices.swap_remove(0));
                if count > 1 {
                    self.doubt("rival", &[]);
                }
            }
            _ => self.offer_example(match key {
                "wants-bytes" => "data = text.encode('utf-8')",
                "wants-text" => "text = data.decode('utf-8')",
                "decodes-text" => "text = data.decode('utf-8') if isinstance(data, bytes) else data",
                _ => "data = text.encode('utf-8') if isinstance(text, str) else text",
            }),
        }
    }

    /// Whether a module that writes only one of the two types has been given a file of the other. If so, it says so.
    fn is_about_a_mode(&mut self) -> bool {
        let is_for_text = |call: &Call| {
            let is_csv =
                call.name().starts_with("write") && call.name().ends_with(['w', 'r']) || call.name() == "writerows";
            is_csv || call.callee() == "json.dump" || (call.name() == "print" && call.argument("file", None).is_some())
        };
        let is_for_bytes = |call: &Call| is_pickle(call) && matches!(call.name(), "dump" | "load");
        let (key, letter) = match () {
            _ if self.own_calls().any(|call| is_for_bytes(&call)) => ("needs-binary-mode", 'b'),
            _ if self.own_calls().any(|call| is_for_text(&call))
                || self.report.message.contains("should return strings") =>
            {
                ("needs-text-mode", 't')
            }
            _ => return false,
        };
        self.note(key, &[]);
        let mut coders = self.own_calls().filter_map(|call| Coder::new(call, self.report));
        if let Some(coder) = coders.find(|coder| coder.role() == Role::Opens) {
            let arguments = if letter == 'b' {
                coder.call.removing(&["encoding", "newline"])
            } else {
                coder.setting(&[("encoding", "utf-8")])
            };
            let edits = marking_mode(&coder, letter).map(|mode| [vec![mode], arguments].concat());
            edits.into_iter().for_each(|edits| self.offer_edited(coder.call.snippet, edits));
        }
        true
    }
}
