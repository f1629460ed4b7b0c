//! A weapon's figures, as the inspector and the reference show them.

use crate::level::TowerRules;
use crate::weapons::{Boost, Figure, Stat};

/// The figures of one level, without those that are zero.
pub fn shown(tower: &TowerRules, level: u8, boost: Boost) -> Vec<Figure> {
    let mut figures = tower.weapon(level).map_or(Vec::new(), |weapon| weapon.figures(boost));
    figures.retain(|figure| figure.value > 0.0);
    figures
}

pub fn find(figures: &[Figure], stat: Stat) -> Option<&Figure> {
    figures.iter().find(|figure| figure.stat == stat)
}

pub const fn label(stat: Stat) -> &'static str {
    match stat {
        Stat::Damage => "Damage",
        Stat::Range => "Range",
        Stat::Splash => "Splash",
        Stat::Throw => "Throw",
        Stat::Rate => "Rate",
        Stat::Slow => "Slow",
        Stat::Boost => "Boost",
        Stat::Force => "Force",
        Stat::Lift => "Lift",
        Stat::Hold => "Holds",
        Stat::Creeps => "Creeps",
    }
}

/// A figure's value with its unit, such as "35%".
pub fn amount(&Figure { stat, value }: &Figure) -> String {
    match stat {
        Stat::Damage | Stat::Creeps => value.to_string(),
        Stat::Range | Stat::Splash | Stat::Throw | Stat::Force | Stat::Lift => {
            format!("{value:.1}")
        }
        Stat::Slow | Stat::Boost => format!("{value}%"),
        Stat::Hold => format!("{value:.1} s"),
        Stat::Rate => format!("{value:.1}/s"),
    }
}

/// Each figure from a tower's first level to its last, on one line.
pub fn summary(tower: &TowerRules) -> String {
    let last = shown(tower, tower.levels.len().saturating_sub(1) as u8, Boost(0));
    let span = |first: &Figure| {
        let (label, from) = (label(first.stat), amount(first));
        let to = find(&last, first.stat).map(amount).filter(|to| *to != from);
        to.map_or(format!("{label} {from}"), |to| format!("{label} {from}→{to}"))
            .replace(' ', "\u{a0}")
    };
    Vec::from_iter(shown(tower, 0, Boost(0)).iter().map(span)).join(" · ")
}

/// The figures of one level, on one line.
pub fn of_level(tower: &TowerRules, level: u8) -> String {
    let figure = |figure: &Figure| {
        format!("{} {}", label(figure.stat), amount(figure)).replace(' ', "\u{a0}")
    };
    Vec::from_iter(shown(tower, level, Boost(0)).iter().map(figure)).join(" · ")
}
