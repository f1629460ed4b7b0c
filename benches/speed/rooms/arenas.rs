//! A server takes only new matches, so the busy middle of one is made into an arena.

use std::sync::Arc;

use longway::balance::BuiltInPlayers;
use longway::level::Level;
use longway::level::campaign::BuiltInLevel;
use longway::session::{OtherPlayers, Playthrough};
use longway::sim::Opponent;
use longway::source::Source;
use longway::units::TICKS_PER_SECOND;

use crate::Result;

const MINUTES: u64 = 8;
const STANDARD_SENDS: &str = include_str!("../../../assets/sends.ron");

/// A new match on the maze that a regular has after [`MINUTES`], with the sends as tough as they then are. All are
/// unlocked, and neither gold nor lives run out.
pub fn late_match(entry: BuiltInLevel, seed: u64) -> Result<Playthrough> {
    let players = [(0, Opponent::Regular), (1, Opponent::Regular)];
    let duel = Playthrough::new_match(Arc::new(entry.load()), seed, None, players);
    let (mut duel, mut rivals) = (duel.without_states(), BuiltInPlayers::default());
    // A maze that relies on an open door could not stand at the start of a match.
    let versus = duel.simulation().level().versus.as_ref().ok_or("not an arena")?;
    let (raider, growth) = (versus.send_named("raider").ok_or("no raider")?, versus.growth);
    rivals.forbid(1, raider);
    for _ in 0..MINUTES * 60 * u64::from(TICKS_PER_SECOND) {
        rivals.play(&mut duel);
        duel.tick();
        duel.take_events();
    }
    let game = duel.simulation();
    let built = game.towers().map(|tower| {
        let (rules, at) = (&game.rules()[tower.kind], tower.area.corner);
        // A second form is given as the first.
        let level: usize = (usize::from(tower.level) + 1).min(rules.levels.len().max(1));
        format!("(tower: {:?}, at: ({}, {}), level: {level}),", rules.name, at.x, at.y)
    });
    let built: String = built.collect();
    let sends = STANDARD_SENDS.split(", ").filter(|field| !field.starts_with("unlock:"));
    let sends: String = Vec::from_iter(sends).join(", ");
    let health: u64 = 1 + growth * MINUTES / 100;
    let versus = format!("built: [{built}], versus: (start: 0, health: {health}, sends:\n{sends})");
    let text: String = (entry.text.replace("versus: ()", &versus))
        .replace("gold: 160", "gold: 100000")
        .replace("lives: 30", "lives: 10000");
    let level: Level = Level::read(&Source::new(entry.id, text))?;
    Ok(Playthrough::new_match(Arc::new(level), seed, Some(0), []))
}
