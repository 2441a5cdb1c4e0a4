//! Run by Trunk after each build, to finish the site. `strscope-site cases` prints the lessons' programs instead.

mod course;
mod offline;
mod split;

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use strscope::Table;
use strscope::narration::{Catalogue, Language};

use course::Course;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Files by their names.
type Assets = BTreeMap<String, Vec<u8>>;

const STATIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static");
/// What `index.html` calls the folder of assets.
const FOLDER: &str = "./ASSETS/";
const WASM: &str = "strscope-web_bg.wasm";
const PLAYER_STYLES: [&str; 6] = ["theme", "controls", "player", "file", "layouts", "diagram"];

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
    let mut assets = written_assets()?;
    let (wasm, further) = (site.join(WASM), site.join("further.wasm"));
    // Plain `trunk serve` needs no Binaryen, and leaves all the code in the first file.
    if env::var("TRUNK_PROFILE")? == "release" && split::is_possible() {
        split::split(&wasm, &further)?;
    } else {
        fs::write(&further, split::EMPTY)?;
    }
    for name in [WASM, "further.wasm", "strscope-web.js", "icon.svg"] {
        assets.insert(name.to_owned(), fs::read(site.join(name))?);
        fs::remove_file(site.join(name))?;
    }
    // The folder's name changes with its contents, so that a browser never pairs new files with cached old ones.
    let folder = format!("assets-{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&assets));
    fs::create_dir(site.join(&folder))?;
    for (name, bytes) in &assets {
        fs::write(site.join(&folder).join(name), bytes)?;
    }
    let page = fs::read_to_string(site.join("index.html"))?;
    fs::write(site.join("strscope-offline.html"), offline::page(&page, &assets)?)?;
    Ok(fs::write(site.join("index.html"), page.replace(FOLDER, &format!("./{folder}/")))?)
}

/// All but what Trunk has made.
fn written_assets() -> Result<Assets> {
    let (mut assets, root) = (Assets::new(), Path::new(STATIC));
    assets.extend(Catalogue::ALL.map(|catalogue| (catalogue.name() + ".txt", catalogue.compiled().into())));
    assets.extend(Table::ALL.iter().map(|table| (format!("table-{}.txt", table.name()), table.text().into())));
    for (name, path) in files(&root.join("scripts"), "js")? {
        assets.insert(name + ".js", fs::read(path)?);
    }
    let styles = PLAYER_STYLES.iter().map(|name| fs::read(root.join(format!("styles/{name}.css"))));
    assets.insert("player.css".to_owned(), styles.collect::<std::io::Result<Vec<_>>>()?.concat());
    for language in Language::ALL {
        let (course, tag) = (Course::read(language)?, language.tag());
        assets.extend(course.pages().into_iter().map(|(id, html)| (format!("page-{tag}-{id}.txt"), html.into())));
        assets.insert(format!("words-{tag}.json"), serde_json::to_vec(&course.words)?);
    }
    Ok(assets)
}

/// A folder's files of one kind, by their names without the extension.
fn files(folder: &Path, extension: &str) -> Result<BTreeMap<String, PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|file| file.path());
    let named = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    Ok(named.filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path))).collect())
}
