//! The places where a tower could stand without changing any route.

use std::collections::HashSet;

use super::Player;
use super::damage::Placement;
use super::threats::Path;
use crate::balance::profile::Profile;
use crate::balance::work::Meter;
use crate::field::FlowFields;
use crate::grid::{Area, Cell, Facing};
use crate::level::Tile;
use crate::sim::{Simulation, Tower};
use crate::weapons::Reach;

/// On a large map, the corners that are tried are spread evenly over those near the paths.
const MAX_CORNERS: usize = 700;
/// How far from a path a corner may be, in cells.
const MAX_DISTANCE: i32 = 5;
/// More lanes than this are not kept clear.
const MAX_LANES: usize = 64;

/// A tower that could be built, and how much of each path it would cover.
pub(super) struct Offer {
    pub post: Placement,
    pub profile: Profile,
    pub covers: Vec<f32>,
}

pub(super) async fn offers(
    game: &Simulation,
    fields: &FlowFields,
    paths: &[Path],
    player: Player,
    meter: &mut Meter,
) -> Vec<Offer> {
    let (level, trodden) = (game.level(), trodden_cells(game, fields));
    let is_free = |cell: Cell| {
        level.map.tile(cell) == Tile::Floor
            && !trodden.contains(&cell)
            && game.tower_at(cell).is_none_or(|tower| player.mazes() && is_wall(tower, game))
    };
    let corners = corners_near(paths, is_free);
    let points: usize = paths.iter().map(|path| path.points.len()).sum();
    let mut offers = Vec::new();
    for &kind in level.towers.iter().filter(|&&kind| player.buys(&level.rules[kind])) {
        let Some(profile) = Profile::of(kind, 0, &level.rules) else { continue };
        let facings = if level.rules[kind].faces() { &Facing::ALL[..] } else { &Facing::ALL[..1] };
        let areas = corners.iter().map(|&corner| Area::new(corner, level.rules[kind].size));
        for area in areas.filter(|area| area.cells().all(is_free)) {
            meter.count(1 + (facings.len() * points / 1024) as u64).await;
            for &facing in facings {
                let mut post = Placement { kind, level: 0, area, facing, pit: None };
                let covers = Vec::from_iter(paths.iter().map(|path| profile.cover(&post, path)));
                if profile.reach == Reach::Neighbours || covers.iter().any(|&cover| cover > 0.0) {
                    post.pit = profile.pit_for(area, facing, level);
                    offers.push(Offer { post, profile, covers });
                }
            }
        }
    }
    offers
}

/// Whether a tower is only there to be walked round, so that a weapon may take its place.
pub(super) fn is_wall(tower: &Tower, game: &Simulation) -> bool {
    let rules = &game.rules()[tower.kind];
    !rules.is_armed() && !rules.belt && rules.size == 1
}

/// The cells of every route, with those that its diagonal steps need open.
pub(super) fn trodden_cells(game: &Simulation, fields: &FlowFields) -> HashSet<Cell> {
    let mut cells = HashSet::new();
    for lane in game.level().lanes.iter().take(MAX_LANES) {
        let mut before = lane.spawn;
        for cell in lane.route(fields).map(|state| fields.board().cell(state)) {
            cells.insert(cell);
            if Area::from(before).grown().contains(cell) {
                cells.extend([Cell::new(before.x, cell.y), Cell::new(cell.x, before.y)]);
            }
            before = cell;
        }
    }
    cells
}

fn corners_near(paths: &[Path], is_free: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut corners = Vec::new();
    for &point in paths.iter().flat_map(|path| path.points.iter().step_by(4)) {
        corners.extend(
            Area::new(
                Cell::containing(point).offset(-MAX_DISTANCE, -MAX_DISTANCE),
                2 * MAX_DISTANCE,
            )
            .cells(),
        );
    }
    corners.sort_unstable_by_key(|cell| (cell.y, cell.x));
    corners.dedup();
    corners.retain(|&cell| is_free(cell));
    let stride = corners.len().div_ceil(MAX_CORNERS).max(1);
    corners.into_iter().step_by(stride).collect()
}
