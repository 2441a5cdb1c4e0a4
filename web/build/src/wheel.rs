//! The Python package, as a wheel that carries the embed.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::{Files, Result, WEB, packages};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TAG: &str = "py3-none-any";

/// Its name, and its bytes. `for_notebooks` is the element as one script.
pub fn python(site: &Files, folder: &str, for_notebooks: String) -> Result<(String, Vec<u8>)> {
    let (source, info) = (Path::new(WEB).join("packages/python"), format!("strscope-{VERSION}.dist-info"));
    let read = |path: &str| std::fs::read_to_string(source.join(path));
    let described = [
        ("METADATA", read("METADATA")?.replace("VERSION", VERSION) + &read("../../../docs/embedding.md")?),
        ("WHEEL", format!("Wheel-Version: 1.0\nGenerator: strscope-build\nRoot-Is-Purelib: true\nTag: {TAG}\n")),
        ("entry_points.txt", read("entry_points.txt")?),
        ("LICENSE", read("../../../LICENSE")?),
    ];
    let own = crate::read_all(&source.join("strscope"))?
        .into_iter()
        .chain([("notebook.js".to_owned(), for_notebooks.into())]);
    let embed = packages::embed(site, folder).map(|(path, bytes)| (format!("embed/{path}"), bytes.to_vec()));
    let mut files: Files = own.chain(embed).map(|(path, bytes)| (format!("strscope/{path}"), bytes)).collect();
    files.extend(described.map(|(name, text)| (format!("{info}/{name}"), text.into())));
    let row = |(path, bytes): (&String, &Vec<u8>)| {
        format!("{path},sha256={},{}\n", BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)), bytes.len())
    };
    let record = files.iter().map(row).collect::<String>() + &format!("{info}/RECORD,,\n");
    files.insert(format!("{info}/RECORD"), record.into());
    Ok((format!("strscope-{VERSION}-{TAG}.whl"), packages::zip(&files, "")?))
}
