//! The real window, on a virtual screen, driven by a real pointer. It needs `Xvfb` and `xdotool`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use longway::level::Rules;
use longway::level::campaign::LEVELS;
use longway::sim::{Replay, play_out};
use longway::source::Source;
use serde_json::{Value, json};
use tempfile::TempDir;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    _game: Process,
    _screen: Process,
    display: String,
    home: TempDir,
}

impl Desktop {
    /// `progress` is what the game finds in storage.
    fn open(progress: Option<&str>) -> Self {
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
        if let Some(progress) = progress {
            std::fs::create_dir(home.path().join("longway")).unwrap();
            std::fs::write(home.path().join("longway/progress.ron"), progress).unwrap();
        }

        let mut game = Command::new(env!("CARGO_BIN_EXE_longway"));
        game.current_dir(&home).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
        game.env("WINIT_X11_SCALE_FACTOR", "1")
            .env("XDG_DATA_HOME", home.path())
            .env("XDG_RUNTIME_DIR", home.path())
            .env("RUST_LOG", "error");
        let game =
            Process(game.env("LONGWAY_PROBE", home.path().join("probe.json")).spawn().unwrap());
        let desktop = Self { _game: game, _screen: screen, display, home };
        desktop.wait("the first screen", |state| state["buttons"] != json!({}));
        desktop.input("search --sync --name ^Longway$ windowmove 0 0 windowfocus --sync");
        desktop
    }

    /// Software rendering is slow and uneven, so every step waits for a state and never for a time.
    #[track_caller]
    fn wait(&self, what: &str, reached: impl Fn(&Value) -> bool) -> Value {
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

    fn state(&self) -> Value {
        self.wait("any state", |_| true)
    }

    fn input(&self, commands: &str) {
        let status = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("xdotool is missing; `./dev test` installs it").success());
        let frame = self.state()["frame"].as_u64().unwrap();
        self.wait("a few frames", |state| state["frame"].as_u64().unwrap() > frame + 3);
    }

    fn press(&self, button: &str) {
        let place =
            &self.wait(button, |state| state["buttons"][button].is_array())["buttons"][button];
        self.input(&format!(
            "mousemove {:.0} {:.0}",
            place[0].as_f64().unwrap(),
            place[1].as_f64().unwrap()
        ));
        self.input("click 1");
    }

    /// The command that moves the pointer to a spot on the board.
    fn over(&self, x: f64, y: f64) -> String {
        let state = self.state();
        let pixel = |axis: usize, cells: f64| {
            state["origin"][axis].as_f64().unwrap() + cells * state["scale"].as_f64().unwrap()
        };
        format!("mousemove {:.0} {:.0}", pixel(0, x), pixel(1, y))
    }

    #[track_caller]
    fn expect_text(&self, text: &str) {
        self.wait(text, |state| {
            state["texts"]
                .as_array()
                .unwrap()
                .iter()
                .any(|shown| shown.as_str().unwrap().contains(text))
        });
    }

    #[track_caller]
    fn expect_towers(&self, count: usize) -> Value {
        self.wait("the towers", |state| state["towers"].as_array().unwrap().len() == count)
    }
}

#[test]
fn a_level_is_played_from_the_menu_to_its_result_with_the_mouse() {
    let desktop = Desktop::open(None);
    ["play", "first-steps", "gun"].into_iter().for_each(|button| desktop.press(button));
    desktop.input(&desktop.over(9.0, 8.0));
    desktop.expect_text("route 25.0 → 25.8");
    desktop.input(&format!(
        "{} mousedown 1 {} mouseup 1",
        desktop.over(9.0, 6.0),
        desktop.over(9.0, 10.0)
    ));
    assert_eq!(
        desktop.expect_towers(3)["towers"][2],
        json!({"name": "gun", "at": [8, 9], "level": 1})
    );

    desktop.input("key 1");
    desktop.input(&format!("{} mousedown 1 {}", desktop.over(14.5, 0.5), desktop.over(14.5, 15.5)));
    desktop.expect_text("would block the route");
    desktop.input("mouseup 1");
    desktop.expect_towers(3 + 15);
    desktop.input("key ctrl+z");
    desktop.expect_towers(3);

    desktop.input(&format!("{} click 1", desktop.over(9.0, 6.0)));
    desktop.press("upgrade");
    desktop.wait("the upgrade", |state| state["towers"][0]["level"] == 2);
    ["send", "speed 8"].into_iter().for_each(|button| desktop.press(button));
    desktop.wait("a wave to be beaten", |state| {
        state["wave"].as_u64() > Some(1) && state["standing"]["kills"].as_u64() >= Some(5)
    });
    desktop.expect_text("Defeat");

    // What was played by hand, with a real frame rate, is the same game as its replay with no window.
    let state = desktop.state();
    let replay =
        Replay::read(&Source::new("played", state["replay"].as_str().unwrap()), &Rules::standard())
            .unwrap();
    assert_eq!(
        state["hash"],
        play_out(Arc::new(LEVELS[0].load()), Rules::standard(), replay, None).hash
    );
    desktop.press("restart");
    assert_eq!(desktop.expect_towers(0)["wave"], 0);
}

#[test]
fn damaged_progress_is_reported_and_kept() {
    let desktop = Desktop::open(Some("Progress(format: 1, best: {"));
    desktop.expect_text("progress.ron, line 1");
    assert_eq!(
        std::fs::read_to_string(desktop.home.path().join("longway/progress.ron")).unwrap(),
        "Progress(format: 1, best: {"
    );
}

#[test]
fn a_raiders_plan_is_shown_previewed_and_proved_again() {
    let desktop = Desktop::open(None);
    ["play", "market-day"].into_iter().for_each(|button| desktop.press(button));
    desktop.expect_text("proved shortest");
    desktop.input("key space key 2");
    desktop.input(&desktop.over(7.0, 5.0));
    desktop.expect_text("s, in a new order");
    desktop.input("click 1 key Escape");
    desktop.expect_text("still planning");
    desktop.input("key space");
    desktop.expect_text("proved shortest");
}
