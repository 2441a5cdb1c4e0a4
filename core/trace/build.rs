//! Compiles each language's Fluent files to compact strings, so that no Fluent runtime ships in the wasm.
//!
//! Messages may use variables, one level of selection by exact value, and `COUNT($n, "byte")` for "1 byte" or "2 bytes".
//! `**` always starts or ends strong text. The build fails if a language lacks a message.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};

include!("src/narration/marks.rs");

/// In the order of `Language`.
const LANGUAGES: [&str; 2] = ["en", "zh-CN"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let mut compiled: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for folder in ["", "further", "diagnosis", "pages", "tools", "player", "library", "lines", "repairs", "topics"] {
        let suffix = &if folder.is_empty() { String::new() } else { format!("-{folder}") };
        let read = |language: &&str| catalogue(&Path::new("locales").join(language).join(folder));
        let catalogues = LANGUAGES.iter().map(read).collect::<Result<Vec<_>>>()?;
        for (language, messages) in LANGUAGES.iter().zip(&catalogues) {
            if let Some(key) = catalogues.iter().flat_map(BTreeMap::keys).find(|key| !messages.contains_key(*key)) {
                return Err(format!("locales/{language}/{folder} has no message {key}").into());
            }
            for (key, template) in messages {
                // Only one pane and Every step tell of C functions, so those have a catalogue of their own.
                let suffix = if key.starts_with("fn-") { "-code" } else { suffix };
                compiled.entry([language, suffix].concat()).or_default().insert(key.clone(), template.clone());
            }
        }
    }
    for (name, messages) in compiled {
        let rows: Vec<String> = messages.iter().map(|(key, template)| format!("{key}{COLUMN}{template}")).collect();
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name), rows.join(&ROW.to_string()))?;
    }
    Ok(())
}

fn catalogue(folder: &Path) -> Result<BTreeMap<String, String>> {
    let mut messages = BTreeMap::new();
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        if path.is_dir() {
            continue;
        }
        let source = fs::read_to_string(&path)?;
        let resource = fluent_syntax::parser::parse(source.as_str())
            .map_err(|(_, errors)| format!("{}: {errors:?}", path.display()))?;
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let name = message.id.name;
            let attributes =
                message.attributes.iter().map(|attribute| (format!("{name}.{}", attribute.id.name), &attribute.value));
            for (key, pattern) in message.value.iter().map(|value| (name.to_owned(), value)).chain(attributes) {
                let template =
                    template(pattern, false).map_err(|problem| format!("{}: {key}: {problem}", path.display()))?;
                if messages.insert(key, template).is_some() {
                    return Err(format!("{}: {name} is defined twice", path.display()).into());
                }
            }
        }
    }
    Ok(messages)
}

fn template(pattern: &Pattern<&str>, in_selection: bool) -> Result<String> {
    use InlineExpression::{FunctionReference, StringLiteral, VariableReference};
    let mut compiled = String::new();
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { value }
            | PatternElement::Placeable { expression: Expression::Inline(StringLiteral { value }) } => {
                compiled += &value.replace("**", &STRONG.to_string());
            }
            PatternElement::Placeable { expression: Expression::Inline(VariableReference { id }) } => {
                compiled += &format!("{VARIABLE}{}{VARIABLE}", id.name);
            }
            PatternElement::Placeable { expression: Expression::Inline(FunctionReference { id, arguments }) }
                if let ("COUNT", [VariableReference { id }, StringLiteral { value }]) =
                    (id.name, &arguments.positional[..]) =>
            {
                compiled += &format!("{VARIABLE}{} {value}{VARIABLE}", id.name);
            }
            PatternElement::Placeable {
                expression: Expression::Select { selector: VariableReference { id }, variants },
            } if !in_selection && variants.last().is_some_and(|variant| variant.default) => {
                let mut parts = vec![id.name.to_owned()];
                for variant in variants {
                    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
                    parts.extend([key.to_owned(), template(&variant.value, true)?]);
                }
                compiled += &format!("{SELECT}{}{SELECT}", parts.join(&VARIANT.to_string()));
            }
            PatternElement::Placeable { .. } => {
                return Err("only variables, COUNT, and unnested selections with the default last, compile".into());
            }
        }
    }
    Ok(compiled)
}
