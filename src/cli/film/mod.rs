//! A GIF of a raider walking its tour. This module does its own drawing, so it works in the headless build.

mod picture;

use picture::{Ink, PALETTE, Picture};

use crate::field::State;
use crate::grid::Cell;
use crate::level::{Level, Tile};
use crate::script::{Act, CompletedObjectives, Route, Script};

/// The picture's longer side, in pixels, unless that would make cells too large or too small.
const SPAN: i32 = 960;
/// A longer tour takes several steps in each frame.
const MAX_FRAMES: usize = 600;
/// The palette entry that leaves a pixel as it was.
const UNCHANGED: u8 = PALETTE.len() as u8;

pub(super) fn shoot(level: &Level, script: &Script, route: &Route) -> Vec<u8> {
    let graph = level.fields.board();
    let mut ground = draw_map(level);
    let palette: Vec<u8> = PALETTE
        .iter()
        .chain(&[0])
        .flat_map(|colour| colour.to_be_bytes().into_iter().skip(1))
        .collect();
    let (width, height) = (ground.size.width as u16, ground.size.height as u16);
    let mut film =
        gif::Encoder::new(Vec::new(), width, height, &palette).expect("memory takes any write");
    film.set_repeat(gif::Repeat::Infinite).expect("memory takes any write");

    let mut shown = vec![UNCHANGED; ground.pixels.len()];
    let mut show = |ground: &Picture, at: State, done: CompletedObjectives, hundredths: u16| {
        let mut picture = ground.clone();
        draw_script(&mut picture, level, script, route, (at, done));
        let change = |(old, &new): (&mut u8, &u8)| {
            if std::mem::replace(old, new) == new { UNCHANGED } else { new }
        };
        let pixels: Vec<u8> = shown.iter_mut().zip(&picture.pixels).map(change).collect();
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
        film.write_frame(&gif::Frame {
            delay: hundredths,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })
        .expect("memory takes any write");
    };
    let mut done = CompletedObjectives::default();
    show(&ground, route.start, done, 100);
    let stride = route.moves.len().div_ceil(MAX_FRAMES).max(1);
    for (i, (from, step, _)) in route.walk().enumerate() {
        match step.act {
            Act::Step => ground.line(graph.cell(from), graph.cell(step.to), 1, Ink::Trail),
            Act::Jump => ground.line(graph.cell(from), graph.cell(step.to), 8, Ink::Trail),
            Act::Do(objective) => done.insert(objective),
        }
        if i % stride == 0 || matches!(step.act, Act::Do(_)) {
            show(&ground, step.to, done, if step.act == Act::Step { 6 } else { 30 });
        }
    }
    show(&ground, route.end(), done, 250);
    film.into_inner().expect("memory takes any write")
}

fn draw_map(level: &Level) -> Picture {
    let size = level.map.size();
    let mut picture = Picture::new(size, (SPAN / size.width.max(size.height)).clamp(3, 32));
    for cell in size.cells() {
        match level.map.tile(cell) {
            Tile::Rock => picture.shape(cell, Ink::Rock, |_, _| true),
            Tile::Pit => picture.shape(cell, Ink::Pit, |_, _| true),
            Tile::Mud => picture.shape(cell, Ink::Mud, |_, _| true),
            Tile::Belt(facing) => {
                let (dx, dy) = facing.direction().offset();
                let (dx, dy) = (dx as f32, dy as f32);
                picture.shape(cell, Ink::Spent, |x, y| {
                    (0.1..0.5).contains(&(x * dx + y * dy + (x * dy + y * dx).abs()))
                });
            }
            Tile::Spawn => picture.shape(cell, Ink::Spawn, |x, y| x.abs().max(y.abs()) < 0.85),
            Tile::Exit => picture.shape(cell, Ink::Exit, |x, y| x.abs().max(y.abs()) < 0.85),
            _ => picture.shape(cell, Ink::Grid, |x, y| x.max(y) > 0.92),
        }
    }
    picture
}

fn draw_script(
    picture: &mut Picture,
    level: &Level,
    script: &Script,
    route: &Route,
    (at, done): (State, CompletedObjectives),
) {
    const PADS: [Ink; 3] = [Ink::Blue, Ink::Orange, Ink::Green];
    let graph = level.fields.board();
    let active = usize::from(graph.colour(at));
    for teleporter in &script.teleporters {
        let colour = teleporter.colour as usize;
        for pad in teleporter.pads {
            let is_live = colour == active && teleporter.jumps().any(|(from, _)| from == pad);
            let hole = if is_live { -1.0 } else { 0.62 };
            // A pad is a ring, a diamond or a triangle, and is filled while it is active.
            let radius = |x: f32, y: f32| {
                [
                    x.hypot(y),
                    (x.abs() + y.abs()) * 0.85,
                    (1.75 * x.abs() - y + 0.2).max(2.0 * y - 0.5) * 0.8,
                ][colour]
            };
            picture.shape(pad, PADS[colour], |x, y| (hole..0.85).contains(&radius(x, y)));
        }
    }
    for door in &script.doors {
        let hole = if done.covers(&door.needs) { 0.8 } else { 0.0 };
        for &cell in door.at.iter() {
            picture.shape(cell, Ink::Door, |x, y| x.abs().max(y.abs()) >= hole);
        }
    }
    let square = |x: f32, y: f32| x.abs().max(y.abs()) < 0.8 && x.abs() + y.abs() < 1.4;
    for &cell in script.objectives.iter().flat_map(|objective| &objective.at) {
        picture.shape(cell, Ink::Spent, |x, y| x.abs() + y.abs() < 0.55);
    }
    // Where two stops share a cell, the one still to do lies on top.
    let mut stops: Vec<(usize, bool, Cell)> = (1..)
        .zip(route.stops())
        .map(|(number, stop)| (number, done.contains(stop.objective), graph.cell(stop.at)))
        .collect();
    stops.sort_by_key(|&(number, is_done, _)| std::cmp::Reverse((is_done, number)));
    for (number, is_done, cell) in stops {
        picture.shape(cell, if is_done { Ink::Spent } else { Ink::Wanted }, square);
        picture.number(cell, number, Ink::Floor);
    }
    let rim = if script.teleporters.is_empty() { Ink::Text } else { PADS[active] };
    picture.shape(graph.cell(at), rim, |x, y| x.hypot(y) < 0.95);
    picture.shape(graph.cell(at), Ink::Raider, |x, y| x.hypot(y) < 0.7);
}
