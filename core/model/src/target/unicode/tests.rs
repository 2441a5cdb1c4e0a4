//! The rules that no table holds. `tests/conformance/characters.py` compares every code point.

use super::character_survey;
use crate::trace::Release;

fn check(rows: &[(&str, &str, &str, &str)]) {
    for &(version, question, text, expected) in rows {
        let chars: Vec<u32> = text.chars().map(u32::from).collect();
        let answer = character_survey(Release::named(version).unwrap(), question, &chars).unwrap();
        let answer: String = answer.into_iter().filter_map(char::from_u32).collect();
        assert_eq!(answer, expected, "{version} {question} {text:?}");
    }
}

#[test]
fn case_may_lengthen_text_and_look_at_neighbours_only_in_python_3() {
    check(&[
        ("3.9", "upper", "straße ﬁ", "STRASSE FI"),
        ("2.7", "upper", "straße ﬁ", "STRAßE ﬁ"),
        ("3.15", "lower", "ΟΔΟΣ Σ Α'Σ ΑΣ'Α", "οδος σ α'ς ασ'α"),
        ("2.7", "lower", "ΟΔΟΣ", "οδοσ"),
        ("3.12", "casefold", "ΟΔΟΣß", "οδοσss"),
        ("3.9", "capitalize", "ǆA", "ǅa"),
        ("2.7", "capitalize", "ǆA", "Ǆa"),
        ("3.9", "title", "they're ⅠA", "They'Re Ⅰa"),
        ("2.7", "title", "Ⅰa", "ⅠA"),
        ("3.9", "swapcase", "ǅaÉ", "ǅAé"),
    ]);
}

#[test]
fn predicates_judge_the_whole_text() {
    check(&[
        ("3.9", "isalpha", "", "False"),
        ("3.9", "isprintable", "", "True"),
        ("3.9", "islower", "é 1", "True"),
        ("3.9", "islower", " 1", "False"),
        ("3.9", "istitle", "Él Ño", "True"),
        ("3.9", "istitle", "ÉL", "False"),
        ("3.9", "isidentifier", "_我1", "True"),
        ("3.9", "isidentifier", "1我", "False"),
        ("3.9", "isdigit", "²", "True"),
        ("3.9", "isdecimal", "²", "False"),
    ]);
}

#[test]
fn each_release_has_its_own_unicode() {
    check(&[
        ("2.7", "unidata_version", "", "5.2.0"),
        ("3.13", "unidata_version", "", "15.1.0"),
        ("2.7", "category", "😀", "Cn"),
        ("3.9", "category", "😀", "So"),
        ("3.14", "name", "\u{17000}", "None"),
        ("3.15", "name", "\u{17000}", "TANGUT IDEOGRAPH-17000"),
        ("3.12", "decomposition", "각", ""),
        ("3.13", "decomposition", "각", "1100 1161 11A8"),
    ]);
}

#[test]
fn names_are_found_as_each_release_finds_them() {
    check(&[
        ("3.9", "name", "한", "HANGUL SYLLABLE HAN"),
        ("2.7", "lookup", "em dash", "—"),
        ("2.7", "lookup", "NBSP", "None"),
        ("3.9", "lookup", "NBSP", "\u{A0}"),
        ("3.9", "lookup", "keycap digit one", "1\u{FE0F}\u{20E3}"),
        ("3.12", "lookup", "hangul syllable ga", "None"),
        ("3.13", "lookup", "hangul syllable ga", "가"),
        ("3.12", "lookup", "CJK UNIFIED IDEOGRAPH-04E00", "一"),
        ("3.13", "lookup", "CJK UNIFIED IDEOGRAPH-04E00", "None"),
        ("3.13", "lookup", "CJK UNIFIED IDEOGRAPH-#", "None"),
        ("3.13", "lookup", "TANGUT IDEOGRAPH-17000", "\u{17000}"),
        ("3.9", "namereplace", "\u{F0000}", "NULL"),
    ]);
}

#[test]
fn normal_forms_decompose_order_and_compose() {
    check(&[
        ("3.9", "NFD", "é\u{323}", "e\u{323}\u{301}"),
        ("3.9", "NFC", "é\u{323}", "ẹ\u{301}"),
        ("3.9", "NFC", "ﬁ", "ﬁ"),
        ("3.9", "NFKC", "ﬁ", "fi"),
        ("3.9", "NFC", "\u{B47}\u{300}\u{B3E}", "\u{B47}\u{300}\u{B3E}"),
        ("3.9", "NFC", "\u{1100}\u{1161}\u{11C3}", "가\u{11C3}"),
        ("2.7", "NFC", "\u{1100}\u{1161}\u{11C3}", "개"),
        ("3.9", "is_NFC", "q\u{301}", "True"),
        ("3.9", "quick_NFC", "q\u{301}", "False"),
    ]);
}
