//! The towers that a level puts on its board: those that are `built`, and those that it suggests.

use crate::field::Ground;
use crate::grid::{Area, Cell, Facing};
use crate::level::schema::LevelFile;
use crate::level::{Built, Level, Map, Rules, Suggestion, Tile, TowerKind, default_facing};
use crate::source::{Checker, Key, path};

const MAX_BUILT: usize = 4096;

pub(in crate::level) fn suggestions(
    file: &LevelFile,
    map: &Map,
    rules: &Rules,
    check: &mut Checker,
) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for (i, suggestion) in file.suggest.iter().enumerate() {
        let (at, facing) = (suggestion.at, suggestion.facing);
        let kind =
            fitting_kind((&suggestion.tower, at, facing), path!["suggest", i], map, rules, check);
        suggestions.extend(kind.map(|kind| Suggestion { kind, at, facing }));
    }
    suggestions
}

/// Puts the level's `built` towers on its board, and into its fields.
pub(in crate::level) fn build(file: &LevelFile, level: &mut Level, check: &mut Checker) {
    if file.built.is_empty() {
        return;
    } else if file.built.len() > MAX_BUILT {
        let count = file.built.len();
        return check.error(path!["built"], || {
            format!("{count} towers are built, and the limit is {MAX_BUILT}")
        });
    }
    let mut board = level.fields.board().clone();
    for (i, tower) in file.built.iter().enumerate() {
        let placement = (tower.tower.as_str(), tower.at, tower.facing);
        let Some(kind) =
            fitting_kind(placement, path!["built", i], &level.map, &level.rules, check)
        else {
            continue;
        };
        let (rules, area) = (&level.rules[kind], Area::new(tower.at, level.rules[kind].size));
        if area.cells().any(|cell| board.ground(cell) != Ground::FLOOR) {
            check.error(path!["built", i, "at"], || {
                format!("the {} at {} overlaps another tower", tower.tower, tower.at)
            });
            continue;
        }
        let top_level = rules.levels.len().max(1) as u32;
        let written_level =
            check.whole(path!["built", i, "level"], tower.level.unwrap_or(1.0), 1..=top_level);
        let facing = tower.facing.unwrap_or_else(|| {
            default_facing(rules, area, &level.fields, &level.lanes, &level.map)
        });
        board.set_ground(area, level.ground_under(rules, facing));
        level.built.push(Built { kind, area, level: written_level as u8 - 1, facing });
    }
    let was_open = level.has_all_routes();
    level.fields.conform_to(&board);
    level.fields.settle();
    if was_open
        && let Some(lane) = level.lanes.iter().find(|lane| lane.length(&level.fields).is_none())
    {
        check.error(path!["built"], || {
            format!("the built towers cut the spawn \"S\" at {} off from its exit", lane.spawn)
        });
    }
}

/// The kind of a tower that is written at `place`, if there is such a kind and it fits on the floor.
fn fitting_kind(
    (name, at, facing): (&str, Cell, Option<Facing>),
    place: &[Key],
    map: &Map,
    rules: &Rules,
    check: &mut Checker,
) -> Option<TowerKind> {
    let field = |name: &'static str| [place, path![name]].concat();
    let Some(kind) = rules.tower_named(name) else {
        check.error(&field("tower"), || rules.unknown_tower(name));
        return None;
    };
    if facing.is_some() && !rules[kind].faces() {
        check.error(&field("facing"), || {
            format!("a {name} turns by itself or not at all, so it takes no facing")
        });
    }
    if !map.size().contains(at)
        || Area::new(at, rules[kind].size).cells().any(|cell| map.tile(cell) != Tile::Floor)
    {
        check.error(&field("at"), || format!("a {name} does not fit on the floor at {at}"));
        return None;
    }
    Some(kind)
}
