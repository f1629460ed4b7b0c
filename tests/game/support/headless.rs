//! The whole game in an `App` with no window, driven by the events that a window would send.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use longway::platform::{Reply, Store};
use longway::source::UserFile;
use longway::ui::probe::{self, WidgetLog};
use longway::ui::{self, Launch};
use serde_json::Value;

use crate::support::instance::await_answers;

/// How much time each frame is told has passed.
const FRAME: Duration = Duration::from_millis(100);

pub struct Headless {
    pub app: App,
    pub window: Entity,
    drawn: Instant,
    pub state: Value,
    pub widgets: WidgetLog,
}

impl Headless {
    pub fn open(folder: &Path, launch: Launch) -> Self {
        Self::sized(folder, launch, (1280.0, 720.0))
    }

    pub fn sized(folder: &Path, launch: Launch, (width, height): (f32, f32)) -> Self {
        let mut app = ui::headless(launch, Store::in_folder(Some(folder.to_owned())));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let mut windows = app.world_mut().query::<(Entity, &mut Window)>();
        let (window, mut shape) = windows.single_mut(app.world_mut()).unwrap();
        shape.resolution.set(width, height);
        let mut game = Self {
            app,
            window,
            drawn: Instant::now(),
            state: Value::Null,
            widgets: WidgetLog::default(),
        };
        game.catch_up();
        game
    }

    pub fn frame(&mut self) {
        // A server runs in real time, so a game in one of its rooms must too.
        if self.state["room"].is_object() {
            std::thread::sleep(Duration::from_millis(5));
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(self.drawn.elapsed()));
        }
        self.drawn = Instant::now();
        self.app.update();
        (self.state, self.widgets) = probe::read(self.app.world_mut());
    }

    /// Until storage has answered what it has been asked, and the screen has settled.
    pub fn catch_up(&mut self) {
        for _ in 0..3 {
            self.frame();
            await_answers(self.app.world().resource());
        }
        self.until("the screen to settle", |game| game.state["settling"] == false);
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, reached: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        self.frame();
        while !reached(self) {
            assert!(began.elapsed().as_secs() < 120, "gave up waiting for {what}: {}", self.state);
            self.frame();
        }
    }

    pub fn shows(&self, words: &str) -> bool {
        self.widgets.texts.iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn expect_text(&mut self, words: &str) {
        self.until(words, |game| game.shows(words));
    }

    pub fn has_button(&self, name: &str) -> bool {
        self.widgets.buttons.iter().any(|button| button.name == name)
    }

    pub fn towers(&self) -> usize {
        self.state["towers"].as_array().unwrap().len()
    }

    /// Winit sends each event by itself, and in one stream with all the others.
    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message::<WindowEvent>(event.into());
    }

    pub fn move_to(&mut self, position: Vec2) {
        self.send(CursorMoved { window: self.window, position, delta: None });
        self.frame();
    }

    pub fn mouse(&mut self, state: ButtonState) {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
    }

    pub fn click(&mut self) {
        self.mouse(ButtonState::Pressed);
        self.mouse(ButtonState::Released);
        self.frame();
    }

    /// Moves the pointer over a button, and first turns the wheel until that is in view.
    #[track_caller]
    pub fn point_at(&mut self, name: &str) {
        self.until(name, |game| game.has_button(name));
        let zoom = self.state["zoom"].as_f64().unwrap() as f32;
        for _ in 0..200 {
            let button = self.widgets.buttons.iter().find(|button| button.name == name).unwrap();
            let (centre, clip) = (button.rect.center(), button.clip.shrink(2.0));
            let nearest = clip.clamp(centre);
            self.move_to(Vec2::new(nearest.x, nearest.y) * zoom);
            if clip.contains(centre) {
                return;
            }
            let (unit, y) = (MouseScrollUnit::Line, (nearest.y - centre.y).signum());
            self.send(MouseWheel {
                unit,
                x: 0.0,
                y,
                window: self.window,
                phase: TouchPhase::Moved,
            });
            for _ in 0..4 {
                self.frame();
            }
        }
        panic!("{name} cannot be scrolled into view");
    }

    #[track_caller]
    pub fn press(&mut self, names: &[&str]) {
        for name in names {
            self.point_at(name);
            self.click();
            self.catch_up();
        }
    }

    pub fn over(&mut self, x: f32, y: f32) {
        let number = |value: &Value| value.as_f64().unwrap() as f32;
        let origin = Vec2::new(number(&self.state["origin"][0]), number(&self.state["origin"][1]));
        self.move_to(origin + Vec2::new(x, y) * number(&self.state["scale"]));
    }

    pub fn click_board(&mut self, x: f32, y: f32) {
        self.over(x, y);
        self.click();
        self.catch_up();
    }

    /// Presses or releases a key that types nothing.
    pub fn move_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let window = self.window;
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.move_key(key_code, logical_key.clone(), state);
        }
        self.catch_up();
    }

    /// Types as a keyboard does, with a key for each letter.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                let (logical_key, text) =
                    (Key::Character(letter.as_str().into()), Some(letter.as_str().into()));
                self.send(KeyboardInput {
                    key_code: KeyCode::KeyQ,
                    logical_key,
                    state,
                    text,
                    repeat: false,
                    window: self.window,
                });
            }
            self.frame();
        }
        self.catch_up();
    }

    pub fn drag_board(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.over(from.0, from.1);
        self.mouse(ButtonState::Pressed);
        self.frame();
        self.over(to.0, to.1);
        self.mouse(ButtonState::Released);
        self.catch_up();
    }

    pub fn with_shift(&mut self, key_code: KeyCode, logical_key: Key) {
        let window = self.window;
        let shift = |state| KeyboardInput {
            key_code: KeyCode::ShiftLeft,
            logical_key: Key::Shift,
            state,
            text: None,
            repeat: false,
            window,
        };
        self.send(shift(ButtonState::Pressed));
        self.key(key_code, logical_key);
        self.send(shift(ButtonState::Released));
    }

    /// The text of the editor's level.
    pub fn source(&self) -> &str {
        self.state["text"].as_str().unwrap()
    }

    pub fn escape(&mut self) {
        self.key(KeyCode::Escape, Key::Escape);
    }

    pub fn close_window(&mut self) {
        self.send(bevy::window::WindowCloseRequested { window: self.window });
        self.frame();
    }

    pub fn drop_file(&mut self, name: &str, text: &str) {
        self.app.world_mut().write_message(Reply::File(UserFile::new(name, text.as_bytes())));
        self.catch_up();
    }
}
