//! The command line: its arguments, and the way to each subcommand.

mod advice;
mod board;
mod commands;
#[cfg(windows)]
mod desktop;
mod engine;
mod experiment;
mod search_report;
mod search_state;
mod state_file;
mod terminal;
mod values;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Error, Result};
use crate::platform::blocking;
use commands::{adapters, atlas, bench, census, check, identify, patterns, render, run, search, window};

pub use advice::explain;

const EXAMPLES: &str = "\
Examples:
  lifeshift                                    watch a large random soup
  lifeshift gosper-gun                         open a built-in pattern, or name a file
  lifeshift --size 32768 --edges torus         a billion cells
  lifeshift run acorn --generations 5206 --output end.rle
  lifeshift run --size 4096 --seed 7 --generations 1000 --verify";

/// A GPU Game of Life for very large boards. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "lifeshift", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run a pattern without a window, and write the result
    Run(run::Arguments),
    /// Draw a pattern as a PNG, or its run as a GIF or MP4
    Render(render::Arguments),
    /// Say what a pattern is: a still life, oscillator, spaceship, gun, puffer, rake or methuselah
    Identify(identify::Arguments),
    /// Count the still lifes, oscillators and spaceships on a board
    Census(census::Arguments),
    /// Run many soups until they settle, and add up their objects
    Search(search::Arguments),
    /// Run one soup under many rules at once
    Atlas(atlas::Arguments),
    /// Check the kernels, and time them beside a plain implementation
    Bench(bench::Arguments),
    /// Check that this adapter and driver give exact cells, and print a report
    Check(check::Arguments),
    /// List or search the built-in patterns
    Patterns {
        /// Show only patterns that mention this
        word: Option<String>,
    },
    /// List the graphics adapters
    Adapters,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The `lifeshift` program. It is public only so that the binary can call it.
pub fn run_command_line() -> ExitCode {
    run_command_line_with(std::env::args_os().skip(1).collect(), Vec::new()).into()
}

/// The `lifeshift` program within another, which the words of `command` would start again. Returns the exit code.
pub fn run_command_line_with(arguments: Vec<OsString>, command: Vec<OsString>) -> u8 {
    crate::bench::OWN_COMMAND.get_or_init(|| command);
    let arguments = std::iter::once("lifeshift".into()).chain(arguments);
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off,lifeshift=warn"))
        .format(|out, record| {
            let kind = record.level().as_str().to_lowercase().replace("warn", "warning");
            writeln!(out, "{kind}: {}", record.args())
        })
        .init();
    crate::panics::hush_expected_panics();
    crate::app::offer_system_fonts();
    match blocking(|| dispatch(Arguments::parse_from(arguments))) {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::tell("error", &explain(&error));
            #[cfg(windows)]
            desktop::show_unless_printed(&explain(&error));
            if error.is_usage() { 2 } else { 1 }
        }
    }
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => window::run(arguments.window),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Identify(arguments)) => identify::run(&arguments),
        Some(Command::Census(arguments)) => census::run(&arguments),
        Some(Command::Search(arguments)) => search::run(&arguments),
        Some(Command::Atlas(arguments)) => atlas::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Patterns { word }) => patterns::run(&word.unwrap_or_default()),
        Some(Command::Adapters) => adapters::run(),
        Some(Command::Completions { shell }) => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lifeshift", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))
        }
    }
}

/// Whether the reader of standard output has closed the pipe because it has read enough, as `head` does.
fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::File { name, .. } if name == terminal::STANDARD_OUTPUT)
        && matches!(error.root(), Error::Io(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe)
}
