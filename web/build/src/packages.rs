//! The site as a zip, and the embed as an npm package. Neither has a date in it, so equal builds give equal files.

use std::io::{Cursor, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Files, Result, WEB};

/// An asset whose path has one of these serves only the site's own pages.
const FOR_PAGES: [&str; 11] = [
    "/main.js",
    "/opening-",
    "/page-",
    "/trace-",
    "/video-",
    "/lines-",
    "diagnos",
    "-repairs",
    "pictures",
    "table-letters",
    "table-entities",
];

/// The files that an embed needs.
pub fn embed<'a>(site: &'a Files, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    let is_for_embeds = move |path: &str| {
        ["embed.js", "embed.html", "iframe.js"].contains(&path)
            || (path.starts_with(folder) && !FOR_PAGES.iter().any(|part| path.contains(part)))
    };
    site.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])).filter(move |(path, _)| is_for_embeds(path))
}

pub fn zip(site: &Files, folder: &str) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in site {
        archive.start_file(format!("{folder}{path}"), SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub fn npm(site: &Files, folder: &str, for_node: String) -> Result<Vec<u8>> {
    let read = |path: &str| std::fs::read_to_string(Path::new(WEB).join(path));
    let own = [
        ("package.json", read("packages/package.json")?.replace("VERSION", env!("CARGO_PKG_VERSION"))),
        ("embed.d.ts", read("packages/embed.d.ts")?),
        ("node.js", for_node),
        ("README.md", read("../docs/embedding.md")?),
        ("LICENSE", read("../LICENSE")?),
    ];
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (path, bytes) in own.iter().map(|(path, text)| (*path, text.as_bytes())).chain(embed(site, folder)) {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        archive.append_data(&mut header, format!("package/{path}"), bytes)?;
    }
    Ok(archive.into_inner()?.finish()?)
}
