//! What an error means, and what to do about it.
//!
//! A fix is the user's own call with the least change. None drops data, and none gives a file a mode for writing.

mod binary;
mod calls;
mod decoding;
mod encoding;
mod fix;
mod guess;
mod lookup;
mod mixing;
mod python2;
mod site;
mod source;
mod surrogates;

use super::reproduction::{self, Reproduction};
use super::snippet::{Call, Snippet};
use super::traceback::{Complaint, Problem, Report};
use super::{Confidence, Diagnosis, Finding, Kind, Words, link, str_literal};
pub(crate) use guess::superset;
use site::Site;

type Values<'a> = &'a [(&'a str, &'a str)];

struct Adviser<'a> {
    report: &'a Report,
    words: Words,
    diagnosis: Diagnosis,
}

pub(super) fn on(report: &Report, words: Words) -> Diagnosis {
    let mut adviser = Adviser { report, words, diagnosis: Diagnosis::new(Kind::Error, Default::default()) };
    let program = |program: String, place| reproduction::best(report, [link(report.release, program, place)]);
    let earlier = site::earlier_statements(report);
    let reproduction = match &report.problem {
        Problem::Decode(complaint) => {
            adviser.decoding(complaint, &Site::find(report, complaint, &earlier));
            reproduction::decoding(report, complaint)
        }
        Problem::Encode(complaint) => {
            adviser.encoding(complaint, &Site::find(report, complaint, &earlier));
            reproduction::encoding(report, complaint)
        }
        Problem::UnknownEncoding(name) => {
            adviser.unknown_encoding(name);
            program(format!("'text'.encode({})", str_literal(name)), "1:unknown:1")
        }
        Problem::UnknownHandler(name) => {
            adviser.unknown_handler(name);
            program(format!("b'\\xff'.decode('utf-8', {})", str_literal(name)), "1:raise:1")
        }
        Problem::NotText(name) => {
            let (verb, value) =
                if report.mentions(&["codecs.decode()"]) { ("decode", "b'61'") } else { ("encode", "'a'") };
            adviser.not_text(name, verb);
            program(format!("{value}.{verb}({})", str_literal(name)), "1:text-check:1")
        }
        Problem::Mixed(mix) => {
            adviser.mixing(*mix);
            let guess = |program: &&str| {
                link(report.release, (*program).to_owned(), &format!("{}:raise:1", program.lines().count()))
            };
            reproduction::best(report, mix.programs().iter().map(guess))
        }
        Problem::HostName => {
            adviser.conclude("host-name", &[]);
            let long = "('a' * 64 + '.example').encode('idna')";
            let hosts = ["'db..example'.encode('idna')", long]
                .map(|program| link(report.release, program.to_owned(), "1:raise:1"));
            reproduction::best(report, hosts)
        }
        Problem::Syntax(kind) => {
            adviser.source_file(kind);
            reproduction::source_file(report, kind)
        }
    };
    adviser.diagnosis.findings.extend(reproduction.map(|Reproduction { link, is_exact }| Finding {
        label: words.say(if is_exact { "same-error" } else { "similar-error" }, &[]),
        link: Some(link),
        ..Finding::default()
    }));
    adviser.diagnosis
}

impl<'a> Adviser<'a> {
    fn note(&mut self, key: &str, values: Values) {
        self.diagnosis.notes.push(self.words.say(key, values));
    }

    /// A note that says what in the fix is a guess.
    fn doubt(&mut self, key: &str, values: Values) {
        self.note(key, values);
        self.diagnosis.confidence = Confidence::Likely;
    }

    /// Gives the headline and the cause.
    fn conclude(&mut self, key: &str, values: Values) {
        self.diagnosis.headline = self.words.say(key, values);
        self.note(&format!("{key}.why"), values);
    }

    /// The codec's name for a headline. It explains `charmap`, which is not one.
    fn name_codec(&mut self, complaint: &'a Complaint) -> &'a str {
        let name = self.report.codec(complaint);
        if complaint.codec == "charmap" {
            self.note(if name == "charmap" { "charmap-unnamed" } else { "charmap" }, &[("name", name)]);
        }
        name
    }

    /// The user's own statement that failed.
    fn own_code(&self) -> Option<&'a Snippet> {
        self.report.own_frame().0.map(|frame| &frame.code).filter(|code| !code.is_prose())
    }

    /// The calls in it that are shown whole.
    fn own_calls(&self) -> impl Iterator<Item = Call<'a>> + use<'a> {
        self.own_code().into_iter().flat_map(Snippet::calls).filter(|call| call.is_closed)
    }
}
