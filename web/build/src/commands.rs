//! Runs other programs, among them the scripts in `profile`, which use the player as a browser would.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, WEB};

pub fn run(command: &mut Command) -> Result<String> {
    let done = command.output().map_err(|problem| format!("{}: {problem}", command.get_program().display()))?;
    if !done.status.success() {
        return Err(format!("{}: {}", command.get_program().display(), String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

fn scripts() -> PathBuf {
    Path::new(WEB).join("build/profile")
}

/// It takes Node, and the packages that `scripts/build` installs.
pub fn can_run_scripts() -> bool {
    run(Command::new("node").current_dir(scripts()).args(["--eval", "require.resolve('happy-dom')"])).is_ok()
}

/// `folder` has the files that the script reads, and gets those that it writes.
pub fn run_script(name: &str, folder: &Path) -> Result<String> {
    run(Command::new("node").arg(scripts().join(name)).arg(folder))
}
