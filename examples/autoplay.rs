//! A greedy headless player, for measuring a level and for finding its winning replay.
//!
//!     cargo run --no-default-features --example autoplay -- levels/01-first-steps.ron > won.replay.ron
//!
//! It builds what the level suggests, and then keeps buying whatever adds the most expected damage for
//! its price. It has no model of shoving, so it adds no machines. The replay goes to standard output,
//! and the result to standard error.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::math::Vec2;
use clap::Parser;
use longway::field::{FlowField, Ground};
use longway::grid::{Area, Cell, Direction};
use longway::level::{Level, Rules, TowerKind};
use longway::platform::read_source;
use longway::session::Site;
use longway::sim::{Order, Outcome, Raid, Refusal, Replay, Simulation, TimedOrder, flight_goal};

#[derive(Parser)]
struct Arguments {
    level: PathBuf,
    /// Only line the route with towers, and never lengthen it
    #[arg(long)]
    no_maze: bool,
}

/// Ticks between decisions.
const PATIENCE: u64 = 45;
/// The dearest tower that is worth making a whole fence of.
const FENCING_PRICE: u64 = 10;

/// Something to spend gold on.
enum Purchase {
    Build(Vec<Site>),
    Upgrade(Cell),
}

/// A tower, real or imagined, as (kind, level, area).
type Post = (TowerKind, u8, Area);

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { level, no_maze } = Arguments::parse();
    let rules = Rules::standard();
    let level = Level::read(&read_source(&level)?, &rules)?;
    let mut game = Simulation::new(Arc::new(level), rules, 0);
    let mut replay = Replay::default();
    let mut give = |game: &mut Simulation, order: Order| {
        let tick = game.standing().tick;
        game.order(0, &order)
            .map(|()| replay.orders.push(TimedOrder { tick, player: 0, order }))
            .is_ok()
    };
    for (kind, at) in game.level().suggestions.clone() {
        let tower = game.rules()[kind].name.clone();
        give(&mut game, Order::Build { tower, at });
    }
    while game.standing().outcome == Outcome::Running {
        while let Some(orders) = decide(&game, no_maze) {
            if !orders.into_iter().all(|order| give(&mut game, order)) {
                break;
            }
        }
        if game.waves().begun() == 0 {
            give(&mut game, Order::SendWave);
        }
        let gold = game.standing().gold;
        while game.standing().gold == gold && game.standing().outcome == Outcome::Running {
            (0..PATIENCE).for_each(|_| game.tick());
        }
    }
    print!("{replay}");
    let (standing, level) = (game.standing(), game.level());
    let route = level.map.route_lengths(game.field()).into_iter().flatten().fold(0.0, f64::max);
    eprintln!(
        "{:?} in wave {} of {}, with {} of {} lives and a route of {route:.1}",
        standing.outcome,
        game.waves().begun(),
        level.waves.len(),
        standing.lives,
        level.lives
    );
    Ok(())
}

/// The orders for the best purchase, or `None` to save up for it.
fn decide(game: &Simulation, no_maze: bool) -> Option<Vec<Order>> {
    let rules = game.rules();
    let mut field = game.field().clone();
    field.settle();
    let posts: Vec<Post> =
        game.towers().map(|tower| (tower.kind, tower.level, tower.area)).collect();
    let (present, lengths) =
        (strength(game, &field, &posts), game.level().map.route_lengths(&field));

    let appraise = |purchase: Purchase| {
        let (mut field, mut posts, mut price) = (field.clone(), posts.clone(), 0);
        match &purchase {
            Purchase::Upgrade(cell) => {
                let post = posts.iter_mut().find(|post| post.2.corner == *cell)?;
                post.1 += 1;
                price = rules[post.0].at_level(post.1)?.upgrade;
            }
            Purchase::Build(sites) => {
                for site in sites {
                    game.check_site(field.graph(), site.area, Ground::SOLID, 0).ok()?;
                    field.edit(site.area, Ground::SOLID);
                    posts.push((site.kind, 0, site.area));
                    price += rules[site.kind].cost;
                }
                field.settle();
            }
        }
        let allowed = price > 0 && !(no_maze && game.level().map.route_lengths(&field) != lengths);
        allowed
            .then(|| ((strength(game, &field, &posts) - present) / price as f32, price, purchase))
    };
    let within_reach = game.standing().gold + if game.waves().begun() == 0 { 0 } else { 30 };
    let appraised = purchases(game, &field)
        .into_iter()
        .filter_map(appraise)
        .filter(|&(gain, price, _)| gain > 0.0 && price <= within_reach);
    let mut appraised: Vec<(f32, u64, Purchase)> = appraised.collect();
    appraised.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (_, price, purchase) =
        appraised.into_iter().rfind(|(.., purchase)| spares_raiders(game, purchase))?;
    game.standing().afford(price).ok()?;
    Some(match purchase {
        Purchase::Upgrade(at) => vec![Order::Upgrade { at }],
        Purchase::Build(sites) => sites
            .iter()
            .map(|site| Order::Build { tower: rules[site.kind].name.clone(), at: site.area.corner })
            .collect(),
    })
}

