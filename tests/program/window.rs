//! The real window under Xvfb, driven by keys, mouse and clipboard, and read by its title and pixels.

use crate::{Finish, Folder, PROGRAM, assert_failed, succeeded};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const GUN_AS_HISTORY: &str = "[code]\nx = 36, y = 9, rule = LifeHistory\n24.A$22.ABA$12.2A6.2A2B10.2A$11.A3BA4.2A12.2C$\
    2A8.A5.A3.2A$2A8.A3.A.2A4.A.A$10.A5.A7.A$11.A3.A$12.2A!\n[/code]";

/// A process of ours, ended when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    app: Option<Running>,
    window: String,
    display: String,
    folder: Folder,
    _server: Running,
    /// One window at a time keeps each responsive on a small machine.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    fn new() -> Self {
        Self::of_depth(24)
    }

    fn of_depth(bits: u32) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Folder::new();
        let mut command =
            folder.tool("Xvfb", &format!("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x{bits}"));
        let mut server = Running(command.stderr(Stdio::null()).spawn().expect("Xvfb is installed by scripts/check"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            app: None,
            window: String::new(),
            display: format!(":{}", number.trim()),
            folder,
            _server: server,
            _turn: turn,
        }
    }

    /// A program on this display, with no settings and no dialog service.
    fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.folder.tool(program, arguments);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CONFIG_HOME", self.folder.path("config")).env("XDG_DATA_HOME", self.folder.path("data"));
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.folder.path("no-bus").display()));
        command
    }

    fn open(&mut self, arguments: &str) {
        self.start(&mut self.tool(PROGRAM, arguments));
    }

    fn start(&mut self, command: &mut Command) {
        self.app = Some(Running(command.env("PATH", "").stderr(Stdio::inherit()).spawn().unwrap()));
        self.window = self.until("a window", |desktop| {
            let found = desktop.tool("xdotool", "search --name population").finish().stdout;
            String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
        });
        self.act(&format!("windowfocus --sync {} mousemove 640 400", self.window));
    }

    #[track_caller]
    fn until<T>(&self, what: &str, found: impl Fn(&Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(value) = found(self) {
                return value;
            }
            assert!(
                started.elapsed() < Duration::from_secs(90),
                "waited in vain for {what}; the title is {}",
                self.title()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// The window's processor time so far, in clock ticks.
    fn ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.app.as_ref().unwrap().0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Runs xdotool commands.
    fn act(&self, commands: &str) {
        succeeded(self.tool("xdotool", commands).finish());
    }

    /// Runs xdotool commands in turn, each when a paused window has gone to sleep after the last.
    #[track_caller]
    fn calmly(&self, steps: &[&str]) {
        for step in steps {
            self.act(step);
            self.until("the window to sleep", |desktop| {
                let before = desktop.ticks();
                std::thread::sleep(Duration::from_millis(250));
                (desktop.ticks() == before).then_some(())
            });
        }
    }

    fn title(&self) -> String {
        String::from_utf8(self.tool("xdotool", "getwindowname").arg(&self.window).finish().stdout).unwrap()
    }

    fn generation(&self) -> u64 {
        self.title().split("generation ").nth(1).unwrap().split(' ').next().unwrap().replace(',', "").parse().unwrap()
    }

    #[track_caller]
    fn expect(&self, generation: &str, population: &str) {
        let wanted = format!("generation {generation} · population {population} ");
        self.until(&wanted, |desktop| desktop.title().contains(&wanted).then_some(()));
    }

    fn save_as(&self, name: &str) {
        self.calmly(&["key ctrl+shift+s", &format!("type {name}"), "key Return"]);
        self.until(name, |desktop| desktop.title().starts_with(&format!("{name} ·")).then_some(()));
    }

    fn quit(&mut self) {
        self.act("key ctrl+q");
        assert_eq!(self.exit_code(), Some(0));
    }

    fn exit_code(&mut self) -> Option<i32> {
        let (mut app, started) = (self.app.take().unwrap(), Instant::now());
        while app.0.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < Duration::from_secs(60), "the window did not close");
            std::thread::sleep(Duration::from_millis(50));
        }
        app.0.wait().unwrap().code()
    }

    /// How many pixels of the screen have a colour.
    fn pixels_of(&self, [red, green, blue]: [u8; 3]) -> usize {
        let dump = self.tool("xwd", "-root -silent").finish().stdout;
        dump[dump.len() - 1280 * 800 * 4..].chunks(4).filter(|pixel| pixel[..3] == [blue, green, red]).count()
    }
}

#[test]
fn with_no_display_the_program_says_what_to_do() {
    let output = Folder::new().command("glider").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").finish();
    assert_failed(&output, 1, "lifeshift run");
}

