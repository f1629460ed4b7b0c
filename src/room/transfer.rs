//! A whole game as bytes: its level, its orders so far, and its exact state.
//!
//! Whoever sends one may be a stranger, so it is checked like any file.

use std::collections::BTreeMap;
use std::sync::Arc;

use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::limits::{LEVEL_BYTES, ORDERS, UNPACKED_GAME_BYTES};
use super::protocol::{decode, encode};
use super::unfit::Unfit;
use crate::level::{Level, Rules};
use crate::session::Playthrough;
use crate::sim::{Checkpoint, People, Person, Replay, Simulation, Snapshot, TimedOrder};
use crate::source::{Diagnostics, Source};

#[derive(Serialize, Deserialize)]
struct Transfer {
    id: u64,
    level: Arc<str>,
    rules: Arc<str>,
    seed: u64,
    orders: Vec<TimedOrder>,
    players: BTreeMap<u8, Person>,
    checkpoints: Vec<Mark>,
    snapshot: Snapshot,
}

/// A checkpoint without its state. Whoever goes back to one plays the orders up to it.
#[derive(Serialize, Deserialize)]
struct Mark {
    waves: u16,
    tick: u64,
    orders: u32,
    lives: u32,
    gold: u64,
    digest: u64,
    id: Option<u64>,
}

pub fn pack(playthrough: &Playthrough) -> Vec<u8> {
    let game = playthrough.simulation();
    let mark = |checkpoint: &Checkpoint| {
        let &Checkpoint { waves, tick, orders, lives, gold, digest, id, .. } = checkpoint;
        Some(Mark {
            waves: waves.try_into().ok()?,
            tick,
            orders: orders as u32,
            lives,
            gold,
            digest,
            id,
        })
    };
    let transfer = Transfer {
        id: playthrough.shared_id.unwrap_or_default(),
        level: game.level().text.clone(),
        rules: game.rules().text.clone(),
        seed: playthrough.seed(),
        orders: playthrough.orders().to_vec(),
        players: playthrough.people.players.clone(),
        checkpoints: playthrough.checkpoints().iter().filter_map(mark).collect(),
        snapshot: game.snapshot(),
    };
    deflate::compress_to_vec_zlib(&encode(&transfer), 1)
}

/// A level that is `known` is not read again.
pub fn unpack(bytes: &[u8], known: Option<&Arc<Level>>) -> Result<Playthrough, Unfit> {
    let plain = inflate::decompress_to_vec_zlib_with_limit(bytes, UNPACKED_GAME_BYTES)
        .map_err(|_| Unfit::UnpackedBytes)?;
    let transfer: Transfer = decode(&plain).ok_or(Unfit::Invalid(None))?;
    transfer.check_history()?;
    let level = match known {
        Some(level) if level.text == transfer.level && level.rules.text == transfer.rules => {
            level.clone()
        }
        _ => transfer.read_level()?,
    };
    transfer.snapshot.validate(&level).map_err(|fault| Unfit::Invalid(Some(fault.to_string())))?;

    let checkpoint = |Mark { waves, tick, orders, lives, gold, digest, id }: Mark| Checkpoint {
        waves: waves.into(),
        tick,
        orders: orders as usize,
        lives,
        gold,
        digest,
        id,
        state: None,
    };
    let mut playthrough = Playthrough::at(
        Simulation::resume(level, transfer.snapshot),
        &Replay { seed: transfer.seed, ..Replay::of(transfer.orders) },
        transfer.checkpoints.into_iter().map(checkpoint).collect(),
        People { players: transfer.players, ..People::default() },
    );
    playthrough.shared_id = Some(transfer.id);
    Ok(playthrough)
}

impl Transfer {
    fn read_level(&self) -> Result<Arc<Level>, Unfit> {
        if self.level.len() + self.rules.len() > LEVEL_BYTES {
            return Err(Unfit::LevelBytes);
        }
        let brief = |errors: Diagnostics| Unfit::Invalid(Some(errors.in_brief()));
        let rules =
            Rules::read_saved(&Source::new("rules", self.rules.to_string())).map_err(brief)?;
        let level = Level::read_saved(&Source::new("level", self.level.to_string()), &rules.into());
        Ok(level.map_err(brief)?.into())
    }

    /// The orders and checkpoints must be in sequence, or the players' saves would not open.
    fn check_history(&self) -> Result<(), Unfit> {
        if self.orders.len() > ORDERS {
            return Err(Unfit::Orders);
        }
        let marks = self.checkpoints.iter().map(|mark| (mark.tick, mark.orders as usize));
        let places = marks.chain([(self.snapshot.tick(), self.orders.len())]);
        let ticks = Vec::from_iter(self.orders.iter().map(|timed| timed.tick));
        let fits = |(tick, given): (u64, usize)| Checkpoint::fits(tick, given, &ticks);
        if ticks.is_sorted() && places.clone().is_sorted() && places.clone().all(fits) {
            Ok(())
        } else {
            Err(Unfit::OrdersOutOfStep)
        }
    }
}
