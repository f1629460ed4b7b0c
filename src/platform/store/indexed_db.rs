//! The store in a browser. Its JavaScript side is `web/site/storage.js`.

use std::pin::Pin;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::tasks::futures::check_ready;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{Bytes, Files, Transaction, WriteError};

/// How long the page prepares bytes before it sees to anything else, at least and at most.
const MIN_SLICE: Duration = Duration::from_millis(3);
const MAX_SLICE: Duration = Duration::from_millis(40);
/// Where frames are slow anyway, a slice is the time since the last one over this, or the work would take minutes.
const WAIT_PER_SLICE: u32 = 6;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn read(keys: Vec<String>) -> Promise;
    fn write(guard: JsValue, changes: Array) -> Promise;
    #[wasm_bindgen(js_name = outsideChanges)]
    fn outside_changes() -> u32;
    #[wasm_bindgen(js_name = mayBeEvicted)]
    fn may_be_evicted() -> bool;
    #[wasm_bindgen(js_name = isHidden)]
    fn is_hidden() -> bool;
    fn pause() -> Promise;
}

pub(super) struct Backend;

impl Backend {
    pub const fn new() -> Self {
        Self
    }

    pub fn read(&self, keys: Vec<String>, answer: impl FnOnce(Result<Files, String>) + 'static) {
        let file = |pair: JsValue| {
            let pair = Array::from(&pair);
            let bytes: Bytes = Uint8Array::new(&pair.get(1)).to_vec().into();
            (pair.get(0).as_string().unwrap_or_default(), Ok(bytes))
        };
        when_settled(read(keys), move |result| {
            answer(result.map(|pairs| Array::from(&pairs).iter().map(file).collect()));
        });
    }

    pub fn write(
        &self,
        Transaction { guard, changes }: Transaction,
        answer: impl FnOnce(Result<(), WriteError>) + 'static,
    ) {
        let guard = guard.map_or(JsValue::NULL, |guard| entry(&guard.key, guard.expected.as_ref()));
        let changes = changes.iter().map(|(key, bytes)| entry(key, bytes.as_ref())).collect();
        when_settled(write(guard, changes), move |result| {
            answer(match result {
                Ok(is_written) if is_written.is_truthy() => Ok(()),
                Ok(_) => Err(WriteError::Conflict),
                Err(reason) => Err(WriteError::Failed(reason)),
            });
        });
    }

    pub fn outside_changes(&self) -> u32 {
        outside_changes()
    }

    pub fn may_be_evicted(&self) -> bool {
        may_be_evicted()
    }
}

fn entry(key: &str, bytes: Option<&Bytes>) -> JsValue {
    let bytes = bytes.map_or(JsValue::NULL, |bytes| Uint8Array::from(&bytes[..]).into());
    Array::of2(&key.into(), &bytes).into()
}

fn when_settled(promise: Promise, then: impl FnOnce(Result<JsValue, String>) + 'static) {
    spawn_local(async move {
        let result = JsFuture::from(promise).await;
        then(result.map_err(|error| error.unchecked_into::<js_sys::Error>().message().into()));
    });
}

pub(super) fn run(work: impl Future<Output = ()> + 'static) {
    run_a_slice(Box::pin(work), MIN_SLICE);
}

fn run_a_slice(mut work: Pin<Box<dyn Future<Output = ()>>>, length: Duration) {
    let began = Instant::now();
    while check_ready(&mut work).is_none() {
        // A hidden page has no frames to lose, and may be about to close.
        if began.elapsed() >= length && !is_hidden() {
            let paused = Instant::now();
            return when_settled(pause(), move |_| {
                let length = paused.elapsed() / WAIT_PER_SLICE;
                run_a_slice(work, length.clamp(MIN_SLICE, MAX_SLICE));
            });
        }
    }
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// A random number that no other tab will pick.
pub fn random_id() -> u64 {
    (js_sys::Math::random() * (1_u64 << 53) as f64) as u64
}
