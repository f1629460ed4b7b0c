//! The compression of every stored layer.

use miniz_oxide::{deflate, inflate};

/// Enough for the description of a million creeps, twice over.
const MOST_UNPACKED_BYTES: usize = 512 << 20;

pub(super) fn compress(plain: &[u8]) -> Vec<u8> {
    deflate::compress_to_vec_zlib(plain, 1)
}

pub(super) fn decompress(packed: &[u8]) -> Option<Vec<u8>> {
    inflate::decompress_to_vec_zlib_with_limit(packed, MOST_UNPACKED_BYTES).ok()
}
