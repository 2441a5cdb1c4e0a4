use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strscope_trace::frame::Detail;
use strscope_trace::{Playback, Release, Request};

use super::scene::{Anchor, Figure, Node};
use super::*;

pub fn playback(version: &str, program: &str) -> Playback {
    Playback::new(strscope::trace(&Request::prompt(Release::named(version).unwrap(), program)).unwrap())
}

pub fn stage(width: i32) -> Stage<'static> {
    Stage { language: Language::English, width, height: 390, unfolded: &[], only: &[], is_brief: false }
}

fn scenes(playback: &Playback, detail: Detail, width: i32) -> impl Iterator<Item = Scene> {
    (0..).map_while(move |stop| playback.frame(detail, stop)).map(move |frame| stage(width).scene(frame))
}

/// Each text, with its left and right edges and its baseline.
fn texts(nodes: &[Node], (x, y): Point) -> Vec<(String, i32, i32, i32)> {
    let mut keys: Vec<_> = nodes.iter().filter_map(|node| node.key.as_ref()).collect();
    keys.sort();
    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{keys:?}");
    let found = nodes.iter().flat_map(|node| match (&node.figure, (x + node.at.0, y + node.at.1)) {
        (Figure::Group { nodes, .. }, at) => texts(nodes, at),
        (Figure::Text { text, font, anchor }, (x, y)) => {
            let width = font.width(text);
            let left = x - [(Anchor::Middle, width / 2), (Anchor::End, width)]
                .iter()
                .find(|(kind, _)| kind == anchor)
                .map_or(0, |(_, shift)| *shift);
            vec![(text.clone(), left, left + width, y)]
        }
        (Figure::Rect((width, height)), _) if *width < 0 || *height < 0 => panic!("{node:?} is inside out"),
        _ => Vec::new(),
    });
    found.collect()
}

/// What a phone shows at each step of Story.
fn words_on_a_phone(version: &str, program: &str) -> Vec<Vec<String>> {
    let playback = playback(version, program);
    let frames = (0..).map_while(|stop| playback.frame(Detail::Story, stop));
    let scenes = frames.map(|frame| Stage { height: 350, ..stage(360) }.scene(frame));
    scenes.map(|scene| texts(&scene.nodes, (0, 0)).into_iter().map(|(text, ..)| text).collect()).collect()
}

fn is_shown_together(steps: &[Vec<String>], wanted: &[&str]) -> bool {
    steps.iter().any(|words| wanted.iter().all(|one| words.iter().any(|word| word.trim() == *one)))
}

#[test]
fn a_phone_shows_the_buffer_that_is_given_up_beside_the_new_one() {
    let decoded = words_on_a_phone("3.9", "b = '我是'.encode()\nb.decode()");
    assert!(is_shown_together(&decoded, &["the ASCII guess", "freed", "the string being made", "_PyUnicodeWriter"]));
    let escaped = words_on_a_phone("3.15", r"s = 'caf\xe9\n\u6211'");
    assert!(is_shown_together(&escaped, &["the old buffer", "freed", "the string being made"]));
}

#[test]
fn a_phone_tells_the_variables_of_a_function_apart() {
    let steps = words_on_a_phone("3.13", "def spell(s):\n    for c in 'wx':\n        s += c\n\nspell('uv')");
    assert!(is_shown_together(&steps, &["NAMES", "s", "c"]), "{steps:?}");
}

#[test]
fn a_low_stage_on_a_phone_keeps_the_bit_that_is_probed() {
    let playback = playback("3.15", "'abc_00005.md5'.strip('.md5')");
    let mut frames = (0..).map_while(|stop| playback.frame(Detail::Story, stop));
    let frame = frames.find(|frame| frame.place().to_string() == "1:probe:1").unwrap();
    let scene = Stage { height: 290, is_brief: true, ..stage(330) }.scene(frame);
    assert!(scene.height <= 290);
    assert!(texts(&scene.nodes, (0, 0)).iter().any(|(text, ..)| text == "33"));
}

/// What a lesson's figure on a phone shows at a place.
fn words_in_a_lesson(program: &str, detail: Detail, place: &str, height: i32) -> Vec<String> {
    let playback = playback("3.15", program);
    let step = playback.find_in(detail, &strscope_trace::frame::Place::parse(place).unwrap());
    let frame = playback.frame(detail, playback.stops(detail).partition_point(|stop| *stop < step)).unwrap();
    let scene = Stage { height, is_brief: height < 400, ..stage(332) }.scene(frame);
    assert!(scene.height <= height);
    texts(&scene.nodes, (0, 0)).into_iter().map(|(text, ..)| text).collect()
}

#[test]
fn a_phone_folds_nothing_away_that_another_row_would_hold() {
    for (program, detail, place, height, wanted) in [
        ("name = 'abc_00005.md5'\nname.strip('.md5')", Detail::Lines, "2", 400, "2E"),
        ("codes = '100000 100001 100002'.split()", Detail::Lines, "1", 400, "'100002'"),
        ("import sys\nsys.getsizeof('caf🚀')", Detail::Story, "2:sizeof:1", 400, "80 F6 01 00"),
        ("'abc_00005.md5'.strip('.md5')", Detail::Story, "1:mask:1", 290, "63"),
    ] {
        let words = words_in_a_lesson(program, detail, place, height);
        assert!(words.iter().any(|word| word == wanted), "{program}: {words:?}");
        assert!(!words.iter().any(|word| word.starts_with('+')), "{program}: {words:?}");
    }
}

