//! Fetches the site's own files.

use gloo::events::EventListener;
use web_sys::XmlHttpRequest;

/// Gives `done` the text at `path`, which is relative to the page, or `None` if it cannot be had.
///
/// This is `XMLHttpRequest` because `fetch` would bring a futures executor into the wasm.
pub fn text(path: &str, done: impl FnOnce(Option<String>) + 'static) {
    let sent = XmlHttpRequest::new()
        .and_then(|request| request.open("GET", path).and_then(|()| request.send()).map(|()| request));
    let Ok(request) = sent else { return done(None) };
    let finished = request.clone();
    EventListener::once(&request, "loadend", move |_| {
        done(finished.response_text().ok().flatten().filter(|_| finished.status() == Ok(200)));
    })
    .forget();
}
