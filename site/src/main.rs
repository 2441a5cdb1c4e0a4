//! Run by Trunk after each build. Adds the files that the page fetches only when it needs them.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use strscope::Table;
use strscope::narration::Catalogue;

fn main() -> Result<(), Box<dyn Error>> {
    let site = PathBuf::from(env::var_os("TRUNK_STAGING_DIR").ok_or("this program is a hook: run scripts/build")?);
    for catalogue in Catalogue::ALL {
        fs::write(site.join(catalogue.file_name()), catalogue.compiled())?;
    }
    for table in Table::ALL {
        fs::write(site.join(table.file_name()), table.text())?;
    }
    Ok(())
}
