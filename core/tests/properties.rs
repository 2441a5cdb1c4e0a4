//! What must hold for any input. Rust's own UTF-8 is the second opinion.

mod common;

use std::cell::Cell;
use std::collections::BTreeSet;

use common::{Memory, bytes_literal, output, programs, seeded, trace};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{TestCaseResult, TestRunner};
use strscope::frame::{Detail, Place};
use strscope::narration::Language;
use strscope::{BlockId, Effect, Kind, Region, Value};
use strscope::{Mode, Playback, Progress, Release, Request, Run, Trace, limits};

fn version() -> impl Strategy<Value = &'static str> {
    select(Release::all().map(Release::version).collect::<Vec<_>>())
}

/// Python 2's decoder has rules of its own, and no `surrogateescape`.
fn python3() -> impl Strategy<Value = &'static str> {
    version().prop_filter("Python 2", |version| *version != "2.7")
}

/// Mostly valid UTF-8, behind enough ASCII to try every alignment.
fn damaged_utf8() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        any::<char>().prop_map(|ch| ch.to_string().into_bytes()),
        (0x80..=0xFF_u8).prop_map(|byte| vec![byte])
    ];
    (0..32_usize, prop::collection::vec(piece, 0..50))
        .prop_map(|(ascii, pieces)| [vec![b'x'; ascii], pieces.concat()].concat())
}

