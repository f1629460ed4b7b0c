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
    /// As it fires, and as its shot lands.
    pub sound: Option<Sound>,
    pub landing_sound: Option<Sound>,
}

/// What the turret does as it fires.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Recoil {
    /// It jerks back.
    #[default]
    Kick,
    /// A second picture, which rests behind, whips over to the front.
    Swing { arm: String },
    /// It shoots out on a rod.
    Thrust,
    /// It swells and turns a quarter.
    Spin,
    /// It stands upright, and neither turns nor moves.
    Still,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Flash {
    #[default]
    Muzzle,
    /// A ring that spreads over its whole range.
    Shockwave,
}

/// What reaches out from it between shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Aura {
    /// Along the strip in front.
    Beam,
    /// To each creep that it is holding.
    Tether,
    /// Over its neighbours.
    Pulse,
}

impl TowerLook {
    pub fn of(tower: &TowerRules) -> &'static Self {
        static PLAIN: LazyLock<TowerLook> = LazyLock::new(TowerLook::default);
        static LOOKS: LazyLock<BTreeMap<String, TowerLook>> = LazyLock::new(|| {
            parse_value(include_str!("../../assets/looks.ron"))
                .expect("the tests check assets/looks.ron")
        });
        LOOKS.get(&tower.name).unwrap_or(&PLAIN)
    }
}
