//! Which tower does best against a send, for the send menu.

use crate::balance::Player;
use crate::balance::casual::damage::Placement;
use crate::balance::casual::threats::{Coming, Threats};
use crate::balance::profile::Profile;
use crate::grid::{Area, Cell, Facing};
use crate::level::{Level, SendRules, TowerKind};

/// The length of the route that towers are compared on, in cells.
const ROUTE_LENGTH: f32 = 60.0;

/// The tower and its level that do most harm to a full stock of `send` for their price. A fog has none.
pub fn counter_to(send: &SendRules, level: &Level) -> Option<(TowerKind, u8)> {
    let group = send.group()?;
    let coming = Coming { group, health: group.health, copies: send.stock };
    let threats = Threats::of(level, Player::Hunter, [coming].into_iter());
    let (threat, rules) = (threats.list.first()?, &level.rules);
    let mut best: (f32, Option<(TowerKind, u8)>) = (0.0, None);
    for &kind in &level.towers {
        for form in 0..=rules[kind].levels.len() as u8 {
            let Some(profile) = Profile::of(kind, form, rules) else { continue };
            let area = Area::new(Cell::new(0, 0), rules[kind].size);
            let post = Placement { kind, level: form, area, facing: Facing::East, pit: None };
            // A tower stands beside a straight route, or a beam across several bends.
            let covered: f32 = if profile.is_beam() { 4.0 } else { 2.0 * profile.range };
            let damage: f32 = profile.effect(&post, threat, (covered, ROUTE_LENGTH), rules).damage;
            let worth: f32 = damage / rules[kind].price_at(form).max(1) as f32;
            if worth > best.0 {
                best = (worth, Some((kind, form)));
            }
        }
    }
    best.1
}
