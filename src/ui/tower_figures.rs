//! A weapon's figures, as the inspector and the reference show them.

use crate::level::TowerRules;
use crate::weapons::{Boost, Figure};

/// The figures of one level, without those that are zero.
pub fn shown(tower: &TowerRules, level: u8, boost: Boost) -> Vec<Figure> {
    let mut figures = tower.weapon(level).map_or(Vec::new(), |weapon| weapon.figures(boost));
    figures.retain(|figure| figure.value > 0.0);
    figures
}

pub fn find<'a>(figures: &'a [Figure], label: &str) -> Option<&'a Figure> {
    figures.iter().find(|figure| figure.label == label)
}

/// Each figure from a tower's first level to its last, on one line.
pub fn summary(tower: &TowerRules) -> String {
    let last = shown(tower, tower.levels.len().saturating_sub(1) as u8, Boost(0));
    let span = |first: &Figure| {
        let (label, from) = (first.label, first.text());
        let to = find(&last, label).map(Figure::text).filter(|to| *to != from);
        to.map_or(format!("{label} {from}"), |to| format!("{label} {from}→{to}"))
            .replace(' ', "\u{a0}")
    };
    Vec::from_iter(shown(tower, 0, Boost(0)).iter().map(span)).join(" · ")
}

/// The figures of one level, on one line.
pub fn of_level(tower: &TowerRules, level: u8) -> String {
    let figure =
        |figure: &Figure| format!("{} {}", figure.label, figure.text()).replace(' ', "\u{a0}");
    Vec::from_iter(shown(tower, level, Boost(0)).iter().map(figure)).join(" · ")
}
