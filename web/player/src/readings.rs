//! What the editor and the charts read from a player.

use strscope_trace::frame::Detail;
use strscope_trace::{Live, Region, Span};
use wasm_bindgen::prelude::*;

use crate::handle::Handle;

/// The most points on a line of a chart.
const SAMPLES: usize = 240;

/// As an editor counts: in UTF-16, with any line end as one.
fn offsets(program: &str, span: Span) -> [usize; 2] {
    [span.start, span.end]
        .map(|at| program[..program.floor_char_boundary(at)].replace("\r\n", "\n").encode_utf16().count())
}

#[wasm_bindgen]
impl Handle {
    /// The start and the end of what is at fault, if anything is.
    pub fn faulty(&self) -> Vec<usize> {
        self.read(|player| Some(offsets(&player.request.program, player.faulty_span()?).into())).unwrap_or_default()
    }

    /// The same for what is at work.
    pub fn at_work(&self) -> Vec<usize> {
        self.read(|player| Some(offsets(&player.request.program, player.span_at_work()?).into())).unwrap_or_default()
    }

    /// Whether the caption speaks of a block on the heap, which the diagram must then have.
    pub fn has_focus(&self) -> bool {
        let named = self.read(|player| {
            player.frame().filter(|frame| frame.detail != Detail::Lines)?.step().blocks().first().copied()
        });
        named.is_some_and(|block| block.region == Region::Heap)
    }

    /// The lines of a transcript that are taken for its output.
    pub fn unrun_lines(&self) -> Vec<usize> {
        let lines = self.read(|player| {
            let program = &player.request.program;
            let known = player.notes.unrun_lines.iter().filter(|span| program.is_char_boundary(span.start));
            Some(known.map(|span| span.position(program).0).collect())
        });
        lines.unwrap_or_default()
    }

    /// What each line comes to, as its number, `!` for an error or else `=`, and then the text.
    pub fn results(&self) -> Vec<String> {
        let results = self.read(|player| {
            let row = |frame: strscope_trace::Frame| {
                let (text, is_error) = frame.result()?;
                Some(format!("{}{}{text}", frame.line(), if is_error { '!' } else { '=' }))
            };
            Some(player.playback()?.last_visits().into_iter().filter_map(row).collect())
        });
        results.unwrap_or_default()
    }

    /// At even distances through the run: the bytes copied so far, and the most that were live since the point before.
    pub fn cost(&self) -> Vec<f64> {
        let points = self.read(|player| {
            let steps = &player.playback()?.trace.steps;
            let point = |stretch: &[strscope_trace::Step]| {
                let live = stretch.iter().map(|step| step.totals.live.asked()).max().unwrap_or(0);
                [stretch[stretch.len() - 1].totals.copied, live].map(|bytes| bytes as f64)
            };
            Some(steps.chunks(steps.len().div_ceil(SAMPLES).max(1)).flat_map(point).collect())
        });
        points.unwrap_or_default()
    }

    /// Where the bytes are when there are most: headers, text, terminators, rounding and containers.
    pub fn fullest(&self) -> Vec<f64> {
        let live = self.read(|player| {
            player.playback()?.trace.steps.iter().map(|step| step.totals.live).max_by_key(|live| live.asked())
        });
        let Live { headers, text, terminators, rounding, containers } = live.unwrap_or_default();
        [headers, text, terminators, rounding, containers].map(|bytes| bytes as f64).into()
    }
}
