//! How each kind of tower moves and sounds, from `assets/looks.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::level::TowerRules;
use crate::sound::Sound;
use crate::source::parse_value;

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
        static LOOKS: LazyLock<BTreeMap<String, TowerLook>> = LazyLock::new(|| {
            parse_value(include_str!("../../assets/looks.ron"))
                .expect("the tests check assets/looks.ron")
        });
        LOOKS.get(&tower.picture).unwrap_or(&PLAIN)
    }
}
