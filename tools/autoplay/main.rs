//! A greedy headless player, for measuring a level and for finding its winning replay.
//!
//!     cargo run --no-default-features --features tools --bin autoplay -- levels/01-first-steps.ron > won.replay.ron
//!
//! It builds what the level suggests, and then keeps buying whatever adds the most expected damage for
//! its price. Where a level has gates, it shuts them in the creeps' faces. It has no model of shoving, so
//! it adds no machines. The replay goes to standard output, and the result to standard error.

mod gates;
mod strength;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Parser;
use longway::field::{FlowField, Ground};
use longway::grid::{Cell, Direction};
use longway::level::{Difficulty, Level, TowerKind};
use longway::platform::read_source;
use longway::session::Site;
use longway::sim::{Event, Order, Outcome, Raid, Refusal, Replay, Simulation, TimedOrder};

use strength::{Post, strength};

#[derive(Parser)]
struct Arguments {
    level: PathBuf,
    /// Only line the route with towers, and never lengthen it
    #[arg(long)]
    no_maze: bool,
    #[arg(long, conflicts_with = "hard")]
    easy: bool,
    #[arg(long)]
    hard: bool,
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

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { level, no_maze, easy, hard } = Arguments::parse();
    let level = Level::read(&read_source(&level)?)?;
    let mut game = Simulation::new(Arc::new(level), 0);
    let mut replay = Replay::default();
    let mut give = |game: &mut Simulation, order: Order| {
        let tick = game.status().tick;
        game.order(0, &order)
            .map(|()| replay.orders.push(TimedOrder { tick, player: 0, order }))
            .is_ok()
    };
    if easy || hard {
        give(&mut game, Order::Difficulty(if easy { Difficulty::Easy } else { Difficulty::Hard }));
    }
    let mut leaks: BTreeMap<usize, u32> = BTreeMap::new();
    let gates = if no_maze { Vec::new() } else { gates::find(&game) };
    for (kind, at) in game.level().suggestions.clone() {
        let tower = game.rules()[kind].name.clone();
        give(&mut game, Order::Build { tower, at });
    }
    while game.status().outcome == Outcome::Running {
        while let Some(orders) = decide(&game, no_maze, &gates) {
            if !orders.into_iter().all(|order| give(&mut game, order)) {
                break;
            }
        }
        if game.waves().begun() == 0 {
            give(&mut game, Order::SendWave);
        }
        let gold = game.status().gold;
        while game.status().gold == gold && game.status().outcome == Outcome::Running {
            for _ in 0..PATIENCE {
                gates::work(&game, &gates).into_iter().for_each(|order| _ = give(&mut game, order));
                game.tick();
                for event in game.events() {
                    if let Event::Escaped { lives, .. } = event {
                        *leaks.entry(game.waves().begun()).or_default() += lives;
                    }
                }
            }
        }
    }
    print!("{replay}");
    let (status, level) = (game.status(), game.level());
    let mut field = game.field().clone();
    field.settle();
    let route = level.map.route_lengths(&field).into_iter().flatten().fold(0.0, f64::max);
    eprintln!(
        "{:?} in wave {} of {}, with {} of {} lives and a route of {route:.0}; lost by wave: {leaks:?}",
        status.outcome,
        game.waves().begun(),
        level.waves.len(),
        status.lives,
        level.lives
    );
    Ok(())
}

/// The orders for the best purchase, or `None` to save up for it.
fn decide(game: &Simulation, no_maze: bool, gates: &[Cell]) -> Option<Vec<Order>> {
    let rules = game.rules();
    let mut field = game.field().clone();
    field.settle();
    // Gates must stay usable, so with them it builds no maze, and keeps the price of a wall in hand.
    let (no_maze, reserve) = if gates.is_empty() { (no_maze, 0) } else { (true, 4) };
    let on_route = route_cells(game, &field);
    let posts: Vec<Post> =
        game.towers().map(|tower| (tower.kind, tower.level, tower.area)).collect();
    let (present, lengths) =
        (strength(game, &field, &posts), game.level().map.route_lengths(&field));

    let appraise = |purchase: Purchase| {
        let (mut field, mut posts, mut price) = (Cow::Borrowed(&field), posts.clone(), 0);
        match &purchase {
            Purchase::Upgrade(cell) => {
                let post = posts.iter_mut().find(|post| post.2.corner == *cell)?;
                post.1 += 1;
                price = rules[post.0].levels.get(usize::from(post.1))?.upgrade;
            }
            Purchase::Build(sites) => {
                for site in sites {
                    game.check_site(field.graph(), site.area, Ground::SOLID, 0).ok()?;
                    if gates
                        .iter()
                        .any(|gate| site.area.meets(gate.offset(-4, 0), gate.offset(4, 0)))
                    {
                        return None;
                    }
                    // A lone tower that touches no route changes none.
                    if sites.len() > 1
                        || on_route.iter().any(|&cell| site.area.grown().contains(cell))
                    {
                        field.to_mut().edit(site.area, Ground::SOLID);
                    }
                    posts.push((site.kind, 0, site.area));
                    price += rules[site.kind].cost;
                }
                if let Cow::Owned(field) = &mut field {
                    field.settle();
                }
            }
        }
        let allowed = price > 0 && !(no_maze && game.level().map.route_lengths(&field) != lengths);
        allowed
            .then(|| ((strength(game, &field, &posts) - present) / price as f32, price, purchase))
    };
    let within_reach = game.status().gold + if game.waves().begun() == 0 { 0 } else { 30 };
    let appraised = purchases(game, &field, &on_route)
        .into_iter()
        .filter_map(appraise)
        .filter(|&(gain, price, _)| gain > 0.0 && price <= within_reach);
    let mut appraised: Vec<(f32, u64, Purchase)> = appraised.collect();
    appraised.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (_, price, purchase) =
        appraised.into_iter().rfind(|(.., purchase)| spares_raiders(game, purchase))?;
    game.status().afford(price + reserve).ok()?;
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
        let raid = raid.around(site.area, &graph, game.level());
        graph.set_ground(site.area, Ground::SOLID);
        raid
    };
    sites.iter().try_fold(game.raid().clone(), build).is_ok()
}

fn route_cells(game: &Simulation, field: &FlowField) -> Vec<Cell> {
    let states = game.level().map.starts(field.graph()).flat_map(|start| field.route(start));
    let mut cells: Vec<Cell> = states.map(|state| field.graph().cell(state)).collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    cells
}

/// Every upgrade, every single tower, and from each cell of a route, fences that cut across it.
fn purchases(game: &Simulation, field: &FlowField, on_route: &[Cell]) -> Vec<Purchase> {
    let (level, rules, graph) = (game.level(), game.rules(), field.graph());
    let mut all: Vec<Purchase> =
        game.towers().map(|tower| Purchase::Upgrade(tower.area.corner)).collect();
    let site = |kind: TowerKind, corner: Cell| Site::new(kind, corner, rules);
    let is_free = |site: &Site| {
        game.check_site(graph, site.area, Ground::SOLID, 0) != Err(Refusal::Unbuildable)
    };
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
