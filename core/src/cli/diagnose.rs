//! `strscope diagnose`.

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use strscope::diagnose::{self, Diagnosis, Finding, Kind};
use strscope::frame::Detail;
use strscope::link::Link;
use strscope::narration::{Language, legible};
use strscope::{Playback, limits};

use crate::{language, narrate, read, read_file};

/// The most characters of one line of a reading that are printed.
const WIDTH: usize = 400;
/// So many readings are printed with their text.
const MOST_SHOWN: usize = 8;

#[derive(Args)]
pub struct Diagnose {
    /// A file in an unknown encoding, or a saved paste [default: a paste on standard input].
    file: Option<PathBuf>,
    /// Which reading to give the fix, the trace or the text of, as they are numbered [default: the first].
    #[arg(long, value_name = "N", conflicts_with = "json")]
    reading: Option<NonZeroUsize>,
    /// Print only the whole text, as UTF-8.
    #[arg(long, conflicts_with_all = ["json", "trace"])]
    text: bool,
    /// Also save the whole text as UTF-8, in a file that does not exist yet.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "text"])]
    output: Option<PathBuf>,
    /// Also narrate the trace of the reading.
    #[arg(long, conflicts_with = "json")]
    trace: bool,
    /// Print the diagnosis as JSON.
    #[arg(long)]
    json: bool,
    /// The language of the answer: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = language)]
    lang: Language,
}

impl Diagnose {
    pub fn run(&self, out: &mut impl Write) -> io::Result<()> {
        let content = self.file.as_deref().map_or_else(|| read(io::stdin()), read_file)?;
        let diagnosis = match str::from_utf8(&content) {
            Ok(text) if self.file.is_none() && text.len() <= limits::PROGRAM_BYTES => diagnose::paste(text, self.lang),
            _ => diagnose::file(&content, self.lang),
        };
        if self.json {
            return writeln!(out, "{}", serde_json::to_string(&diagnosis)?);
        } else if diagnosis.kind == Kind::Refused {
            return Err(io::Error::other(diagnosis.headline.to_string()));
        }
        let index = self.reading.map_or(0, |number| number.get() - 1);
        let chosen = diagnosis.findings.get(index);
        let lacking =
            || io::Error::other(format!("there is no reading {} with a text. {}", index + 1, diagnosis.headline));
        if self.reading.is_some() && chosen.is_none() {
            return Err(lacking());
        } else if self.text {
            return out.write_all(diagnosis.whole_text(index).ok_or_else(lacking)?.as_bytes());
        } else if let Some(path) = &self.output {
            save(path, &diagnosis.whole_text(index).ok_or_else(lacking)?)?;
        }
        self.print(
            out,
            &diagnosis,
            chosen.filter(|_| self.reading.is_some()).map_or(&diagnosis.fix, |chosen| &chosen.fix),
        )?;
        chosen.and_then(|finding| finding.link.as_ref()).map_or(Ok(()), |link| self.show(out, link))
    }

    fn print(&self, out: &mut impl Write, diagnosis: &Diagnosis, fix: &Option<String>) -> io::Result<()> {
        let Diagnosis { headline, notes, findings, .. } = diagnosis;
        writeln!(out, "{headline}")?;
        notes.iter().try_for_each(|note| writeln!(out, "\n{note}"))?;
        if let Some(fix) = fix {
            // It is there to be copied, so no line of it is cut.
            write!(out, "\n{}\n{}", self.lang.text("diagnosis-fix"), indented(fix, usize::MAX))?;
        }
        for (index, Finding { label, text, is_failure, .. }) in findings.iter().enumerate() {
            let mark =
                text.as_ref().map_or(if *is_failure { "✗" } else { "•" }.to_owned(), |_| format!("{}.", index + 1));
            // Further down, a reading is noise, and its name is enough.
            let shown = text.as_deref().filter(|_| index < MOST_SHOWN).unwrap_or_default();
            write!(out, "{}{mark} {label}\n{}", if index == 0 { "\n" } else { "" }, indented(shown, WIDTH))?;
        }
        if findings.iter().any(|finding| finding.is_excerpt) {
            writeln!(out, "\n{}", self.lang.text("diagnosis-choose"))?;
        }
        Ok(())
    }

    fn show(&self, out: &mut impl Write, link: &Link) -> io::Result<()> {
        let mut request = link.request();
        strscope::script::describe(&mut request);
        match strscope::trace(&request).and_then(strscope::Trace::whole) {
            Ok(trace) if self.trace => {
                writeln!(out)?;
                narrate::trace(out, &request.program, &Playback::new(trace), (Detail::Story, 0..usize::MAX), self.lang)
            }
            _ => write!(out, "\n{}\n{}", self.lang.text("diagnosis-program"), indented(&request.program, WIDTH)),
        }
    }
}

/// It never writes over a file, and so never over the original, by whatever name.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let explained = |problem: io::Error| match problem.kind() {
        io::ErrorKind::AlreadyExists => io::Error::other(format!("{} exists already: name a new file", path.display())),
        _ => io::Error::other(format!("{}: {problem}", path.display())),
    };
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(explained)
}

fn indented(text: &str, width: usize) -> String {
    let indent = |line: &str| {
        let code = line.trim_start_matches('\t');
        format!("    {}{}\n", &line[..line.len() - code.len()], legible(code.chars().map(u32::from), width))
    };
    text.lines().map(indent).collect()
}
