//! A step as a picture that stands alone: its code, caption, diagram and output, as SVG text.

mod cascade;
mod markup;
mod motion;
mod prose;
mod shapes;

use strscope_trace::file::with_strays_escaped;
use strscope_trace::frame::Detail;
use strscope_trace::framing::Framing;
use strscope_trace::narration::{Language, Phrase, Rich, Style, legible};
use strscope_trace::{Frame, Playback, Request};

use crate::Stage;
use crate::scene::Scene;
pub use cascade::Theme;
use markup::Markup;
use prose::{Line, Type};

pub const MARGIN: i32 = 16;
const GAP: i32 = 8;
/// A longer program is shown one line at a time.
const MOST_LINES: usize = 8;
const LONGEST_LINE: usize = 300;
const OUTPUT_LINES: usize = 6;
const OUTPUT_BYTES: usize = 600;
/// A film has the player's own stage, and a still has all the room that it wants.
const FILM_STAGE: i32 = 360;
/// How many pictures a step's motion takes.
const MOMENTS: usize = 10;
const CODE: Type = Type { size: 14, leading: 22, colour: "ink" };
const WHAT: Type = Type { size: 16, leading: 22, colour: "ink" };
const WHY: Type = Type { size: 13, leading: 19, colour: "muted" };
const OUTPUT: Type = Type { size: 13, leading: 19, colour: "ink" };
const SMALL: Type = Type { size: 11, leading: 18, colour: "muted" };

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub request: &'a Request,
    pub playback: &'a Playback,
    pub detail: Detail,
    pub framing: &'a Framing,
    pub language: Language,
    pub width: i32,
    pub theme: Theme,
}

/// All that one step's picture has, laid out.
struct Parts {
    stop: usize,
    /// With whether each is the line at work.
    code: Vec<(Line, bool)>,
    caption: [Vec<Line>; 2],
    scene: Scene,
    /// With whether each is an error's.
    output: Vec<(Line, bool)>,
}

/// The heights of the code, the caption, the diagram and the output.
type Heights = [i32; 4];

impl Parts {
    fn heights(&self) -> Heights {
        let [what, why] = self.caption.each_ref().map(|lines| lines.len() as i32);
        let output = self.output.len() as i32 * OUTPUT.leading;
        [self.code.len() as i32 * CODE.leading, what * WHAT.leading + why * WHY.leading, self.scene.height, output]
    }
}

fn plain(text: String) -> Rich {
    Rich(vec![Phrase { text, style: Style::default(), is_value: true }])
}

impl<'a> Picture<'a> {
    fn room(&self) -> i32 {
        self.width - 2 * MARGIN
    }

