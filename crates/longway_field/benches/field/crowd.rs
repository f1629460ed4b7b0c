//! 50,000 agents with separation, against only following the field.

use std::collections::HashMap;
use std::time::Duration;

use longway_field::crowd::Body;
use longway_field::prelude::{Cell, FlowField, Nudge, Separation, Vec2, Walker};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::maps::{Map, Mud, seeded};
use crate::{mean, time};

const AGENTS: usize = 50_000;
const RADIUS: f32 = 0.3;
/// Six cells a second, at 60 frames.
const STRIDE: f32 = 0.1;
const FRAMES: usize = 600;

pub fn run(maps: &[Map]) {
    let columns =
        ["arrows, ms", "steered, ms", "apart, ms", "over steered", "over arrows", "fullest cell"];
    println!(
        "{:<26}{}",
        "50,000 agents",
        String::from_iter(columns.map(|name| format!("{name:>14}")))
    );
    for map in maps {
        for mud in [Mud::Dry, Mud::Patches] {
            let (field, _) = map.long_route(&map.with(mud));
            let (times, fullest) = measure(map, &field);
            let [arrows, steered, apart] = times.map(|time| time.as_secs_f64() * 1000.0);
            let figures = [arrows, steered, apart, apart / steered, apart / arrows]
                .map(|figure| format!("{figure:>14.2}"));
            println!(
                "{:<16}{:<10}{}{fullest:>14}",
                map.name,
                format!("{mud:?}"),
                String::from_iter(figures)
            );
        }
    }
    println!(
        "A frame of agents that head for the cell ahead; that steer and keep out of walls; and that keep apart too."
    );
}

/// The mean frame of each of three crowds, which take turns, and how many of the last end up in one cell.
fn measure(map: &Map, field: &FlowField) -> ([Duration; 3], usize) {
    let rng = &mut seeded(5);
    let mut place = |_| {
        let cell: &Cell = map.region.choose(rng).expect("the map has floor");
        cell.middle() + Vec2::new(rng.random_range(-0.2..0.2), rng.random_range(-0.2..0.2))
    };
    let mut points: Vec<Vec2> = (0..AGENTS).map(&mut place).collect();
    let mut steered: Vec<Walker> = points.iter().map(|&point| Walker::new(point, RADIUS)).collect();
    let mut apart: Vec<Walker> = steered.clone();
    let (mut separation, mut bodies): (Separation, Vec<Body>) = Default::default();
    let mut times: [Vec<Duration>; 3] = Default::default();
    for _ in 0..FRAMES {
        let ((), taken) = time(|| {
            for point in &mut points {
                if let Some(ahead) = field.cell_ahead(*point) {
                    *point += (ahead.middle() - *point).normalize() * STRIDE;
                }
            }
        });
        times[0].push(taken);
        let ((), taken) = time(|| {
            for walker in &mut steered {
                walker.step(field, STRIDE, Nudge::default());
            }
        });
        times[1].push(taken);
        let ((), taken) = time(|| {
            bodies.clear();
            bodies.extend(apart.iter().map(|walker| walker.body(field, 0)));
            for (walker, &nudge) in apart.iter_mut().zip(separation.nudges(&bodies)) {
                walker.step(field, STRIDE, nudge);
            }
        });
        times[2].push(taken);
    }
    let mut counts: HashMap<Cell, usize> = HashMap::new();
    for walker in &apart {
        *counts.entry(Cell::containing(walker.position)).or_default() += 1;
    }
    (times.map(|times| mean(&times)), counts.into_values().max().unwrap_or(0))
}
