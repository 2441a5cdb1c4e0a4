//! Looks up and fills in messages. `build.rs` compiles the Fluent files to the compact form read here.

use std::fmt;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize, Serializer};

use super::excerpt;
use super::glyph::{glyph, hex, legible};
use crate::Argument;

include!("marks.rs");

/// The longest piece of a user's text that a message quotes, in characters.
const LONGEST_QUOTED: usize = 200;
/// The most bytes that a message spells out.
const MOST_BYTES: usize = 12;

const SHELVES: [&str; 11] =
    ["", "-further", "-diagnosis", "-code", "-pages", "-tools", "-player", "-library", "-lines", "-repairs", "-topics"];

/// Keys and templates, sorted by key.
type Messages = Vec<(&'static str, &'static str)>;
static CATALOGUES: [OnceLock<Messages>; Language::ALL.len() * SHELVES.len()] = [const { OnceLock::new() }; _];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub strong: bool,
    pub code: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    pub style: Style,
    /// It came from the program, so it must be kept from reordering its neighbours.
    pub is_value: bool,
}

/// A message. Only the catalogue's own text is read as markup; values never are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rich(pub Vec<Phrase>);

impl fmt::Display for Rich {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|phrase| formatter.write_str(&phrase.text))
    }
}

/// Each phrase with its style: `code`, `strong` or `plain`.
impl Serialize for Rich {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let style = |style: Style| {
            if style.code {
                "code"
            } else if style.strong {
                "strong"
            } else {
                "plain"
            }
        };
        serializer.collect_seq(self.0.iter().map(|phrase| (&phrase.text, style(phrase.style))))
    }
}

/// One file of messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Catalogue {
    language: Language,
    /// Its index in `SHELVES`.
    shelf: usize,
}

impl Catalogue {
    pub fn all() -> impl Iterator<Item = Self> {
        Language::ALL.into_iter().flat_map(|language| (0..SHELVES.len()).map(move |shelf| Self { language, shelf }))
    }

    fn index(self) -> usize {
        self.language as usize * SHELVES.len() + self.shelf
    }

    pub fn name(self) -> String {
        format!("messages-{}{}", self.language.tag(), SHELVES[self.shelf])
    }

    /// What the site calls it.
    pub fn file_name(self) -> String {
        self.name() + ".txt"
    }

    #[cfg(feature = "built-in")]
    pub fn compiled(self) -> &'static str {
        macro_rules! built {
            ($language:literal) => { built!($language: "", "-further", "-diagnosis", "-code", "-pages", "-tools", "-player", "-library", "-lines", "-repairs", "-topics") };
            ($language:literal: $($shelf:literal),*) => {
                [$(include_str!(concat!(env!("OUT_DIR"), "/", $language, $shelf))),*]
            };
        }
        [built!("en"), built!("zh-CN")][self.language as usize][self.shelf]
    }

    /// Takes the text of [`Self::compiled`], and keeps it for good. Returns whether that is what it was.
    pub fn install(self, compiled: &'static str) -> bool {
        let messages = compiled.split(ROW).map(|row| row.split_once(COLUMN)).collect::<Option<_>>();
        messages.map(|messages| CATALOGUES[self.index()].get_or_init(|| messages)).is_some()
    }

    pub fn is_installed(self) -> bool {
        self.messages().is_some()
    }

    /// Each message as plain text, with `{name}` for a variable. It suits only messages that select nothing.
    pub fn plain(self) -> impl Iterator<Item = (&'static str, String)> {
        let braced =
            |(index, piece): (usize, &str)| if index % 2 == 1 { format!("{{{piece}}}") } else { piece.to_owned() };
        let messages = self.messages().into_iter().flatten();
        messages.map(move |(key, template)| (*key, template.split(VARIABLE).enumerate().map(braced).collect()))
    }

    pub(super) fn messages(self) -> Option<&'static Messages> {
        #[cfg(feature = "built-in")]
        if CATALOGUES[self.index()].get().is_none() {
            self.install(self.compiled());
        }
        CATALOGUES[self.index()].get()
    }

    fn template(self, key: &str) -> Option<&'static str> {
        let messages = self.messages()?;
        messages.binary_search_by_key(&key, |(key, _)| key).ok().map(|row| messages[row].1)
    }
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Its BCP 47 tag.
    pub fn tag(self) -> &'static str {
        ["en", "zh-CN"][self as usize]
    }

    /// Takes any spelling of a tag for either language, such as `zh_cn` or `en-GB`.
    pub fn named(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.tag()[..2].eq_ignore_ascii_case(primary))
    }

    /// What it calls itself.
    pub fn own_name(self) -> &'static str {
        ["English", "中文"][self as usize]
    }

    /// The words of the player's controls and diagram.
    pub const fn player(self) -> Catalogue {
        Catalogue { language: self, shelf: 6 }
    }

    /// The words for refusals, and for the steps of making a string.
    pub const fn basics(self) -> Catalogue {
        Catalogue { language: self, shelf: 0 }
    }

    /// The words for the commoner codecs, source files and the building of strings.
    pub const fn further(self) -> Catalogue {
        Catalogue { language: self, shelf: 1 }
    }

    /// The words for all other steps. They may lean on those above.
    pub const fn library(self) -> Catalogue {
        Catalogue { language: self, shelf: 7 }
    }

    /// The words of Lines, and those of the full player that can wait: its legend and its examples' names.
    pub const fn lines(self) -> Catalogue {
        Catalogue { language: self, shelf: 8 }
    }

    /// What the parts of a diagram say when they are asked about.
    pub const fn topics(self) -> Catalogue {
        Catalogue { language: self, shelf: 10 }
    }

    /// What is said of a codec's error.
    pub const fn diagnosis(self) -> Catalogue {
        Catalogue { language: self, shelf: 2 }
    }

    /// What is said of anything else that is diagnosed.
    pub const fn repairs(self) -> Catalogue {
        Catalogue { language: self, shelf: 9 }
    }

    /// What every C function is for, and its pseudo-code.
    pub const fn code(self) -> Catalogue {
        Catalogue { language: self, shelf: 3 }
    }

    /// The site's own words: those that any page may need, and those of its tools.
    pub const fn site(self) -> [Catalogue; 2] {
        [Catalogue { language: self, shelf: 4 }, Catalogue { language: self, shelf: 5 }]
    }

    pub(super) fn template(self, key: &str) -> Option<&'static str> {
        let shelved = (0..SHELVES.len()).find_map(|shelf| Catalogue { language: self, shelf }.template(key));
        shelved.or_else(|| excerpt::template(self, key))
    }

    /// A message with no values in it. An unknown key stands for itself, between `⟨⟩`.
    pub fn text(self, key: &str) -> String {
        self.rich(key, &[]).to_string()
    }

    pub fn rich(self, key: &str, arguments: &[(&str, Argument)]) -> Rich {
        let mut composer = Composer { arguments, style: Style::default(), phrases: Vec::new() };
        let Some(template) = self.template(key) else {
            composer.push(format!("⟨{key}⟩"), false);
            return Rich(composer.phrases);
        };
        for (index, part) in template.split(SELECT).enumerate() {
            composer.fill(if index % 2 == 0 { part } else { composer.choose(part) });
        }
        Rich(composer.phrases)
    }
}