    fn stage(&self, height: i32) -> Stage<'a> {
        Stage {
            language: self.language,
            width: self.room(),
            height,
            unfolded: &[],
            only: &self.framing.blocks,
            is_brief: false,
        }
    }

    fn code(&self, frame: Frame, is_whole: bool) -> Vec<(Line, bool)> {
        let program = with_strays_escaped(&self.request.program);
        let shown: Vec<_> = (1..).zip(program.trim_end().lines()).skip(self.framing.setup as usize).collect();
        let wanted =
            shown.iter().filter(|(number, _)| (is_whole && shown.len() <= MOST_LINES) || *number == frame.line());
        let rows = |(number, text): &(u32, &str)| {
            let text = legible(text.replace('\t', "    ").chars().map(u32::from), LONGEST_LINE);
            let is_at_work = *number == frame.line() && shown.len() > 1;
            CODE.lines(&prose::code(&text), self.room()).into_iter().map(move |line| (line, is_at_work))
        };
        wanted.flat_map(rows).collect()
    }

    fn output(&self, frame: Frame) -> Vec<(Line, bool)> {
        let printed = frame.terminal(OUTPUT_BYTES, 0).printed;
        let mut lines = Vec::new();
        for stretch in printed.chunk_by(|one, next| one.is_error == next.is_error) {
            for text in stretch.iter().map(|printed| printed.text.as_str()).collect::<String>().lines() {
                let text = prose::code(&legible(text.chars().map(u32::from), OUTPUT_BYTES));
                lines.extend(OUTPUT.lines(&text, self.room()).into_iter().map(|line| (line, stretch[0].is_error)));
            }
        }
        lines.split_off(lines.len().saturating_sub(OUTPUT_LINES))
    }

    fn parts(&self, stop: usize, stage_height: i32) -> Option<Parts> {
        let frame = self.playback.frame(self.detail, stop)?;
        let caption = self.framing.caption(frame, self.playback, self.language);
        let caption = [WHAT.lines(&caption.what, self.room()), WHY.lines(&caption.why, self.room())];
        let scene = self.stage(stage_height).scene(frame);
        Some(Parts { stop, code: self.code(frame, true), caption, scene, output: self.output(frame) })
    }

    pub fn still(&self, stop: usize) -> Option<String> {
        let parts = self.parts(stop, i32::MAX / 2)?;
        Some(self.draw(&parts, parts.heights(), |markup| markup.nodes(&parts.scene.nodes, None, motion::END, false)))
    }

    /// One of a column of stills. Only the first has the whole program, and the output is there only where it changes.
    pub fn in_column(&self, stop: usize) -> Option<String> {
        let mut parts = self.parts(stop, i32::MAX / 2)?;
        if stop > self.framing.stops(self.playback, self.detail).start {
            parts.code = self.code(self.playback.frame(self.detail, stop)?, false);
            if parts.output == self.output(self.playback.frame(self.detail, stop - 1)?) {
                parts.output.clear();
            }
        }
        Some(self.draw(&parts, parts.heights(), |markup| markup.nodes(&parts.scene.nodes, None, motion::END, false)))
    }

    /// The way from the stop before to this one, and then this one at rest. All the figure's pictures have one size.
    pub fn film(&self, stop: usize) -> Vec<String> {
        let all: Vec<_> =
            self.framing.stops(self.playback, self.detail).filter_map(|stop| self.parts(stop, FILM_STAGE)).collect();
        let heights = all
            .iter()
            .map(Parts::heights)
            .fold([0; 4], |most, own| std::array::from_fn(|part| own[part].max(most[part])));
        let Some(index) = all.iter().position(|parts| parts.stop == stop) else { return Vec::new() };
        let (parts, before) = (&all[index], index.checked_sub(1).map(|before| &all[before]));
        let frames = before.and_then(|before| {
            self.playback.frame(self.detail, stop).zip(self.playback.frame(self.detail, before.stop))
        });
        let flights = frames
            .map(|(frame, before)| self.stage(FILM_STAGE).flights(frame, before, &parts.scene, None))
            .unwrap_or_default();
        let moment = |moment: usize| {
            let time = motion::END * moment as f32 / MOMENTS as f32;
            self.draw(parts, heights, |markup| {
                markup.nodes(&parts.scene.nodes, before.map(|before| &before.scene.nodes[..]), time, false);
                markup.flights(&flights, time);
            })
        };
        (if before.is_some() { 1 } else { MOMENTS }..=MOMENTS).map(moment).collect()
    }

    fn draw(
        &self,
        parts: &Parts,
        [code, caption, diagram, output]: Heights,
        shapes: impl FnOnce(&mut Markup),
    ) -> String {
        let (mut markup, width) = (Markup::new(self.theme), self.width);
        let stops = self.framing.stops(self.playback, self.detail);
        let settings = self.language.settings(self.request, self.request.target.release.checked());
        let signature =
            format!("{settings} · strscope · {} / {}", parts.stop + 1 - stops.start.min(parts.stop), stops.len());
        let signature = SMALL.lines(&plain(signature), self.room());
        let padded = |height: i32| if height > 0 { height + 2 * GAP } else { 0 };
        let diagram_top = padded(code) + padded(caption) + GAP / 2;
        let output_top = diagram_top + diagram + 2 * GAP;
        let height = output_top + padded(output) + signature.len() as i32 * SMALL.leading + GAP;

        let (tag, sans) = (self.language.tag(), markup.variable("sans"));
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        markup.open("svg", "", &format!(r#"xmlns="http://www.w3.org/2000/svg" {size} role="img" xml:lang="{tag}" xml:space="preserve" font-family="{sans}""#));
        let told = self
            .playback
            .frame(self.detail, parts.stop)
            .map(|frame| self.framing.caption(frame, self.playback, self.language));
        markup.leaf("title", "", "", told.map(|caption| caption.to_string()).unwrap_or_default().trim_end());
        markup.leaf("desc", "", "", &with_strays_escaped(&self.request.program));
        markup.definitions();
        markup.band(0, (width, height), "paper");
        markup.band(0, (width, padded(code)), "cell");
        let mut y = GAP;
        for (line, is_at_work) in &parts.code {
            if *is_at_work {
                markup.band(y, (width, CODE.leading), "mark");
            }
            y = markup.lines(std::slice::from_ref(line), (MARGIN, y), CODE);
        }
        y = markup.lines(&parts.caption[0], (MARGIN, padded(code) + GAP), WHAT);
        markup.lines(&parts.caption[1], (MARGIN, y), WHY);
        markup.open("g", "", &format!(r#"id="diagram" transform="translate({MARGIN} {diagram_top})""#));
        shapes(&mut markup);
        markup.close();
        markup.band(output_top, (width, padded(output)), "cell");
        y = output_top + GAP;
        for (line, is_error) in &parts.output {
            y = markup.lines(
                std::slice::from_ref(line),
                (MARGIN, y),
                Type { colour: if *is_error { "bad" } else { "ink" }, ..OUTPUT },
            );
        }
        markup.lines(&signature, (MARGIN, output_top + padded(output) + GAP / 2), SMALL);
        markup.close();
        markup.text
    }
}
