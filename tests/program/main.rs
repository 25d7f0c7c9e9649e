//! The program, used as people and scripts use it. One test binary keeps the build short.

mod experiments;
mod exploring;
#[cfg(target_os = "linux")]
mod faults;
mod hashlife;
mod identify;
mod render;
mod rules;
mod run;
mod search;
mod showpieces;
mod waiting;
#[cfg(target_os = "linux")]
mod window;

use serde_json::Value;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;
use waiting::Finish;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifeshift");
const COPPERHEAD: &str = "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!";

/// An empty folder in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file, hidden ones included, in order.
    fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, with arguments that are split at spaces.
    fn tool(&self, program: &str, arguments: &str) -> Command {
        #[cfg(unix)]
        waiting::pass_on_default_signals();
        let mut command = Command::new(program);
        // What a test teaches the program about an adapter must not reach the user's own cache.
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn command(&self, arguments: &str) -> Command {
        self.tool(PROGRAM, arguments)
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        succeeded(self.command(arguments).finish())
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    fn piped(&self, arguments: &str, input: &str) -> String {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        succeeded(child.finish())
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, code: i32, message: &str) {
        assert_failed(&self.command(arguments).finish(), code, message);
    }

    /// Sends signals once an unfinished file has some bytes in it, which shows that work has begun.
    #[cfg(unix)]
    fn interrupt(&self, mut command: Command, signals: &str) -> Output {
        use std::time::{Duration, Instant};
        let mut child = command.spawn().unwrap();
        let is_filling =
            |name: &String| name.starts_with('.') && self.path(name).metadata().is_ok_and(|file| file.len() > 0);
        let started = Instant::now();
        while !self.names().iter().any(is_filling) {
            if child.try_wait().unwrap().is_some() || started.elapsed() > Duration::from_secs(120) {
                child.kill().unwrap();
                panic!("nothing was written: {:?}", child.finish());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        succeeded(
            self.tool("sh", "-c").arg(format!("for name in {signals}; do kill -$name {}; done", child.id())).finish(),
        );
        child.finish()
    }

    /// Runs under a `ulimit`. A limit on the size of files stands in for a full disk.
    #[cfg(unix)]
    fn limited(&self, limit: &str, arguments: &str) -> Output {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
        self.tool("sh", "-c").args([&script, PROGRAM]).env("MESA_SHADER_CACHE_DISABLE", "true").finish()
    }
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_failed(output: &Output, code: i32, message: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(code) && said.contains(message), "{}: {said}", output.status);
}
