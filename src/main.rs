fn main() -> std::process::ExitCode {
    lifeshift::run_command_line()
}
