//! What can be told of the pictures without eyes.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use bevy::math::Vec2;
use longway::grid::Cell;
use longway::level::{Rules, Theme, Tile, campaign};
use longway::script::Look;
use longway::sim::CreepId;
use longway::view::{CreepLook, MAX_SPREAD, Scenery, TowerPictures, atlas, drawn_place, props_of};

use crate::support::Game;

static PICTURES: LazyLock<HashMap<&str, Vec<[u8; 4]>>> =
    LazyLock::new(|| atlas::NAMES.iter().copied().zip(atlas::pictures()).collect());

fn outline(name: &str) -> Vec<bool> {
    PICTURES[name].iter().map(|pixel| pixel[3] > 127).collect()
}

fn area(name: &str) -> usize {
    outline(name).into_iter().filter(|&is_covered| is_covered).count()
}

/// The share of what either picture covers that both do.
fn likeness(a: &str, b: &str) -> f32 {
    let both = outline(a).into_iter().zip(outline(b)).filter(|&(a, b)| a && b).count();
    both as f32 / (area(a) + area(b) - both) as f32
}

#[track_caller]
fn assert_unlike(names: &[&str], most: f32) {
    for (index, a) in names.iter().enumerate() {
        for b in &names[..index] {
            assert!(likeness(a, b) < most, "{a} and {b} share {}", likeness(a, b));
        }
    }
}

#[test]
fn no_picture_is_blank_or_runs_into_its_neighbour() {
    for (name, pixels) in &*PICTURES {
        assert!(area(name) > 100, "{name}");
        let is_on_rim = |index: usize| {
            [index % atlas::TILE, index / atlas::TILE]
                .iter()
                .any(|&at| at == 0 || at == atlas::TILE - 1)
        };
        let touches_rim =
            pixels.iter().enumerate().any(|(index, pixel)| pixel[3] > 127 && is_on_rim(index));
        assert_eq!(touches_rim, name.starts_with("surface-") || *name == "belt", "{name}");
    }
}

#[test]
fn each_creep_has_its_own_outline_colour_and_two_frames() {
    let rules = Rules::standard();
    let creeps = Vec::from_iter(rules.creeps.iter().filter(|creep| !creep.is_boss()));
    for creep in &creeps {
        let [first, second] = &CreepLook::of(creep).frames;
        assert_eq!(*first, creep.name);
        assert_unlike(&[first, second], 0.97);
    }
    assert_unlike(&Vec::from_iter(creeps.iter().map(|creep| creep.name.as_str())), 0.78);
    assert_eq!(
        HashSet::<_>::from_iter(creeps.iter().map(|creep| CreepLook::colour_of(creep))).len(),
        creeps.len()
    );
}

#[test]
fn each_tower_has_its_own_turret_which_grows_with_each_level_and_changes_with_a_fork() {
    let rules = Rules::standard();
    let mut firsts = Vec::new();
    for tower in rules.towers.iter().filter(|tower| tower.is_armed()) {
        let turret = |level: u8| TowerPictures::of(tower, level).turret.unwrap();
        assert!(TowerPictures::of(tower, 2).base.starts_with(&tower.name));
        assert!(
            area(turret(0)) < area(turret(1)) && area(turret(1)) < area(turret(2)),
            "{}",
            tower.name
        );
        if tower.fork().is_some() {
            assert_unlike(&[turret(2), turret(3)], 0.8);
        }
        firsts.push(turret(0));
    }
    assert_unlike(&firsts, 0.8);
}

#[test]
fn each_look_of_an_objective_has_the_picture_of_its_name() {
    for look in Look::ALL {
        assert_eq!(look.name(), format!("{look:?}").to_lowercase());
        assert!(atlas::find(look.name()).is_some(), "{look:?}");
    }
}

#[test]
fn in_every_theme_the_floor_is_much_lighter_than_the_path_and_every_picture_exists() {
    for theme in Theme::ALL {
        let scenery = Scenery::of(theme);
        let (floor, path) = (scenery.floor.colour().intensity(), scenery.path.colour().intensity());
        assert!(floor > 1.6 * path, "{theme:?}: {floor} and {path}");
        for surface in [&scenery.floor, &scenery.path, &scenery.rock, &scenery.pit] {
            assert!(surface.pattern().is_some(), "{theme:?}");
        }
        for prop in scenery.large.iter().chain(&scenery.small) {
            assert!(atlas::find(prop).is_some(), "{prop}");
        }
    }
}

#[test]
fn props_stand_only_on_rock_and_never_on_each_other() {
    for entry in campaign::LEVELS {
        let (level, mut taken) = (entry.load(), HashSet::new());
        for cell in props_of(&level).iter().flat_map(|prop| prop.area.cells()) {
            assert!(
                level.map.tile(cell) == Tile::Rock && taken.insert(cell),
                "{} at {cell}",
                entry.id
            );
        }
        assert!(!taken.is_empty(), "{}", entry.id);
    }
}

#[test]
fn a_crowd_fills_its_corridor_but_is_never_drawn_in_a_wall_or_beyond_one() {
    let map = "............ ############ ............ S..........E ............ ############ ............";
    let game = Game::new(map, r#"waves: [(groups: [(creep: "walker", count: 1)])]"#);
    let mut rows = HashSet::new();
    for id in 0..500 {
        for y in [2.04, 3.5, 4.96] {
            let at = drawn_place(CreepId(id), Vec2::new(6.0, y), MAX_SPREAD, game.board());
            assert!((2.0..5.0).contains(&at.y), "{at}");
            rows.extend((y == 3.5).then_some(Cell::containing(at).y));
        }
    }
    assert_eq!(rows.len(), 3);
}
