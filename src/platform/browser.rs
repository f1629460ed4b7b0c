//! The browser host: a key is a record in IndexedDB. `web/site/host.js` is its other half.

use std::path::Path;
use std::sync::mpsc::Sender;

use bevy::prelude::*;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::Reply;
use crate::source::{Diagnostics, MAX_FILE_BYTES, UserFile};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn load(key: &str) -> Promise;
    fn save(key: &str, bytes: Vec<u8>) -> Promise;
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    #[wasm_bindgen(js_name = onFile)]
    fn on_file(most_bytes: usize, listener: JsValue);
    #[wasm_bindgen(js_name = onHidden)]
    fn on_hidden(listener: JsValue);
    #[wasm_bindgen(js_name = onLink)]
    fn on_link(listener: JsValue);
    #[wasm_bindgen(js_name = copyLink)]
    fn copy_link(fragment: &str) -> Promise;
    fn download(name: &str, bytes: Vec<u8>);
    fn stopped();
    #[wasm_bindgen(js_name = isProbed)]
    fn is_probed() -> bool;
    fn publish(json: &str);
}

pub(super) struct Host {
    replies: Sender<Reply>,
    probed: bool,
}

impl Host {
    pub const CAN_QUIT: bool = false;
    pub const HAS_PATHS: bool = false;

    pub fn new(replies: Sender<Reply>) -> Self {
        let (files, hidden, links) = (replies.clone(), replies.clone(), replies.clone());
        let receive = move |name: String, bytes: Option<Vec<u8>>| {
            let bytes = bytes.ok_or_else(|| Diagnostics::about_file(&name, "cannot read the file"));
            files.send(Reply::File(bytes.and_then(|bytes| UserFile::new(&name, &bytes)))).ok();
        };
        on_file(
            MAX_FILE_BYTES + 1,
            Closure::<dyn Fn(String, Option<Vec<u8>>)>::new(receive).into_js_value(),
        );
        on_hidden(
            Closure::<dyn Fn()>::new(move || drop(hidden.send(Reply::Hidden))).into_js_value(),
        );
        let follow = move |fragment: String| drop(links.send(Reply::Link(fragment)));
        on_link(Closure::<dyn Fn(String)>::new(follow).into_js_value());
        Self { replies, probed: is_probed() }
    }

    pub fn window() -> Window {
        Window {
            canvas: Some("#game".to_owned()),
            fit_canvas_to_parent: true,
            // This would block reload and the developer tools too, so the page picks what to block.
            prevent_default_event_handling: false,
            ..default()
        }
    }

    pub fn load(&self, key: &'static str) {
        self.answer(load(key), move |result| {
            let result = result
                .map(|stored| (!stored.is_undefined()).then(|| Uint8Array::new(&stored).to_vec()));
            Some(Reply::Loaded { key, result })
        });
    }

    pub fn save(&self, key: &'static str, bytes: Vec<u8>) {
        self.answer(save(key, bytes), move |result| {
            result.err().map(|reason| Reply::NotSaved { key, reason })
        });
    }

    pub fn pick_file(&self) {
        pick_file();
    }

    pub fn write(&self, ticket: u64, file: UserFile, _: Option<u64>) {
        download(&file.name, file.bytes.to_vec());
        self.replies.send(Reply::Written { ticket, file, result: Ok(None) }).ok();
    }

    pub fn copy_link(&self, fragment: &str) {
        self.answer(copy_link(fragment), |result| Some(Reply::Copied(result.is_ok())));
    }

    // A page is never given a path. Its drops arrive through `on_file`.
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

    fn answer(
        &self,
        promise: Promise,
        reply: impl FnOnce(Result<JsValue, String>) -> Option<Reply> + 'static,
    ) {
        let replies = self.replies.clone();
        spawn_local(async move {
            let result = JsFuture::from(promise)
                .await
                .map_err(|error| error.unchecked_into::<js_sys::Error>().message().into());
            if let Some(reply) = reply(result) {
                replies.send(reply).ok();
            }
        });
    }
}