#[test]
fn a_phone_shows_the_slots_of_a_new_block() {
    let words = words_in_a_lesson("b = 'ok, 你好'.encode()\nb.decode()", Detail::Story, "2:guess:1", 400);
    assert!(words.iter().any(|word| word == "00"), "{words:?}");
}

/// The baseline of each of some texts, on a phone.
fn baselines(program: &str, place: &str, wanted: [&str; 2]) -> [i32; 2] {
    let playback = playback("3.15", program);
    let step = playback.find(&strscope_trace::frame::Place::parse(place).unwrap());
    let frame = playback.frame(Detail::Every, playback.stop_for(Detail::Every, step)).unwrap();
    let drawn = texts(&Stage { height: 400, ..stage(332) }.scene(frame).nodes, (0, 0));
    wanted.map(|word| drawn.iter().find(|(text, ..)| text == word).unwrap().3)
}

#[test]
fn a_phone_wraps_a_row_between_its_parts() {
    let [first_byte, last_byte] = baselines("s = 'é我'\nb = s.encode()", "2:encode-char:1", ["110", "10"]);
    assert_eq!(first_byte, last_byte);
    let [last_character, end] = baselines("b = 'ok, 你好'.encode()\ns = b.decode()", "2:scan:1", ["E5", "end"]);
    assert_eq!(last_character, end);
}

#[test]
fn the_drawing_does_not_grow_with_the_text() {
    let largest = |times: usize| {
        let playback = playback("3.9", &format!("s = ('ab我' * {times}).encode().decode()"));
        scenes(&playback, Detail::Story, 1000).map(|scene| texts(&scene.nodes, (0, 0)).len()).max().unwrap()
    };
    assert!(largest(1_000_000) <= largest(2_000) + 10);
}

#[test]
fn an_input_window_follows_the_step() {
    let playback = playback("3.9", "b = ('a' * 5000 + '😀' + 'z' * 5000).encode()\nb.decode()");
    let frame = playback
        .frame(Detail::Every, playback.find(&strscope_trace::frame::Place::parse("2:store:1").unwrap()))
        .unwrap();
    for width in [NARROWEST, 1000] {
        let scene = stage(width).scene(frame);
        let shown: Vec<_> = scene.spots.iter().map(|spot| spot.hex.as_str()).collect();
        assert!(
            shown.windows(4).any(|bytes| bytes == ["F0", "9F", "98", "80"]) && shown.contains(&"00 F6 01 00"),
            "{shown:?}"
        );
    }
}

/// How many nodes there are, and every character that they draw.
fn inventory(nodes: &[Node], chars: &mut Vec<char>) -> usize {
    let count = |node: &Node| match &node.figure {
        Figure::Group { nodes, .. } => 1 + inventory(nodes, chars),
        Figure::Text { text, .. } | Figure::Letters { text, .. } => {
            chars.extend(text.chars().filter(|ch| *ch != ' '));
            1
        }
        _ => 1,
    };
    nodes.iter().map(count).sum()
}

#[test]
fn merging_runs_draws_the_same_with_fewer_nodes() {
    let playback = playback("3.9", "s = 'a long run of plain words, 我是一个自由开发者，你好 😀'");
    let (mut before, mut after) = (0, 0);
    for mut scene in scenes(&playback, Detail::Story, 1000) {
        let mut drawn = [Vec::new(), Vec::new()];
        before += inventory(&scene.nodes, &mut drawn[0]);
        runs::merge(&mut scene.nodes);
        after += inventory(&scene.nodes, &mut drawn[1]);
        drawn.iter_mut().for_each(|chars| chars.sort_unstable());
        assert_eq!(drawn[0], drawn[1]);
        // It checks that the keys are still distinct.
        texts(&scene.nodes, (0, 0));
    }
    assert!(after * 2 < before, "{after} of {before}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(393), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_overlaps_or_leaves_the_picture(
        text in any::<String>(),
        cut in 0..4_usize,
        handler in prop::sample::select(vec!["strict", "replace", "backslashreplace", "surrogateescape"]),
        version in prop::sample::select(vec!["3.9", "3.11", "3.15"]),
        width in NARROWEST..1300,
    ) {
        let bytes = text.as_bytes().get(cut..).unwrap_or_default().escape_ascii();
        let playback = playback(version, &format!("name = b'{bytes}'.decode('utf-8', '{handler}')\nname\nall = [name, {{name: 1}}]\nname == name[:9]"));
        for scene in [Detail::Lines, Detail::Story].into_iter().flat_map(|detail| scenes(&playback, detail, width)) {
            let texts = texts(&scene.nodes, (0, 0));
            for (index, (text, left, right, baseline)) in texts.iter().enumerate() {
                prop_assert!(*left >= 0 && *right <= width && *baseline < scene.height, "{text} is outside");
                let clash = texts[index + 1..].iter().find(|other| other.1 < *right && *left < other.2 && (other.3 - baseline).abs() < 11);
                prop_assert!(clash.is_none(), "{text} overlaps {clash:?}");
            }
        }
    }
}
