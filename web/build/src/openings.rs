//! What `pages/preload.js` asks for ahead of the front door and of a player's link.

use serde_json::{Value, json};
use strscope::narration::Language;

use crate::Result;
use crate::bundle::Imports;
use crate::course::Course;

/// A file that has a twin in each language is the list of those.
pub fn of(courses: &[Course], imports: &Imports) -> Result<Value> {
    let twins = |name: fn(Language) -> String| json!(Language::ALL.map(name));
    let shared = [twins(|own| format!("words-{}-pages.json", own.tag())), twins(|own| own.player().file_name())];
    let scripts = |entry| imports.beyond_main(entry).into_iter().map(Value::from);
    let index = [
        "lesson.css".into(),
        twins(|own| format!("page-{}-index.txt", own.tag())),
        twins(|own| own.lines().file_name()),
        json!(
            courses
                .iter()
                .map(Course::opening_replies)
                .collect::<Option<Vec<_>>>()
                .ok_or("the front door has no player")?
        ),
    ];
    let player = ["engine-basic.wasm".into(), "player-middle.wasm".into(), twins(|own| own.basics().file_name())];
    Ok(json!({
        "inLines": courses[0].pages_in_lines(),
        "index": scripts("written-page").chain(shared.clone()).chain(index).collect::<Vec<_>>(),
        "player": scripts("player-page").chain(shared).chain(player).collect::<Vec<_>>(),
    }))
}
