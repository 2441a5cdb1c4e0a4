//! The engine's replies for a page's own players, made at build time. The engine then loads only if the reader edits.

use strscope::exchange::{Question, Reply};
use strscope::frame::Detail;
use strscope::narration::{Excerpt, Language};
use strscope::{Answering, Request};

use super::Course;
use crate::Files;

pub(super) fn question(request: Request) -> Question {
    Question { request, changes: Vec::new(), wants_names: false }
}

pub(super) fn replies_file(question: &Question, language: Language) -> String {
    Question::file_name(&question.pack(), language)
}

/// They bring the characters' names along, for which Lines would otherwise ask the engine.
pub(super) fn named_replies(question: Question) -> Vec<Reply> {
    Answering::new(Question { wants_names: true, ..question }).collect()
}

fn packed_replies(question: Question, detail: Detail, language: Language) -> Vec<u8> {
    let mut replies = named_replies(question);
    if let Some(Reply::Done(Ok(trace), _)) = replies.last() {
        replies.insert(0, Reply::Captions(Excerpt::of(trace, detail, language)));
    }
    replies.iter().flat_map(Reply::pack).collect()
}

impl Course {
    /// For each page that has a figure, the file for its first.
    pub fn opening_replies(&self) -> Vec<(String, String)> {
        let first = |(id, html): (String, String)| {
            let (_, rest) = html.split_once(r#"data-replies=""#)?;
            Some((id, rest.split_once('"')?.0.to_owned()))
        };
        self.pages().into_iter().filter_map(first).collect()
    }

    pub fn replies(&self) -> Files {
        let pages: String = self.pages().into_values().collect();
        let questions = self.documents().flat_map(|document| &document.requests).cloned().map(question);
        let played = questions
            .map(|question| (replies_file(&question, self.language), question))
            .filter(|(file, _)| pages.contains(file));
        // Story's captions can weigh more than the trace, and a lesson's first diagram should not wait for them.
        let openings = self.lessons.iter().filter_map(|(_, lesson)| lesson.opening_in_lines());
        let in_lines: Vec<_> = openings.map(|link| question(link.request())).collect();
        let packed = |question| {
            let detail = if in_lines.contains(&question) { Detail::Lines } else { Detail::Story };
            packed_replies(question, detail, self.language)
        };
        played.map(|(file, question)| (file, packed(question))).collect()
    }
}
