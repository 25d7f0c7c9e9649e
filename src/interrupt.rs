//! Requests to stop: Ctrl+C, and the signals of `kill`, a logout or a closed terminal.

/// Has `handler` called, on another thread, for each request. Call this once.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) {
    if let Err(error) = listen(handler) {
        log::warn!("Ctrl+C or a signal will end the program at once: {error}");
    }
}

#[cfg(unix)]
fn listen(handler: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // Under `nohup` a hang-up is ignored and must stay so. Safe Rust cannot ask, but a child inherits the setting.
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    if !probe.is_ok_and(|output| output.status.success()) {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::spawn(move || {
        // A logout sends several signals. Only the first counts, or the next would cancel the saving that it began.
        let mut is_ending = false;
        for signal in &mut signals {
            if signal == SIGINT || !std::mem::replace(&mut is_ending, true) {
                handler();
            }
        }
    });
    Ok(())
}

/// When its console is closed, Windows ends a process as soon as a handler returns, or else after five seconds.
/// tokio's handler does not return, which leaves that time for saving.
#[cfg(windows)]
fn listen(handler: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut keys, mut breaks, mut closings) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    let mut next_request = move |context: &mut std::task::Context<'_>| {
        let is_asked = keys.poll_recv(context).is_ready()
            || breaks.poll_recv(context).is_ready()
            || closings.poll_recv(context).is_ready();
        if is_asked { std::task::Poll::Ready(()) } else { std::task::Poll::Pending }
    };
    std::thread::spawn(move || {
        loop {
            runtime.block_on(std::future::poll_fn(&mut next_request));
            handler();
        }
    });
    Ok(())
}
