//! The small files that a page waits for when it is the first, joined into one, since each request costs more than its
//! few kilobytes do. `pages/opening.js` takes them apart again.

use std::fs;
use std::path::Path;

use strscope::narration::Language;

use crate::commands::{can_run_scripts, run_script};
use crate::course::Course;
use crate::{Files, Result};

/// The openings of every course, and the pages that have one. `bound` is the folder that the player can be run from.
pub fn of(courses: &[Course], assets: &Files, bound: &Path) -> Result<(Files, Vec<String>)> {
    let (mut openings, posters) = (Files::new(), posters(bound)?);
    for course in courses {
        let tag = course.language.tag();
        for (page, names) in contents(course) {
            let mut files: Vec<_> = names.iter().map(|name| (name, &assets[name])).collect();
            files.extend(posters.get_key_value(&poster_name(course.language)).filter(|_| page == "index"));
            openings.insert(format!("opening-{tag}-{page}.bin"), joined(&files));
        }
    }
    Ok((openings, contents(&courses[0]).into_iter().map(|(page, _)| page).collect()))
}

fn poster_name(language: Language) -> String {
    format!("poster-{}.json", language.tag())
}

/// The front door's player as markup, which is shown until the real one has started. A page does without.
fn posters(bound: &Path) -> Result<Files> {
    if !can_run_scripts() {
        return Ok(Files::new());
    }
    run_script("posters.js", bound)?;
    Language::ALL.map(poster_name).into_iter().map(|name| Ok((name.clone(), fs::read(bound.join(name))?))).collect()
}

/// For each page that has an opening, the assets in it.
fn contents(course: &Course) -> Vec<(String, Vec<String>)> {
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

/// One line of JSON with each file's name and length, and then their bytes.
fn joined(files: &[(&String, &Vec<u8>)]) -> Vec<u8> {
    let lengths: Vec<_> = files.iter().map(|(name, bytes)| (name, bytes.len())).collect();
    let listing = format!("{}\n", serde_json::json!(lengths));
    listing.bytes().chain(files.iter().flat_map(|(_, bytes)| bytes.iter().copied())).collect()
}
