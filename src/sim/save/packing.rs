//! Turning a game into the bytes of each layer, and back.
//!
//! Packing a large crowd takes the time of many frames, and a browser has no other thread for it. So the creeps
//! come last in each layer, and the work yields often. A small game never yields.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::zlib::{Compressor, decompress};
use crate::level::Level;
use crate::sim::creeps::creep_index::CreepParts;
use crate::sim::{Capture, Snapshot};

/// The first byte of each layer.
pub(super) const EXACT_FORMAT: u8 = 2;
pub(super) const DESCRIPTION_FORMAT: u8 = 1;

const PLAIN: &str = "plain data serialises";

/// The exact layer, and then the description.
pub(super) async fn pack(capture: Capture, level: &Level) -> [Vec<u8>; 2] {
    let (rest, crowd) = capture.into_rest_and_crowd();
    let exact = pack_exact(&rest, crowd.in_order(), level).await;
    [exact, pack_description(&rest, crowd.in_order(), level).await]
}

async fn pack_exact(
    rest: &Snapshot,
    crowd: impl ExactSizeIterator<Item = CreepParts>,
    level: &Level,
) -> Vec<u8> {
    let header = [&[EXACT_FORMAT][..], &[0; 8], &SIMULATION_VERSION.to_le_bytes()].concat();
    let plain = postcard::to_allocvec(&(rest, crowd.len())).expect(PLAIN);
    let mut compressor = Compressor::new(&header, plain);
    for creep in crowd {
        let plain = std::mem::take(&mut compressor.plain);
        compressor.plain = postcard::to_extend(&creep, plain).expect(PLAIN);
        compressor.compress_full_slices().await;
    }
    let mut bytes = compressor.finish().await;
    let (sum, body) = bytes[1..].split_at_mut(8);
    sum.copy_from_slice(&checksum(body, level));
    bytes
}

/// `bytes` are those after the first. `Ok(None)` means that they are another version's.
pub(super) fn unpack_exact(bytes: &[u8], level: &Level) -> Result<Option<Snapshot>, String> {
    let (sum, body) = bytes.split_first_chunk().ok_or(DAMAGED)?;
    let (version, packed) = body.split_first_chunk().ok_or(DAMAGED)?;
    if *sum != checksum(body, level) {
        return Err(DAMAGED.to_owned());
    }
    if u32::from_le_bytes(*version) != SIMULATION_VERSION {
        return Ok(None);
    }
    let plain = decompress(packed).ok_or(DAMAGED)?;
    let (rest, crowd): (Snapshot, _) = postcard::from_bytes(&plain).map_err(|_| DAMAGED)?;
    let snapshot = rest.with_crowd(crowd);
    snapshot.validate(level)?;
    Ok(Some(snapshot))
}

async fn pack_description(
    rest: &Snapshot,
    crowd: impl ExactSizeIterator<Item = CreepParts>,
    level: &Level,
) -> Vec<u8> {
    // A description with no creeps leaves that field out, so it can be added before the closing brace.
    let mut json = serde_json::to_vec(&rest.describe(level)).expect(PLAIN);
    json.pop();
    json.extend(br#","creeps":["#);
    let mut compressor = Compressor::new(&[DESCRIPTION_FORMAT], json);
    for (index, creep) in crowd.enumerate() {
        if index > 0 {
            compressor.plain.push(b',');
        }
        serde_json::to_writer(&mut compressor.plain, &rest.first.describe_creep(&creep, level))
            .expect(PLAIN);
        compressor.compress_full_slices().await;
    }
    compressor.plain.extend(b"]}");
    compressor.finish().await
}

/// An exact state makes sense only with its own level and rules, so the checksum covers them too.
fn checksum(body: &[u8], level: &Level) -> [u8; 8] {
    let setup = xxh3_64_with_seed(level.text.as_bytes(), xxh3_64(level.rules.text.as_bytes()));
    xxh3_64_with_seed(body, setup).to_le_bytes()
}

/// Raise this with any change to the layout of [`Snapshot`], or to what its values mean. Exact states
/// of other versions are then passed over, in favour of their descriptions.
pub const SIMULATION_VERSION: u32 = 13;

pub(super) const DAMAGED: &str =
    "it is damaged, or the level or the rules that it was saved with have been changed";
