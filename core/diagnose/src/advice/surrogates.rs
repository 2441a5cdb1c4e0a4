//! Advice on a surrogate that cannot be encoded.
//!
//! It is a byte that `surrogateescape` kept, half of a UTF-16 pair, or a whole pair that was never joined. UTF-8's
//! encoder reports a whole run at once, so a character that it names is alone, and a pair has only a position.

use super::Adviser;
use super::calls::Role;
use super::site::Site;
use crate::snippet::{Call, Edit};
use crate::traceback::Complaint;

/// Joins each pair, and leaves any other surrogate as it is.
const JOINING: &str = ".encode('utf-16', 'surrogatepass').decode('utf-16', 'surrogatepass')";
/// Signs that the text came from the operating system.
const FROM_SYSTEM: [&str; 11] =
    ["path", "fname", "file_name", "listdir", "walk", "scandir", "glob", "argv", "environ", "fsdecode", "filename"];
const ESCAPING: &[(&str, &str)] = &[("errors", "surrogateescape")];

impl Adviser<'_> {
    pub(super) fn surrogates(&mut self, complaint: &Complaint, site: &Site) {
        let dump = self.own_calls().find_map(|call| {
            let switch = call.argument("ensure_ascii", None).filter(|switch| switch.value == "False")?;
            Some((call.snippet, (switch.value_span.clone(), "True".to_owned())))
        });
        let is_from_system = self.own_code().is_some_and(|code| code.has_word(&FROM_SYSTEM));
        if let Some((code, edit)) = dump {
            self.note("surrogate-json", &[]);
            self.offer_edited(code, [edit]);
        } else if complaint.codec.starts_with("utf-16") {
            self.note("surrogate-utf-16", &[]);
            self.handle(site, &[("errors", "surrogatepass")]);
        } else if complaint.unit.is_some_and(|unit| !matches!(unit, 0xDC80..0xDD00)) {
            self.note("half-pair", &[]);
            self.handle(site, &[("errors", "backslashreplace")]);
        } else if complaint.count % 2 == 1 || is_from_system {
            self.note("smuggled", &[]);
            self.handle(site, ESCAPING);
        } else {
            self.doubt("pair", &[]);
            self.join_pairs(site);
        }
    }

    /// Where the call that encodes is out of reach, the text is made safe before it gets there.
    fn handle(&mut self, site: &Site, settings: &[(&str, &str)]) {
        match site {
            Site::Unknown if settings == ESCAPING => {
                self.offer_example("data = text.encode('utf-8', 'surrogateescape')")
            }
            Site::Library { .. } | Site::Unknown | Site::FileName => {
                self.note("surrogate-spelt", &[]);
                self.offer_example("text = text.encode('utf-8', 'backslashreplace').decode('utf-8')");
            }
            _ => self.change(site, settings),
        }
    }

    /// The message is the same for two bytes as for a pair, so the fix serves both.
    fn join_pairs(&mut self, site: &Site) {
        let on_this_line = site.coder().filter(|coder| {
            coder.call.is_closed && self.own_code().is_some_and(|code| std::ptr::eq(code, coder.call.snippet))
        });
        let joined = match on_this_line {
            Some(coder) if coder.role() == Role::Converts => joining(&coder.call),
            _ => self
                .own_calls()
                .find(|call| ["write", "write_text", "print"].contains(&call.name()))
                .and_then(|call| joining(&call)),
        };
        match (joined.zip(self.own_code()), on_this_line, site) {
            (Some((joined, code)), Some(coder), _) => {
                self.offer_edited(code, [vec![joined], coder.setting(ESCAPING)].concat())
            }
            (Some((joined, code)), None, Site::Stdout | Site::Elsewhere(_)) => {
                self.change(site, ESCAPING);
                self.offer_edited(code, [joined]);
            }
            (.., Site::Library { .. } | Site::Unknown | Site::FileName) => {
                self.offer_example(format!("text = text{JOINING}.encode('utf-8', 'backslashreplace').decode('utf-8')"));
            }
            _ => {
                self.change(site, ESCAPING);
                self.offer_example(format!("text = text{JOINING}"));
            }
        }
    }
}

/// Joins the pairs in the text that a call is given.
fn joining(call: &Call) -> Option<Edit> {
    if call.name() == "encode" && call.receiver() != Some("codecs") {
        let dot = call.snippet.text[..call.name_span.start].rfind('.')?;
        return Some((dot..dot, JOINING.to_owned()));
    }
    let text = call.positional(0)?;
    if call.name() != "print" {
        return Some(text.followed_by(JOINING));
    }
    // Of several things that are printed, any may be the text.
    call.positional(1).is_none().then(|| (text.value_span.clone(), format!("str({}){JOINING}", text.value)))
}
