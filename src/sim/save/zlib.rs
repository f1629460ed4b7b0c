//! The compression of every stored layer.

use bevy::tasks::futures_lite::future::yield_now;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::{DataFormat, inflate};

/// Enough for the description of a million creeps, twice over.
const MAX_UNPACKED_BYTES: usize = 512 << 20;
/// The bytes that are compressed between two yields.
const SLICE: usize = 64 << 10;

/// Compresses what is put in `plain`, a slice at a time.
pub(super) struct Compressor {
    pub plain: Vec<u8>,
    state: Box<CompressorOxide>,
    packed: Vec<u8>,
}

impl Compressor {
    /// The result will follow `header`.
    pub fn new(header: &[u8], plain: Vec<u8>) -> Self {
        let mut state = Box::<CompressorOxide>::default();
        state.set_format_and_level(DataFormat::Zlib, 1);
        Self { plain, state, packed: header.to_vec() }
    }

    /// Compresses each whole slice that has gathered, and yields after each.
    pub async fn compress_full_slices(&mut self) {
        let mut done = 0;
        while self.plain.len() - done >= SLICE {
            self.compress(done, done + SLICE, TDEFLFlush::None);
            done += SLICE;
            yield_now().await;
        }
        self.plain.drain(..done);
    }

    pub async fn finish(mut self) -> Vec<u8> {
        self.compress_full_slices().await;
        self.compress(0, self.plain.len(), TDEFLFlush::Finish);
        self.packed
    }

    fn compress(&mut self, from: usize, to: usize, flush: TDEFLFlush) {
        compress_to_output(&mut self.state, &self.plain[from..to], flush, |bytes| {
            self.packed.extend_from_slice(bytes);
            true
        });
    }
}

pub(super) fn decompress(packed: &[u8]) -> Option<Vec<u8>> {
    inflate::decompress_to_vec_zlib_with_limit(packed, MAX_UNPACKED_BYTES).ok()
}
