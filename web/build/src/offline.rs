//! The whole site as one HTML file. An import map gives each asset a `data:` address, which works from `file://`.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::{FOLDER, Files};

fn address(name: &str, bytes: &[u8]) -> String {
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "text/plain",
    };
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// `main` has all the pages in it. `watchdog` goes in apart, since a browser that is too old has no import maps.
pub fn page(index: &str, [main, watchdog]: [&str; 2], assets: &Files) -> String {
    // With nothing to download, the whole engine and one cut of the player do for everything.
    let is_needed = |name: &str| {
        !["engine-basic", "engine-diagnosing", "lines-", "opening-"].iter().any(|start| name.starts_with(start))
    };
    let assets = assets.iter().filter(|(name, _)| is_needed(name));
    let imports: BTreeMap<_, _> = assets.map(|(name, bytes)| (format!("./{name}"), address(name, bytes))).collect();
    let head = format!(
        "<script type=\"importmap\">{}</script>\n<script type=\"module\">{main}</script>\n</head>",
        serde_json::json!({ "imports": imports }),
    );
    let lines: Vec<_> = index.lines().filter(|line| !line.contains(FOLDER)).collect();
    let page =
        lines.join("\n").replacen("</body>", &format!("<script type=\"module\">{watchdog}</script>\n</body>"), 1);
    page.replacen("</head>", &head, 1)
}
