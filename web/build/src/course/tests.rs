use std::collections::BTreeSet;

use strscope::link::Link;

use super::document::Figure;
use super::programs::Programs;
use super::*;

fn courses() -> [Course; 2] {
    Language::ALL.map(|language| Course::read(language).unwrap())
}

/// What must be the same in every language, so that progress and links carry over.
fn outline(document: &Document) -> Vec<String> {
    let figures = document.sections.iter().map(|section| match &section.figure {
        None => format!("{:?}", section.id),
        Some(Figure::Player { name, link, .. }) => Link { language: None, ..Link::clone(link) }.to_string() + name,
        Some(Figure::Question(question)) => {
            format!("{:?}", question.choices.iter().map(|choice| choice.is_right).collect::<Vec<_>>())
        }
        Some(Figure::Challenge(challenge)) => {
            let goals: Vec<_> = challenge.goals.iter().map(|goal| &goal.test).collect();
            format!("{:?} {:?} {goals:?}", challenge.start.request(), challenge.start.place)
        }
    });
    figures.collect()
}

#[test]
fn every_page_and_word_is_in_both_languages() {
    let [english, chinese] = courses();
    assert!(english.pages().keys().eq(chinese.pages().keys()));
    assert_eq!(english.lessons.len(), 15);
    for (one, other) in english.documents().zip(chinese.documents()) {
        assert_eq!(outline(one), outline(other), "{}", one.title());
    }
}

#[test]
fn every_link_leads_somewhere_and_no_markup_is_left() {
    for pages in courses().map(|course| course.pages()) {
        let scripted = ["player", "diagnose", "compare", "deck", "present"];
        let known: BTreeSet<_> = pages.keys().map(String::as_str).chain(scripted).collect();
        for (id, html) in &pages {
            let after = |mark: &'static str| html.split(mark).skip(1).filter_map(|rest| rest.split(['"', '&']).next());
            assert_eq!(after("href=\"#page=").find(|page| !known.contains(page)), None, "{id}");
            assert_eq!(
                after("data-player=\"").find(|name| after("data-name=\"").all(|own| own != *name)),
                None,
                "{id}"
            );
            assert!(!html.contains("**") && !html.contains("]("), "{id}");
        }
    }
}

#[test]
fn a_page_that_disagrees_with_its_trace_does_not_build() {
    let parse =
        |text: &str| Document::parse(&format!("# T\n\n```hidden a\nlen('é')\n```\n\n{text}"), Language::English);
    assert_eq!(parse("{{a output}}, {{= 1 + 1}}{{a output = 1}}{{? 1 == 1}}").unwrap().summary(), "<p>1, 2</p>");
    for (text, problem) in [
        ("{{a output = 2}}", "the trace says \"1\""),
        ("{{? 1 == 2}}", "the trace says \"False\""),
        ("{{a 1:steps-nothing}}", "no such fact"),
        ("[there](a@1:widen:9)", "no step is at"),
        ("```player b to=1\n1\n2\n```\n\n[there](b@2)", "does not have at=2"),
        ("> Q\n> - [x] 1\n>\n>   Yes\n> - [ ] 2\n>\n>   No", "must quote or test a trace"),
        ("> Q\n> - [x] {{a output}}\n>\n>   Yes\n> - [ ] 1\n>\n>   No", "its own label"),
        ("```try\n1\n---\n2\n---\noutput = 3 | Three\n```", "misses the goal"),
        ("```try at=1:widen:1\n1\n---\n2\n---\noutput = 2 | Two\n```", "no step is at"),
        ("```try\n1\n---\n1\n---\noutput = 1 | One\n```", "already solved"),
    ] {
        assert!(parse(text).err().unwrap().to_string().contains(problem), "{text}");
    }
}

#[test]
fn a_term_keeps_the_marks_that_follow_it() {
    let page = Document::parse("# T\n\n[甲](term:a)）。乙 & [b](term:b) c [d](term:d)", Language::Chinese).unwrap();
    let endings: Vec<_> =
        page.summary().split("</button>").skip(1).map(|rest| rest.split("<span").next().unwrap()).collect();
    assert_eq!(endings, ["）。</span>乙 &amp; ", "</span> c ", "</span></p>"]);
}

#[test]
fn a_challenge_takes_right_solutions_and_no_wrong_ones() {
    let course = Course::read(Language::English).unwrap();
    let mut mistakes = Vec::new();
    for attempt in include_str!("attempts.txt").split("\n=== ").skip(1) {
        let (heading, program) = attempt.split_once('\n').unwrap();
        let (id, verdict) = heading.split_once(' ').unwrap();
        let (_, challenge) = course.lessons.iter().find(|(own, _)| own == id).unwrap().1.challenge().unwrap();
        let link = Link { program: None, ..challenge.start.clone() }.to_string();
        let is_met = |goal: &document::Goal| Programs::default().judge(&[&link[1..]], &goal.test, program).unwrap().0;
        if challenge.goals.iter().all(is_met) != (verdict == "right") {
            mistakes.push(attempt);
        }
    }
    assert_eq!(mistakes, [""; 0]);
}

/// Stored progress has a choice's number for each question's number.
#[test]
fn the_released_questions_keep_their_places_and_their_answers() {
    let course = Course::read(Language::English).unwrap();
    for (id, answers) in [
        ("utf-8", &[1, 1][..]),
        ("layouts", &[2, 0]),
        ("writer", &[2, 1]),
        ("errors", &[2, 2]),
        ("lookup", &[2, 1]),
        ("gbk", &[1, 2]),
        ("strip", &[1, 1, 1]),
        ("identity", &[1, 0]),
        ("source", &[2, 2]),
        ("python-2", &[1, 2]),
    ] {
        let questions = course.lessons.iter().find(|(own, _)| own == id).unwrap().1.questions();
        let right = questions.filter_map(|question| question.choices.iter().position(|choice| choice.is_right));
        assert_eq!(right.collect::<Vec<_>>(), answers, "{id}");
    }
}
