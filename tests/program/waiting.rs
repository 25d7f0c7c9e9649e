//! Starts programs so that a test can always end them, and never waits for one without a limit.

use std::io::Read;
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

const LIMIT: Duration = Duration::from_secs(600);

pub trait Finish {
    /// Waits for the end, and fails the test if that takes too long.
    fn finish(self) -> Output;
}

impl Finish for &mut Command {
    #[track_caller]
    fn finish(self) -> Output {
        self.spawn().unwrap_or_else(|error| panic!("cannot start {self:?}: {error}")).finish()
    }
}

impl Finish for Child {
    #[track_caller]
    fn finish(mut self) -> Output {
        drop(self.stdin.take());
        let (stdout, stderr) = (read_aside(self.stdout.take()), read_aside(self.stderr.take()));
        let started = Instant::now();
        while self.try_wait().unwrap().is_none() {
            if started.elapsed() > LIMIT {
                self.kill().unwrap();
                panic!("the program did not end");
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Output { status: self.wait().unwrap(), stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
    }
}

fn read_aside(pipe: Option<impl Read + Send + 'static>) -> std::thread::JoinHandle<Vec<u8>> {
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            pipe.read_to_end(&mut bytes).unwrap();
        }
        bytes
    })
}

/// A program inherits the signals that are ignored, as under `nohup`, but not those that are handled.
#[cfg(unix)]
pub fn pass_on_default_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::flag;
    use std::sync::{Arc, Once};
    static HANDLED: Once = Once::new();
    HANDLED.call_once(|| {
        flag::register(SIGHUP, Arc::default()).unwrap();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}
