//! The real window, on a virtual screen, driven by a real pointer. It needs `Xvfb` and `xdotool`.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Option<Process>,
    _screen: Process,
    display: String,
    pub home: TempDir,
    /// Where its `longway/` is.
    data: PathBuf,
    is_drawn: bool,
}

impl Desktop {
    /// Runs the game in a fresh folder that holds `files`. Its storage is in `longway/` there.
    pub fn open(arguments: &[&str], files: &[(&str, &str)]) -> Self {
        Self::start(arguments, files, None, false)
    }

    /// The same with every pixel filled in, which makes frames slow and uneven. Otherwise the software renderer takes
    /// the same commands, and skips that step.
    pub fn open_drawn(arguments: &[&str], files: &[(&str, &str)]) -> Self {
        Self::start(arguments, files, None, true)
    }

    /// A second instance, on a screen of its own, that shares this one's storage.
    pub fn another(&self, arguments: &[&str]) -> Self {
        Self::start(arguments, &[], Some(self.data.clone()), false)
    }

    fn start(
        arguments: &[&str],
        files: &[(&str, &str)],
        data: Option<PathBuf>,
        is_drawn: bool,
    ) -> Self {
        let mut screen = Command::new("Xvfb");
        screen
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut screen =
            Process(screen.spawn().expect("Xvfb is missing; `./dev test` installs it"));
        let mut number = String::new();
        BufReader::new(screen.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let (display, home) = (format!(":{}", number.trim()), tempfile::tempdir().unwrap());
        std::fs::create_dir(home.path().join("longway")).unwrap();
        for (name, text) in files {
            std::fs::write(home.path().join(name), text).unwrap();
        }
        let data = data.unwrap_or_else(|| home.path().to_owned());
        let mut desktop = Self { game: None, _screen: screen, display, home, data, is_drawn };
        desktop.launch(arguments);
        desktop
    }

    /// The game, as it is run on this desktop.
    pub fn command(&self) -> Command {
        let Self { display, home, data, .. } = self;
        let mut game = Command::new(env!("CARGO_BIN_EXE_longway"));
        game.current_dir(home)
            .env("DISPLAY", display)
            // On a Wayland desktop, the game is to choose X11. There is no portal, and no zenity.
            .env("WAYLAND_DISPLAY", "no-such-socket")
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", home.path().display()))
            .env("PATH", home.path())
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("HOME", home.path())
            .env("XDG_CONFIG_HOME", home.path())
            .env("XDG_DATA_HOME", data)
            .env("XDG_RUNTIME_DIR", home.path())
            .env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
            .env("LP_NO_RAST", (!self.is_drawn).to_string())
            .env("RUST_LOG", "error");
        game
    }

    /// A game that is running is killed first, with no chance to tidy up.
    pub fn launch(&mut self, arguments: &[&str]) {
        self.game = None;
        let probe = self.home.path().join("probe.json");
        _ = std::fs::remove_file(&probe);
        self.game = Some(Process(
            self.command().args(arguments).env("LONGWAY_PROBE", probe).spawn().unwrap(),
        ));
        self.wait("the first screen", |state| state["buttons"] != json!({}));
        self.input("search --sync --name ^Longway$ windowmove 0 0 windowfocus --sync");
    }

    /// Software rendering is slow and uneven, so every step waits for a state and never for a time.
    #[track_caller]
    pub fn wait(&self, what: &str, reached: impl Fn(&Value) -> bool) -> Value {
        let (began, mut state) = (Instant::now(), Value::Null);
        while began.elapsed() < Duration::from_secs(240) {
            if let Some(fresh) = std::fs::read(self.home.path().join("probe.json"))
                .ok()
                .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            {
                state = fresh;
                if reached(&state) {
                    return state;
                }
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("gave up waiting for {what}: {state}");
    }

    pub fn state(&self) -> Value {
        self.wait("any state", |_| true)
    }

    pub fn input(&self, commands: &str) {
        let status = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("xdotool is missing; `./dev test` installs it").success());
        let frame = self.state()["frame"].as_u64().unwrap();
        self.wait("a few frames", |state| {
            state["frame"].as_u64().unwrap() > frame + 3 && state["settling"] == false
        });
    }

    /// Sends a signal, and returns the last that the game showed before it quit.
    pub fn quit_by(&mut self, signal: &str) -> Value {
        let game = &mut self.game.as_mut().unwrap().0;
        assert!(
            Command::new("kill").args([signal, &game.id().to_string()]).status().unwrap().success()
        );
        assert!(game.wait().unwrap().success());
        self.state()
    }

    pub fn press_all(&self, buttons: &[&str]) {
        buttons.iter().for_each(|button| self.press(button));
    }

    pub fn double_click(&self, button: &str) {
        self.point_at(button);
        self.input("click --repeat 2 --delay 200 1");
    }

    pub fn press(&self, button: &str) {
        self.point_at(button);
        self.input("click 1");
    }

    /// A dialog takes a frame or two to find its size, so this follows the button until it keeps still.
    fn point_at(&self, button: &str) {
        let mut pointer = Value::Null;
        loop {
            let place = self.wait(button, |state| state["buttons"][button].is_array())["buttons"]
                [button]
                .clone();
            if place == pointer {
                return;
            }
            self.input(&format!(
                "mousemove {:.0} {:.0}",
                place[0].as_f64().unwrap(),
                place[1].as_f64().unwrap()
            ));
            pointer = place;
        }
    }

    /// The command that moves the pointer to a spot on the board.
    pub fn over(&self, x: f64, y: f64) -> String {
        let state = self.state();
        let pixel = |axis: usize, cells: f64| {
            state["origin"][axis].as_f64().unwrap() + cells * state["scale"].as_f64().unwrap()
        };
        format!("mousemove {:.0} {:.0}", pixel(0, x), pixel(1, y))
    }

    #[track_caller]
    pub fn expect_text(&self, text: &str) {
        self.wait(text, |state| {
            state["texts"]
                .as_array()
                .unwrap()
                .iter()
                .any(|shown| shown.as_str().unwrap().contains(text))
        });
    }

    /// Waits for the editor's text to have this in it.
    #[track_caller]
    pub fn expect_source(&self, text: &str) -> String {
        self.wait(text, |state| state["text"].as_str().unwrap().contains(text))["text"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.home.path().join(name)).unwrap_or_default()
    }

    /// Waits for a folder to hold a name with `words` in it, and returns that path.
    pub fn expect_file(&self, folder: &str, words: &str) -> String {
        let find = || {
            let entries = std::fs::read_dir(self.home.path().join(folder)).ok()?.flatten();
            let mut names = entries.map(|entry| entry.file_name().into_string().unwrap());
            names.find(|name| name.contains(words) && !name.starts_with('.'))
        };
        self.wait(words, |_| find().is_some());
        format!("{folder}/{}", find().unwrap())
    }

    /// As many text editors do it: to another name first.
    pub fn save_by_hand(&self, name: &str, text: &str) {
        let spare = self.home.path().join("spare");
        std::fs::write(&spare, text).unwrap();
        std::fs::rename(spare, self.home.path().join(name)).unwrap();
    }

    #[track_caller]
    pub fn expect_towers(&self, count: usize) -> Value {
        self.wait("the towers", |state| state["towers"].as_array().unwrap().len() == count)
    }
}

pub fn drag(desktop: &Desktop, from: (f64, f64), to: (f64, f64)) {
    desktop.input(&format!(
        "{} mousedown 1 {} mouseup 1",
        desktop.over(from.0, from.1),
        desktop.over(to.0, to.1)
    ));
}

pub fn click(desktop: &Desktop, x: f64, y: f64) {
    drag(desktop, (x, y), (x, y));
}
