//! Advice on a `LookupError`: a codec or an error handler that Python cannot find, or will not use.

use super::calls::Coder;
use super::{Adviser, guess};
use crate::str_literal;
use strscope_model::{CodecName, Converter, Family};
use strscope_trace::Release;

const WINDOWS_ONLY: [&str; 4] = ["ansi", "mbcs", "oem", "dbcs"];
/// What editors call an encoding, in letters and digits only, and what Python calls it.
const EDITORS_NAMES: [(&str, &str); 5] = [
    ("utf8bom", "utf-8-sig"),
    ("utf8withbom", "utf-8-sig"),
    ("ucs2", "utf-16"),
    ("ucs2le", "utf-16-le"),
    ("ucs2be", "utf-16-be"),
];
/// Text codecs that no file is saved in, and that a slip of the fingers never means.
const SPECIAL_PURPOSE: [&str; 6] = ["punycode", "idna", "unicode_escape", "raw_unicode_escape", "charmap", "undefined"];
const LOSSY_HANDLERS: [&str; 2] = ["ignore", "replace"];
const OTHER_HANDLERS: [&str; 6] =
    ["strict", "surrogateescape", "surrogatepass", "backslashreplace", "xmlcharrefreplace", "namereplace"];

/// The module of the `encodings` package that a name or an alias leads to.
pub fn module(release: Release, name: &str) -> Option<&'static str> {
    CodecName::look_up(release, name).map(|info| info.module)
}

pub fn is_code_page(release: Release, name: &str) -> bool {
    Converter::named(release, name).is_ok_and(|codec| codec.family() == Family::CodePage)
}

/// The text encodings that a wrong name may stand for.
pub fn meant(release: Release, name: &str) -> Vec<&'static str> {
    let bare: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let mut names = match EDITORS_NAMES.iter().find(|(theirs, _)| *theirs == bare) {
        Some((_, ours)) => vec![*ours],
        None if bare.ends_with("escape") => return vec!["unicode_escape"],
        None => CodecName::near(release, name),
    };
    names.retain(|name| {
        CodecName::look_up(release, name).is_some_and(|info| info.is_text && !SPECIAL_PURPOSE.contains(&info.module))
    });
    if names.contains(&"utf-8") { vec!["utf-8"] } else { names }
}

impl Adviser<'_> {
    pub(super) fn unknown_encoding(&mut self, name: &str) {
        let release = self.report.release;
        let (near, known) = (meant(release, name), CodecName::look_up(Release::NEWEST, name));
        // An alias that the traceback's release may lack. Its version is often a guess.
        let is_new = Release::all()
            .any(|old| old.is_python2() == release.is_python2() && CodecName::look_up(old, name).is_none());
        let (key, better) = match known {
            _ if WINDOWS_ONLY.contains(&name) => ("windows-only", guess::legacy(self.report, self.words, None, name)),
            Some(info) if is_new => ("newer-name", info.name),
            Some(info) => {
                self.conclude("missing-codec", &[("name", name)]);
                return self.offer(format!("import encodings.{}", info.module));
            }
            None if near.is_empty() => ("unknown", "utf-8"),
            None => ("misspelt", near[0]),
        };
        let shown = if name.is_empty() { "''" } else { name };
        self.conclude(key, &[("name", shown), ("near", &near.join(", ")), ("better", better)]);
        // Of several near names, such as `euc_jp` and `euc_kr`, the wrong one would garble the text.
        if key != "misspelt" || near.len() == 1 {
            self.rename("encoding", name, better);
        }
    }

    pub(super) fn unknown_handler(&mut self, name: &str) {
        let handlers = LOSSY_HANDLERS.into_iter().chain(OTHER_HANDLERS);
        let near = handlers.min_by_key(|handler| strsim::osa_distance(handler, name)).unwrap_or("strict");
        self.conclude("handler", &[("name", name)]);
        if !LOSSY_HANDLERS.contains(&near) {
            return self.rename("errors", name, near);
        }
        self.note("lossy-handler", &[("near", near)]);
        // Python 2 has no handler that keeps what cannot be decoded.
        if self.report.habits().backslash_decodes || self.own_calls().any(|call| call.name() == "encode") {
            self.rename("errors", name, "backslashreplace");
        }
    }

    /// Puts a better name in the argument that has the wrong one.
    fn rename(&mut self, keyword: &str, wrong: &str, better: &str) {
        let mut coders = self.own_calls().filter_map(|call| Coder::new(call, self.report));
        let is_wrong = |name: &str| {
            name.to_lowercase().trim_matches(|ch: char| !ch.is_alphanumeric()).split([' ', ',', ';']).next()
                == Some(wrong)
        };
        match coders.find(|coder| coder.argument(keyword).and_then(|name| name.literal()).is_some_and(is_wrong)) {
            Some(coder) => self.offer_edited(coder.call.snippet, coder.setting(&[(keyword, better)])),
            None => {
                self.offer(format!("{keyword}='{better}'"));
                self.note("name-elsewhere", &[]);
            }
        }
    }

    pub(super) fn not_text(&mut self, name: &str, verb: &str) {
        self.conclude("not-text", &[("name", name)]);
        // `rot13` works on text and the others on bytes, while `.encode` was called on text and `.decode` on bytes.
        let is_for_text = module(self.report.release, name) == Some("rot_13");
        let conversion = if is_for_text == (verb == "decode") { format!(".{verb}('utf-8')") } else { String::new() };
        let through_codecs = |value: &str| format!("codecs.{verb}({value}{conversion}, {})", str_literal(name));
        let call = self.own_calls().find(|call| {
            let named = call.argument("encoding", Some(0)).and_then(|name| name.literal());
            call.name() == verb && named.is_some_and(|named| named.eq_ignore_ascii_case(name))
        });
        self.offer("import codecs");
        match call.as_ref().and_then(|call| Some((call, call.receiver().filter(|value| !value.is_empty())?))) {
            Some((call, value)) => self.offer_edited(call.snippet, [(call.span.clone(), through_codecs(value))]),
            None => self.offer_example(format!("result = {}", through_codecs("data"))),
        }
    }
}
