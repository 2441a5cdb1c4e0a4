//! The `strscope` command.

mod diagnose;
mod jsonl;
mod narrate;
mod render;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser};
use strscope::file::{LineEnd, Saved};
use strscope::frame::{Detail, Place};
use strscope::framing::Framing;
use strscope::narration::Language;
use strscope::{Mode, Platform, Playback, Reason, Release, Request, Target, limits};

/// Shows what CPython does with a string, one step at a time.
#[derive(Parser)]
#[command(name = "strscope", version)]
enum Command {
    /// Run a few lines of Python on the model, and narrate every allocation.
    Trace(Trace),
    /// Draw one step as SVG or PNG.
    Render(render::Render),
    /// Explain a traceback, repair garbled text, or find which encodings accept some bytes.
    Diagnose(diagnose::Diagnose),
}

#[derive(Args)]
struct Trace {
    #[command(flatten)]
    input: Input,
    #[arg(help = format!("The CPython version, 2.7 or 3.9 to {} [default: the newest]", Release::NEWEST.version()))]
    #[arg(long, value_name = "V", value_parser = version, conflicts_with = "jsonl")]
    python: Option<Release>,
    /// Run as at the `prompt` or as a `script` [default: prompt for -c, script for a file].
    #[arg(long, value_parser = |name: &str| Mode::named(name).ok_or("use prompt or script"), conflicts_with = "jsonl")]
    mode: Option<Mode>,
    /// Save the lines of -c as a script in this encoding [default: utf-8].
    #[arg(long, value_name = "ENCODING", conflicts_with_all = ["jsonl", "file", "mode"])]
    saved_as: Option<String>,
    /// Save them with a BOM.
    #[arg(long, conflicts_with_all = ["jsonl", "file", "mode"])]
    bom: bool,
    /// Save them with `lf`, `crlf` or `cr` line ends [default: lf].
    #[arg(long, value_parser = |name: &str| LineEnd::named(name).ok_or("use lf, crlf or cr"), conflicts_with_all = ["jsonl", "file", "mode"])]
    line_ends: Option<LineEnd>,
    /// Run on `linux` or `windows`.
    #[arg(long, default_value = "linux", conflicts_with = "jsonl")]
    #[arg(value_parser = |name: &str| Platform::named(name).ok_or("use linux or windows"))]
    platform: Platform,
    /// The encoding of standard output, or `pipe`. On Windows, the console's code page [default: utf-8, or the OEM code page].
    #[arg(long, value_name = "ENCODING", conflicts_with = "jsonl")]
    terminal: Option<String>,
    /// The encoding that `open` assumes outside UTF-8 mode. On Windows, the ANSI code page [default: utf-8, or cp1252].
    #[arg(long, value_name = "ENCODING", conflicts_with = "jsonl")]
    locale: Option<String>,
    /// Turn UTF-8 mode on with 1, or off with 0 [default: on from Python 3.15].
    #[arg(long, value_name = "0|1", conflicts_with = "jsonl")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    utf8: Option<bool>,
    /// A file that `open` can read, under its own name. The program gets a copy, and never writes to the disk.
    #[arg(long, value_name = "FILE", conflicts_with = "jsonl")]
    data: Vec<PathBuf>,
    /// Begin with how the codec registry came to be.
    #[arg(long, conflicts_with = "jsonl")]
    prologue: bool,
    /// Tell the `story`, or show `every` step.
    #[arg(long, default_value = "story", value_parser = |name: &str| Detail::named(name).ok_or("use lines, story or every"))]
    detail: Detail,
    /// Start at this step, such as 2 or 2:alloc:1.
    #[arg(long, value_name = "PLACE", value_parser = place, conflicts_with = "jsonl")]
    from: Option<Place>,
    /// End at this step. A line alone means its end.
    #[arg(long, value_name = "PLACE", value_parser = place, conflicts_with = "jsonl")]
    to: Option<Place>,
    /// The language of the narration: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = language)]
    lang: Language,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Input {
    /// The lines to trace.
    #[arg(short = 'c', value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// A Python file to trace, in any encoding.
    file: Option<PathBuf>,
    /// Read one JSON request a line from standard input, and print one JSON answer a line.
    #[arg(long)]
    jsonl: bool,
}

fn version(name: &str) -> Result<Release, String> {
    Release::named(name).ok_or_else(|| Language::English.refusal(&Reason::Version.about(name)).to_string())
}

impl Trace {
    fn framing(&self) -> Framing {
        Framing { from: self.from.clone(), to: self.to.clone(), ..Framing::default() }
    }
}

fn place(text: &str) -> Result<Place, &'static str> {
    Place::parse(text).ok_or("write a line, or a line, a kind of step and a count, such as 2:widen:1")
}

fn check_places(framing: &Framing, at: Option<&Place>, playback: &Playback, detail: Detail) -> io::Result<()> {
    let lacking = framing.misplaced(at, playback, detail).join(", ");
    if lacking.is_empty() { Ok(()) } else { Err(io::Error::other(format!("the steps to show do not have {lacking}"))) }
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::named(tag).ok_or("use en or zh-CN")
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let done = match Command::parse() {
        Command::Trace(options) if options.input.jsonl => jsonl::serve(io::stdin().lock(), &mut out, options.lang),
        Command::Trace(options) => trace(&options, &mut out),
        Command::Render(options) => options.run(),
        Command::Diagnose(options) => options.run(&mut out),
    };
    match done.and_then(|()| out.flush()) {
        Err(problem) if problem.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("strscope: {problem}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// It stops just past the limit, which is enough to refuse the input.
fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    File::open(path).and_then(read).map_err(|problem| io::Error::other(format!("{}: {problem}", path.display())))
}

fn request(options: &Trace) -> io::Result<Request> {
    let target = Target { release: options.python.unwrap_or(Release::NEWEST), platform: options.platform };
    let usual = Request::prompt(target, options.input.code.as_deref().unwrap_or_default());
    let mut request = Request { utf8_mode: options.utf8, prologue: options.prologue, ..usual };
    request.set_encodings(options.locale.as_deref(), options.terminal.as_deref());
    for path in &options.data {
        request.add_file(&path.file_name().unwrap_or_default().to_string_lossy(), read_file(path)?.into());
    }
    if let Some(path) = &options.input.file {
        request.open(read_file(path)?.into());
        strscope::script::describe(&mut request);
    } else if options.saved_as.is_some() || options.bom || options.line_ends.is_some() {
        let encoding = options.saved_as.clone().or(request.saved.encoding);
        request.saved = Saved { encoding, has_bom: options.bom, line_end: options.line_ends.unwrap_or_default() };
        request.mode = Mode::Script;
    }
    Ok(Request { mode: options.mode.unwrap_or(request.mode), ..request })
}

fn trace(options: &Trace, out: &mut impl Write) -> io::Result<()> {
    let request = request(options)?;
    let outcome = strscope::trace(&request);
    let offer =
        narrate::unrun_lines(&request, options.lang) + &narrate::offer(&request, outcome.as_ref(), options.lang);
    let refusal = match outcome {
        Ok(trace) => {
            let playback = Playback::new(trace);
            check_places(&options.framing(), None, &playback, options.detail)?;
            let stops = options.framing().stops(&playback, options.detail);
            narrate::trace(out, &request.program, &playback, (options.detail, stops), options.lang)?;
            playback.trace.unrun
        }
        Err(refusal) => Some(refusal),
    };
    let Some(refusal) = refusal else { return write!(out, "{offer}") };
    out.flush()?;
    Err(io::Error::other(options.lang.refusal_in(&request.program, &refusal) + offer.trim_end()))
}
