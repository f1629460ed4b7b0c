//! The browser's WebSocket. `web/site/sockets.js` is its other half.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{Connection, Incoming, MAX_UNREAD};

#[wasm_bindgen(raw_module = "./sockets.js")]
extern "C" {
    fn open(url: &str, max_unread: usize) -> u32;
    fn send(socket: u32, message: Vec<u8>);
    fn receive(socket: u32) -> JsValue;
    fn close(socket: u32);
    #[wasm_bindgen(js_name = fillRandomly)]
    fn fill_randomly(bytes: &mut [u8]);
}

pub struct Socket(u32);

impl Socket {
    pub fn open(url: &str) -> Self {
        Self(open(url, MAX_UNREAD))
    }
}

impl Connection for Socket {
    fn send(&mut self, message: Vec<u8>) {
        send(self.0, message);
    }

    fn receive(&mut self) -> Option<Incoming> {
        let message = receive(self.0);
        if message.is_null() {
            // A browser does not tell a page why a socket failed.
            return Some(Incoming::Closed("it does not answer".to_owned()));
        }
        match message.dyn_ref::<Uint8Array>() {
            Some(bytes) => Some(Incoming::Binary(bytes.to_vec())),
            None => message.as_string().map(Incoming::Text),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        close(self.0);
    }
}

/// A number that nobody can guess.
pub fn secret() -> u128 {
    let mut bytes = [0; 16];
    fill_randomly(&mut bytes);
    u128::from_le_bytes(bytes)
}
