//! What can be asked about in the diagram, as rows of text for `topics.js`.

use strscope_diagram::topics::{Answer, Fact, Topic};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;

use crate::app::App;
use crate::handle::Handle;
use crate::host::Part;

#[wasm_bindgen]
impl Handle {
    /// Calls `take`, once the words have come, with a hint about the keys, a topic that says that there are none, and
    /// then the diagram's own. It gets no rows if there is no diagram, or if the words cannot be had.
    pub fn topics(&self, #[wasm_bindgen(unchecked_param_type = "(rows: string[]) => void")] take: Function) {
        let scope = (*self.app).clone();
        let give = move || {
            let rows = scope.get_component().and_then(|app| rows(&app)).unwrap_or_default();
            drop(take.call1(&JsValue::NULL, &rows.into()));
        };
        let lacking = self.app.get_component().and_then(|app| {
            let words = app.stage()?.language.topics();
            (!words.is_installed()).then(|| (app.host.clone(), words))
        });
        match lacking {
            Some((host, words)) => host.install(Part::Words(words), move |_| give()),
            None => give(),
        }
    }
}

fn rows(app: &App) -> Option<Vec<String>> {
    let stage = app.stage().filter(|stage| stage.language.topics().is_installed())?;
    let answer = Answer { title: stage.language.text("topic-none"), ..Answer::default() };
    let none = Topic { at: (0, 0), size: (stage.width, 0), answer };
    let topics = [none].into_iter().chain(stage.topics(app.player.frame()?));
    Some([stage.language.text("topic-keys")].into_iter().chain(topics.map(row)).collect())
}

/// Its box, its title, its note and each fact, on lines of their own. An answer writes a tab or a line end as an escape.
fn row(Topic { at: (x, y), size: (width, height), answer }: Topic) -> String {
    let facts = answer.facts.into_iter().map(|(label, fact)| match fact {
        Fact::Text(text) => format!("\n{label}\t{text}"),
        Fact::NameOf(ch) => format!("\n{label}\t\t{ch}"),
    });
    format!("{x} {y} {width} {height}\n{}\n{}{}", answer.title, answer.note, String::from_iter(facts))
}
