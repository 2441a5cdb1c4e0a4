//! Lessons and the other pages as HTML. `web/pages/lesson.js` brings them to life.

use super::replies::{question, replies_file};
use strscope::frame::Detail;
use strscope::link::Link;
use strscope::narration::Language;

use super::Course;
use super::document::{Challenge, Document, Figure, Goal, Question, Section};

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn listing(code: &str) -> String {
    let code = escaped(code.trim_end());
    if !code.contains('\n') {
        return format!("<pre><code>{code}</code></pre>");
    }
    let lines =
        (1..).zip(code.split_inclusive('\n')).map(|(number, line)| format!(r#"<i data-line="{number}"></i>{line}"#));
    format!(r#"<pre><code class="numbered">{}</code></pre>"#, lines.collect::<String>())
}

/// A program with its link, from which the page's script tells how it is run.
pub fn program_listing(link: &Link) -> String {
    listing(code_of(link)).replacen("<pre>", &format!(r#"<pre data-link="{}">"#, escaped(&link.to_string())), 1)
}

pub fn code_of(link: &Link) -> &str {
    link.program.as_deref().unwrap_or_default()
}

fn player(link: &Link, language: Language, attributes: &str) -> String {
    let (replies, code) = (replies_file(&question(link.request()), language), escaped(code_of(link)));
    format!(
        r#"<str-scope link="{}" data-replies="{replies}" {attributes}>{code}</str-scope>"#,
        escaped(&link.to_string())
    )
}

/// The attributes for a figure's panes. Lines says each result itself, and so needs no terminal.
fn parts(link: &Link, panes: Option<&str>) -> String {
    match panes.unwrap_or(if link.detail == Detail::Lines { "" } else { "terminal" }) {
        "editable" => r#"editable panes="program diagram controls""#.to_owned(),
        panes => format!(r#"panes="lesson program diagram controls {panes}""#),
    }
}

impl Course {
    pub(super) fn page(&self, id: &str, document: &Document) -> String {
        let mut body = self.body(document).replace("<!-- handouts -->", &self.handouts());
        for (first, last) in (1..=self.lessons.len()).flat_map(|last| (1..=last).map(move |first| (first, last))) {
            let mark = format!("<!-- lessons {first}-{last} -->");
            if body.contains(&mark) {
                body = body.replace(&mark, &self.contents(first, last));
            }
        }
        format!(r#"<article class="{id}">{body}</article>"#)
    }

    pub(super) fn lesson(&self, index: usize) -> String {
        let (id, document) = &self.lessons[index];
        let next = match self.lessons.get(index + 1) {
            Some((id, next)) => format!(r##"href="#page={id}">{}{} →"##, self.say("lesson-next"), next.title()),
            None => format!(r##"href="#page=player">{} →"##, self.say("lesson-last")),
        };
        let place = self.say("lesson-number").replace("{number}", &(index + 1).to_string());
        format!(
            r##"<article class="lesson" data-lesson="{id}"><p class="kicker">{}</p>{}
            <nav class="onward" aria-label="{}"><a class="button primary" {next}</a>{}</nav></article>"##,
            place.replace("{count}", &self.lessons.len().to_string()),
            self.body(document),
            self.say("lesson-onward"),
            self.teaching_links(id).join(""),
        )
    }

    fn teaching_links(&self, id: &str) -> [String; 3] {
        let pages = [format!("present&amp;lesson={id}"), format!("{id}-worksheet"), format!("{id}-key")];
        let mut labels = ["present", "worksheet", "key"].into_iter().map(|key| self.say(key));
        pages.map(|page| format!(r##"<a href="#page={page}">{}</a>"##, labels.next().unwrap_or_default()))
    }

    fn contents(&self, first: usize, last: usize) -> String {
        let entries = self.lessons[first - 1..last].iter().map(|(id, lesson)| {
            let (title, summary) = (lesson.title(), lesson.summary());
            format!(r##"<li data-progress="{id}"><h3><a href="#page={id}">{title}</a></h3>{summary}</li>"##)
        });
        format!(r#"<ol class="contents" start="{first}">{}</ol>"#, entries.collect::<String>())
    }

    fn handouts(&self) -> String {
        let entries = self.lessons.iter().map(|(id, lesson)| {
            format!("<li><span>{}</span>{}</li>", lesson.title(), self.teaching_links(id).join(""))
        });
        format!(r#"<ol class="handouts">{}</ol>"#, entries.collect::<String>())
    }

    fn body(&self, document: &Document) -> String {
        let sections = document.sections.iter().enumerate().map(|(index, section)| self.section(index, section));
        let definitions = document.terms.iter().filter_map(|term| {
            let Section { heading, before, .. } = self.definition(term)?;
            Some(format!(
                r#"<dialog class="definition" data-definition="{term}" aria-labelledby="term-{term}">
                <div><strong id="term-{term}">{heading}</strong>{before}</div></dialog>"#
            ))
        });
        sections.chain(definitions).collect()
    }

    fn section(&self, index: usize, Section { heading, before, figure, after, .. }: &Section) -> String {
        let figure = figure.as_ref().map(|figure| match figure {
            Figure::Player { name, link, panes, room } => {
                let room = room.map(|height| format!(r#" data-room="{height}""#)).unwrap_or_default();
                let attributes = format!(r#"data-name="{name}"{room} {}"#, parts(link, panes.as_deref()));
                let player = player(link, self.language, &attributes);
                let whole = Link { framing: None, ..Link::clone(link) };
                let (link, label) = (escaped(&whole.to_string()), self.say("open-in-player"));
                format!(r#"<div class="figure">{player}<a class="away" href="{link}">{label}</a></div>"#)
            }
            Figure::Question(question) => self.question(index, question),
            Figure::Challenge(challenge) => self.challenge(challenge),
        });
        let level = if index == 0 { 1 } else { 2 };
        let class = if figure.is_some() { r#" class="illustrated""# } else { "" };
        format!(
            r#"<section{class}><div class="prose"><h{level}>{heading}</h{level}>{before}</div>{}<div class="prose">{after}</div></section>"#,
            figure.unwrap_or_default()
        )
    }

    fn question(&self, index: usize, Question { prompt, choices }: &Question) -> String {
        let choices = choices.iter().map(|choice| {
            let kind = if choice.is_right { "right" } else { "wrong" };
            format!(
                r#"<li class="{kind}"><button type="button">{}</button>
                <div class="explanation" tabindex="-1"><strong>{}</strong>{}</div></li>"#,
                choice.label,
                self.say(&format!("choice-{kind}")),
                choice.why,
            )
        });
        format!(
            r#"<div class="figure question" role="group" aria-labelledby="question-{index}"><p class="kicker">{}</p>
            <div id="question-{index}">{prompt}</div><ol class="choices">{}</ol></div>"#,
            self.say("predict"),
            choices.collect::<String>(),
        )
    }

    fn challenge(&self, Challenge { start, solution, panes, goals }: &Challenge) -> String {
        let goals = goals.iter().map(|Goal { test, label, at_start: (is_met, fact) }| {
            let [test, label, fact] = [test, label, fact].map(|text| escaped(text));
            format!(r#"<li data-goal="{test}" data-is-met="{is_met}" data-fact="{fact}">{label}</li>"#)
        });
        let stay = if start.place.is_some() { " data-stays" } else { "" };
        format!(
            r#"<div class="figure challenge"><div class="goals" aria-live="polite"><ul>{}</ul><p class="verdict"></p></div>
            {}<details><summary>{}</summary>{}</details></div>"#,
            goals.collect::<String>(),
            player(
                start,
                self.language,
                &format!(
                    r#"editable{stay} panes="lesson program diagram controls terminal {}""#,
                    panes.as_deref().unwrap_or_default()
                )
            ),
            self.say("solution-show"),
            listing(code_of(solution)),
        )
    }
}
