//! Advice on a `UnicodeEncodeError`.

use super::calls::{Coder, Role};
use super::fix::{outline, reconfiguring};
use super::site::Site;
use super::{Adviser, Values, guess};
use crate::traceback::Complaint;
use strscope_trace::narration::legible;
use strscope_trace::unicode::is_surrogate;

const UTF8: Values = &[("encoding", "utf-8")];
const FETCHERS: [&str; 3] = ["urlopen", "urlretrieve", "Request"];

impl<'a> Adviser<'a> {
    pub(super) fn encoding(&mut self, complaint: &'a Complaint, site: &Site) {
        let report = self.report;
        let (name, position) = (self.name_codec(complaint), complaint.position.to_string());
        let (ch, code) = complaint.unit.map(|ch| (legible([ch], 10), format!("U+{ch:04X}"))).unwrap_or_default();
        let values = [("name", name), ("ch", &ch), ("code", &code), ("position", &position)];
        self.diagnosis.headline = self.words.say(if ch.is_empty() { "encode-chars" } else { "encode" }, &values);
        match site {
            _ if complaint.reason.starts_with("surrogates") || complaint.unit.is_some_and(is_surrogate) => {
                self.surrogates(complaint, site)
            }
            _ if complaint.unit == Some(0xFEFF) => {
                self.note("stray-mark", &[]);
                self.offer(outline(report.text_opener(), &[("encoding", "utf-8-sig")]));
            }
            _ if report.mentions(&["putheader", "putrequest", "is not valid latin-1"])
                && !report.habits().str_is_bytes =>
            {
                self.http()
            }
            Site::Stdout => self.explain_and_change("printing", &values, site),
            Site::FileName => self.explain_and_change("file-name", &values, site),
            _ if site.coder().is_none() && self.is_implicit(complaint, site) => self.encode_first(site),
            Site::Call { coder, .. } if coder.call.after().starts_with(".decode(") => {
                self.round_trip(complaint, coder, site)
            }
            Site::Call { coder, .. } if coder.role() != Role::Converts && coder.role() != Role::Spawns => {
                self.writing(complaint, coder, site)
            }
            Site::Call { .. } => {
                let larger = self.larger(complaint);
                self.note("narrow", &[values[0], ("larger", larger)]);
                self.change(site, &[("encoding", larger)]);
            }
            Site::LogHandler => {
                self.explain_and_change("logging", &values, site);
                self.warn_of_mixing("may-append", name);
            }
            Site::Elsewhere("open" | "io.open") => {
                self.explain_and_change("writing", &values, site);
                self.warn_of_mixing("may-append", name);
            }
            Site::Unknown if report.has_utf8_mode() => {
                self.doubt("sending", &values);
                self.offer(reconfiguring("stdout", UTF8));
                self.offer(outline("open", UTF8));
                if name == "latin-1" {
                    self.note("maybe-http", &[]);
                }
                self.warn_of_mixing("may-append", name);
            }
            _ => {
                self.note("narrow", &[values[0], ("larger", "utf-8")]);
                self.change(site, UTF8);
            }
        }
        self.allow_for_python2(complaint, site, "encode");
    }

    fn explain_and_change(&mut self, key: &str, values: Values, site: &Site) {
        self.note(key, values);
        self.change(site, UTF8);
    }

    /// The encoding's own extension, if that is known to have the text, since its readers are likelier to cope.
    fn larger(&self, complaint: &Complaint) -> &'static str {
        let has_text =
            |name: &&str| *name == "gb18030" || complaint.unit.is_some_and(|ch| guess::can_encode(name, &[ch]));
        guess::superset(&complaint.codec).filter(has_text).unwrap_or("utf-8")
    }

    fn writing(&mut self, complaint: &Complaint, coder: &Coder, site: &Site) {
        let name = self.report.codec(complaint);
        let keeps_content = coder.mode().map(|mode| mode.contains('a') || mode.starts_with('r'));
        if keeps_content == Some(true) && matches!(name, "gbk" | "gb2312") {
            self.note("appending-gbk", &[("name", name)]);
            return self.change(site, &[("encoding", "gb18030")]);
        }
        let larger = self.larger(complaint);
        let is_named = coder.argument("encoding").is_some();
        self.note(if is_named { "narrow" } else { "writing" }, &[("name", name), ("larger", larger)]);
        self.change(site, &[("encoding", larger)]);
        if keeps_content != Some(false) && larger == "utf-8" {
            self.warn_of_mixing(if keeps_content.is_some() { "appending" } else { "may-append" }, name);
        }
    }

    /// UTF-8 can follow ASCII, and nothing else.
    fn warn_of_mixing(&mut self, key: &str, name: &str) {
        let instead = if name == "gbk" { "encoding='gb18030'" } else { "errors='backslashreplace'" };
        if name != "ascii" {
            self.note(key, &[("instead", instead)]);
        }
    }

    /// In `text.encode(a).decode(b)`, UTF-8 in place of `a` would end the error and leave the text wrong.
    fn round_trip(&mut self, complaint: &Complaint, coder: &Coder, site: &Site) {
        let is_latin1 = complaint.codec == "latin-1";
        if coder.call.after().contains("escape") && (is_latin1 || complaint.codec == "ascii") {
            self.note("unescaping", &[]);
            self.change(site, &[("errors", "backslashreplace")]);
        } else if is_latin1 && complaint.unit.is_none_or(|ch| guess::can_encode("cp1252", &[ch])) {
            self.note("round-trip-cp1252", &[]);
            self.change(site, &[("encoding", "cp1252")]);
        } else {
            self.note("round-trip", &[("name", self.report.codec(complaint))]);
        }
    }

    fn http(&mut self) {
        let report = self.report;
        if report.mentions(&["is not valid latin-1"]) {
            self.note("http-body", &[]);
            let edit = self.own_calls().find_map(|call| {
                let body = call.argument("data", None).or_else(|| call.argument("body", None))?;
                Some((call.snippet, body.followed_by(".encode('utf-8')")))
            });
            return match edit {
                Some((code, edit)) => self.offer_edited(code, [edit]),
                None => self.offer_example("body = body.encode('utf-8')"),
            };
        }
        let import = "from urllib.parse import quote";
        if report.mentions(&["putheader"]) {
            self.note("http-header", &[]);
            self.offer(import);
            return self.offer_example("value = quote(value)");
        }
        self.note("http-address", &[]);
        self.offer(format!("import string\n{import}"));
        let quoted = |address: &str| format!("quote({address}, safe=string.punctuation)");
        let edit = self.own_calls().filter(|call| FETCHERS.contains(&call.name())).last().and_then(|call| {
            // A `Request` made earlier is not a string.
            let is_request =
                |value: &str| value.to_lowercase().contains("req") && !value.to_lowercase().contains("url");
            let address = call.argument("url", Some(0)).filter(|address| !is_request(address.value))?;
            Some((call.snippet, (address.value_span.clone(), quoted(address.value))))
        });
        match edit {
            Some((code, edit)) => self.offer_edited(code, [edit]),
            None => self.offer_example(format!("url = {}", quoted("url"))),
        }
    }
}
