//! Shrinks scripts and styles with esbuild. Without it they stay as they are, so that plain `trunk serve` works.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use crate::Result;

/// `kind` is `js` or `css`.
pub fn minify(kind: &str, source: Vec<u8>) -> Result<Vec<u8>> {
    let mut command = Command::new("esbuild");
    command.args(["--minify", "--charset=utf8", "--legal-comments=none", &format!("--loader={kind}")]);
    command.args((kind == "js").then_some("--format=esm"));
    let mut child = match command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() {
        Err(problem) if problem.kind() == ErrorKind::NotFound => return Ok(source),
        child => child?,
    };
    child.stdin.take().ok_or("esbuild has no input")?.write_all(&source)?;
    let done = child.wait_with_output()?;
    if done.status.success() { Ok(done.stdout) } else { Err("esbuild failed".into()) }
}
