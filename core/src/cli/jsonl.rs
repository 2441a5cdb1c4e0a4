//! The line protocol of `docs/interfaces.md`: a JSON request in, a JSON trace or refusal out.

use std::io::{self, BufRead, Write};

use strscope::narration::Language;
use strscope::wire::{Answer, Asked};

pub fn serve(input: impl BufRead, out: &mut impl Write, language: Language) -> io::Result<()> {
    for line in input.split(b'\n') {
        let line = line?;
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
        if !line.is_empty() {
            serde_json::to_writer(&mut *out, &answer(line, language))?;
            writeln!(out)?;
            out.flush()?;
        }
    }
    Ok(())
}

fn answer(line: &[u8], language: Language) -> Answer {
    match serde_json::from_slice::<Asked>(line).map(|asked| (asked.request(), asked)) {
        Ok((Ok(request), asked)) => asked.answer(&request.program, strscope::trace(&request), language),
        Ok((Err(refusal), asked)) => asked.answer("", Err(refusal), language),
        Err(problem) => Answer::refused(format!("not a request: {problem}")),
    }
}
