//! How each kind of tower and creep is drawn, moves and sounds, from `assets/looks.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::math::Vec2;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use serde::Deserialize;

use super::atlas;
use super::palette::rgb;
use crate::level::{CreepRules, TowerRules};
use crate::sound::Sound;
use crate::source::parse_value;

/// How far above the middle of its base a turret sits, as a share of the tower's side.
pub const TURRET_HEIGHT: f32 = 10.0 / 96.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Looks {
    towers: BTreeMap<String, TowerLook>,
    creeps: BTreeMap<String, CreepLook>,
}

static LOOKS: LazyLock<Looks> = LazyLock::new(|| {
    let mut looks: Looks = parse_value(include_str!("../../assets/looks.ron"))
        .expect("the tests check assets/looks.ron");
    for (name, creep) in &mut looks.creeps {
        creep.frames = [name.clone(), format!("{name}-step")];
    }
    looks
});

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TowerLook {
    pub recoil: Recoil,
    pub flash: Flash,
    pub aura: Option<Aura>,
    /// The sounds for when the tower fires, and for when its shot lands.
    pub sound: Option<Sound>,
    pub landing_sound: Option<Sound>,
}

/// What the turret does as it fires.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Recoil {
    /// The turret jerks back.
    #[default]
    Kick,
    /// A second picture, which rests behind, whips over to the front.
    Swing { arm: String },
    /// The turret shoots out on a rod.
    Thrust,
    /// The turret swells and makes a quarter turn.
    Spin,
    /// The turret stands upright, and neither turns nor moves.
    Still,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Flash {
    #[default]
    Muzzle,
    /// A ring that spreads over the tower's whole range.
    Shockwave,
}

/// The effect that a tower shows between shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Aura {
    /// A beam along the strip in front of the tower.
    Beam,
    /// A line to each creep that the tower is holding.
    Tether,
    /// A pulse over the tower's neighbours.
    Pulse,
}

impl TowerLook {
    pub fn of(tower: &TowerRules) -> &'static Self {
        static PLAIN: LazyLock<TowerLook> = LazyLock::new(TowerLook::default);
        LOOKS.towers.get(&tower.picture).unwrap_or(&PLAIN)
    }
}

/// Whether a tower is a plain wall, which is joined to the walls beside it.
pub(super) fn is_plain_wall(tower: &TowerRules) -> bool {
    !tower.belt
        && !tower.is_armed()
        && (tower.picture == "wall" || TowerPictures::of(tower, 0).base == "wall")
}

/// The pictures of a tower at one of its levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TowerPictures {
    pub base: &'static str,
    pub turret: Option<&'static str>,
}

impl TowerPictures {
    /// How many times over a tower is drawn. Any further levels share these.
    pub const STAGES: usize = 3;

    /// A tower with no pictures of its own borrows the gun's, or the wall's if it is unarmed.
    pub fn of(tower: &TowerRules, level: u8) -> Self {
        let rank = usize::from(tower.rank(level));
        let stage = ["1", "2", "3"][rank * Self::STAGES / tower.levels.len().max(Self::STAGES)];
        let own = |part: &str, stage: &str| atlas::name_of(&[&tower.picture, part, stage]);
        let base = own("-base-", stage).or_else(|| own("", ""));
        if !tower.is_armed() {
            return Self { base: base.unwrap_or("wall"), turret: None };
        }
        let is_fork = rank != usize::from(level);
        let turret = own("-", "fork").filter(|_| is_fork).or_else(|| own("-", stage));
        let guns = |part: &str| atlas::name_of(&["gun", part, stage]);
        Self {
            base: base.or_else(|| guns("-base-")).unwrap_or("wall"),
            turret: turret.or_else(|| guns("-")),
        }
    }
}

/// `assets/looks.ron` says what the fields mean.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CreepLook {
    colour: u32,
    pub pace: f32,
    pub bounce: f32,
    pub rock: f32,
    pub squash: f32,
    head: (f32, f32),
    /// The pictures of its walk.
    #[serde(skip)]
    pub frames: [String; 2],
}

impl CreepLook {
    /// A creep with no look of its own borrows the walker's.
    pub fn of(creep: &CreepRules) -> &'static Self {
        LOOKS.creeps.get(&creep.picture).unwrap_or_else(|| &LOOKS.creeps["walker"])
    }

    pub fn colour_of(creep: &CreepRules) -> Color32 {
        rgb(creep.colour.unwrap_or_else(|| Self::of(creep).colour))
    }

    pub fn head(&self) -> Vec2 {
        self.head.into()
    }
}

/// The picture for each teleporter colour, in the order that teleporters take turns.
pub const PAD_PICTURES: [&str; 3] = ["pad-ring", "pad-diamond", "pad-triangle"];
