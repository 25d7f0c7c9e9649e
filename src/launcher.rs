//! The same program, for which Windows opens no console.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lifeshift::run_command_line()
}
