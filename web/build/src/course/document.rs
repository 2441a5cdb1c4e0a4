//! One Markdown page, as sections of prose that each have at most one figure.

use std::collections::BTreeSet;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use strscope::Request;
use strscope::frame::Detail;
use strscope::link::Link;
use strscope::narration::Language;

use super::html::{escaped, listing, program_listing};
use super::programs::{FROM_TRACE, Programs};
use super::room::room;
use crate::Result;

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_TASKLISTS).union(Options::ENABLE_HEADING_ATTRIBUTES);
/// The kinds of code block that name a program: listed, played, or only quoted.
const DEFINING: [&str; 3] = ["python", "player", "hidden"];
/// A browser would start a line with one of these, if it follows a button.
const CLOSING_MARKS: [char; 11] = ['.', ',', ':', ';', ')', '。', '，', '：', '；', '）', '、'];

pub struct Document {
    /// The first has the title.
    pub sections: Vec<Section>,
    /// The glossary's entries that it uses.
    pub terms: BTreeSet<String>,
    pub requests: Vec<Request>,
}

/// Its texts are HTML.
#[derive(Default)]
pub struct Section {
    pub id: Option<String>,
    pub heading: String,
    pub before: String,
    pub figure: Option<Figure>,
    pub after: String,
}

pub enum Figure {
    Player { name: String, link: Box<Link>, panes: Option<String>, room: Option<i32> },
    Question(Question),
    Challenge(Box<Challenge>),
}

pub struct Question {
    pub prompt: String,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub label: String,
    pub why: String,
    pub is_right: bool,
}

pub struct Challenge {
    pub start: Link,
    pub solution: Link,
    pub panes: Option<String>,
    pub goals: Vec<Goal>,
}

pub struct Goal {
    pub test: String,
    pub label: String,
    /// Whether the starting program meets it, and the fact that decides that.
    pub at_start: (bool, String),
}

struct Reader {
    language: Language,
    programs: Programs,
    terms: BTreeSet<String>,
}

/// Splits events into the elements at their outermost level.
fn elements<'a, 'b>(events: &'a [Event<'b>]) -> impl Iterator<Item = &'a [Event<'b>]> {
    let mut depth = 0;
    events.split_inclusive(move |event| {
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        depth == 0
    })
}

fn inside<'a, 'b>(element: &'a [Event<'b>]) -> &'a [Event<'b>] {
    element.get(1..element.len() - 1).unwrap_or_default()
}

/// The words after a code block's opening fence, and its text.
fn fence<'a>(events: &'a [Event]) -> Option<(Vec<&'a str>, String)> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = events.first()? else { return None };
    let lines = events[1..].iter().map_while(|event| if let Event::Text(text) = event { Some(&**text) } else { None });
    Some((info.split_whitespace().collect(), lines.collect()))
}

fn setting<'a>(settings: &[&'a str], name: &str) -> Option<&'a str> {
    settings.iter().find_map(|setting| setting.strip_prefix(name))
}

fn panes(settings: &[&str]) -> Option<String> {
    setting(settings, "panes=").map(|panes| panes.replace(',', " "))
}

impl Document {
    pub fn parse(markdown: &str, language: Language) -> Result<Self> {
        let mut reader = Reader { language, programs: Programs::default(), terms: BTreeSet::new() };
        let events: Vec<_> = Parser::new_ext(markdown, OPTIONS).collect();
        for (words, code) in (0..events.len()).filter_map(|start| fence(&events[start..])) {
            if let [kind, name, settings @ ..] = &words[..]
                && DEFINING.contains(kind)
            {
                if !code.is_empty() {
                    reader.programs.define(name, settings, &code)?;
                }
                if *kind == "player" {
                    reader.programs.frame(name, settings)?;
                }
            }
        }
        let filled = reader.programs.fill(markdown)?;
        let mut sections = Vec::new();
        for element in elements(&Parser::new_ext(&filled, OPTIONS).collect::<Vec<_>>()) {
            reader.add(element, &mut sections)?;
        }
        Ok(Self { sections, terms: reader.terms, requests: reader.programs.requests })
    }

    pub fn title(&self) -> &str {
        self.sections.first().map_or("", |section| &section.heading)
    }

    /// The first paragraph.
    pub fn summary(&self) -> &str {
        self.sections.first().and_then(|section| section.before.split_inclusive("</p>").next()).unwrap_or_default()
    }

    /// Its first player, if that is in Lines.
    pub fn opening_in_lines(&self) -> Option<&Link> {
        let mut links = self.sections.iter().filter_map(|section| match &section.figure {
            Some(Figure::Player { link, .. }) => Some(&**link),
            _ => None,
        });
        links.next().filter(|link| link.detail == Detail::Lines)
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.sections.iter().filter_map(|section| match &section.figure {
            Some(Figure::Question(question)) => Some(question),
            _ => None,
        })
    }

    pub fn challenge(&self) -> Option<(&Section, &Challenge)> {
        self.sections.iter().find_map(|section| match &section.figure {
            Some(Figure::Challenge(challenge)) => Some((section, &**challenge)),
            _ => None,
        })
    }
}

