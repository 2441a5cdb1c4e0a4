//! Works out what the player's style sheets give each shape, so that a picture needs no style sheet and looks the same.
//!
//! It reads only what those two use: classes, tags, the descendant and child combinators, `:is`, `:where`, `:not` of
//! one class, and custom properties.

use std::collections::BTreeMap;
use std::sync::OnceLock;

const DIAGRAM: &str = include_str!("../../styles/diagram.css");
const THEME: &str = include_str!("../../styles/theme.css");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

pub type Properties = BTreeMap<String, String>;

/// A tag and its classes, with spaces between those.
pub type Element = (&'static str, String);

struct Rule {
    /// Compound selectors, and `>` where one must be the next one's parent.
    selector: Vec<String>,
    /// How many classes and tags count towards it.
    specificity: (usize, usize),
    declarations: Vec<(String, String)>,
}

/// Each selector list with its block.
fn blocks(sheet: &str) -> Vec<(String, Vec<(String, String)>)> {
    let plain: String = sheet.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest)).collect();
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let declarations = |block: &str| {
        block.split(';').filter_map(|one| one.split_once(':')).map(|(name, value)| (tidy(name), tidy(value))).collect()
    };
    plain
        .split('}')
        .filter_map(|rule| rule.split_once('{'))
        .map(|(selectors, block)| (tidy(selectors), declarations(block)))
        .collect()
}

/// Parts a list at the commas that are outside brackets.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_parting = move |ch| {
        depth += i32::from(ch == '(') - i32::from(ch == ')');
        ch == ',' && depth == 0
    };
    list.split(is_parting).map(str::trim)
}

/// What comes before a call such as `var(…)`, what is in it, and what follows.
fn call<'a>(text: &'a str, opening: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = text.split_once(opening)?;
    rest.split_once(')').map(|(inside, after)| (before, inside, after))
}

fn alternatives(selector: &str) -> Vec<String> {
    match call(selector, ":where(").or_else(|| call(selector, ":is(")) {
        Some((before, inside, after)) => {
            items(inside).flat_map(|one| alternatives(&[before, one, after].concat())).collect()
        }
        None => vec![selector.to_owned()],
    }
}

fn specificity(selector: &str) -> (usize, usize) {
    if let Some((before, _, after)) = call(selector, ":where(") {
        return specificity(&[before, after].concat());
    }
    let first = &alternatives(selector)[0];
    (first.matches('.').count(), first.split(' ').filter(|compound| compound.starts_with(char::is_alphabetic)).count())
}

/// The weakest first.
fn rules() -> &'static [Rule] {
    static RULES: OnceLock<Vec<Rule>> = OnceLock::new();
    RULES.get_or_init(|| {
        let mut rules = Vec::new();
        for (selectors, declarations) in blocks(DIAGRAM) {
            for selector in items(&selectors) {
                rules.extend(alternatives(selector).iter().map(|one| Rule {
                    selector: one.split(' ').map(str::to_owned).collect(),
                    specificity: specificity(selector),
                    declarations: declarations.clone(),
                }));
            }
        }
        rules.sort_by_key(|rule| rule.specificity);
        rules
    })
}

fn fits(compound: &str, (tag, classes): &Element) -> bool {
    let has = |class: &str| classes.split(' ').any(|own| own == class);
    let (wanted, unwanted) =
        call(compound, ":not(.").map_or((compound, None), |(before, class, _)| (before, Some(class)));
    let mut parts = wanted.split('.');
    parts.next().is_some_and(|own| own.is_empty() || own == *tag) && parts.all(has) && !unwanted.is_some_and(has)
}

/// Whether the selector picks the last of these, each of which is inside the one before.
fn picks(selector: &[String], lineage: &[Element]) -> bool {
    let (Some((compound, outer)), Some((element, ancestors))) = (selector.split_last(), lineage.split_last()) else {
        return false;
    };
    fits(compound, element)
        && match outer {
            [] => true,
            [parent @ .., child] if child == ">" => picks(parent, ancestors),
            _ => (1..=ancestors.len()).any(|len| picks(outer, &ancestors[..len])),
        }
}

impl Theme {
    /// The colours and fonts, by their names in `theme.css`.
    pub fn variables(self) -> Properties {
        let switch = ["var(--if-light, ", "var(--if-dark, "][self as usize];
        let own = |(name, value): (String, String)| {
            (name, call(&value, switch).map_or(&*value, |(_, own, _)| own).to_owned())
        };
        blocks(THEME).swap_remove(0).1.into_iter().map(own).collect()
    }
}

/// The properties of the last of `lineage`. Custom properties that it sets are added to `variables`.
pub fn properties(lineage: &[Element], variables: &mut Properties) -> Properties {
    let declared =
        rules().iter().filter(|rule| picks(&rule.selector, lineage)).flat_map(|rule| rule.declarations.clone());
    let mut properties = Properties::new();
    // Custom properties sort first, and so are known before they are used.
    for (name, value) in declared.collect::<Properties>() {
        let value = call(&value, "var(").and_then(|(_, variable, _)| variables.get(variable)).unwrap_or(&value).clone();
        if name.starts_with("--") { &mut *variables } else { &mut properties }.insert(name, value);
    }
    properties
}

#[test]
fn the_stronger_rule_wins_and_a_variable_is_inherited() {
    let fill = |classes: &[&str], theme: Theme| {
        let (mut lineage, mut variables, mut fill) = (vec![("svg", String::new())], theme.variables(), None);
        for (tag, class) in classes.iter().map(|class| ("g", *class)).chain([("rect", "")]) {
            lineage.push((tag, class.to_owned()));
            fill = properties(&lineage, &mut variables).remove("fill");
        }
        fill
    };
    assert_eq!(fill(&["cell"], Theme::Light).as_deref(), Some("#f3f2ec"));
    assert_eq!(fill(&["cell dropped"], Theme::Light).as_deref(), Some("none"));
    assert_eq!(fill(&["cell dropped marked"], Theme::Dark).as_deref(), Some("#43371a"));
    assert_eq!(fill(&["card allocated", "", "badge"], Theme::Light).as_deref(), Some("#00704f"));
    assert_eq!(fill(&["cell", "other"], Theme::Light), None);
}
