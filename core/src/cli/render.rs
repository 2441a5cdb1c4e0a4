//! `strscope render`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use resvg::tiny_skia;
use resvg::usvg::{self, fontdb};
use strscope::Playback;
use strscope::frame::Place;
use strscope::framing::Framing;
use strscope_diagram::NARROWEST;
use strscope_diagram::picture::{MARGIN, Picture, Theme};

use crate::{Trace, request};

const WIDEST: i64 = 4000;
/// A PNG has this many pixels to each of the SVG's, for sharp screens.
const SCALE: f32 = 2.0;
/// The first of each that is installed stands for `sans-serif` and `monospace`.
const SANS: [&str; 6] = ["DejaVu Sans", "Noto Sans", "Liberation Sans", "Segoe UI", "Helvetica", "Arial"];
const MONO: [&str; 6] = ["DejaVu Sans Mono", "Noto Sans Mono", "Liberation Mono", "Consolas", "Menlo", "Courier New"];

#[derive(Args)]
#[command(mut_arg("jsonl", |jsonl| jsonl.hide(true).conflicts_with("output")))]
pub struct Render {
    #[command(flatten)]
    trace: Trace,
    /// The step to draw, such as 2:widen:1 [default: the last].
    #[arg(long, value_name = "PLACE", value_parser = crate::place)]
    at: Option<Place>,
    /// Words of your own in place of the step's caption.
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// The only blocks to draw, by number or name, such as "5 s writer".
    #[arg(long, value_name = "BLOCKS")]
    blocks: Option<String>,
    /// Leave so many lines at the start out of the picture.
    #[arg(long, value_name = "LINES", default_value_t = 0)]
    setup: u32,
    /// In pixels. A PNG has twice as many.
    #[arg(long, default_value_t = 760, value_parser = clap::value_parser!(i32).range(i64::from(NARROWEST + 2 * MARGIN)..=WIDEST))]
    width: i32,
    #[arg(long, default_value = "light", value_parser = ["light", "dark"], ignore_case = true)]
    theme: String,
    /// Where to write it. Its ending picks SVG or PNG.
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

fn ends_with(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

impl Render {
    pub fn run(&self) -> io::Result<()> {
        let output = &self.output;
        if !ends_with(output, "svg") && !ends_with(output, "png") {
            return Err(io::Error::other(format!("{}: the name must end in .svg or .png", output.display())));
        }
        let svg = self.svg()?;
        let file = if ends_with(output, "png") { png(&svg)? } else { svg.into_bytes() };
        std::fs::write(output, file).map_err(|problem| io::Error::other(format!("{}: {problem}", output.display())))
    }

    fn svg(&self) -> io::Result<String> {
        let (request, detail, language) = (request(&self.trace)?, self.trace.detail, self.trace.lang);
        let refused = |refusal| io::Error::other(language.refusal_in(&request.program, &refusal));
        let playback = Playback::new(strscope::trace(&request).and_then(strscope::Trace::whole).map_err(refused)?);
        let mut framing = Framing { setup: self.setup, ..self.trace.framing() };
        framing.set("blocks", self.blocks.as_deref().unwrap_or_default());
        crate::check_places(&framing, self.at.as_ref(), &playback, detail)?;
        let last = framing.stops(&playback, detail).last();
        let stop = self.at.as_ref().map(|place| playback.stop_for(detail, playback.find_in(detail, place))).or(last);
        let frame = stop.and_then(|stop| playback.frame(detail, stop));
        framing.captions.extend(frame.map(|frame| frame.place()).zip(self.caption.clone()));
        let theme = if self.theme.eq_ignore_ascii_case("dark") { Theme::Dark } else { Theme::Light };
        let picture = Picture {
            request: &request,
            playback: &playback,
            detail,
            framing: &framing,
            language,
            width: self.width,
            theme,
        };
        stop.and_then(|stop| picture.still(stop)).ok_or_else(|| io::Error::other("the program has no steps to draw"))
    }
}

fn fonts() -> io::Result<fontdb::Database> {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let installed: Vec<_> = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.clone()).collect();
    let first = |names: [&str; 6]| {
        names.into_iter().find_map(|name| installed.iter().find(|own| *own == name)).or(installed.first())
    };
    let (sans, mono) = first(SANS)
        .zip(first(MONO))
        .ok_or_else(|| io::Error::other("a PNG needs fonts, and none is installed: write an SVG"))?;
    fonts.set_sans_serif_family(sans);
    fonts.set_monospace_family(mono);
    Ok(fonts)
}

fn png(svg: &str) -> io::Result<Vec<u8>> {
    // A browser finds a font for each character, and so the lists can name Chinese ones before the generic one.
    let svg = svg
        .replace(r#"font-family="system-ui,"#, r#"font-family="sans-serif,"#)
        .replace(r#"font-family="ui-monospace,"#, r#"font-family="monospace,"#);
    let fonts = fonts()?;
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).map_err(io::Error::other)?;
    let size = tree.size().to_int_size().scale_by(SCALE);
    let pixels = size.and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()));
    let mut pixels = pixels.ok_or_else(|| io::Error::other("the picture is too large"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}
