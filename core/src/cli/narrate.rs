//! A trace as text for a terminal.

use std::io::{self, Write};
use std::ops::Range;

use strscope::exchange::Offer;
use strscope::file::with_strays_escaped;
use strscope::frame::Detail;
use strscope::narration::{Language, legible};
use strscope::{Argument, Effect};
use strscope::{Playback, Refusal, Request, StackEntry, Step, Trace};

/// The most characters of one source or output line that are repeated.
const WIDTH: usize = 160;
/// How many of the program's own frames are named, counting from the innermost.
const FRAMES: usize = 4;

fn one_line(text: &str) -> String {
    legible(text.chars().map(u32::from), WIDTH)
}

/// The program's own frames, and then CPython's innermost function.
fn whereabouts(trace: &Trace, step: &Step) -> String {
    let own: Vec<_> = trace.call_stack(step).into_iter().filter(|entry| entry.is_python).collect();
    let (folded, named) = own.split_at(own.len().saturating_sub(FRAMES));
    let frames = folded.first().map(|_| "…".to_owned()).into_iter().chain(named.iter().map(StackEntry::label));
    frames.chain([trace.build.name_of(step.function()).to_owned()]).collect::<Vec<_>>().join(" > ")
}

pub fn trace(
    out: &mut impl Write,
    program: &str,
    playback: &Playback,
    (detail, stops): (Detail, Range<usize>),
    language: Language,
) -> io::Result<()> {
    let build = &playback.trace.build;
    let program = with_strays_escaped(program);
    let lines: Vec<&str> = program.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r')).collect();
    writeln!(out, "CPython {}", build.target.release.checked())?;
    let mut current_line = None;
    for (stop, frame) in stops.map_while(|stop| Some((stop, playback.frame(detail, stop)?))) {
        let (line, caption) = (frame.line(), language.caption_of(frame));
        if current_line.replace(line) != Some(line) {
            let label = language.rich("line", &[("line", Argument::Number(line.into()))]);
            let source = (line as usize).checked_sub(1).and_then(|index| lines.get(index));
            writeln!(out, "\n{label}  {}", one_line(source.unwrap_or(&"").trim()))?;
        }
        writeln!(out, "{:>4}. {}\n      {}", stop + 1, caption.what, caption.why)?;
        if detail != Detail::Lines {
            writeln!(out, "      [{}]", whereabouts(&playback.trace, frame.step()))?;
        }
        let effects = playback.trace.steps[frame.since..=frame.index].iter().flat_map(|step| &step.effects);
        for output in effects.filter_map(Effect::displayed) {
            output.lines().try_for_each(|line| writeln!(out, "      | {}", one_line(line)))?;
        }
    }
    Ok(())
}

/// Says which lines of a transcript were taken for its output, or nothing.
pub fn unrun_lines(request: &Request, language: Language) -> String {
    let spans = strscope::unrun_lines(request);
    let numbers: Vec<_> = spans.iter().take(WIDTH).map(|span| span.position(&request.program).0.to_string()).collect();
    let note = language.rich("unrun-lines", &[("lines", Argument::Text(&numbers.join(", ")))]);
    if numbers.is_empty() { String::new() } else { format!("\n{note}\n") }
}

/// The program as it was probably meant, or nothing.
pub fn offer(request: &Request, outcome: Result<&Trace, &Refusal>, language: Language) -> String {
    let told = |Offer { slip, program }| {
        format!(
            "\n{}\n    {}\n",
            language.text(&format!("offer-{}", slip.name())),
            with_strays_escaped(&program).trim_end().replace('\n', "\n    ")
        )
    };
    strscope::offer_after(request, outcome).map(told).unwrap_or_default()
}
