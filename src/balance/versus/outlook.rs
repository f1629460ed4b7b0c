//! What the sends that a side could buy would do to a board, by the casual players' model of damage.

use crate::balance::Player;
use crate::balance::casual::defence::{Defence, posts};
use crate::balance::casual::threats::{Coming, Path, Threats};
use crate::level::{Group, Level, SendRules, Versus};
use crate::sim::{Contest, Simulation};
use crate::units::TICKS_PER_SECOND;

/// A player provides for the sends that unlock within this many ticks.
const FORESIGHT: u64 = 30 * TICKS_PER_SECOND as u64;
/// It reckons with a rival who saves up for this many paydays.
const PAYDAYS_SAVED: u64 = 3;

pub(super) fn versus(board: &Simulation) -> &Versus {
    board.level().versus.as_ref().expect("these players play only matches")
}

pub(super) fn contest(board: &Simulation) -> &Contest {
    board.contest().expect("these players play only matches")
}

/// The next waves, and as much of each send as a rival with this `income` could soon afford.
pub(super) fn threats_to(own: &Simulation, income: u64, builder: Player) -> Threats {
    let (level, versus): (&Level, &Versus) = (own.level(), versus(own));
    let soon: u64 = own.status().tick + FORESIGHT;
    let mut groups: Vec<Coming> = Vec::new();
    for index in own.waves().begun()..own.waves().begun() + 2 {
        for group in level.wave(index).iter().flat_map(|wave| &wave.groups) {
            let health: u32 = versus.hardened(level.health(group, index, Default::default()), soon);
            groups.push(Coming { group, health, copies: 1 });
        }
    }
    for send in versus.sends.iter().filter(|send| u64::from(send.unlock.0) <= soon) {
        let copies = (PAYDAYS_SAVED * income / send.price).clamp(1, send.stock.into()) as u32;
        let coming = |group| Coming { group, health: versus.sent_health(group, soon), copies };
        groups.extend(send.group().map(coming));
    }
    Threats::of(level, builder, groups.into_iter())
}

/// For each send, how much of the defence of `board` one would use up, as a share. A fog's is 0.
pub(super) fn loads_on(board: &Simulation) -> Vec<f32> {
    let (versus, now): (&Versus, u64) = (versus(board), board.status().tick);
    let coming = |send: &SendRules, group| Coming {
        group,
        health: versus.sent_health(group, now),
        copies: send.stock,
    };
    let groups = versus.sends.iter().filter_map(|send| Some(coming(send, send.group()?)));
    let threats = Threats::of(board.level(), Player::Hunter, groups);
    let paths: Vec<Path> = threats.paths(board, board.fields());
    let defence = Defence::new(&posts(board), &threats, &paths, board.rules());
    let loads: Vec<f32> = defence.loads().collect();
    let load_of = |send: &SendRules| {
        let is_its = |&index: &usize| {
            Some(threats.list[index].kind) == send.group().map(|group: &Group| group.creep)
        };
        let worst: f32 =
            (0..loads.len()).filter(is_its).map(|index| loads[index]).fold(0.0, f32::max);
        worst / send.stock as f32
    };
    versus.sends.iter().map(load_of).collect()
}
