//! The site's scripts, as esbuild joins and splits them.

use std::fs;
use std::path::Path;

use crate::esbuild::{self, BROWSERS};
use crate::{Files, Result};

/// These are published at addresses that every release shares.
pub const FIXED: [&str; 3] = ["embed.js", "iframe.js", "watchdog.js"];
/// Each of these imports nothing, so that it can be asked for again after a failure.
const WHOLE: [&str; 5] = [
    "pages/embedded/mounted.js",
    "pages/editor.js",
    "pages/topics.js",
    "pages/engine-server.js",
    "pages/video-library.js",
];
const MAIN: &str = "main.js";
const WORKER: &str = "engine-worker.js";
/// Has Chromium compile all of a script as it arrives, on another thread.
const COMPILE_EARLY: &str = "//# allFunctionsCalledOnLoad\n";
/// For glue that is handed its wasm, and so need not know where that is.
const NO_ADDRESS: &str = "--define:import.meta.url=\"\"";

/// `bound` is the folder of what the build has made, which scripts import as `wasm/…`.
pub struct Bundler<'a> {
    pub bound: &'a Path,
}

impl Bundler<'_> {
    fn run(&self, options: &[&str]) -> Result<String> {
        let alias = format!("--alias:wasm={}", self.bound.display());
        Ok(String::from_utf8(esbuild::run(&[&["--bundle", "--loader:.css=text", &alias], options].concat(), b"")?)?)
    }

    pub fn whole(&self, entry: &str) -> Result<String> {
        self.run(&[entry, "--format=esm", BROWSERS])
    }

    /// wasm-bindgen's module holds one instance. Inside a function, it serves a player that has to start again too.
    pub fn wrap_player_glue(&self) -> Result<()> {
        let glue =
            self.run(&["wasm/strscope-player.js", "--format=iife", "--global-name=glue", BROWSERS, NO_ADDRESS])?;
        Ok(fs::write(self.bound.join("player-glue.js"), format!("export default () => {{ {glue} return glue; }};"))?)
    }

    /// The site's pages. `common.js` moves all of the entry into one chunk, which then takes its place.
    fn pages(&self) -> Result<Files> {
        let folder = self.bound.join("scripts");
        let place = format!("--outdir={}", folder.display());
        self.run(&["pages/main.js", "--format=esm", BROWSERS, "--splitting", "--inject:pages/common.js", &place])?;
        let mut scripts = crate::read_all(&folder)?;
        let entry = String::from_utf8(scripts.remove(MAIN).unwrap_or_default())?;
        let chunk = entry.trim_end().strip_prefix("import\"./").and_then(|rest| rest.strip_suffix("\";"));
        let chunk = chunk.ok_or_else(|| format!("{MAIN} does more than import one chunk: {entry}"))?;
        let renamed = |(name, script): (String, Vec<u8>)| {
            let hint = if name == chunk { COMPILE_EARLY } else { "" };
            Ok((name.replace(chunk, MAIN), [hint, &String::from_utf8(script)?.replace(chunk, MAIN)].concat().into()))
        };
        scripts.into_iter().map(renamed).collect()
    }

    /// The scripts among the assets.
    pub fn assets(&self) -> Result<Files> {
        let mut scripts = self.pages()?;
        for entry in WHOLE {
            scripts.insert(last_part(entry), self.whole(entry)?.into());
        }
        // A classic script, since a page on disk may start no other kind of worker.
        let worker = self.run(&[&format!("pages/{WORKER}"), "--format=iife", BROWSERS, NO_ADDRESS])?;
        scripts.insert(WORKER.to_owned(), worker.into());
        Ok(scripts)
    }

    /// For `index.html` to have in itself.
    pub fn preload(&self, pages_with_openings: &[String], pages_in_lines: &[&str]) -> Result<String> {
        let script = self.run(&[
            "pages/preload.js",
            "--format=iife",
            "--target=es2018",
            &format!("--define:PAGES_WITH_OPENINGS={pages_with_openings:?}"),
            &format!("--define:PAGES_IN_LINES={pages_in_lines:?}"),
        ])?;
        Ok(script.trim_end().to_owned())
    }

    /// It must run when `folder` is gone, and in a browser that is only to be told that it is too old.
    pub fn fixed(&self, entry: &str, folder: &str) -> Result<String> {
        let syntax = ["--target=es2018", "--supported:dynamic-import=true", "--supported:import-meta=true"];
        self.run(&[&[entry, "--format=esm", &format!("--define:ASSET_FOLDER={folder:?}")][..], &syntax].concat())
    }

    pub fn for_node(&self, folder: &str) -> Result<String> {
        self.run(&["packages/node.js", "--format=esm", "--platform=node", &format!("--define:ASSET_FOLDER={folder:?}")])
    }
}

/// Whether a script is asked for by its address, and so is no part of `main.js` even when that is whole.
pub fn is_loaded_by_address(name: &str) -> bool {
    name == WORKER || WHOLE.iter().any(|entry| last_part(entry) == name)
}

fn last_part(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_owned()
}
