//! The browser host. Its JavaScript side is `web/site/host.js`.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{FontFile, Hotspot, Reply, Store};
use crate::sound::{Mood, Note, SAMPLE_RATE, Sequencer, Sound};
use crate::source::{Diagnostics, MAX_BACKUP_BYTES, UserFile};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = setFullScreen)]
    fn set_full_screen(is_full: bool);
    #[wasm_bindgen(js_name = onWindowed)]
    fn on_windowed(listener: JsValue);
    #[wasm_bindgen(js_name = addSound)]
    fn add_sound(samples: Vec<f32>, rate: u32);
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(index: usize, gain: f32, pan: f32, rate: f32);
    #[wasm_bindgen(js_name = cueMusic)]
    fn cue_music(gain: f32) -> usize;
    #[wasm_bindgen(js_name = queueMusic)]
    fn queue_music(samples: Vec<f32>);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    #[wasm_bindgen(js_name = onFile)]
    fn on_file(max_bytes: usize, listener: JsValue);
    #[wasm_bindgen(js_name = onVisibility)]
    fn on_visibility(listener: JsValue);
    #[wasm_bindgen(js_name = onBack)]
    fn on_back(listener: JsValue);
    #[wasm_bindgen(js_name = setCanGoBack)]
    fn set_can_go_back(can_go_back: bool);
    #[wasm_bindgen(js_name = onTyped)]
    fn on_typed(listener: JsValue);
    #[wasm_bindgen(js_name = setHotspots)]
    fn set_hotspots(json: &str);
    #[wasm_bindgen(js_name = traceFont)]
    fn trace_font(letters: &str) -> Vec<u8>;
    #[wasm_bindgen(js_name = onLink)]
    fn on_link(listener: JsValue);
    #[wasm_bindgen(js_name = copyLink)]
    fn copy_link(fragment: &str) -> Promise;
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &str) -> Promise;
    #[wasm_bindgen(js_name = forgetLink)]
    fn forget_link();
    #[wasm_bindgen(js_name = showLink)]
    fn show_link(fragment: &str);
    fn page() -> String;
    #[wasm_bindgen(js_name = isInBackground)]
    fn is_in_background() -> bool;
    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> Promise;
    #[wasm_bindgen(js_name = siteServer)]
    fn site_server() -> String;
    #[wasm_bindgen(js_name = setUnsaved)]
    fn set_unsaved(is_unsaved: bool);
    fn download(name: &str, bytes: Vec<u8>);
    fn stopped();
    #[wasm_bindgen(js_name = isProbed)]
    fn is_probed() -> bool;
    fn publish(json: &str);
}

/// For how long work may keep the page from a frame or from input. Where frames are slow anyway it gets half as long
/// as they take, or it would hardly get on.
const MIN_SLICE: Duration = Duration::from_millis(8);
const MAX_SLICE: Duration = Duration::from_millis(200);

/// Each piece of work that is being done in slices holds a copy.
static SLICED: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

/// A future that only yields is run again at once by a page, ahead of all else.
pub(super) async fn in_slices<T>(work: impl Future<Output = T>) -> T {
    let (mut work, _counted) = (Box::pin(work), SLICED.clone());
    loop {
        let paused = Instant::now();
        JsFuture::from(next_task()).await.ok();
        let (began, slice) = (Instant::now(), (paused.elapsed() / 2).clamp(MIN_SLICE, MAX_SLICE));
        while began.elapsed() < slice {
            if let Some(result) = check_ready(&mut work) {
                return result;
            }
        }
    }
}

/// A function for the page to call, which sends the reply that `reply` makes of its argument.
fn listener(replies: &Sender<Reply>, reply: fn(JsValue) -> Reply) -> JsValue {
    let replies = replies.clone();
    Closure::<dyn Fn(JsValue)>::new(move |value| drop(replies.send(reply(value)))).into_js_value()
}

pub(super) struct Host {
    replies: Sender<Reply>,
    probed: bool,
    sequencer: Mutex<Sequencer>,
}

impl Host {
    pub const CAN_QUIT: bool = false;
    pub const HAS_PATHS: bool = false;

