//! Reads a file that the user has chosen. It goes no further than this page.

use gloo::events::EventListener;
use web_sys::js_sys::Uint8Array;
use web_sys::{FileReader, HtmlInputElement};

pub enum Problem {
    TooLarge,
    Unreadable,
}

/// Gives `done` the bytes of the file in `input`, and empties that, so that the same file can be chosen again.
pub fn chosen(input: &HtmlInputElement, limit: usize, done: impl FnOnce(Result<Vec<u8>, Problem>) + 'static) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    input.set_value("");
    if file.size() > limit as f64 {
        return done(Err(Problem::TooLarge));
    }
    let Ok(reader) = FileReader::new().and_then(|reader| reader.read_as_array_buffer(&file).map(|()| reader)) else {
        return done(Err(Problem::Unreadable));
    };
    let finished = reader.clone();
    EventListener::once(&reader, "loadend", move |_| {
        let buffer = finished.result().ok().filter(|buffer| !buffer.is_null());
        done(buffer.map(|buffer| Uint8Array::new(&buffer).to_vec()).ok_or(Problem::Unreadable));
    })
    .forget();
}
