//! Advice on a `UnicodeDecodeError`.

use super::calls::Role;
use super::site::Site;
use super::{Adviser, Values, guess};
use crate::str_literal;
use crate::traceback::Complaint;
use strscope_model::Converter;
use strscope_trace::narration::{Language, hex, legible};

/// Data that stops at a power of two from this one up has most likely filled a buffer.
const SMALLEST_BUFFER: usize = 64;
/// Data that is valid for this long may be UTF-8 with a stray byte.
const LONG_START: usize = 500;

impl<'a> Adviser<'a> {
    pub(super) fn decoding(&mut self, complaint: &'a Complaint, site: &Site) {
        let byte = complaint.unit.map(|byte| hex(&[byte as u8])).unwrap_or_default();
        let (name, position) = (self.name_codec(complaint), complaint.position.to_string());
        let values = [("name", name), ("byte", &byte), ("position", &position)];
        self.diagnosis.headline = self.words.say(if byte.is_empty() { "decode-bytes" } else { "decode" }, &values);
        if matches!(site, Site::Elsewhere("pickle.load"))
            || site.coder().is_some_and(|coder| coder.role() == Role::Unpickles)
        {
            self.note("old-pickle", &[]);
            // NumPy refuses any other spelling.
            return self.change(site, &[("encoding", "latin1")]);
        } else if let Some(format) = self.binary_format(complaint, site) {
            return self.binary(format, site);
        }
        let (key, encoding) = match (complaint.unit, complaint.position) {
            (Some(0xFF | 0xFE), 0) => ("utf-16-mark", "utf-16"),
            (Some(0xEF), 0) | (Some(0xBF), 2) if !complaint.is_utf8() => ("utf-8-mark", "utf-8-sig"),
            _ if name.contains("escape") => ("escape-codec", "utf-8"),
            _ if complaint.is_cut_short() && self.is_in_chunks(complaint, site) => return self.chunks(name, site),
            _ if complaint.is_cut_short() && self.is_truncated(complaint) => {
                self.doubt("truncated", &[]);
                return self.change(site, &[("errors", "backslashreplace")]);
            }
            _ => return self.wrong_encoding(complaint, site, &values),
        };
        self.doubt(key, &values);
        self.read_as(encoding, complaint, site);
    }

