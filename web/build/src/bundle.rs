//! The site's scripts, as esbuild joins and splits them.

use std::fs;
use std::path::Path;

use crate::esbuild::{self, BROWSERS};
use crate::{Files, Result};

/// These are published at addresses that every release shares.
pub const FIXED: [&str; 3] = ["embed.js", "iframe.js", "watchdog.js"];
/// Each of these imports nothing, so that it can be asked for again after a failure.
const WHOLE: [&str; 4] =
    ["pages/embedded/mounted.js", "pages/editor.js", "pages/engine-server.js", "wasm/strscope-player.js"];
const WORKER: &str = "engine-worker.js";

/// `bound` is the folder of wasm-bindgen's modules, which scripts import as `wasm/…`.
pub struct Bundler<'a> {
    pub bound: &'a Path,
}

/// esbuild's report of what imports what.
pub struct Imports(serde_json::Value);

impl Imports {
    /// The script whose name starts so, and those that it imports at once.
    pub fn of(&self, entry: &str) -> Vec<String> {
        let outputs = self.0["outputs"].as_object().into_iter().flatten();
        let own = outputs.filter(|(path, _)| last_part(path).starts_with(entry));
        let with_imports = own.flat_map(|(path, output)| {
            let at_once = output["imports"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|import| import["kind"] == "import-statement");
            [path.as_str()].into_iter().chain(at_once.filter_map(|import| import["path"].as_str()))
        });
        with_imports.map(last_part).collect()
    }

    pub fn beyond_main(&self, entry: &str) -> Vec<String> {
        let main = self.of("main");
        self.of(entry).into_iter().filter(|name| !main.contains(name)).collect()
    }
}

impl Bundler<'_> {
    fn run(&self, options: &[&str]) -> Result<String> {
        let alias = format!("--alias:wasm={}", self.bound.display());
        Ok(String::from_utf8(esbuild::run(&[&["--bundle", &alias], options].concat(), b"")?)?)
    }

    pub fn whole(&self, entry: &str) -> Result<String> {
        self.run(&[entry, "--format=esm", BROWSERS])
    }

    /// The scripts among the assets.
    pub fn assets(&self) -> Result<(Files, Imports)> {
        let (folder, report) = (self.bound.join("scripts"), self.bound.join("scripts.json"));
        let places = [format!("--outdir={}", folder.display()), format!("--metafile={}", report.display())];
        self.run(&[
            "pages/main.js",
            "--format=esm",
            BROWSERS,
            "--splitting",
            "--inject:pages/common.js",
            &places[0],
            &places[1],
        ])?;
        let mut scripts = crate::read_all(&folder)?;
        for entry in WHOLE {
            scripts.insert(last_part(entry), self.whole(entry)?.into());
        }
        // A classic script, since a page on disk may start no other kind of worker. It is handed its wasm.
        let worker =
            self.run(&[&format!("pages/{WORKER}"), "--format=iife", BROWSERS, "--define:import.meta.url=\"\""])?;
        scripts.insert(WORKER.to_owned(), worker.into());

        Ok((scripts, Imports(serde_json::from_slice(&fs::read(report)?)?)))
    }

    /// For `index.html` to have in itself.
    pub fn preload(&self, openings: &serde_json::Value) -> Result<String> {
        let script = self.run(&[
            "pages/preload.js",
            "--format=iife",
            "--target=es2018",
            &format!("--define:OPENINGS={openings}"),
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
