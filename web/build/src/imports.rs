//! wasm-bindgen ends the name of each import with a hash, in the wasm and again in its glue. Hashes do not compress, so
//! they give way to numbers.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use wasmparser::{Parser, Payload};

use crate::Result;

const HASH_DIGITS: usize = 16;

/// Rewrites a module's two files. Each name keeps its length, so nothing moves in the wasm.
pub fn number(folder: &Path, module: &str) -> Result<()> {
    let [wasm_file, glue_file] = ["_bg.wasm", ".js"].map(|ending| folder.join(format!("strscope-{module}{ending}")));
    let (original, mut glue) = (fs::read(&wasm_file)?, fs::read_to_string(&glue_file)?);
    let (mut wasm, mut namesakes) = (original.clone(), BTreeMap::<&str, usize>::new());
    for payload in Parser::new(0).parse_all(&original) {
        let Payload::ImportSection(imports) = payload? else { continue };
        for name in imports.into_imports().flatten().map(|import| import.name) {
            let Some(stem) = without_hash(name) else { continue };
            let count = namesakes.entry(stem).and_modify(|count| *count += 1).or_default();
            let numbered = format!("{stem}_{count:0HASH_DIGITS$}");
            let start = name.as_ptr().addr() - original.as_ptr().addr();
            wasm[start..start + name.len()].copy_from_slice(numbered.as_bytes());
            glue = glue.replace(name, &numbered);
        }
    }
    fs::write(wasm_file, wasm)?;
    Ok(fs::write(glue_file, glue)?)
}

fn without_hash(name: &str) -> Option<&str> {
    let (stem, hash) = name.rsplit_once('_')?;
    (stem.starts_with("__wbg_") && hash.len() == HASH_DIGITS && u64::from_str_radix(hash, 16).is_ok()).then_some(stem)
}
