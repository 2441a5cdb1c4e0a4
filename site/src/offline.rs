//! The whole site as one HTML file. An import map gives each asset a `data:` address, which works from `file://`.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::{Assets, FOLDER, Result};

/// A module at a `data:` address has no neighbours, so `./` becomes a name that the map can resolve.
const PACKAGE: &str = "strscope/";

fn address(name: &str, bytes: &[u8]) -> Result<String> {
    let (kind, bytes) = match name.rsplit('.').next() {
        Some("js") => {
            let rename =
                |code: String, before: &str| code.replace(&format!("{before}./"), &format!("{before}{PACKAGE}"));
            let code =
                ["from \"", "import(\"", "resolve(`"].into_iter().fold(str::from_utf8(bytes)?.to_owned(), rename);
            ("text/javascript", code.into_bytes())
        }
        Some("wasm") => ("application/wasm", bytes.to_vec()),
        Some("svg") => ("image/svg+xml", bytes.to_vec()),
        _ => ("text/plain", bytes.to_vec()),
    };
    Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

pub fn page(index: &str, assets: &Assets) -> Result<String> {
    let entry = |(name, bytes): (&String, &Vec<u8>)| Ok((format!("{PACKAGE}{name}"), address(name, bytes)?));
    let imports = assets.iter().map(entry).collect::<Result<BTreeMap<_, _>>>()?;
    let head = format!(
        "<link rel=\"icon\" href=\"{}\" />\n<script type=\"importmap\">{}</script>\n\
         <script type=\"module\">import \"{PACKAGE}main.js\";</script>\n</head>",
        imports[&format!("{PACKAGE}icon.svg")],
        serde_json::json!({ "imports": imports }),
    );
    let lines: Vec<_> = index.lines().filter(|line| !line.contains(FOLDER)).collect();
    Ok(lines.join("\n").replacen("</head>", &head, 1))
}
