//! How much of the stage a figure in Lines needs on a phone, where blank room would only push the words after it away.

use strscope::Playback;
use strscope::exchange::Reply;
use strscope::frame::Detail;
use strscope::link::Link;
use strscope::narration::Language;
use strscope_diagram::Stage;

use super::replies::{named_replies, question};

/// Those of the stage, and its whole height, where `layouts.css` heeds the room.
const WIDTHS: [i32; 5] = [300, 330, 380, 480, 620];
const HEIGHT: i32 = 400;

/// The height of its tallest step. At another depth a header may be unfolded, which takes the whole stage.
pub fn room(link: &Link, language: Language) -> Option<i32> {
    if link.detail != Detail::Lines {
        return None;
    }
    let Reply::Done(Ok(trace), _) = named_replies(question(link.request())).pop()? else { return None };
    let playback = Playback::new(trace);
    let stage = |width| Stage { language, width, height: HEIGHT, unfolded: &[], only: &[], is_brief: false };
    let frames = (0..).map_while(|stop| playback.frame(Detail::Lines, stop));
    frames.flat_map(|frame| WIDTHS.map(|width| stage(width).scene(frame).height)).max()
}