    fn legacy(&self, complaint: &Complaint) -> &'static str {
        let stop = complaint.unit.map(|byte| (byte as u8, complaint.position));
        guess::legacy(self.report, self.words, stop, self.report.codec(complaint))
    }

    fn wrong_encoding(&mut self, complaint: &Complaint, site: &Site, values: Values) {
        let report = self.report;
        // ASCII stops at the first byte of a character. Other codecs may have gone astray before they stop.
        let is_at_start = complaint.codec == "ascii" || complaint.position == 0;
        let starts_wrongly =
            is_at_start && complaint.unit.is_some_and(|byte| byte >= 0x80 && !guess::starts_utf8(byte as u8));
        let rules_out_utf8 = starts_wrongly || report.tried.iter().any(|codec| codec.starts_with("utf"));
        let encoding = if let Some(larger) = guess::superset(&complaint.codec) {
            self.note("too-small", &[values[0], ("larger", larger)]);
            larger
        } else if complaint.is_utf8() && self.is_from_console(site) {
            self.note("console", &[]);
            // In East Asia the two code pages are one, and its own name works on any system.
            let is_known = guess::by_letters(report).is_some() || self.words.0 == Language::Chinese;
            Some(self.legacy(complaint)).filter(|name| is_known && guess::is_multibyte(name)).unwrap_or("oem")
        } else if complaint.is_utf8() {
            self.not_utf8(complaint, values)
        } else {
            let is_named = site.coder().is_some_and(|coder| coder.argument("encoding").is_some());
            let key = match complaint.codec.as_str() {
                codec if is_named || codec.starts_with("utf") => "named-decode",
                "ascii" if self.is_implicit(complaint, site) => "implicit-decode",
                "ascii" => "ascii-decode",
                _ => "locale-decode",
            };
            self.note(key, values);
            if rules_out_utf8 { self.legacy(complaint) } else { "utf-8" }
        };
        self.doubt("unidentified", &[("guess", encoding)]);
        self.read_as(encoding, complaint, site);
    }

    fn not_utf8(&mut self, complaint: &Complaint, values: Values) -> &'static str {
        self.note(if complaint.is_cut_short() { "cut-or-not-utf-8" } else { "not-utf-8" }, &[]);
        let read = |name| {
            let chars =
                Converter::named(self.report.release, name).ok()?.decode(&[complaint.unit? as u8], "strict").ok()?;
            Some(legible(chars, 4))
        };
        if let Some((western, cyrillic)) = read("cp1252").zip(read("cp1251")) {
            self.note("byte-meanings", &[values[1], ("western", &western), ("cyrillic", &cyrillic)]);
        }
        if complaint.position >= LONG_START {
            self.note("stray-byte", &[values[2]]);
        }
        // Bytes that end after the first of a character are no more whole in another multi-byte encoding.
        Some(self.legacy(complaint))
            .filter(|name| !(complaint.is_cut_short() && guess::is_multibyte(name)))
            .unwrap_or("cp1252")
    }

    fn read_as(&mut self, encoding: &str, complaint: &Complaint, site: &Site) {
        // Given bytes, `json.loads` decodes them itself, and takes no encoding.
        let is_json_decoding = self.report.frames.last().is_some_and(|frame| frame.code.has_word(&["detect_encoding"]));
        let loads = self.own_calls().find(|call| call.name() == "loads").filter(|_| is_json_decoding);
        if let Some((call, data)) = loads.as_ref().and_then(|call| Some((call, call.positional(0)?))) {
            self.offer_edited(call.snippet, [data.followed_by(&format!(".decode('{encoding}')"))]);
        } else if is_json_decoding {
            self.offer_example(format!("value = json.loads(data.decode('{encoding}'))"));
        } else if self.is_implicit(complaint, site)
            || (self.report.habits().coerces_text && matches!(site, Site::Unknown))
        {
            self.decode_first(encoding, site);
        } else {
            self.change(site, &[("encoding", encoding)]);
            self.allow_for_python2(complaint, site, "decode");
        }
    }

    /// Whether the bytes are what a console program printed on Windows.
    fn is_from_console(&self, site: &Site) -> bool {
        let is_child =
            self.own_code().is_some_and(|code| code.has_word(&["stdout", "stderr", "check_output", "communicate"]));
        let is_spawned = site.coder().is_some_and(|coder| coder.role() == Role::Spawns);
        self.report.is_from_windows() && (is_child || is_spawned || self.report.passes_through(&["subprocess"]))
    }

    /// A file object carries a cut character over to its next chunk, so only a direct call can be at complaint.
    fn is_in_chunks(&self, complaint: &Complaint, site: &Site) -> bool {
        let end = complaint.position.saturating_add(complaint.count);
        let fills_buffer = end >= SMALLEST_BUFFER && end.is_power_of_two();
        match site.coder() {
            Some(coder) if coder.role() == Role::Converts => {
                let code = coder.call.snippet;
                let reads_this_many =
                    code.calls().any(|call| call.positional(0).is_some_and(|size| size.value == end.to_string()));
                let is_piece = code.words().any(|word| word.to_lowercase().contains("chunk"));
                fills_buffer || reads_this_many || is_piece || (complaint.count > 1 && code.has_word(&["recv"]))
            }
            _ => fills_buffer && matches!(site, Site::Unknown),
        }
    }

    /// Whether data that stops within a character is UTF-8 with its end missing, and not another encoding.
    fn is_truncated(&self, complaint: &Complaint) -> bool {
        let is_sliced = self.own_code().is_some_and(|code| code.text.contains("[:") || code.text.contains("[0:"));
        // These start most Chinese and Japanese characters, and seldom end a Western word.
        let starts_ideograph =
            matches!(complaint.unit, Some(0xE3..=0xE8)) && guess::is_multibyte(self.legacy(complaint));
        complaint.is_utf8() && (complaint.count > 1 || is_sliced || starts_ideograph)
    }

    /// The last line is what keeps this from dropping a cut character in silence.
    fn chunks(&mut self, name: &str, site: &Site) {
        self.doubt("chunks", &[("name", name)]);
        let [first, last] = ["chunks.first", "chunks.last"].map(|key| self.words.say(key, &[]));
        let named = site.coder().and_then(|coder| coder.argument("encoding")?.literal());
        let name = str_literal(named.unwrap_or(name));
        self.offer(format!("import codecs\ndecoder = codecs.getincrementaldecoder({name})()  # {first}"));
        let call = site.coder().map(|coder| &coder.call).filter(|call| call.is_closed);
        let chunk = call.and_then(|call| match call.receiver() {
            None | Some("codecs") => Some(call.positional(0)?.value),
            receiver => receiver.filter(|receiver| !receiver.is_empty()),
        });
        match call.zip(chunk) {
            Some((call, chunk)) => {
                self.offer_edited(call.snippet, [(call.span.clone(), format!("decoder.decode({chunk})"))])
            }
            None => self.offer_example("text = decoder.decode(chunk)"),
        }
        self.offer(format!("decoder.decode(b'', final=True)  # {last}"));
    }
}
