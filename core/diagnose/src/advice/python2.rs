//! Advice on the conversions that Python 2 makes without being asked.

use super::Adviser;
use super::calls::Role;
use super::site::Site;
use crate::snippet::Call;
use crate::traceback::Complaint;

impl Adviser<'_> {
    /// Whether ASCII was chosen by Python 2, and by no call that names it or opens a file.
    pub(super) fn is_implicit(&self, complaint: &Complaint, site: &Site) -> bool {
        let report = self.report;
        let is_unasked = match site.coder() {
            Some(coder) => coder.role() == Role::Converts && coder.argument("encoding").is_none(),
            None => true,
        };
        // In Python 3, a statement that calls no library and touches no file converts nothing.
        let is_bare = self.own_code().is_some_and(|code| !code.text.is_empty()) && report.own_frame().1.is_empty();
        let is_old =
            report.habits().coerces_text || (report.may_be_python2() && is_bare && matches!(site, Site::Unknown));
        complaint.codec == "ascii" && is_unasked && is_old
    }

    /// Advice on Python 3's `open` would raise in Python 2, and the message can be the same in both.
    pub(super) fn allow_for_python2(&mut self, complaint: &Complaint, site: &Site, verb: &str) {
        let is_by_open = matches!(site, Site::Elsewhere("open") | Site::Unknown);
        if complaint.codec == "ascii"
            && is_by_open
            && self.report.may_be_python2()
            && !self.is_implicit(complaint, site)
        {
            self.note("maybe-python-2", &[("verb", verb)]);
        }
    }

    pub(super) fn decode_first(&mut self, encoding: &str, site: &Site) {
        let encode = self.own_calls().find(|call| call.name() == "encode" && call.receiver().is_some());
        if site.coder().is_some() {
            self.change(site, &[("encoding", encoding)]);
        } else if let Some(call) = encode.filter(|_| self.report.own_frame().1.is_empty()) {
            self.offer_edited(call.snippet, [(call.name_span.clone(), format!("decode('{encoding}').encode"))]);
        } else {
            self.offer_example(format!("text = data.decode('{encoding}')"));
        }
    }

    pub(super) fn encode_first(&mut self, site: &Site) {
        self.note("implicit-encode", &[]);
        let edits = |call: &Call| match (call.name(), &call.arguments[..]) {
            ("str", [_]) => {
                let end = call.span.end;
                Some(vec![(call.name_span.clone(), "unicode".to_owned()), (end..end, ".encode('utf-8')".to_owned())])
            }
            // It is text already.
            ("decode", _) => {
                let text = call.receiver().filter(|text| !text.is_empty())?;
                Some(vec![(call.span.clone(), text.to_owned())])
            }
            ("write", [text]) => Some(vec![text.followed_by(".encode('utf-8')")]),
            _ => None,
        };
        // Arguments are worked out before the call that they are given to.
        let mut calls: Vec<Call> = self.own_calls().collect();
        calls.sort_by_key(|call| call.span.end);
        let mut candidates = calls.iter().filter_map(|call| Some((call.snippet, edits(call)?)));
        match candidates.next().filter(|_| !matches!(site, Site::Library { .. })) {
            Some((code, edits)) => {
                self.offer_edited(code, edits);
                if candidates.next().is_some() {
                    self.doubt("rival", &[]);
                }
            }
            None => self.offer_example("data = text.encode('utf-8')"),
        }
    }
}
