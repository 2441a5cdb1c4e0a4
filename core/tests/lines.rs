//! Lines says what each line did, in Python's own terms.

mod common;

use proptest::prelude::*;
use strscope::frame::Detail;
use strscope::lines::{Identity, Marking};
use strscope::narration::Language;
use strscope::{Function, Mode, Playback, Request};

fn playback(program: &str, mode: Mode) -> Playback {
    Playback::new(strscope::trace(&Request { mode, ..common::request("3.13", program) }).unwrap())
}

fn told(playback: &Playback) -> Vec<String> {
    let frames = (0..).map_while(|stop| playback.frame(Detail::Lines, stop));
    frames.map(|frame| format!("{}: {}", frame.line(), Language::English.caption_of(frame).what)).collect()
}

fn results(program: &str, mode: Mode) -> Vec<(u32, String)> {
    let playback = playback(program, mode);
    playback.last_visits().iter().filter_map(|frame| Some((frame.line(), frame.result()?.0))).collect()
}

#[test]
fn six_lines_about_cafe_take_six_steps() {
    let program = "s = 'café'\nprint(len(s))\nb = s.encode()\nprint(len(b))\nt = b.decode()\nprint(s == t)";
    for mode in [Mode::Prompt, Mode::Script] {
        let playback = playback(program, mode);
        let expected = [
            "1: s is now 'café'",
            "2: It prints 4",
            r"3: b is now b'caf\xc3\xa9'",
            "4: It prints 5",
            "5: t is now 'café'",
            "6: It prints True",
        ];
        assert_eq!(told(&playback), expected);
        for frame in (0..).map_while(|stop| playback.frame(Detail::Lines, stop)) {
            let words = Language::ALL.map(|language| language.caption_of(frame).to_string()).concat();
            let c_names = Function::ALL.iter().map(|function| function.usual_name()).filter(|name| name.contains('_'));
            assert_eq!(c_names.into_iter().find(|name| words.contains(name)), None);
        }
    }
}

#[test]
fn the_answer_is_there_at_once() {
    assert_eq!(results("len('é'.encode())", Mode::Prompt), [(1, "2".to_owned())]);
    let looping = results("s = ''\nfor c in 'ab':\n    s += c\n1 / 0", Mode::Script);
    assert_eq!(
        looping,
        [(1, "''"), (2, "'b'"), (3, "'ab'"), (4, "ZeroDivisionError")].map(|(line, text)| (line, text.into()))
    );
}

#[test]
fn a_loop_that_outlasts_the_stops_shows_no_stale_result() {
    for mode in [Mode::Prompt, Mode::Script] {
        let shown = results("n = 0\nfor i in range(900):\n    n += 1\nm = n", mode);
        assert_eq!(shown, [(1, "0".to_owned()), (4, "900".to_owned())]);
    }
}

#[test]
fn a_call_has_its_own_stops_and_its_frame() {
    let playback = playback("def f(word):\n    return [word]\nname = 'Zoë'\nall = f(name)", Mode::Script);
    let stops = playback.line_stops();
    assert_eq!(
        stops.iter().map(|stop| (stop.line, stop.scopes.len())).collect::<Vec<_>>(),
        [(1, 1), (3, 1), (4, 2), (2, 2), (4, 1)]
    );
    let [(_, all), (_, name)] = &stops[4].scopes[0].variables[..] else { panic!("{:?}", stops[4]) };
    assert!(matches!(name.identity, Identity::Block(_)) && all.items[0].1.identity == name.identity);
}

#[test]
fn an_error_is_marked_from_its_start_to_its_end() {
    for (program, mark) in [("('a' * 99 + '€€!').encode('latin-1')", 99..101), (r"b'ab\xe4\xbd!'.decode()", 2..4)] {
        for program in [program.to_owned(), format!("try: {program}\nexcept UnicodeError: pass")] {
            let playback = playback(&program, Mode::Script);
            let marked =
                playback.line_stops().iter().flat_map(|stop| &stop.opened).find(|own| own.marking == Marking::Error);
            assert!(marked.is_some_and(|own| own.mark == mark && own.first + own.units.len() >= mark.end), "{program}");
        }
    }
}

#[test]
fn code_points_join_as_a_reader_sees_them() {
    let playback = playback(r"s = '👨\u200d👩\u200d👧🇯🇵e\u0301'", Mode::Prompt);
    assert_eq!(playback.line_stops()[0].opened[0].graphemes(), [0..5, 5..7, 7..9]);
}

#[test]
fn a_caption_says_so_when_it_describes_another_string_than_the_result() {
    for (line, is_aside) in
        [("len(s.encode())", true), ("print(len(s))", true), ("s.encode()", false), ("print(s)", false)]
    {
        let playback = playback(&format!("s = 'é!'\n{line}"), Mode::Prompt);
        let why = Language::English.caption_of(playback.frame(Detail::Lines, 1).unwrap()).why.to_string();
        assert_eq!(why.starts_with("This line also worked with"), is_aside, "{line}: {why}");
    }
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn the_stops_fold_all_the_steps_in_order(program in common::programs::mostly_sound(), version in prop::sample::select(vec!["2.7", "3.9", "3.15"])) {
        let Ok(trace) = strscope::trace(&common::request(version, &program)) else { return Ok(()) };
        let playback = Playback::new(trace);
        let stops = playback.stops(Detail::Lines);
        prop_assert!(stops.is_sorted_by(|one, next| one < next));
        prop_assert_eq!(stops.last(), playback.stops(Detail::Every).last());
        for frame in (0..).map_while(|stop| playback.frame(Detail::Lines, stop)) {
            prop_assert!(!Language::Chinese.caption_of(frame).to_string().contains("⟨lines"));
            prop_assert_eq!(playback.stop_for(Detail::Lines, playback.find(&frame.place())), playback.stop_for(Detail::Lines, frame.index));
        }
    }
}
