//! Run by Trunk after each build. Adds the files that the page fetches only when it needs them.

mod split;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use strscope::Table;
use strscope::narration::Catalogue;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let site = PathBuf::from(env::var_os("TRUNK_STAGING_DIR").ok_or("this program is a hook: run scripts/build")?);
    for catalogue in Catalogue::ALL {
        fs::write(site.join(catalogue.file_name()), catalogue.compiled())?;
    }
    for table in Table::ALL {
        fs::write(site.join(table.file_name()), table.text())?;
    }
    let mut files = fs::read_dir(&site)?.flatten().map(|file| file.path());
    let wasm = files
        .find(|path| path.extension().is_some_and(|extension| extension == "wasm"))
        .ok_or("Trunk has built no wasm")?;
    let further = wasm.with_extension("further.wasm");
    // Plain `trunk serve` needs no Binaryen, and leaves all the code in the first file.
    if env::var("TRUNK_PROFILE")? == "release" && split::is_possible() {
        split::split(&wasm, &further)
    } else {
        Ok(fs::write(further, split::EMPTY)?)
    }
}
