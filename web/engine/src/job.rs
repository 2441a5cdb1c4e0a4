//! One piece of work, done in turns.

use js_sys::Uint8Array;
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, to_value};
use strscope::exchange::{Question, Reply};
use strscope::narration::{Catalogue, Language};
use strscope::{Answering, Table, character_name, diagnose};
use wasm_bindgen::prelude::*;

use crate::traced::Traced;

#[wasm_bindgen]
pub struct Job {
    /// `None` once it is done.
    task: Option<Task>,
    /// The catalogues that its answer is worded from.
    words: Vec<Catalogue>,
}

enum Task {
    Answer(Answering),
    Trace(Box<Traced>),
    Name(u32),
    /// With a number, it is the whole text of that finding that is wanted.
    Diagnose(Subject, Language, Option<usize>),
}

enum Subject {
    Paste(String),
    File(Vec<u8>),
}

#[wasm_bindgen]
impl Job {
    /// Answers a player's packed question with packed replies.
    pub fn answer(question: &[u8]) -> Result<Self, JsError> {
        let question =
            Question::unpack(question).ok_or_else(|| JsError::new("the question is from another release"))?;
        Ok(Self { task: Some(Task::Answer(Answering::new(question))), words: Vec::new() })
    }

    /// Answers a request of `trace()`.
    pub fn trace(request: JsValue) -> Result<Self, JsError> {
        let traced = Traced::new(serde_wasm_bindgen::from_value(request)?);
        Ok(Self { words: traced.words(), task: Some(Task::Trace(Box::new(traced))) })
    }

    /// Gives a character's name, if it has one.
    pub fn name_of(ch: u32) -> Self {
        Self { task: Some(Task::Name(ch)), words: Vec::new() }
    }

    /// With a `reading`, it gives the whole text of that finding in place of the diagnosis.
    pub fn diagnose_paste(text: String, language: &str, reading: Option<usize>) -> Self {
        Self::diagnosing(Subject::Paste(text), language, reading)
    }

    pub fn diagnose_file(content: Vec<u8>, language: &str, reading: Option<usize>) -> Self {
        Self::diagnosing(Subject::File(content), language, reading)
    }

    /// The files that it has found itself to lack. Whatever its last turn gave is then worthless: install them, and
    /// start the job anew.
    pub fn missing(&self) -> Vec<String> {
        let words = self.words.iter().filter(|words| !words.is_installed()).map(|words| words.file_name());
        Table::take_missed().into_iter().map(Table::file_name).chain(words).collect()
    }

    /// Works for one turn, and gives what there is to tell, if anything.
    pub fn advance(&mut self) -> JsValue {
        let (told, is_done) = match &mut self.task {
            Some(Task::Answer(replies)) => (replies.next().map(|reply| packed(&reply).into()), replies.is_done()),
            Some(Task::Trace(traced)) => traced.advance().map_or((None, false), |answer| (plain(&answer), true)),
            Some(Task::Name(ch)) => (character_name(*ch).map(JsValue::from), true),
            Some(Task::Diagnose(subject, language, reading)) => {
                let diagnosis = match subject {
                    Subject::Paste(text) => diagnose::paste(text, *language),
                    Subject::File(content) => diagnose::file(content, *language),
                };
                (
                    reading.map_or_else(
                        || to_value(&diagnosis).ok(),
                        |index| diagnosis.whole_text(index).map(JsValue::from),
                    ),
                    true,
                )
            }
            None => (None, true),
        };
        self.task.take_if(|_| is_done);
        told.unwrap_or_default()
    }

    pub fn is_done(&self) -> bool {
        self.task.is_none()
    }
}

impl Job {
    fn diagnosing(subject: Subject, tag: &str, reading: Option<usize>) -> Self {
        let language = Language::named(tag).unwrap_or_default();
        let mut words = vec![language.basics(), language.diagnosis()];
        words.extend(
            (!matches!(&subject, Subject::Paste(text) if diagnose::is_codec_error(text))).then_some(language.repairs()),
        );
        Self { task: Some(Task::Diagnose(subject, language, reading)), words }
    }
}

/// Packed straight into JavaScript's memory. Most replies are one piece; a larger one is measured by the first pass.
fn packed(reply: &Reply) -> Uint8Array {
    let (mut first, mut size) = (None, 0);
    reply.pack_in_pieces(&mut |piece| {
        first.get_or_insert_with(|| Uint8Array::from(piece));
        size += piece.len() as u32;
    });
    first.filter(|first| first.length() == size).unwrap_or_else(|| {
        let (whole, mut end) = (Uint8Array::new_with_length(size), 0);
        reply.pack_in_pieces(&mut |piece| {
            let start = end;
            end += piece.len() as u32;
            whole.subarray(start, end).copy_from(piece);
        });
        whole
    })
}

/// The same as the command's JSON, with its nulls.
fn plain(value: &impl Serialize) -> Option<JsValue> {
    value.serialize(&Serializer::json_compatible()).ok()
}
