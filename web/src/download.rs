//! Fetches the site's own files.

use gloo::events::EventListener;
use gloo::utils::document;
use strscope::Need;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::{Function, Object, Reflect, Uint8Array, WebAssembly};
use web_sys::{XmlHttpRequest, XmlHttpRequestResponseType};

use crate::player::part::Part;

/// Gives `done` the bytes at `path`, which is relative to the page, or `None` if they cannot be had.
///
/// This is `XMLHttpRequest` because `fetch` would bring a futures executor into the wasm.
fn bytes(path: &str, done: impl FnOnce(Option<Vec<u8>>) + 'static) {
    let sent = XmlHttpRequest::new().and_then(|request| {
        request.set_response_type(XmlHttpRequestResponseType::Arraybuffer);
        request.open("GET", path).and_then(|()| request.send()).map(|()| request)
    });
    let Ok(request) = sent else { return done(None) };
    let finished = request.clone();
    EventListener::once(&request, "loadend", move |_| {
        let response = finished.response().ok().filter(|_| finished.status() == Ok(200));
        done(response.map(|buffer| Uint8Array::new(&buffer).to_vec()));
    })
    .forget();
}

fn text(path: &str, done: impl FnOnce(Option<String>) + 'static) {
    bytes(path, |bytes| done(bytes.and_then(|bytes| String::from_utf8(bytes).ok())));
}

/// Loads the second wasm file, which fills in the functions that the build took out of this one.
fn further_code(done: impl FnOnce(bool) + 'static) {
    let own =
        document().query_selector("link[href$='.wasm']").ok().flatten().and_then(|link| link.get_attribute("href"));
    let own = own.unwrap_or_default();
    bytes(&[own.trim_end_matches("wasm"), "further.wasm"].concat(), |bytes| {
        let imports = Object::new();
        let Some(bytes) = bytes.filter(|_| Reflect::set(&imports, &"primary".into(), &wasm_bindgen::exports()).is_ok())
        else {
            return done(false);
        };
        let settled =
            Closure::once_into_js(move |outcome: JsValue| done(!outcome.is_instance_of::<web_sys::js_sys::Error>()));
        let started = WebAssembly::instantiate_buffer(&bytes, &imports);
        if let Ok(then) = Reflect::get(&started, &"then".into()) {
            // This fails only if a promise has no `then`.
            let _ = then.unchecked_into::<Function>().call2(&started, &settled, &settled);
        }
    });
}

/// Fetches and installs a part, and tells `done` whether that worked.
pub fn part(part: Part, done: impl FnOnce(bool) + 'static) {
    match part {
        Part::Words(words) => {
            text(&words.file_name(), move |text| done(text.is_some_and(|text| words.install(text.leak()))))
        }
        Part::Model(Need::Table(table)) => {
            text(&table.file_name(), move |text| done(text.is_some_and(|text| table.install(text.leak()))))
        }
        Part::Model(Need::Code) => further_code(|is_loaded| {
            if is_loaded {
                strscope::further::open();
            }
            done(is_loaded);
        }),
    }
}
