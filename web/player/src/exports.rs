//! What the Share dialog and a figure ask of a player: its steps as pictures and as a table, and what an author may name.

use strscope_diagram::picture::{Picture, Theme};
use strscope_trace::file::with_strays_escaped;
use strscope_trace::framing::Framing;
use strscope_trace::link::Link;
use strscope_trace::narration::{Phrase, Rich};
use wasm_bindgen::prelude::*;

use crate::handle::Handle;
use crate::player::Player;

/// Writes each mark that some dialect of Markdown reads as an entity.
fn escaped(text: &str) -> String {
    let escape =
        |ch: char| if "&<>{}|\\`*_[]~$\n".contains(ch) { format!("&#{};", u32::from(ch)) } else { ch.to_string() };
    text.chars().map(escape).collect()
}

/// Neighbouring runs of code become one, since their backticks would touch.
fn cell(caption: &Rich) -> String {
    let run = |phrases: &[Phrase]| {
        let text: String = phrases.iter().map(|phrase| phrase.text.as_str()).collect();
        // Dialects disagree about these inside a table's code, so such a text is written plain.
        let is_awkward = text.contains(['|', '`', '\n']) || ["{{", "{%", "{#"].iter().any(|mark| text.contains(mark));
        if phrases[0].style.code && !is_awkward && text.trim() == text { format!("`{text}`") } else { escaped(&text) }
    };
    caption.0.chunk_by(|one, next| one.style.code == next.style.code).map(run).collect()
}

fn markdown(player: &Player, columns: &str) -> Option<String> {
    let (program, request) = (with_strays_escaped(&player.request.program), &player.request);
    let longest = program.split(|ch| ch != '`').map(str::len).max().unwrap_or(0);
    let (fence, settings) =
        ("`".repeat(3.max(longest + 1)), player.language.settings(request, request.target.release.version()));
    let program = program.strip_suffix('\n').unwrap_or(&program);
    let mut table = format!(
        "{fence}python\n{program}\n{fence}\n\n{} · strscope\n\n{columns}\n|--:|--:|---|---|\n",
        escaped(&settings)
    );
    for stop in 0..player.stops().len() {
        let frame = player.frame_at(stop)?;
        let caption = player.caption(frame, player.language);
        table += &format!("| {} | {} | {} | {} |\n", stop + 1, frame.line(), cell(&caption.what), cell(&caption.why));
    }
    Some(table)
}

impl Handle {
    fn with_framing<T>(&self, read: impl FnOnce(&Player, &Framing) -> Option<T>) -> Option<T> {
        self.read(|player| read(player, player.framing.as_deref().unwrap_or(&Framing::default())))
    }
}

#[wasm_bindgen]
impl Handle {
    /// One stop as SVG: a still, one of a column of them, or the pictures of a film that lead up to it.
    pub fn pictures(
        &self,
        #[wasm_bindgen(unchecked_param_type = "'still' | 'column' | 'film'")] kind: &str,
        stop: usize,
        width: i32,
        is_dark: bool,
    ) -> Vec<String> {
        let draw = |player: &Player, framing: &Framing| {
            let Player { request, detail, language, .. } = player;
            let (playback, stop) = (player.playback()?, player.bounds().start + stop);
            let theme = if is_dark { Theme::Dark } else { Theme::Light };
            let picture = Picture { request, playback, detail: *detail, framing, language: *language, width, theme };
            Some(match kind {
                "film" => picture.film(stop),
                "column" => vec![picture.in_column(stop)?],
                _ => vec![picture.still(stop)?],
            })
        };
        self.with_framing(draw).unwrap_or_default()
    }

    /// The program and all its captions. `columns` is the table's first row.
    pub fn markdown(&self, columns: &str) -> Option<String> {
        self.read(|player| markdown(player, columns))
    }

    /// Each block of the figure's steps: what `blocks` calls it, and then its Python names, with spaces between.
    pub fn blocks(&self) -> Vec<String> {
        let listed = self.with_framing(|player, framing| {
            let blocks = framing.blocks_in(player.playback()?, player.detail);
            let named =
                blocks.iter().filter(|block| block.id.is_labelled() || block.handles().any(|own| own == "writer"));
            Some(named.map(|block| block.handles().collect::<Vec<_>>().join(" ")).collect())
        });
        listed.unwrap_or_default()
    }

    /// What a link to this trace names that the trace lacks, as `from=9:widen:1`.
    pub fn misplaced(&self, link: &str) -> Vec<String> {
        let at = Link::parse(link).place;
        let lacking = self
            .with_framing(|player, framing| Some(framing.misplaced(at.as_ref(), player.playback()?, player.detail)));
        lacking.unwrap_or_default()
    }
}
