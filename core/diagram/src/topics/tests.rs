use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strscope_trace::frame::Detail;
use strscope_trace::{Frame, Playback};

use super::*;
use crate::tests::{playback, stage};
use crate::{NARROWEST, Stage};

fn frames(playback: &Playback, detail: Detail) -> impl Iterator<Item = Frame<'_>> {
    (0..).map_while(move |stop| playback.frame(detail, stop))
}

fn told(answer: &Answer) -> String {
    let facts = answer.facts.iter().map(|(label, fact)| match fact {
        Fact::Text(text) => format!("{label}: {text}"),
        Fact::NameOf(ch) => format!("{label} of {ch:X}"),
    });
    [vec![answer.title.clone()], facts.collect(), vec![answer.note.clone()]].concat().join(" | ")
}

/// All that a wide stage can tell at any stop.
fn all_told(version: &str, program: &str, detail: Detail) -> Vec<String> {
    let playback = playback(version, program);
    let stage = Stage { height: 700, ..stage(1200) };
    frames(&playback, detail).flat_map(|frame| stage.topics(frame)).map(|topic| told(&topic.answer)).collect()
}

#[track_caller]
fn assert_told(answers: &[String], wanted: &str) {
    assert!(answers.iter().any(|answer| answer.contains(wanted)), "{wanted} is not in {answers:#?}");
}

#[test]
fn a_slot_tells_its_code_point_bytes_and_offset() {
    for (version, header) in [("3.9", 72), ("3.13", 56)] {
        let answers = all_told(version, "'a我'.encode().decode()", Detail::Story);
        let facts = "Character: 我 | Code point: U+6211 = 25105 | Name of 6211 | In memory: 11 62 | In UTF-8: E6 88 91";
        let offset = format!("Offset in block: {} = {header} + 1 × 2", header + 2);
        assert_told(&answers, &format!("Slot 1 | {facts} | {offset} | The low byte comes first, so 11 62 is 0x6211."));
        assert_told(&answers, &format!("The terminator | Size: 2 bytes | Offset in block: {}", header + 4));
        assert_told(&answers, &format!("Fields | Size: {header} bytes | Offset in block: 0"));
        assert_told(
            &answers,
            "PyCompactUnicodeObject.length | Value: 2 | In memory: 02 00 00 00 00 00 00 00 | Offset in block: 16",
        );
    }
}

#[test]
fn a_byte_tells_which_character_it_helps_to_spell() {
    let answers = all_told("3.13", r"b'a\xe6\x88\x91'.decode()", Detail::Story);
    assert_told(
        &answers,
        "Byte 2 of the input | Byte: 0x88 = 136 | Bits: 10001000 | Character: 我 | Code point: U+6211 = 25105 | \
         Name of 6211 | Offset in block: 34 = 32 + 2 | This is byte 2 of the 3 that spell the character.",
    );
    let answers = all_told("3.13", r"b'a\x88'.decode()", Detail::Story);
    assert_told(&answers, "Byte 1 of the input | Byte: 0x88 = 136 | Bits: 10001000 | Offset in block: 33 = 32 + 1 | ");
}

#[test]
fn bytes_that_are_read_as_latin_1_are_called_bytes() {
    let answers = all_told("3.13", r"b'caf\xe9'.decode('latin-1')", Detail::Story);
    assert_told(&answers, "Byte 3 of the input | Byte: 0xE9 = 233 | Bits: 11101001 | Character: é");
}

#[test]
fn lines_tells_of_indexes_and_of_what_a_reader_sees() {
    let answers = all_told("3.13", "s = 'ée\\u0301\\ud800z'\nb = b'A\\xff'", Detail::Lines);
    assert_told(&answers, "One character to a reader | Code points: U+0065 U+0301 | Slice: [1:3]");
    assert_told(
        &answers,
        "At index 2 | Character: ◌́ | Code point: U+0301 = 769 | Name of 301 | In UTF-8: CC 81 | Offset in UTF-8: 3",
    );
    assert_told(&answers, "Code point: U+D800 = 55296 | Name of D800 | A surrogate is no character");
    assert!(answers.iter().any(|answer| answer.ends_with("Name of 7A | In UTF-8: 7A | ")), "{answers:#?}");
    assert_told(&answers, "At index 0 | Byte: 0x41 = 65 | Bits: 01000001 | In ASCII: A");
}

#[test]
fn every_field_is_explained_in_both_languages() {
    for version in ["2.7", "3.9", "3.13", "3.15"] {
        let playback = playback(version, "s = u'a\\u6211'.encode('utf-8').decode('utf-8')\nb = b'x%s' % b'yz'");
        let fields = playback.trace.build.layouts.iter().flat_map(|(_, layout)| &layout.fields);
        for field in fields.filter(|field| field.format != Format::Padding) {
            let key = format!("topic-field-{}", field.name);
            assert!(Language::ALL.iter().all(|language| !language.text(&key).contains('⟨')), "{key}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(623), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn topics_are_in_the_picture_apart_and_in_plain_lines(
        text in "[\\x00-\\x7f\u{e9}\u{301}\u{2028}\u{6211}\u{1F600}]{0,30}",
        version in prop::sample::select(vec!["2.7", "3.9", "3.15"]),
        language in prop::sample::select(Language::ALL.to_vec()),
        width in NARROWEST..1300,
        is_unfolded in any::<bool>(),
    ) {
        let playback = playback(version, &format!("s = b'{}'.decode('utf-8')\ns.encode('utf-8')", text.as_bytes().escape_ascii()));
        for frame in [Detail::Lines, Detail::Story].into_iter().flat_map(|detail| frames(&playback, detail)) {
            let unfolded = Vec::from_iter(frame.focus().filter(|_| is_unfolded));
            let stage = Stage { language, unfolded: &unfolded, ..stage(width) };
            let (topics, height) = (stage.topics(frame), stage.scene(frame).height);
            for (index, Topic { at, size, answer }) in topics.iter().enumerate() {
                let told = told(answer);
                prop_assert!(!told.contains(['⟨', '\n', '\t']), "{told}");
                prop_assert!(at.0 >= 0 && at.1 >= 0 && at.0 + size.0 <= width + 1 && at.1 + size.1 <= height, "{told} is outside");
                // A part of a bar that is too thin to draw is given a pixel of its neighbour's.
                let is_over = |other: &&Topic| {
                    at.0.max(other.at.0) + 1 < (at.0 + size.0).min(other.at.0 + other.size.0)
                        && at.1.max(other.at.1) < (at.1 + size.1).min(other.at.1 + other.size.1)
                };
                let clash = topics[index + 1..].iter().find(is_over);
                prop_assert!(clash.is_none(), "{told} is under {clash:?}");
            }
        }
    }
}