    pub fn new(replies: Sender<Reply>) -> Self {
        let files = replies.clone();
        let receive = move |name: String, bytes: Option<Vec<u8>>| {
            let bytes = bytes.ok_or_else(|| Diagnostics::about_file(&name, "cannot read the file"));
            files.send(Reply::File(bytes.and_then(|bytes| UserFile::new(&name, &bytes)))).ok();
        };
        on_file(
            MAX_BACKUP_BYTES + 1,
            Closure::<dyn Fn(String, Option<Vec<u8>>)>::new(receive).into_js_value(),
        );
        on_visibility(listener(&replies, |is_visible| {
            if is_visible.is_truthy() { Reply::Shown } else { Reply::Hidden }
        }));
        on_link(listener(&replies, |fragment| {
            Reply::Link(fragment.as_string().unwrap_or_default())
        }));
        on_typed(listener(&replies, |text| Reply::Typed(text.as_string().unwrap_or_default())));
        on_back(listener(&replies, |_| Reply::Back));
        on_windowed(listener(&replies, |_| Reply::Windowed));
        for sound in Sound::ALL {
            add_sound(sound.samples(), SAMPLE_RATE);
        }
        Self { replies, probed: is_probed(), sequencer: Mutex::default() }
    }

    pub fn window() -> Window {
        Window {
            canvas: Some("#game".to_owned()),
            fit_canvas_to_parent: true,
            // `true` would block reload and the developer tools too, so the page picks what to block.
            prevent_default_event_handling: false,
            ..default()
        }
    }

    pub fn store() -> Store {
        Store::in_browser()
    }

    pub fn export(
        &self,
        what: &'static str,
        stem: String,
        ending: &str,
        bytes: impl FnOnce() -> Vec<u8>,
    ) {
        download(&(stem + ending), bytes());
        self.replies.send(Reply::Exported { what, result: Ok(None) }).ok();
    }

    pub fn set_full_screen(_: &mut Window, is_full: bool) {
        set_full_screen(is_full);
    }

    pub fn play(&self, Note { sound, gain, pan, rate }: Note) {
        play_sound(sound as usize, gain, pan, rate);
    }

    pub fn play_music(&self, mood: Mood, gain: f32) {
        let mut sequencer = self.sequencer.lock().expect("a page has one thread");
        sequencer.mood = mood;
        let wanted = cue_music(gain);
        if wanted > 0 {
            queue_music((0..wanted).map(|_| sequencer.next_sample()).collect());
        }
    }

    pub fn pick_file(&self) {
        pick_file();
    }

    /// A page never learns whether a download was refused or cancelled.
    pub fn write(&self, _: u64, file: UserFile, _: Option<u64>) {
        download(&file.name, file.bytes.to_vec());
        self.replies.send(Reply::Offered(file.name)).ok();
    }

    pub fn copy_link(&self, fragment: &str) {
        self.report_copying(copy_link(fragment));
    }

    pub fn copy_text(&self, text: &str) {
        self.report_copying(copy_text(text));
    }

    fn report_copying(&self, promise: Promise) {
        let (copying, replies) = (JsFuture::from(promise), self.replies.clone());
        spawn_local(async move {
            replies.send(Reply::Copied(copying.await.is_ok())).ok();
        });
    }

    pub fn forget_link(&self) {
        forget_link();
    }

    pub fn show_link(&self, fragment: &str) {
        show_link(fragment);
    }

    pub const fn read(_: &Path) -> Option<UserFile> {
        None
    }

    pub fn is_short_of_time() -> bool {
        Arc::strong_count(&SLICED) > 1
    }

    pub fn is_in_background() -> bool {
        is_in_background()
    }

    pub fn page(&self) -> Option<String> {
        Some(page())
    }

    pub fn site_server(&self) -> Option<String> {
        Some(site_server())
    }

    pub fn set_unsaved(&self, is_unsaved: bool) {
        set_unsaved(is_unsaved);
    }

    pub fn set_can_go_back(&self, can_go_back: bool) {
        set_can_go_back(can_go_back);
    }

    pub fn set_hotspots(&self, hotspots: &[Hotspot]) {
        set_hotspots(&serde_json::to_string(hotspots).expect("hotspots are plain data"));
    }

    /// A page may draw with the system's fonts, but not read them.
    pub fn find_fonts(&self, letters: Vec<char>) {
        let font = FontFile::keep(trace_font(&String::from_iter(letters)), 0);
        self.replies.send(Reply::Fonts(vec![font])).ok();
    }

    /// The page tells by itself, through `on_visibility`.
    pub const fn watch_visibility() {}

    /// In a browser, the page owns the audio output, and there are no signals to catch.
    pub const fn claim_devices(&mut self) {}

    pub const fn is_told_to_quit(&self) -> bool {
        false
    }

    // A page is never given a path. Dropped files arrive through `on_file`.
    pub const fn open_dropped(&self, _: &Path) {}
    pub const fn pick_path(&self, _: &str) {}
    pub const fn watch(&self, _: Option<&Path>) {}

    /// The game stops in a browser only when drawing has failed, which would leave a frozen canvas.
    pub fn stopped(&self) {
        stopped();
    }

    pub const fn is_probed(&self) -> bool {
        self.probed
    }

    pub fn publish(&self, json: &str) {
        publish(json);
    }
}
