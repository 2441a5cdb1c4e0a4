//! The `strscope` command.

mod jsonl;
mod narrate;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use strscope::frame::Detail;
use strscope::narration::Language;
use strscope::{Mode, Playback, Profile, Reason, Request};

/// Shows what CPython does with a string, one step at a time.
#[derive(Parser)]
#[command(name = "strscope", version)]
enum Command {
    /// Run a few lines of Python on the model, and narrate every allocation.
    Trace(Trace),
}

#[derive(Args)]
struct Trace {
    #[command(flatten)]
    input: Input,
    /// The CPython version, 3.9 to 3.15 [default: the newest].
    #[arg(long, value_name = "V", value_parser = version, conflicts_with = "jsonl")]
    python: Option<&'static Profile>,
    /// Run as at the `prompt` or as a `script` [default: prompt for -c, script for a file].
    #[arg(long, value_parser = |name: &str| Mode::named(name).ok_or("use prompt or script"), conflicts_with = "jsonl")]
    mode: Option<Mode>,
    /// The encoding of standard output, or `pipe`.
    #[arg(long, value_name = "ENCODING", default_value = Request::USUAL_TERMINAL, conflicts_with = "jsonl")]
    terminal: String,
    /// Begin with how the codec registry came to be.
    #[arg(long, conflicts_with = "jsonl")]
    prologue: bool,
    /// Tell the `story`, or show `every` step.
    #[arg(long, default_value = "story", value_parser = |name: &str| Detail::named(name).ok_or("use story or every"))]
    detail: Detail,
    /// The language of the narration: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = |tag: &str| Language::named(tag).ok_or("use en or zh-CN"))]
    lang: Language,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Input {
    /// The lines to trace.
    #[arg(short = 'c', value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// A UTF-8 Python file to trace.
    file: Option<PathBuf>,
    /// Read one JSON request a line from standard input, and print one JSON answer a line.
    #[arg(long)]
    jsonl: bool,
}

fn version(name: &str) -> Result<&'static Profile, String> {
    Profile::named(name).ok_or_else(|| Language::English.refusal(&Reason::Version.about(name)).to_string())
}

fn main() -> ExitCode {
    let Command::Trace(options) = Command::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    let done = if options.input.jsonl {
        jsonl::serve(io::stdin().lock(), &mut out, options.lang)
    } else {
        trace(&options, &mut out)
    };
    match done.and_then(|()| out.flush()) {
        Err(problem) if problem.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("strscope: {problem}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn trace(options: &Trace, out: &mut impl Write) -> io::Result<()> {
    let (program, usual_mode) = match &options.input.file {
        Some(path) => {
            let named = |problem| io::Error::other(format!("{}: {problem}", path.display()));
            (std::fs::read_to_string(path).map_err(named)?, Mode::Script)
        }
        None => (options.input.code.clone().unwrap_or_default(), Mode::Prompt),
    };
    let request = Request {
        profile: options.python.unwrap_or_else(Profile::newest),
        program,
        mode: options.mode.unwrap_or(usual_mode),
        terminal: Request::terminal_named(&options.terminal),
        prologue: options.prologue,
    };
    let outcome = strscope::trace(&request);
    let offer = narrate::offer(&request.program, outcome.as_ref(), options.lang);
    match outcome {
        Ok(trace) => {
            narrate::trace(out, &request.program, &Playback::new(trace), options.detail, options.lang)?;
            write!(out, "{offer}")
        }
        Err(refusal) => {
            Err(io::Error::other(narrate::refusal(&request.program, &refusal, options.lang) + offer.trim_end()))
        }
    }
}
