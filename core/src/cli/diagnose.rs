//! `strscope diagnose`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use strscope::diagnose::{self, Diagnosis, Finding};
use strscope::frame::Detail;
use strscope::link::Link;
use strscope::narration::{Language, legible};
use strscope::{Playback, limits};

use crate::{language, narrate, read, read_file};

/// The most characters of one line of a reading that are printed.
const WIDTH: usize = 400;

#[derive(Args)]
pub struct Diagnose {
    /// A file in an unknown encoding, or a saved paste [default: a paste on standard input].
    file: Option<PathBuf>,
    /// Also narrate the trace of the first finding.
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
        } else if diagnosis.kind == "refused" {
            return Err(io::Error::other(diagnosis.headline.to_string()));
        }
        self.print(out, &diagnosis)?;
        diagnosis.findings.iter().find_map(|finding| finding.link.as_ref()).map_or(Ok(()), |link| self.show(out, link))
    }

    fn print(
        &self,
        out: &mut impl Write,
        Diagnosis { headline, notes, fix, findings, .. }: &Diagnosis,
    ) -> io::Result<()> {
        writeln!(out, "{headline}")?;
        notes.iter().try_for_each(|note| writeln!(out, "\n{note}"))?;
        if let Some(fix) = fix {
            // It is there to be copied, so no line of it is cut.
            write!(out, "\n{}\n{}", self.lang.text("diagnosis-fix"), indented(fix, usize::MAX))?;
        }
        for (index, Finding { label, text, is_failure, .. }) in findings.iter().enumerate() {
            let (gap, mark) = (if index == 0 { "\n" } else { "" }, if *is_failure { '✗' } else { '•' });
            write!(out, "{gap}{mark} {label}\n{}", indented(text.as_deref().unwrap_or_default(), WIDTH))?;
        }
        Ok(())
    }

    fn show(&self, out: &mut impl Write, link: &Link) -> io::Result<()> {
        let mut request = link.request();
        strscope::script::describe(&mut request);
        match strscope::trace(&request).and_then(strscope::Trace::whole) {
            Ok(trace) if self.trace => {
                writeln!(out)?;
                narrate::trace(out, &request.program, &Playback::new(trace), Detail::Story, self.lang)
            }
            _ => write!(out, "\n{}\n{}", self.lang.text("diagnosis-program"), indented(&request.program, WIDTH)),
        }
    }
}

fn indented(text: &str, width: usize) -> String {
    let indent = |line: &str| {
        let code = line.trim_start_matches('\t');
        format!("    {}{}\n", &line[..line.len() - code.len()], legible(code.chars().map(u32::from), width))
    };
    text.lines().map(indent).collect()
}
