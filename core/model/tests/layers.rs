//! Imports point one way: a layer names only itself and the layers below it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top down. Each is a folder of `src`.
const LAYERS: [&str; 10] =
    ["run", "library", "vm", "compiler", "syntax", "value", "codecs", "objects", "heap", "target"];

/// The crate's root, and the unit tests that stand above every layer.
const ABOVE: [&str; 2] = ["lib.rs", "tests"];

/// Words and single marks, with `::` as one and without comments.
fn tokens(source: &str) -> Vec<&str> {
    let is_word = |ch: char| ch.is_alphanumeric() || ch == '_';
    let mut tokens = Vec::new();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let len = match first {
                _ if is_word(first) => rest.find(|ch| !is_word(ch)).unwrap_or(rest.len()),
                _ if rest.starts_with("::") => 2,
                _ => first.len_utf8(),
            };
            tokens.push(&rest[..len]);
            rest = rest[len..].trim_start();
        }
    }
    tokens
}

/// The first name of the path that `tokens` start with, or of each path in their braces.
fn heads<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let (mut heads, mut depth) = (Vec::new(), 0);
    for pair in tokens.windows(2) {
        match (pair[0], depth) {
            ("{", 0) | (",", 1) if pair[1] != "}" => heads.push(pair[1]),
            (name, 0) => return vec![name],
            _ => {}
        }
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        if depth == 0 {
            break;
        }
    }
    heads
}

/// What a file, at `path` within `src`, takes from the crate's root.
fn named_from_root<'a>(path: &str, source: &'a str) -> Vec<&'a str> {
    let climb = ["super", "::"].repeat(path.trim_end_matches("/mod.rs").split('/').count());
    let tokens = tokens(source);
    let after_root = |at| tokens[at..].strip_prefix(&["crate", "::"][..]).or(tokens[at..].strip_prefix(&climb[..]));
    (0..tokens.len()).filter_map(after_root).flat_map(heads).collect()
}

/// The layer that a name at the crate's root is, or is imported from.
fn layer_of(name: &str, root: &str) -> Option<usize> {
    let position = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let tokens = tokens(root);
    let mut imports = tokens.split(|token| *token == ";").filter_map(|item| item.split(|token| *token == "use").nth(1));
    position(name).or_else(|| imports.find(|import| import.contains(&name)).and_then(|import| position(import[0])))
}

/// The layers above its own that a file names.
fn upward_imports(path: &str, source: &str, root: &str) -> Vec<&'static str> {
    let own = LAYERS.iter().position(|layer| path.split('/').next() == Some(layer));
    let own = own.unwrap_or_else(|| panic!("{path} is in no layer"));
    let named = named_from_root(path, source).into_iter().filter_map(|name| layer_of(name, root));
    named.filter(|layer| *layer < own).map(|layer| LAYERS[layer]).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn no_import_points_upwards() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    assert!(LAYERS.iter().all(|layer| src.join(layer).is_dir()));
    let mut found = Vec::new();
    for file in sources(&src) {
        let path = file.strip_prefix(&src).unwrap().to_str().unwrap().replace('\\', "/");
        if !ABOVE.contains(&path.split('/').next().unwrap()) {
            let layers = upward_imports(&path, &fs::read_to_string(&file).unwrap(), &root);
            found.extend(layers.into_iter().map(|layer| (path.clone(), layer)));
        }
    }
    found.sort();
    found.dedup();
    assert_eq!(found, []);
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let root = "mod run;\npub use run::{Progress, Run};\nuse target::Profile;";
    for (path, source, expected) in [
        ("vm/frame.rs", "use crate::library::Standard;", &["library"][..]),
        ("vm/frame.rs", "fn f() { crate::library::flush(vm) }", &["library"]),
        (
            "vm/frame.rs",
            "use crate::{\n    heap::{Addr, Machine},\n    library,\n    run::file,\n};",
            &["library", "run"],
        ),
        ("vm/frame.rs", "use super::super::library;", &["library"]),
        ("vm/mod.rs", "use super::library;", &["library"]),
        ("heap/mod.rs", "use crate::{Profile, Run};", &["run"]),
        ("vm/frame.rs", "use super::library;\nuse crate::compiler::{code, run};\n// crate::run", &[]),
    ] {
        assert_eq!(upward_imports(path, source, root), expected, "{source}");
    }
}

#[test]
fn a_telling_name_is_given_to_one_type_at_most() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["core", "web"].into_iter().flat_map(|folder| sources(&workspace.join(folder)));
    let texts: Vec<String> = files.map(|file| fs::read_to_string(file).unwrap()).collect();
    let tokens: Vec<&str> = texts.iter().flat_map(|text| tokens(text)).collect();
    for name in ["Run", "Need", "Fault", "Unit", "Writer"] {
        let defines = |pair: &&[&str]| ["struct", "enum", "type", "trait"].contains(&pair[0]) && pair[1] == name;
        assert!(tokens.windows(2).filter(defines).count() <= 1, "{name} means two things");
    }
}
