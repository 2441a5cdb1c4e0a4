//! Text in a codec that writes only ASCII, and shifts to other characters and back.

use super::wrappers::replaced;
use crate::encoding;
use crate::plausibility::{self, BIT, Cost};
use crate::python::{Python, str_literal};

pub const CODECS: [&str; 7] = ["iso2022_jp", "iso2022_jp_ext", "iso2022_jp_2", "iso2022_kr", "hz", "utf-7", "idna"];
/// How terminals and editors show the ESC that starts a shift.
const SHOWN_ESCAPES: [&str; 5] = ["^[", "\\x1b", "\\u001b", "␛", "←"];
/// The shifts to Japanese and back. A paste often loses their ESC.
const SHIFTS: [&str; 4] = ["$B", "$@", "(B", "(J"];
/// `C++` and `a+b` have the marks of UTF-7 by chance, so it must read this much better.
const RARITY: Cost = 10 * BIT;
/// So much of a text is weighed.
const WEIGHED: usize = 2000;

/// The replacements that give the shifts their ESC back.
fn restoring(text: &str) -> Vec<(String, String)> {
    match SHOWN_ESCAPES.into_iter().find(|shown| text.contains(&format!("{shown}$"))) {
        _ if text.contains('\x1B') => Vec::new(),
        Some(shown) => vec![(shown.to_owned(), "\x1B".to_owned())],
        None if SHIFTS[..2].iter().any(|shift| text.contains(shift)) => {
            let lost = SHIFTS.into_iter().filter(|shift| text.contains(shift));
            lost.map(|shift| (shift.to_owned(), format!("\x1B{shift}"))).collect()
        }
        None => Vec::new(),
    }
}

fn restored(text: &str) -> String {
    restoring(text).iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
}

pub fn is_meant(text: &str, codec: &str) -> bool {
    let reads_better = || {
        let start = |text: &str| plausibility::cost(&text[..text.floor_char_boundary(WEIGHED)]);
        let better = |read: String| start(&read) + RARITY < start(text) && !plausibility::is_strange(&read);
        decoded(text, codec).is_some_and(better)
    };
    match codec {
        "idna" => text.contains("xn--"),
        "utf-7" => text.contains('+') && reads_better(),
        "hz" => text.contains("~{") && text.contains("~}"),
        _ if text.contains('\x1B') => true,
        _ => codec == CODECS[0] && !restoring(text).is_empty() && reads_better(),
    }
}

/// Only what comes out with more than ASCII counts.
pub fn decoded(text: &str, codec: &str) -> Option<String> {
    let label = |rest: &str| {
        let len = rest.find(|ch: char| !ch.is_ascii_alphanumeric() && ch != '-').unwrap_or(rest.len());
        Some((encoding::decoded("punycode", rest[..len].strip_prefix("xn--")?.as_bytes())?, len))
    };
    let text = if codec.starts_with("iso2022") { &restored(text) } else { text };
    let read = match codec {
        _ if !text.is_ascii() => None,
        "idna" => replaced(text, &['x'], label),
        _ => encoding::decoded(codec, text.as_bytes()),
    };
    read.filter(|read| !read.is_ascii())
}

pub fn python(python: Python, text: &str, codec: &str) -> Python {
    if codec == "idna" && encoding::decoded(codec, text.as_bytes()) != decoded(text, codec) {
        let call = "re.sub(r'xn--([a-zA-Z0-9-]+)', lambda m: m[1].encode().decode('punycode'), …)";
        return python.inside(call, "re");
    }
    let replacements = restoring(text).into_iter().filter(|_| codec.starts_with("iso2022"));
    let calls: String =
        replacements.map(|(old, new)| format!(".replace({}, {})", str_literal(&old), str_literal(&new))).collect();
    python.then(&format!("{calls}.encode('ascii').decode('{codec}')"))
}
