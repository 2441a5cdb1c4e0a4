//! Writes SVG as plain shapes and text, with each style as an attribute, which any program can draw.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use super::cascade::{self, Element, Properties, Theme};

/// The properties that are not about drawing.
const UNDRAWN: [&str; 3] = ["white-space", "cursor", "pointer-events"];

/// An element's attributes for its style, and the custom properties inside it.
type Styled = (String, Rc<Properties>);

pub struct Markup {
    pub text: String,
    /// The elements that are open.
    lineage: Vec<Element>,
    variables: Vec<Rc<Properties>>,
    /// A scene has hundreds of shapes, and few kinds of them.
    known: HashMap<Vec<Element>, Styled>,
}

/// XML has no way to write most control characters.
pub fn escaped(text: &str) -> String {
    let escape = |ch: char| match ch {
        '&' | '<' | '>' | '"' | '\r' => format!("&#{};", u32::from(ch)),
        '\t' | '\n' => ch.to_string(),
        '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => strscope_trace::unicode::escape(ch.into()),
        _ => ch.to_string(),
    };
    text.chars().map(escape).collect()
}

impl Markup {
    pub fn new(theme: Theme) -> Self {
        Self {
            text: String::new(),
            lineage: Vec::new(),
            variables: vec![theme.variables().into()],
            known: HashMap::new(),
        }
    }

    /// A colour or a font of the theme, as an attribute's value.
    pub fn variable(&self, name: &str) -> String {
        self.variables[0].get(&format!("--{name}")).map(|value| value.replace('"', "'")).unwrap_or_default()
    }

    fn styled(&self) -> Styled {
        let mut variables = Properties::clone(&self.variables[self.variables.len() - 1]);
        let properties = cascade::properties(&self.lineage, &mut variables);
        let attribute = |(name, value): (&String, &String)| {
            let value = if value.starts_with("url(") { value.replace('"', "") } else { value.replace('"', "'") };
            format!(" {name}=\"{}\"", value.replace("transparent", "none").trim_end_matches("px"))
        };
        (
            properties.iter().filter(|(name, _)| !UNDRAWN.contains(&name.as_str())).map(attribute).collect(),
            variables.into(),
        )
    }

    /// `attributes` must be escaped already.
    pub fn open(&mut self, tag: &'static str, classes: &str, attributes: &str) {
        self.lineage.push((tag, classes.to_owned()));
        let (style, variables) = self.known.get(&self.lineage).cloned().unwrap_or_else(|| self.styled());
        let _ = write!(self.text, "<{tag}{}{attributes}{style}>", if attributes.is_empty() { "" } else { " " });
        self.known.entry(self.lineage.clone()).or_insert((style, variables.clone()));
        self.variables.push(variables);
    }

    pub fn close(&mut self) {
        self.variables.pop();
        self.text.extend(self.lineage.pop().map(|(tag, _)| format!("</{tag}>")));
    }

    pub fn leaf(&mut self, tag: &'static str, classes: &str, attributes: &str, content: &str) {
        self.open(tag, classes, attributes);
        self.text += &escaped(content);
        self.close();
    }

    /// What the style sheet refers to by id.
    pub fn definitions(&mut self) {
        let marker = |id, side: i32, x| {
            format!(
                r#"id="{id}" viewBox="0 0 {side} {side}" refX="{x}" refY="{}" markerWidth="{side}" markerHeight="{side}" markerUnits="userSpaceOnUse" orient="auto""#,
                side / 2
            )
        };
        let hatch = r#"id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)""#;
        self.open("defs", "", "");
        for (tag, attributes, shape, class, outline) in [
            ("pattern", hatch.to_owned(), "path", "hatch", r#"d="M3 0v6""#),
            ("marker", marker("head", 8, 7), "path", "tip", r#"d="M0 0l8 4-8 4z""#),
            ("marker", marker("tail", 6, 3), "circle", "tip", r#"cx="3" cy="3" r="3""#),
        ] {
            self.open(tag, "", &attributes);
            self.leaf(shape, class, outline, "");
            self.close();
        }
        self.close();
    }
}
