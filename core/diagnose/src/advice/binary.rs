//! Advice on a file that was read as text, and is not text.

use super::Adviser;
use super::calls::{Coder, Role, is_pickle};
use super::site::Site;
use crate::snippet::Edit;
use crate::traceback::Complaint;

pub struct Format {
    name: &'static str,
    /// The first byte that is not ASCII and its position, where those are fixed.
    mark: Option<(u32, usize)>,
    /// Text seldom has that byte there, so it is evidence enough.
    is_telling: bool,
    endings: &'static [&'static str],
    /// The function of pandas that reads it.
    reader: Option<&'static str>,
}

const UNMARKED: Format = Format { name: "", mark: None, is_telling: false, endings: &[], reader: None };
const GZIP: Format = Format { name: "gzip", mark: Some((0x8B, 1)), is_telling: true, endings: &[".gz"], reader: None };
const PICKLE: Format = Format {
    name: "pickle",
    mark: Some((0x80, 0)),
    is_telling: true,
    endings: &[".pkl", ".pickle"],
    reader: Some("read_pickle"),
};
const FORMATS: [Format; 8] = [
    GZIP,
    PICKLE,
    Format { name: "PNG", mark: Some((0x89, 0)), is_telling: true, endings: &[".png"], reader: None },
    Format { name: "JPEG", mark: Some((0xFF, 0)), endings: &[".jpg", ".jpeg"], ..UNMARKED },
    Format { name: "NumPy", mark: Some((0x93, 0)), endings: &[".npy"], ..UNMARKED },
    Format { name: "Excel", endings: &[".xlsx", ".xls"], reader: Some("read_excel"), ..UNMARKED },
    Format { name: "PDF", endings: &[".pdf"], ..UNMARKED },
    Format { name: "zip", endings: &[".zip", ".docx"], ..UNMARKED },
];
const TEXT_ENDINGS: [&str; 6] = [".csv", ".tsv", ".txt", ".md", ".log", ".json"];
const TEXT_ARGUMENTS: [&str; 5] = ["encoding", "errors", "newline", "sep", "delimiter"];

impl Adviser<'_> {
    pub(super) fn binary_format(&self, complaint: &Complaint, site: &Site) -> Option<&'static Format> {
        let coder = site.coder();
        let is_named = |endings: &[&str]| {
            let names = coder.into_iter().flat_map(|coder| {
                coder.call.snippet.literals().filter(|name| coder.call.span.contains(&name.span.start))
            });
            names.map(|name| name.body.to_lowercase()).any(|name| endings.iter().any(|ending| name.ends_with(ending)))
        };
        // These take the compression off, so the name says nothing of what failed.
        let unpacks = coder.is_some_and(|coder| coder.is_pandas_reader() || coder.call.receiver() == Some("gzip"));
        let is_image =
            self.own_code().is_some_and(|code| code.words().any(|word| word.contains("image") || word.contains("img")));
        if complaint.unit == Some(0x80) && self.own_calls().any(|call| is_pickle(&call)) {
            return Some(&PICKLE);
        }
        FORMATS.iter().find(|format| {
            let has_mark =
                format.mark.is_some() && format.mark == complaint.unit.map(|byte| (byte, complaint.position));
            match format.name {
                "gzip" => has_mark,
                "zip" if unpacks => false,
                "JPEG" if has_mark && is_image => true,
                _ => is_named(format.endings) || (has_mark && format.is_telling && !is_named(&TEXT_ENDINGS)),
            }
        })
    }

    pub(super) fn binary(&mut self, format: &Format, site: &Site) {
        self.doubt("signature", &[("format", format.name)]);
        let is_gzip = format.name == GZIP.name;
        match site {
            Site::Call { coder, .. } if coder.call.is_closed => {
                let edits = if is_gzip { decompressing(coder) } else { as_bytes(coder, format) };
                if is_gzip && edits.is_some() && !coder.is_pandas_reader() {
                    self.offer("import gzip");
                }
                edits.into_iter().for_each(|edits| self.offer_edited(coder.call.snippet, edits));
            }
            Site::Elsewhere("pd.read_csv") if is_gzip => self.change(site, &[("compression", "gzip")]),
            Site::Elsewhere("open") | Site::Unknown if is_gzip => {
                self.offer("import gzip");
                self.offer_example("f = gzip.open(path, 'rt', encoding='utf-8')");
            }
            Site::Elsewhere("open") | Site::Unknown => self.offer_outline("open", &[("mode", "rb")]),
            _ => {}
        }
    }
}

fn renaming(coder: &Coder, name: &str) -> Edit {
    (coder.call.name_span.clone(), name.to_owned())
}

/// Gives the mode a `b` or a `t`, and keeps its other letters.
pub fn marking_mode(coder: &Coder, letter: char) -> Option<Edit> {
    let mode = format!("{}{letter}", coder.mode()?.replace(['t', 'b', 'U'], ""));
    match coder.argument("mode") {
        Some(argument) => Some((argument.value_span.clone(), format!("'{mode}'"))),
        None if coder.call.arguments.len() == 1 && coder.call.positional(0).is_some() => {
            Some(coder.call.adding(&format!("'{mode}'")))
        }
        None => Some(coder.call.adding(&format!("mode='{mode}'"))),
    }
}

fn as_bytes(coder: &Coder, format: &Format) -> Option<Vec<Edit>> {
    let call = &coder.call;
    let change = match coder.role() {
        Role::Opens if coder.argument("encoding").is_none_or(|encoding| encoding.keyword.is_some()) => {
            marking_mode(coder, 'b')?
        }
        _ if coder.is_pandas_reader() => renaming(coder, format.reader?),
        _ if call.name() == "read_text" => return Some(vec![renaming(coder, "read_bytes"), call.with_arguments("")]),
        _ => return None,
    };
    Some([vec![change], call.removing(&TEXT_ARGUMENTS)].concat())
}

fn decompressing(coder: &Coder) -> Option<Vec<Edit>> {
    let call = &coder.call;
    let unpacked = |data: String| {
        let callee = (call.span.start..call.name_span.end, format!("gzip.decompress({data}).decode"));
        Some(vec![callee])
    };
    match (call.receiver(), call.name()) {
        _ if coder.is_pandas_reader() => Some(coder.setting(&[("compression", "gzip")])),
        (None, "open") => {
            let encoding = coder.argument("encoding").is_none().then(|| call.adding("encoding='utf-8'"));
            Some([renaming(coder, "gzip.open"), marking_mode(coder, 't')?].into_iter().chain(encoding).collect())
        }
        (None, "str") => {
            call.positional(0).map(|data| vec![(data.value_span.clone(), format!("gzip.decompress({})", data.value))])
        }
        (Some("" | "codecs"), _) => None,
        (Some(data), "decode") => unpacked(data.to_owned()),
        (Some(path), "read_text") => unpacked(format!("{path}.read_bytes()")),
        _ => None,
    }
}