fn spares_raiders(game: &Simulation, purchase: &Purchase) -> bool {
    let Purchase::Build(sites) = purchase else { return true };
    let mut graph = game.field().graph().clone();
    let build = |raid: Raid, site: &Site| {
        let raid = raid.around(site.area, &graph, game.level(), game.rules());
        graph.set_ground(site.area, Ground::SOLID);
        raid
    };
    sites.iter().try_fold(game.raid().clone(), build).is_ok()
}

/// Every upgrade, every single tower, and from each cell of a route, fences that cut across it.
fn purchases(game: &Simulation, field: &FlowField) -> Vec<Purchase> {
    let (level, rules, graph) = (game.level(), game.rules(), field.graph());
    let mut all: Vec<Purchase> =
        game.towers().map(|tower| Purchase::Upgrade(tower.area.corner)).collect();
    let site = |kind: TowerKind, corner: Cell| Site::new(kind, corner, rules);
    let is_free = |site: &Site| {
        game.check_site(graph, site.area, Ground::SOLID, 0) != Err(Refusal::Unbuildable)
    };
    let mut on_route: Vec<Cell> = level
        .map
        .spawns()
        .iter()
        .flat_map(|&spawn| field.route(graph.state(spawn, 0)))
        .map(|state| graph.cell(state))
        .collect();
    on_route.sort_by_key(|cell| (cell.y, cell.x));
    on_route.dedup();
    for &kind in level.towers.iter().filter(|&&kind| !rules[kind].belt) {
        if rules[kind].flight().is_some() {
            all.extend(
                level.map.size().cells().map(|cell| Purchase::Build(vec![site(kind, cell)])),
            );
        }
        if rules[kind].cost > FENCING_PRICE {
            continue;
        }
        let stride =
            |cell: Cell, way: Direction| (0..rules[kind].size).fold(cell, |cell, _| cell.step(way));
        for (&cell, [one, other]) in on_route.iter().flat_map(|cell| {
            [[Direction::North, Direction::South], [Direction::East, Direction::West]]
                .map(|axis| (cell, axis))
        }) {
            let run = |from: Cell, way: Direction| -> Vec<Site> {
                std::iter::successors(Some(from), |cell| Some(stride(*cell, way)))
                    .map(|cell| site(kind, cell))
                    .take_while(is_free)
                    .collect()
            };
            for (closed, open) in [
                (run(cell, one), run(stride(cell, other), other)),
                (run(cell, other), run(stride(cell, one), one)),
            ] {
                all.extend(
                    (0..=open.len())
                        .rev()
                        .step_by(3)
                        .chain(open.len().checked_sub(1))
                        .map(|length| Purchase::Build([&closed, &open[..length]].concat())),
                );
            }
        }
    }
    all
}

/// How well the next few waves would be held: less is worse, and the weakest showing counts most.
fn strength(game: &Simulation, field: &FlowField, posts: &[Post]) -> f32 {
    let (level, rules, graph) = (game.level(), game.rules(), field.graph());
    let middle =
        |area: Area| Vec2::new(area.corner.x as f32, area.corner.y as f32) + area.side as f32 / 2.0;
    let mut shortfall = 0.0;
    for &spawn in level.map.spawns() {
        let walk: Vec<Vec2> = field
            .route(graph.state(spawn, 0))
            .map(|state| middle(graph.cell(state).into()))
            .collect();
        let (from, to) = (middle(spawn.into()), middle(flight_goal(spawn, &level.map).into()));
        let flight: Vec<Vec2> = (0..from.distance(to) as u32)
            .map(|along| from.move_towards(to, along as f32))
            .collect();
        for group in level
            .waves
            .iter()
            .skip(game.waves().begun().saturating_sub(1))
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
                let Some((weapon, figures)) =
                    rules[kind].weapon.as_ref().zip(rules[kind].at_level(rank))
                else {
                    continue;
                };
                let path = if creep.flies { &flight } else { tour.as_ref().unwrap_or(&walk) };
                let covered = path
                    .iter()
                    .filter(|spot| spot.distance(middle(area)) <= figures.range.cells())
                    .count() as f32;
                if covered == 0.0 || !weapon.hits.reaches(creep.flies) {
                    continue;
                }
                let firing_time = covered / speed
                    + group.count as f32 * spacing * (covered / 16.0).min(1.0) * 0.5;
                let caught = 1.0 + figures.splash.cells() / (speed * spacing).max(0.5);
                damage += figures.damage.saturating_sub(creep.armour).max(1) as f32
                    * caught
                    * firing_time
                    / figures.reload.seconds();
                slowed += f32::from(figures.slow) / 100.0 * covered / path.len() as f32;
            }
            // A longer walk also raises the worth of every tower still to be built.
            let promise =
                if creep.flies { 1.0 } else { walk.len() as f32 / flight.len().max(1) as f32 }
                    .powf(0.7);
            shortfall += ((group.health * group.count) as f32
                / (damage * promise * (1.0 + slowed.min(0.5))))
            .ln_1p()
            .powi(2);
        }
    }
    -shortfall
}
