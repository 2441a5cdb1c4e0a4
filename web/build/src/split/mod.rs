//! Makes smaller modules of the player and the engine, by profile. `profile/run.js` says what each is to have.
//!
//! A *split* module comes in parts, each with the functions that one more profile calls, and then the rest. A *pruned*
//! one has only the branches that its profile takes, and nothing can be added to it. Both trap where code is missing.

mod branches;
mod constants;
mod module;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use branches::Stretches;
use constants::Unreached;

use crate::commands::{can_run_scripts, run, run_script};
use crate::{Files, Result};

/// A function with one of these in its mangled name stays whole and goes first, whether or not it was called.
struct Kept(&'static [&'static str]);

impl Kept {
    fn has(&self, function: &str) -> bool {
        self.0.iter().any(|part| function.contains(part))
    }
}

struct Split {
    /// What its parts' files start with.
    name: &'static str,
    module: &'static str,
    /// Each but the last has a profile, which includes those before it.
    parts: &'static [&'static str],
    kept: Kept,
}

/// How the page is patched depends on the step before, and what a hash table calls depends on chance.
const BY_CHANCE: Kept = Kept(&[
    "btag",
    "blist",
    "bnode",
    "btext",
    "bcomp",
    "10dom_bundle8position",
    "set_checked",
    "painting",
    "5shape5Trait",
    "hashbrown",
]);
const SPLITS: [Split; 3] = [
    Split { name: "player", module: "player", parts: &["first", "middle", "rest"], kept: BY_CHANCE },
    // The same player, cut for a page that opens in Lines, which shares little of its drawing with Story.
    Split { name: "lines", module: "player", parts: &["first", "rest"], kept: BY_CHANCE },
    Split { name: "engine", module: "engine", parts: &["first", "rest"], kept: Kept(&["talc"]) },
];
/// Modules made of the engine. What the allocator does depends on all the jobs before.
const PRUNED: [(&str, Kept); 2] = [
    ("engine-basic", Kept(&["talc", "raw_vec"])),
    // No few tracebacks reach every way of reading one, or every path of the codecs that are tried on their bytes.
    (
        "engine-diagnosing",
        Kept(&[
            "talc",
            "raw_vec",
            "core..str",
            "4core3str",
            "from_ascii_radix",
            "advice",
            "traceback",
            "snippet",
            "reproduction",
            "Converter",
            "3cjk3map",
            "3cjk7chinese",
            "3cjk8japanese",
            "3cjk6korean",
            "cjk..Cjk",
            "utf8_decode",
            "trace4utf8",
            "refusal",
        ]),
    ),
];
const FEATURES: [&str; 5] = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];
/// A call compresses better than a copy.
const SHRINK: [&str; 5] = [
    "-Oz",
    "--one-caller-inline-max-function-size=100",
    "--low-memory-unused",
    "--strip-producers",
    "--strip-target-features",
];
/// For what a first diagram waits for. A second round still finds a little.
const SHRINK_AGAIN: [&str; 9] =
    ["--flatten", "--rereloop", "-Oz", "-Oz", "--flatten", "--rereloop", "-Oz", "-Oz", "--zero-filled-memory"];
/// It takes the table to hold only what it sees, which is wrong for a module that has later parts.
const SHRINK_CLOSED: [&str; 2] = ["--gufa", "-Oz"];
/// Neighbours by name compress better.
const BY_NAME: &str = "--reorder-functions-by-name";
/// A module with nothing in it.
const EMPTY: &[u8] = b"\0asm\x01\0\0\0";

fn binaryen(tool: &str, folder: &Path, arguments: &[&str]) -> Result<String> {
    let features = FEATURES.map(|feature| format!("--enable-{feature}"));
    run(Command::new(tool).current_dir(folder).args(features).args(arguments))
}

/// It takes Node, and a `wasm-split` that is newer than Debian 12's.
fn can_profile() -> bool {
    let help = run(Command::new("wasm-split").arg("--help"));
    can_run_scripts() && help.is_ok_and(|help| help.contains("--multi-split"))
}

/// What wasm-bindgen has made of a module.
fn bound(folder: &Path, module: &str) -> Result<Vec<u8>> {
    module::without_relocations(&fs::read(folder.join(format!("strscope-{module}_bg.wasm")))?)
}

/// What the linker had made of it, which Cargo has put near this program.
fn linked(module: &str) -> Result<PathBuf> {
    let target = std::env::current_exe()?.ancestors().nth(2).ok_or("this program is not in Cargo's folder")?.to_owned();
    Ok(target.join(format!("wasm32-unknown-unknown/web/strscope_{module}.wasm")))
}

/// Every wasm file of the site. `folder` has what wasm-bindgen has made, and the files that the modules ask for.
pub fn parts(folder: &Path, is_release: bool) -> Result<Files> {
    let mut parts = if is_release && can_profile() { by_profile(folder) } else { whole(folder, is_release) }?;
    parts.insert("strscope-pictures_bg.wasm".to_owned(), bound(folder, "pictures")?);
    Ok(parts)
}

