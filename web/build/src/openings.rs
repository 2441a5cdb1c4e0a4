//! The small files that a page waits for when it is the first, joined into one, since each request costs more than its
//! few kilobytes do. `pages/opening.js` takes them apart again.

use crate::Files;
use crate::course::Course;

/// For each page that has an opening, the files in it.
pub fn contents(course: &Course) -> Vec<(String, Vec<String>)> {
    let (language, tag, in_lines) = (course.language, course.language.tag(), course.pages_in_lines());
    let written = course.opening_replies().into_iter().map(|(id, replies)| {
        let mut files = vec!["lesson.css".to_owned(), format!("page-{tag}-{id}.txt")];
        files.extend((id != "index").then(|| "exercises.css".to_owned()));
        files.extend(in_lines.contains(&id.as_str()).then(|| language.lines().file_name()));
        (id, [files, vec![replies]].concat())
    });
    let (basics, tools) = (language.basics().file_name(), format!("words-{tag}-tools.json"));
    let scripted = [
        ("player".into(), vec![basics.clone(), "player-middle.wasm".into(), "engine-basic.wasm".into()]),
        ("diagnose".into(), vec!["diagnose.css".into(), tools, language.diagnosis().file_name(), basics]),
    ];
    let shared = [format!("words-{tag}-pages.json"), language.player().file_name()];
    written.chain(scripted).map(|(page, own)| (page, [&shared[..], &own].concat())).collect()
}

pub fn of(course: &Course, assets: &Files) -> Files {
    let opening = |(page, names): (String, Vec<String>)| {
        (format!("opening-{}-{page}.bin", course.language.tag()), joined(&names, assets))
    };
    contents(course).into_iter().map(opening).collect()
}

/// One line of JSON with each file's name and length, and then their bytes.
fn joined(names: &[String], assets: &Files) -> Vec<u8> {
    let lengths: Vec<_> = names.iter().map(|name| (name, assets[name].len())).collect();
    let listing = format!("{}\n", serde_json::json!(lengths));
    listing.bytes().chain(names.iter().flat_map(|name| assets[name].iter().copied())).collect()
}