impl Reader {
    fn add(&mut self, element: &[Event], sections: &mut Vec<Section>) -> Result<()> {
        if let Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, id, .. }) = &element[0] {
            let (id, heading) = (id.as_deref().map(str::to_owned), self.html(inside(element))?);
            sections.push(Section { id, heading, ..Section::default() });
            return Ok(());
        }
        let section = sections.last_mut().ok_or("a page starts with its title")?;
        match (self.figure(element)?, &section.figure) {
            (Some(_), Some(_)) => return Err(format!("“{}” has two figures", section.heading).into()),
            (Some(figure), None) => section.figure = Some(figure),
            (None, Some(_)) => section.after += &self.html(element)?,
            (None, None) => section.before += &self.html(element)?,
        }
        Ok(())
    }

    fn figure(&mut self, element: &[Event]) -> Result<Option<Figure>> {
        let Some((words, text)) = fence(element) else {
            let is_question = element.contains(&Event::TaskListMarker(false));
            return is_question.then(|| self.question(inside(element)).map(Figure::Question)).transpose();
        };
        Ok(match &words[..] {
            ["player", name, settings @ ..] => {
                let link = self.link(name, setting(settings, "at=").or(setting(settings, "from=")).unwrap_or("1"))?;
                let room = room(&link, self.language);
                Some(Figure::Player { name: (*name).to_owned(), link: link.into(), panes: panes(settings), room })
            }
            ["try", settings @ ..] => Some(Figure::Challenge(self.challenge(settings, &text)?.into())),
            _ => None,
        })
    }

    fn link(&self, name: &str, place: &str) -> Result<Link> {
        Ok(Link { language: Some(self.language), ..self.programs.get(name)?.link_to(place)? })
    }

    fn question(&mut self, events: &[Event]) -> Result<Question> {
        let list = elements(events).last().unwrap_or_default();
        let mut choices = Vec::<Choice>::new();
        for item in elements(inside(list)).map(inside) {
            let first = elements(item).next().unwrap_or_default();
            let is_right = item.contains(&Event::TaskListMarker(true));
            let (label, why) = (self.html(inside(first))?, self.html(&item[first.len()..])?);
            let is_traced =
                |event: &Event| matches!(event, Event::Text(text) | Event::Code(text) if text.contains(FROM_TRACE));
            if why.is_empty() || choices.iter().any(|other| other.label == label) {
                return Err(format!("the choice “{label}” needs its own label and its own explanation").into());
            }
            if is_right && !first.iter().any(is_traced) {
                return Err(format!("the right choice “{label}” must quote or test a trace").into());
            }
            choices.push(Choice { label, why, is_right });
        }
        let prompt = self.html(&events[..events.len() - list.len()])?;
        match choices.iter().filter(|choice| choice.is_right).count() {
            1 => Ok(Question { prompt, choices }),
            _ => Err(format!("{prompt} needs exactly one right choice").into()),
        }
    }

    fn challenge(&mut self, settings: &[&str], text: &str) -> Result<Challenge> {
        let [start, solution, goals] = text.split("---\n").collect::<Vec<_>>()[..] else {
            return Err("a challenge is a program, a solution and its goals, with --- between them".into());
        };
        let goal = |line: &str| {
            let (test, label) = line.rsplit_once(" | ").ok_or("a goal is TEST | LABEL")?;
            if let (false, found) = self.programs.judge(settings, test, solution)? {
                return Err(format!("the solution misses the goal {test}, with {found:?}").into());
            }
            Ok(Goal {
                test: test.to_owned(),
                label: label.to_owned(),
                at_start: self.programs.judge(settings, test, start)?,
            })
        };
        let goals = goals.lines().map(goal).collect::<Result<Vec<_>>>()?;
        if goals.iter().all(|goal| goal.at_start.0) {
            return Err("the challenge is already solved".into());
        }
        let (start, solution) = (self.programs.trace(settings, start)?, self.programs.trace(settings, solution)?);
        let start = match setting(settings, "at=") {
            Some(place) => start.link_to(place)?,
            None => start.link,
        };
        Ok(Challenge { start, solution: solution.link, panes: panes(settings), goals })
    }

    fn html(&mut self, events: &[Event]) -> Result<String> {
        let (mut kept, mut rest, mut is_in_term) = (Vec::new(), events, false);
        while let Some(event) = rest.first() {
            let mut taken = 1;
            match event {
                _ if let Some((words, code)) = fence(rest) => {
                    taken = elements(rest).next().map_or(1, <[Event]>::len);
                    match words[..] {
                        ["hidden", ..] => {}
                        ["python", name, ..] => {
                            kept.push(Event::Html(program_listing(&self.programs.get(name)?.link).into()));
                        }
                        _ => kept.push(Event::Html(listing(&code).into())),
                    }
                }
                Event::Start(Tag::Link { dest_url, .. }) if let Some(term) = dest_url.strip_prefix("term:") => {
                    self.terms.insert(term.to_owned());
                    let button =
                        format!(r#"<span class="unbroken"><button type="button" class="term" data-term="{term}">"#);
                    kept.push(Event::InlineHtml(button.into()));
                    is_in_term = true;
                }
                Event::Start(Tag::Link { dest_url, .. }) if let Some((name, place)) = dest_url.split_once('@') => {
                    let link = escaped(&self.link(name, place)?.to_string());
                    kept.push(Event::InlineHtml(format!("<a href=\"{link}\" data-player=\"{name}\">").into()));
                }
                Event::End(TagEnd::Link) if std::mem::take(&mut is_in_term) => {
                    let mut following = "";
                    if let Some(Event::Text(text)) = rest.get(1) {
                        (following, taken) = (text, 2);
                    }
                    let words = following.trim_start_matches(CLOSING_MARKS);
                    let marks = &following[..following.len() - words.len()];
                    kept.extend([
                        Event::InlineHtml(format!("</button>{marks}</span>").into()),
                        Event::Text(words.into()),
                    ]);
                }
                Event::TaskListMarker(_) => {}
                _ => kept.push(event.clone()),
            }
            rest = &rest[taken..];
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, kept.into_iter());
        Ok(html.replace(FROM_TRACE, ""))
    }
}
