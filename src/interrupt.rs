//! Requests to stop: Ctrl+C, and the signals of `kill`, a logout or a closed terminal.

/// Has `handler` called, on another thread, for each request. Call this once.
pub fn on_interrupt(handler: impl Fn() + Clone + Send + 'static) {
    if let Err(error) = ctrlc::set_handler(handler.clone()) {
        log::warn!("Ctrl+C will end the program at once: {error}");
    }
    // Windows asks the latest handler first.
    if let Err(error) = on_termination(handler) {
        log::warn!("a signal will end the program at once: {error}");
    }
}

#[cfg(unix)]
fn on_termination(handler: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    // Under `nohup` a hang-up is ignored and must stay so. A child inherits that, and so can tell.
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    let ignores_hang_up = probe.is_ok_and(|output| output.status.success());
    let mut signals =
        signal_hook::iterator::Signals::new(if ignores_hang_up { &[SIGTERM][..] } else { &[SIGTERM, SIGHUP] })?;
    // A logout sends several. Only the first counts, or the next would cancel the saving that it began.
    std::thread::spawn(move || {
        signals.forever().enumerate().filter(|&(number, _)| number == 0).for_each(|_| handler())
    });
    Ok(())
}

/// When its console is closed, Windows ends a process as soon as a handler returns, or else after five
/// seconds. ctrlc's handler returns at once, and tokio's does not.
#[cfg(windows)]
fn on_termination(handler: impl Fn() + Send + 'static) -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut closings = tokio::signal::windows::ctrl_close()?;
    std::thread::spawn(move || {
        runtime.block_on(closings.recv());
        handler();
    });
    Ok(())
}