/// All the code goes in the first parts.
fn whole(folder: &Path, is_release: bool) -> Result<Files> {
    let mut files = Files::new();
    for Split { name, module, parts, .. } in SPLITS {
        let first = format!("{name}-first.wasm");
        fs::write(folder.join(&first), bound(folder, module)?)?;
        files.extend(parts.iter().map(|part| (format!("{name}-{part}.wasm"), EMPTY.to_vec())));
        files.insert(first.clone(), if is_release { shrunk(folder, &first, &[])? } else { bound(folder, module)? });
    }
    let engine = files["engine-first.wasm"].clone();
    files.extend(PRUNED.map(|(name, _)| (format!("{name}.wasm"), engine.clone())));
    Ok(files)
}

fn shrunk(folder: &Path, file: &str, further_passes: &[&str]) -> Result<Vec<u8>> {
    binaryen("wasm-opt", folder, &[&SHRINK[..], further_passes, &[file, "-o", file]].concat())?;
    Ok(fs::read(folder.join(file))?)
}

fn by_profile(folder: &Path) -> Result<Files> {
    for module in BTreeSet::from(SPLITS.map(|split| split.module)) {
        let (plain, wasm) = (format!("{module}.wasm"), bound(folder, module)?);
        let stretches = Stretches::of(&wasm)?;
        fs::write(folder.join(&plain), stretches.pruned(&stretches.short_of_panics()?)?)?;
        binaryen("wasm-opt", folder, &[BY_NAME, "-g", &plain, "-o", &plain])?;
        binaryen("wasm-split", folder, &["--instrument", &plain, "-o", &format!("{module}-by-function.wasm")])?;
    }
    let engine = bound(folder, "engine")?;
    let stretches = Stretches::of(&engine)?;
    fs::write(folder.join("engine-by-branch.wasm"), stretches.instrumented()?)?;
    run_script("run.js", folder)?;

    let mut files = Files::new();
    for own in &SPLITS {
        files.extend(split(folder, own)?);
    }
    for (name, kept) in &PRUNED {
        files.insert(format!("{name}.wasm"), prune(folder, &stretches, name, kept)?);
    }
    Ok(files)
}

/// For each part, the functions that come only after it.
fn later_functions(folder: &Path, Split { name, module, parts, kept }: &Split) -> Result<Vec<BTreeSet<String>>> {
    let after = |part: &&str| {
        let profile = format!("{name}-{part}.profile");
        let listing = binaryen("wasm-split", folder, &[&format!("{module}.wasm"), "--print-profile", &profile])?;
        let uncalled = listing.lines().filter_map(|line| line.strip_prefix("- "));
        Ok(uncalled.filter(|function| !kept.has(function)).map(str::to_owned).collect())
    };
    parts[..parts.len() - 1].iter().map(after).chain([Ok(BTreeSet::new())]).collect()
}

fn split(folder: &Path, split @ Split { name, module, parts, .. }: &Split) -> Result<Files> {
    let later = later_functions(folder, split)?;
    let section = |index: usize| {
        let functions = later[index - 1].difference(&later[index]).map(|function| format!("{function}\n"));
        format!("{}\n{}\n", parts[index], functions.collect::<String>())
    };
    // Binaryen takes one part out at a time, and a part can call only what has not been taken out before it.
    fs::write(folder.join("manifest"), (1..parts.len()).rev().map(section).collect::<String>())?;
    let [plain, prefix, first] = [format!("{module}.wasm"), format!("{name}-"), format!("{name}-first.wasm")];
    let splitting = [&plain, "--multi-split", "--manifest", "manifest", "--out-prefix", &prefix, "-o", &first];
    binaryen("wasm-split", folder, &splitting)?;

    let linked = fs::read(linked(module)?)?;
    let stretches = Stretches::of(&linked)?;
    let taken = stretches.short_of_panics()?;
    let unreached = later.iter().map(|absent| Unreached::of(&linked, stretches.code(&taken, absent)));
    let unreached = unreached.collect::<Result<Vec<_>>>()?;
    let finished = |(index, part): (usize, &&str)| {
        let file = format!("{name}-{part}.wasm");
        let wasm = fs::read(folder.join(&file))?;
        let (wasm, passes) = match index.checked_sub(1) {
            None => (unreached[0].cleared_from(wasm)?, &SHRINK_AGAIN[..]),
            Some(before) => (unreached[before].without(&unreached[index]).added_to(wasm), &[][..]),
        };
        fs::write(folder.join(&file), wasm)?;
        Ok((file.clone(), shrunk(folder, &file, passes)?))
    };
    parts.iter().enumerate().map(finished).collect()
}

fn prune(folder: &Path, engine: &Stretches, name: &str, kept: &Kept) -> Result<Vec<u8>> {
    let (file, linked) = (format!("{name}.wasm"), fs::read(linked("engine")?)?);
    let taken = engine.taken(&fs::read(folder.join(format!("{name}.profile")))?, |function| kept.has(function))?;
    let stretches = Stretches::of(&linked)?;
    let unreached = Unreached::of(&linked, stretches.code(&engine.taken_in(&stretches, &taken), &BTreeSet::new()))?;
    fs::write(folder.join(&file), unreached.cleared_from(engine.pruned(&taken)?)?)?;
    shrunk(folder, &file, &[&[BY_NAME][..], &SHRINK_AGAIN, &SHRINK_CLOSED].concat())
}
