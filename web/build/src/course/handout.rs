//! A lesson on paper: its worksheet, and the answer key.

use super::Course;
use super::document::{Challenge, Document, Question, Section};
use super::html::{code_of, escaped, listing, program_listing};

impl Course {
    pub(super) fn handout(&self, id: &str, lesson: &Document, is_key: bool) -> String {
        let questions = lesson.questions().map(|question| self.printed_question(question, is_key));
        let challenge =
            lesson.challenge().map(|(section, challenge)| self.printed_challenge(section, challenge, is_key));
        let tasks: String = questions.chain(challenge).map(|task| format!("<li>{task}</li>")).collect();
        let name_line =
            if is_key { String::new() } else { format!(r#"<p class="name">{}</p>"#, self.say("sheet-name")) };
        format!(
            r##"<article class="handout"><p class="actions"><button type="button" class="primary" data-print>{}</button>
            <a href="#page={id}">{}</a></p><p class="kicker">strscope · {}</p><h1>{}</h1>{name_line}
            <ol class="tasks">{tasks}</ol></article>"##,
            self.say("sheet-print"),
            self.say("sheet-back"),
            self.say(if is_key { "key" } else { "worksheet" }),
            lesson.title(),
        )
    }

    fn printed_question(&self, Question { prompt, choices }: &Question, is_key: bool) -> String {
        let choices = choices.iter().map(|choice| match (is_key, choice.is_right) {
            (false, _) => format!("<li>{}</li>", choice.label),
            (true, false) => format!("<li>{}{}</li>", choice.label, choice.why),
            (true, true) => {
                format!(
                    r#"<li class="right">{} <strong>{}</strong>{}</li>"#,
                    choice.label,
                    self.say("choice-right"),
                    choice.why
                )
            }
        });
        let room = if is_key { String::new() } else { format!(r#"<p class="room">{}</p>"#, self.say("sheet-why")) };
        format!(r#"{prompt}<ol type="A">{}</ol>{room}"#, choices.collect::<String>())
    }

    fn printed_challenge(
        &self,
        section: &Section,
        Challenge { start, solution, goals, .. }: &Challenge,
        is_key: bool,
    ) -> String {
        let goals: String = goals.iter().map(|goal| format!("<li>{}</li>", escaped(&goal.label))).collect();
        let answer = match is_key {
            true => format!("<p><strong>{}</strong></p>{}", self.say("solution"), listing(code_of(solution))),
            false => format!(r#"<p class="room">{}</p>"#, self.say("sheet-program")),
        };
        format!("{}<ul>{goals}</ul>{}{answer}", section.before, program_listing(start))
    }
}