fn noise() -> impl Strategy<Value = String> {
    let marks = [
        "'", "\"", "'''", "\\", "\n", "\r", "\r\n", "\t", " ", "(", ")", "[", "]", ":", ",", "=", ".", "#", ">>> ",
        "... ", "\u{FEFF}",
    ];
    let words = [
        "for", " in ", "import", "from", "print", "b", "r", "f", "s", "0", "0x", "1_", "é", "😀", "\0", "\\u", "\\N{",
        "-", ";", "+=", "f'", "{", "}", "!r", " if ", " is ",
    ];
    let piece = prop_oneof![4 => select([&marks[..], &words].concat()).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// A sound program with a few of its tokens lost, doubled or replaced.
fn garbled() -> impl Strategy<Value = String> {
    let words = "= : , ( ) [ ] { } * ** := ; @ . ` 1 1. 07 s None if else for in not lambda yield return def class del \
                 global nonlocal break try except finally with as import from print \n \n\t \\";
    let edits = prop::collection::vec((any::<Index>(), select(words.split(' ').collect::<Vec<_>>()), 0..3), 1..3);
    (programs::sound(), edits).prop_map(|(program, edits)| {
        let (first, rest) = program.split_once('\n').unwrap();
        let mut pieces: Vec<_> = rest.split_inclusive([' ', '(', ')', ':', '\n']).map(str::to_owned).collect();
        for (place, word, kept) in edits {
            let piece = place.get_mut(&mut pieces);
            *piece = format!("{}{word} ", piece.repeat(kept as usize));
        }
        format!("{first}\n{}", pieces.concat())
    })
}

fn file() -> impl Strategy<Value = Vec<u8>> {
    let pieces: [&[u8]; 19] = [
        b"\xEF\xBB\xBF",
        b"\xFF\xFE",
        b"# coding: ",
        b"utf-8\n",
        b"gbk\n",
        b"latin-1\r",
        b"nope\n",
        b"utf-16",
        b"\r\n",
        b"\n",
        b"s = ",
        b"print ",
        b"'",
        b"u'",
        b"\xD6\xD0",
        "中".as_bytes(),
        b"\\",
        b"\0",
        b"class A: pass\n",
    ];
    let piece = prop_oneof![9 => select(pieces.to_vec()).prop_map(<[u8]>::to_vec), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// Traces a program and looks at all of it, as the player would.
fn survives(request: &Request) {
    let outcome = strscope::trace(request);
    strscope::offer_after(request, outcome.as_ref());
    let spans = match outcome {
        Err(refusal) => {
            assert!(!Language::Chinese.refusal(&refusal).to_string().contains("⟨refusal"));
            Vec::from_iter(refusal.span)
        }
        Ok(trace) => {
            Memory::after(&trace);
            let playback = Playback::new(trace);
            check_story(&playback);
            playback.trace.steps.iter().map(|step| step.span).collect()
        }
    };
    assert!(spans.iter().all(|span| request.program.get(span.start..span.end).is_some()), "{spans:?}");
}

fn check_story(playback: &Playback) {
    let (steps, stops) = (&playback.trace.steps, playback.stops(Detail::Story));
    assert_eq!(stops.last().map(|last| last + 1).unwrap_or(0), steps.len());
    for (stop, index) in stops.iter().enumerate() {
        assert!(stops.iter().filter(|other| steps[**other].line == steps[*index].line).count() <= limits::STORY_STEPS);
        assert!(Language::English.pseudo_code(&steps[*index]).current.is_some(), "{:?}", steps[*index]);
        let frame = playback.frame(Detail::Story, stop).unwrap();
        let place = Place::parse(&frame.place().to_string()).unwrap();
        assert_eq!(playback.stop_for(Detail::Story, playback.find(&place)), stop);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn replace_agrees_with_rust(version in python3(), bytes in damaged_utf8()) {
        let printed = output(version, &format!("print({}.decode('utf-8', 'replace'))", bytes_literal(&bytes)));
        prop_assert_eq!(printed, format!("{}\n", String::from_utf8_lossy(&bytes)));
    }

    #[test]
    fn strict_fails_where_rust_does(version in python3(), bytes in damaged_utf8()) {
        let trace = trace(version, &format!("{}.decode()", bytes_literal(&bytes)));
        let raised = trace.effects().find_map(|effect| if let Effect::Raise { message, .. } = effect { Some(message) } else { None });
        let position = raised.map(|message| message.split("position ").nth(1).unwrap().split([':', '-']).next().unwrap().parse().unwrap());
        prop_assert_eq!(position, str::from_utf8(&bytes).err().map(|error| error.valid_up_to()));
    }

    #[test]
    fn surrogateescape_round_trips(version in python3(), bytes in damaged_utf8(), codec in select(vec!["utf-8", "ascii"])) {
        let program = format!("b = {}\nb.decode('{codec}', 'surrogateescape').encode('utf-8', 'surrogateescape') == b", bytes_literal(&bytes));
        prop_assert_eq!(output(version, &program), "True\n");
    }

    #[test]
    fn any_text_can_be_quoted_and_comes_back(text in any::<String>()) {
        let text = format!("?{}.", text.replace(['=', '(', '[', '"', '\'', '\r'], "it's"));
        let program = common::offer(&text).unwrap().program;
        prop_assert_eq!(output("3.15", &format!("{program}\nprint(s, end='')")), text);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_input_panics(version in version(), program in prop_oneof![programs::careless(), programs::sound(), garbled(), noise()], is_script: bool) {
        survives(&Request { mode: if is_script { Mode::Script } else { Mode::Prompt }, ..common::request(version, &program) });
    }

    #[test]
    fn no_file_panics(version in version(), file in file()) {
        let mut request = common::request(version, "");
        request.open(file.into());
        strscope::script::describe(&mut request);
        survives(&request);
    }
}

/// Checks a property of the traces of generated programs, with `ending` after each. A refusal proves nothing, so most
/// must have a trace, and many must run without an error.
fn for_each_trace(cases: u32, ending: &str, property: impl Fn(&Request, Trace) -> TestCaseResult) {
    let (traced, faultless) = (Cell::new(0), Cell::new(0));
    let errors = |trace: &Trace| trace.effects().filter(|effect| matches!(effect, Effect::Raise { .. })).count();
    let expected_errors = errors(&trace("3.15", ending));
    let outcome = TestRunner::new(seeded(cases)).run(&(version(), programs::mostly_sound()), |(version, program)| {
        let request = common::request(version, &format!("{program}\n{ending}"));
        let Ok(trace) = common::whole(&request) else { return Ok(()) };
        traced.update(|count| count + 1);
        faultless.update(|count| count + u32::from(errors(&trace) == expected_errors));
        property(&request, trace)
    });
    outcome.unwrap();
    let (traced, faultless) = (traced.get(), faultless.get());
    println!("{traced} of {cases} have a trace, and {faultless} no error");
    assert!(traced * 100 >= cases * 80 && faultless * 100 >= cases * 40);
}

#[test]
fn nothing_leaks() {
    for_each_trace(3000, programs::CLEAN_UP, |_, trace| {
        // The codec caches keep each name that was searched for, unless it is a singleton.
        let is_own_block = |name: &str| name.chars().count() > 1 || name.chars().any(|ch| ch > 'ÿ');
        let keys =
            trace.effects().filter(|effect| matches!(effect, Effect::Search { name } if is_own_block(name))).count();
        // A shared `unicode` keeps its encoded form for good.
        let encoded_forms = trace.steps.iter().filter_map(|step| match step.values[..] {
            [
                Value::Block(BlockId { region: Region::Shared, .. }),
                Value::Block(BlockId { region: Region::Heap, number }),
            ] if step.kind == Kind::KeptEncoded => Some(number),
            _ => None,
        });
        let kept = keys + encoded_forms.collect::<BTreeSet<_>>().len();
        let lifetimes: Vec<_> = Playback::new(trace).lifetimes().filter(|lifetime| lifetime.until.is_none()).collect();
        prop_assert_eq!(lifetimes.len(), kept, "{:?}", lifetimes);
        Ok(())
    });
}

#[test]
fn pausing_changes_nothing() {
    for_each_trace(2000, "", |request, whole| {
        let mut progress = Run::new(request).unwrap().advance(1).unwrap();
        while let Progress::Paused(run) = progress {
            progress = run.advance(1).unwrap();
        }
        let Progress::Done(paused) = progress else { unreachable!() };
        let effects = |trace: Trace| {
            trace.steps.into_iter().map(|step| (step.kind, step.values, step.effects)).collect::<Vec<_>>()
        };
        prop_assert_eq!(effects(paused), effects(whole));
        Ok(())
    });
}

#[test]
fn a_frame_shows_the_memory_that_the_effects_build() {
    for_each_trace(100, "", |_, trace| {
        let (playback, mut memory) = (Playback::new(trace), Memory::default());
        for (index, step) in playback.trace.steps.iter().enumerate() {
            step.effects.iter().for_each(|effect| memory.apply(effect));
            let frame = playback.frame(Detail::Every, index).unwrap();
            for block in frame.blocks(4).0.iter().filter(|block| block.id.region == Region::Heap) {
                let (Some(bytes), Some(slots)) = (memory.0.get(&block.addr.0), block.layout.slots) else { continue };
                let cells = frame.cells(block, 0..slots.count + usize::from(slots.terminated));
                let shown = cells
                    .iter()
                    .flat_map(|cell| if cell.bytes.is_empty() { vec![0xCD; slots.width] } else { cell.bytes.clone() });
                prop_assert_eq!(shown.collect::<Vec<_>>(), &bytes[slots.offset..]);
            }
        }
        Ok(())
    });
}
