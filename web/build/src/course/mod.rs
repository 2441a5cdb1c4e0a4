//! The tutorial in one language, from the Markdown in `static/pages`. `docs/lessons.md` has the format.

mod document;
mod handout;
mod html;
mod programs;
mod replies;
mod room;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use strscope::narration::{Catalogue, Language};

use crate::{Result, STATIC, files};
use document::Document;

const GLOSSARY: &str = "glossary";
const FEWEST_QUESTIONS: usize = 2;

pub struct Course {
    pub language: Language,
    words: BTreeMap<&'static str, String>,
    lessons: Vec<(String, Document)>,
    /// The pages that are not lessons.
    others: BTreeMap<String, Document>,
}

impl Course {
    pub fn read(language: Language) -> Result<Self> {
        let (root, tag) = (Path::new(STATIC), language.tag());
        let words = language.site().into_iter().flat_map(Catalogue::plain).collect();
        let mut course = Self { language, words, lessons: Vec::new(), others: BTreeMap::new() };
        for (name, path) in files(&root.join("pages").join(tag), "md")? {
            let fail = |problem| format!("static/pages/{tag}/{name}.md: {problem}");
            let document = Document::parse(&fs::read_to_string(path)?, language).map_err(fail)?;
            match name.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok()) {
                Some(_) if document.questions().count() < FEWEST_QUESTIONS || document.challenge().is_none() => {
                    return Err(fail("a lesson needs two questions, and a challenge".into()).into());
                }
                Some((_, id)) => course.lessons.push((id.to_owned(), document)),
                None => drop(course.others.insert(name, document)),
            }
        }
        let terms = course.documents().flat_map(|document| &document.terms);
        if let Some(term) = terms.into_iter().find(|term| course.definition(term).is_none()) {
            return Err(format!("static/pages/{tag}/{GLOSSARY}.md has no term {term}").into());
        }
        Ok(course)
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.lessons.iter().map(|(_, lesson)| lesson).chain(self.others.values())
    }

    fn definition(&self, term: &str) -> Option<&document::Section> {
        self.others.get(GLOSSARY)?.sections.iter().find(|section| section.id.as_deref() == Some(term))
    }

    fn say(&self, key: &str) -> String {
        html::escaped(&self.words[key])
    }

    /// Each page's HTML, by the name that it has in a link.
    pub fn pages(&self) -> BTreeMap<String, String> {
        let mut pages: BTreeMap<_, _> =
            self.others.iter().map(|(id, page)| (id.clone(), self.page(id, page))).collect();
        for (index, (id, lesson)) in self.lessons.iter().enumerate() {
            pages.insert(id.clone(), self.lesson(index));
            pages.insert(format!("{id}-worksheet"), self.handout(id, lesson, false));
            pages.insert(format!("{id}-key"), self.handout(id, lesson, true));
        }
        pages
    }

    /// The pages whose first figure is in Lines.
    pub fn pages_in_lines(&self) -> Vec<&str> {
        let lessons = self.lessons.iter().map(|(id, lesson)| (id, lesson));
        lessons
            .chain(&self.others)
            .filter(|(_, page)| page.opening_in_lines().is_some())
            .map(|(id, _)| id.as_str())
            .collect()
    }

    /// Every program that the pages show or quote, as a case for the conformance kit.
    pub fn cases(&self) -> Vec<serde_json::Value> {
        self.documents().flat_map(|document| &document.requests).map(programs::case).collect()
    }
}
