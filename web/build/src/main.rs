//! Run by Trunk after each build, to finish the site. `strscope-build cases` prints the lessons' programs instead.

mod bundle;
mod commands;
mod course;
mod esbuild;
mod imports;
mod offline;
mod openings;
mod packages;
mod split;
mod wheel;

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use strscope::Table;
use strscope::narration::{Language, SourceLink};

use bundle::Bundler;
use course::Course;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// By their paths.
type Files = BTreeMap<String, Vec<u8>>;

const STATIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../static");
const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// What `index.html` calls the folder of assets.
const FOLDER: &str = "./ASSETS/";
const PAGE_STYLES: [&str; 4] = ["theme", "controls", "site", "classroom"];
const PLAYER_STYLES: [&str; 7] = ["theme", "controls", "player", "file", "layouts", "diagram", "motion"];
/// It is part of `topics.js`.
const TOPIC_STYLE: &str = "topics";
/// These are beside the diagram's code, which reads them too.
const DIAGRAM_STYLES: [&str; 2] = ["theme", "diagram"];

fn main() -> ExitCode {
    let done = if env::args().nth(1).is_some_and(|command| command == "cases") { print_cases() } else { build() };
    done.inspect_err(|problem| eprintln!("error: {problem}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn print_cases() -> Result<()> {
    for language in Language::ALL {
        Course::read(language)?.cases().iter().for_each(|case| println!("{case}"));
    }
    Ok(())
}

fn build() -> Result<()> {
    let site = PathBuf::from(env::var_os("TRUNK_STAGING_DIR").ok_or("this program is a hook: run scripts/build")?);
    let (index, bound) = (fs::read_to_string(site.join("index.html"))?, tempfile::tempdir()?);
    let courses = Language::ALL.into_iter().map(Course::read).collect::<Result<Vec<_>>>()?;
    let (mut assets, bundler) = (written_assets(&courses)?, Bundler { bound: bound.path() });
    write_all(bundler.bound, &read_all(&site)?)?;
    write_all(bundler.bound, &assets)?;
    fs::write(bundler.bound.join("player.css"), styles(&PLAYER_STYLES)?)?;
    fs::write(bundler.bound.join("topics.css"), styles(&[TOPIC_STYLE])?)?;
    ["player", "engine"].into_iter().try_for_each(|module| imports::number(bundler.bound, module))?;
    bundler.wrap_player_glue()?;
    assets.extend(split::parts(bundler.bound, env::var("TRUNK_PROFILE")? == "release")?);
    let (openings, opened) = openings::of(&courses, &assets, bundler.bound)?;
    assets.extend(openings);
    let scripts = bundler.assets()?;
    let index: String = index.split_inclusive('\n').filter(|line| !is_for_developers(line)).collect();
    let preload = bundler.preload(&opened, &courses[0].pages_in_lines())?;
    let index = index.replace(r#"<script id="preload">"#, &format!("<script>{preload}"));
    let index =
        index.replace("<style></style>", &format!("<style>{}</style>", String::from_utf8(styles(&PAGE_STYLES)?)?));
    let main = bundler.whole("pages/main.js")?;
    let is_in_main = |name: &str| scripts.contains_key(name) && !bundle::is_loaded_by_address(name);

    assets.extend(scripts.clone());
    // The folder's name changes with its contents, so that a browser never pairs new files with cached old ones.
    let folder = format!("assets-{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&assets));
    let mut files = entry_points(&index, &bundler, &folder)?;
    let apart = assets.iter().filter(|(name, _)| !is_in_main(name)).map(|(name, bytes)| (name.clone(), bytes.clone()));
    let offline = offline::page(&index, [&main, str::from_utf8(&files["watchdog.js"])?], &apart.collect());
    files.insert("strscope-offline.html".to_owned(), offline.into());
    files.extend(assets.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    let npm = packages::npm(&files, &folder, bundler.for_node(&folder)?)?;
    let wheel = wheel::python(&files, &folder, bundler.whole("packages/notebook.js")?)?;
    let zip = packages::zip(&files, "strscope/")?;
    files.extend([("strscope.tgz".to_owned(), npm), wheel, ("strscope-site.zip".to_owned(), zip)]);

    read_all(&site)?.keys().try_for_each(|name| fs::remove_file(site.join(name)))?;
    fs::create_dir(site.join(&folder))?;
    write_all(&site, &files)
}

/// The files whose addresses never change.
fn entry_points(index: &str, bundler: &Bundler, folder: &str) -> Result<Files> {
    let index = index.replace(FOLDER, &format!("./{folder}/"));
    let mut files = Files::from([
        ("index.html".to_owned(), index.into()),
        ("embed.html".to_owned(), fs::read(Path::new(STATIC).join("embed.html"))?),
        ("post.html".to_owned(), fs::read(Path::new(STATIC).join("../docs/post.html"))?),
    ]);
    for name in bundle::FIXED {
        files.insert(name.to_owned(), bundler.fixed(&format!("pages/{name}"), folder)?.into());
    }
    Ok(files)
}

/// A line of `index.html` that is a comment, or an order that Trunk has left behind.
fn is_for_developers(line: &str) -> bool {
    ["<!--", "<link data-trunk"].iter().any(|start| line.trim_start().starts_with(start))
}

/// All but the code.
fn written_assets(courses: &[Course]) -> Result<Files> {
    let (mut assets, root) = (Files::new(), Path::new(STATIC));
    assets.extend(Table::ALL.iter().map(|table| (table.file_name(), table.text().into())));
    assets.insert(SourceLink::FILE_NAME.to_owned(), SourceLink::TABLE.into());
    let is_on_demand =
        |name: &&String| !PAGE_STYLES.iter().chain(&PLAYER_STYLES).chain(&[TOPIC_STYLE]).any(|first| first == name);
    for name in files(&root.join("styles"), "css")?.keys().filter(is_on_demand) {
        assets.insert(format!("{name}.css"), styles(&[name])?);
    }
    for (language, course) in Language::ALL.into_iter().zip(courses) {
        let tag = language.tag();
        assets.extend(course.replies());
        assets.extend(course.pages().into_iter().map(|(id, html)| (format!("page-{tag}-{id}.txt"), html.into())));
        for (shelf, words) in ["pages", "tools"].into_iter().zip(language.site()) {
            let words: BTreeMap<_, _> = words.plain().collect();
            assets.insert(format!("words-{tag}-{shelf}.json"), serde_json::to_vec(&words)?);
        }
        let catalogues = [
            language.player(),
            language.basics(),
            language.further(),
            language.library(),
            language.lines(),
            language.code(),
            language.diagnosis(),
            language.repairs(),
            language.topics(),
        ];
        assets.extend(catalogues.map(|catalogue| (catalogue.file_name(), catalogue.compiled().into())));
    }
    Ok(assets)
}

fn styles(names: &[&str]) -> Result<Vec<u8>> {
    let folder = |name| if DIAGRAM_STYLES.contains(name) { "../core/diagram/styles" } else { "styles" };
    let sheets = names.iter().map(|name| fs::read(format!("{STATIC}/{}/{name}.css", folder(name))));
    esbuild::run(&["--loader=css", esbuild::BROWSERS], &sheets.collect::<std::io::Result<Vec<_>>>()?.concat())
}

/// The files that are directly in a folder.
fn read_all(folder: &Path) -> Result<Files> {
    let entries = fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file());
    entries.map(|entry| Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?))).collect()
}

fn write_all(folder: &Path, files: &Files) -> Result<()> {
    Ok(files.iter().try_for_each(|(path, bytes)| fs::write(folder.join(path), bytes))?)
}

/// A folder's files of one kind, by their names without the extension.
fn files(folder: &Path, extension: &str) -> Result<BTreeMap<String, PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|file| file.path());
    let named = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    Ok(named.filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path))).collect())
}
