//! A rough model of how much damage a defence does.

use bevy::math::Vec2;
use longway::field::FlowField;
use longway::grid::Area;
use longway::level::TowerKind;
use longway::sim::{Simulation, flight_goal};
use longway::weapons::Boost;

/// A tower, real or imagined, as (kind, level, area).
pub type Post = (TowerKind, u8, Area);

/// More spawns than this are stood for by a few.
const SPAWNS_CONSIDERED: usize = 4;

/// How well the next few waves would be held: less is worse, and the weakest showing counts most.
pub fn strength(game: &Simulation, field: &FlowField, posts: &[Post]) -> f32 {
    let (level, rules, graph) = (game.level(), game.rules(), field.graph());
    let middle =
        |area: Area| Vec2::new(area.corner.x as f32, area.corner.y as f32) + area.side as f32 / 2.0;
    let mut shortfall = 0.0;
    let spawns = level.map.spawns();
    for &spawn in spawns.iter().step_by(spawns.len().div_ceil(SPAWNS_CONSIDERED)) {
        let walk: Vec<Vec2> = field
            .route(graph.state(spawn, 0))
            .map(|state| middle(graph.cell(state).into()))
            .collect();
        let (from, to) = (middle(spawn.into()), middle(flight_goal(spawn, &level.map).into()));
        let flight: Vec<Vec2> = (0..from.distance(to) as u32)
            .map(|along| from.move_towards(to, along as f32))
            .collect();
        for group in (game.waves().begun().saturating_sub(1)..)
            .map_while(|index| level.wave(index))
            .take(3)
            .flat_map(|wave| &wave.groups)
        {
            let creep = &rules[group.creep];
            let (speed, spacing) = (creep.speed.0.cells() * 60.0, group.every_micros as f32 / 1e6);
            let (mut damage, mut slowed) = (1.0, 0.0);
            // A raider's tour is taken as it stands, though a build may bend it.
            let tour = game.raid().plans().filter(|(_, plan)| plan.kind == group.creep).last().map(
                |(_, plan)| {
                    Vec::from_iter(
                        plan.route.moves.iter().map(|step| middle(graph.cell(step.to).into())),
                    )
                },
            );
            for &(kind, rank, area) in posts {
                let Some((hits, weapon)) = rules[kind].hits().zip(rules[kind].weapon(rank)) else {
                    continue;
                };
                let figures = weapon.figures(Boost(0));
                let figure = |label: &str| {
                    figures
                        .iter()
                        .find(|figure| figure.label == label)
                        .map_or(0.0, |figure| figure.value)
                };
                let path = if creep.flies { &flight } else { tour.as_ref().unwrap_or(&walk) };
                let range = figure("Range");
                let covered =
                    path.iter().filter(|spot| spot.distance(middle(area)) <= range).count() as f32;
                if covered == 0.0 || !hits.reaches(creep.flies) {
                    continue;
                }
                let firing_time = covered / speed
                    + group.count as f32 * spacing * (covered / 16.0).min(1.0) * 0.5;
                let caught = 1.0
                    + figure("Splash")
                        / (speed * spacing).max(0.5).min(speed * spacing * 5.0 + 0.02);
                damage += (figure("Damage") as u32).saturating_sub(creep.armour).max(1) as f32
                    * caught
                    * firing_time
                    / weapon.reload().seconds();
                slowed += figure("Slow") / 100.0 * covered / path.len() as f32;
            }
            // A longer walk also raises the worth of every tower still to be built.
            let promise =
                if creep.flies { 1.0 } else { walk.len() as f32 / flight.len().max(1) as f32 }
                    .powf(0.7);
            shortfall += (group.health as f32 * group.count as f32
                / (damage * promise * (1.0 + slowed.min(0.5))))
            .ln_1p()
            .powi(2);
        }
    }
    -shortfall
}