struct Composer<'a> {
    arguments: &'a [(&'a str, Argument<'a>)],
    style: Style,
    phrases: Vec<Phrase>,
}

impl<'a> Composer<'a> {
    fn argument(&self, name: &str) -> Option<Argument<'a>> {
        self.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
    }

    /// A selection is its variable, then keys and texts by turns, with the default last.
    fn choose<'t>(&self, selection: &'t str) -> &'t str {
        let mut parts = selection.split(VARIANT);
        let value = parts.next().and_then(|name| self.argument(name)).map(plain);
        let mut chosen = "";
        while let (Some(key), Some(text)) = (parts.next(), parts.next()) {
            chosen = text;
            if value.as_deref() == Some(key) {
                break;
            }
        }
        chosen
    }

    fn fill(&mut self, template: &str) {
        for (index, part) in template.split(VARIABLE).enumerate() {
            let (name, noun) = part.split_once(' ').unwrap_or((part, ""));
            match (index % 2, self.argument(name)) {
                (0, _) => self.markup(part),
                (_, Some(Argument::Number(count))) if !noun.is_empty() => {
                    self.push(format!("{count} {noun}{}", if count == 1 { "" } else { "s" }), false);
                }
                (_, Some(Argument::Char(ch))) => self.character(ch),
                (_, Some(value)) => self.push(plain(value), matches!(value, Argument::Text(_))),
                (_, None) => self.push(format!("⟨{part}⟩"), false),
            }
        }
    }

    /// Strong text, and `` `code` ``.
    fn markup(&mut self, text: &str) {
        for (outer, stretch) in text.split(STRONG).enumerate() {
            self.style.strong ^= outer > 0;
            for (inner, piece) in stretch.split('`').enumerate() {
                self.style.code ^= inner > 0;
                self.push(piece.to_owned(), false);
            }
        }
    }

    fn character(&mut self, ch: u32) {
        let glyph = glyph(ch);
        if glyph.is_name {
            return self.push(format!("U+{ch:04X}"), false);
        }
        self.push(glyph.text, true);
        self.push(format!("\u{A0}(U+{ch:04X})"), false);
    }

    fn push(&mut self, text: String, is_value: bool) {
        if !text.is_empty() {
            self.phrases.push(Phrase { text, style: self.style, is_value });
        }
    }
}

fn plain(value: Argument) -> String {
    match value {
        Argument::Number(number) => number.to_string(),
        Argument::Char(ch) => format!("U+{ch:04X}"),
        Argument::Bytes(bytes) if bytes.len() > MOST_BYTES => hex(&bytes[..MOST_BYTES]) + " …",
        Argument::Bytes(bytes) => hex(bytes),
        Argument::Block(id) => id.to_string(),
        Argument::Text(text) => legible(text.chars().map(u32::from), LONGEST_QUOTED),
    }
}