#[test]
#[ignore = "needs Xvfb; scripts/check runs it"]
fn a_display_that_cannot_be_drawn_on_gives_a_message() {
    let desktop = Desktop::of_depth(8);
    let output = desktop.tool("timeout", "60").args([PROGRAM, "glider"]).finish();
    assert_failed(&output, 1, "can draw to this display");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("panicked"));
}

/// Weston shows its desktop in a window of Xvfb's, which passes on the keys and shows the pixels.
#[test]
#[ignore = "needs Xvfb, xdotool, xwd, EGL and Weston; scripts/check runs it"]
fn the_window_works_under_wayland() {
    let mut desktop = Desktop::new();
    // Not --use-pixman: with it, Weston 10 can crash when the pool that holds the cursors grows.
    let options = "--backend=x11-backend.so --shell=kiosk-shell.so --no-config --socket=wayland";
    let mut weston = desktop.tool("weston", &format!("{options} --width=1280 --height=800"));
    let _weston =
        Running(weston.env("XDG_RUNTIME_DIR", desktop.folder.path("")).stderr(Stdio::null()).spawn().unwrap());
    desktop.until("Weston", |desktop| desktop.folder.path("wayland").exists().then_some(()));
    let mut command = desktop.tool(PROGRAM, "--size 100 --paused");
    command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland").env("XDG_RUNTIME_DIR", desktop.folder.path(""));
    desktop.app = Some(Running(command.stderr(Stdio::inherit()).spawn().unwrap()));
    desktop.until("the board", |desktop| (desktop.pixels_of([0x0a, 0x0e, 0x1a]) > 100_000).then_some(()));
    // Keys follow the pointer. If X's focus is moved, Weston may take the keyboard away for good.
    desktop.calmly(&["mousemove 640 400", "key c c c c"]);
    assert!(desktop.pixels_of([0x62, 0xe0, 0xe6]) > 50_000);
    desktop.quit();
    assert!(desktop.folder.read("config/lifeshift/settings.json").contains("\"plain\""));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd; scripts/check runs it"]
fn the_window_opens_on_a_running_soup_and_survives_resizing_and_hiding() {
    let mut desktop = Desktop::new();
    desktop.open("");
    let window = desktop.window.clone();
    for change in ["windowsize @ 500 330", "windowunmap @", "windowmap --sync @", "windowsize @ 1280 800"] {
        desktop.act(&change.replace('@', &window));
        let before = desktop.generation();
        desktop.until("the soup to run on", |desktop| (desktop.generation() > before).then_some(()));
    }
    desktop.calmly(&[&format!("windowfocus --sync {window} key Return"), "key c c c c"]);
    let live = desktop.pixels_of([0x62, 0xe0, 0xe6]);
    assert!((10_000..400_000).contains(&live), "{live} pixels show live cells");
    desktop.quit();
    assert!(desktop.folder.read("config/lifeshift/settings.json").contains("\"plain\""));
}

#[test]
#[ignore = "needs Xvfb, xdotool, EGL and a C compiler; scripts/check runs it"]
fn the_window_opens_when_opengl_refuses_the_display() {
    let mut desktop = Desktop::new();
    let cc = |arguments| succeeded(desktop.tool("cc", arguments).finish());
    // The real EGL under another name, behind one that gives no display and no error.
    let mut real = std::fs::read(cc("-print-file-name=libEGL.so.1").trim()).unwrap();
    let name = real.windows(12).position(|text| text == b"libEGL.so.1\0").unwrap();
    real[name..][..6].copy_from_slice(b"libOLD");
    std::fs::write(desktop.folder.path("libOLD.so.1"), real).unwrap();
    desktop.folder.write("egl.c", "void *eglGetPlatformDisplay() { return 0; }");
    cc("-shared -fPIC egl.c -o libEGL.so.1 -Wl,--no-as-needed libOLD.so.1");

    desktop.start(desktop.tool(PROGRAM, "glider").env("LD_LIBRARY_PATH", desktop.folder.path("")));
    desktop.until("the glider to fly", |desktop| (desktop.generation() > 0).then_some(()));
    assert!(desktop.title().contains("population 5 "));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and a C compiler; scripts/check runs it"]
fn edits_outlive_every_way_that_a_window_can_end() {
    // Paused, a loss arrives as an event; running, it interrupts a frame.
    for (last_key, ending) in [
        ("F2", "xdotool windowclose $WINDOW"),
        ("Return", "xdotool windowclose $WINDOW"),
        ("F2", "xdotool windowkill $WINDOW"),
        ("Return", "xdotool windowkill $WINDOW"),
        ("Return", "kill -TERM $APP"),
        ("F2", "kill -HUP $APP"),
        ("F2", "kill -INT $APP"),
        ("Return", "touch fault"),
    ] {
        let mut desktop = Desktop::new();
        let mut command = desktop.tool(PROGRAM, "--edges open");
        crate::faults::sabotage(&desktop.folder, &mut command, "lose", 0);
        desktop.start(&mut command);
        desktop.calmly(&["key F2"]);
        // The edit is too fresh for the copy that the window keeps by itself.
        desktop.act(&format!("mousemove 598 385 mousedown 1 mousemove 654 385 mouseup 1 key {last_key}"));
        desktop.until("the edit", |desktop| desktop.title().contains("population 3 ").then_some(()));
        let mut end = desktop.tool("sh", "-c");
        end.env("WINDOW", &desktop.window).env("APP", desktop.app.as_ref().unwrap().0.id().to_string());
        succeeded(end.arg(ending).finish());
        assert_eq!(desktop.exit_code(), Some(1), "{ending}");

        let kept: Vec<_> = std::fs::read_dir(desktop.folder.path("data/lifeshift")).unwrap().flatten().collect();
        assert_eq!(kept.len(), 1, "{ending}");
        let name = kept[0].file_name().into_string().unwrap();
        assert_eq!(desktop.folder.json(&format!("run data/lifeshift/{name} -g 0"))["population"], 3, "{ending}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/check runs it"]
fn a_lesson() {
    let mut desktop = Desktop::new();
    desktop.open("--edges open");
    desktop.calmly(&["key F2", "mousemove 598 385 mousedown 1 mousemove 654 385 mouseup 1"]);
    desktop.expect("0", "3");
    desktop.act("key space space");
    desktop.expect("2", "3");
    desktop.act("key b");
    desktop.expect("1", "3");
    desktop.act("key F11 minus minus minus minus minus Return");
    desktop.expect("3", "3");
    desktop.calmly(&[
        "key Return F11",
        "key l",
        "type r-pentomino",
        "key Return",
        "key d",
        "key p",
        "key g",
        "type 1103",
        "key Return",
    ]);
    desktop.expect("1,103", "116");
    desktop.act("key ctrl+r");
    desktop.expect("0", "5");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and bgolly; scripts/check runs it"]
fn a_forum_pattern() {
    let mut desktop = Desktop::new();
    let mut copy = desktop.tool("xclip", "-quiet -selection clipboard");
    let mut clipboard = Running(copy.stdin(Stdio::piped()).spawn().unwrap());
    clipboard.0.stdin.take().unwrap().write_all(GUN_AS_HISTORY.as_bytes()).unwrap();
    desktop.open("block --paused");
    desktop.calmly(&["key ctrl+shift+o", "key r L i f e Return", "key g", "type 300", "key Return"]);
    desktop.expect("300", "86");
    desktop.save_as("before.rle");

    desktop.calmly(&["key f bracketleft ctrl+a ctrl+c"]);
    let copied = succeeded(desktop.tool("xclip", "-o -selection clipboard").finish());
    assert!(copied.contains("rule = B3/S23"), "{copied}");
    desktop.calmly(&["key ctrl+v", "key greater x", "mousemove 200 400", "click 1"]);
    desktop.expect("300", "172");
    desktop.calmly(&["key g", "type 400", "key Return", "key --repeat 10 b"]);
    assert_eq!(desktop.generation(), 390);
    desktop.calmly(&["key ctrl+z", "key ctrl+z"]);
    desktop.expect("300", "86");
    desktop.save_as("after.rle");
    assert_eq!(desktop.folder.read("after.rle"), desktop.folder.read("before.rle"));

    succeeded(desktop.tool("bgolly", "-q -q -m 300 -o golly.rle after.rle").finish());
    let cells = |name| desktop.folder.read(name).split("B3/S23\n").nth(1).unwrap().replace('\n', "");
    assert_eq!(cells("golly.rle"), cells("after.rle"));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/check runs it"]
fn a_giant_soup() {
    let mut desktop = Desktop::new();
    desktop.open("block --paused");
    desktop.calmly(&["key ctrl+n", "type 32768", "key Return"]);
    desktop.act("key Return key --repeat 11 bracketright key F2");
    desktop.until("the soup to run", |desktop| (desktop.generation() > 0).then_some(()));
    desktop.act("mousemove 300 300 mousedown 1 mousemove 900 500 mouseup 1");
    desktop.until("the stroke", |desktop| desktop.title().contains("(edited)").then_some(()));
    desktop.calmly(&["key Return"]);
    desktop.save_as("giant.pbm");
    desktop.calmly(&["key space"]);
    let next = desktop.title();
    desktop.quit();

    desktop.open("giant.pbm --paused");
    desktop.calmly(&["key space"]);
    assert_eq!(desktop.title(), next);
    desktop.quit();
}
