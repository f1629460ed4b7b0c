//! A crowd of two sizes with no engine and no window. Half-way, the wide gate is shut.
//!
//! Run it with `cargo run --package longway_field --example headless --no-default-features`.

use longway_field::prelude::*;

const MAP: [&str; 11] = [
    "..............#.................",
    "................................",
    "..............#.................",
    "..............#......~~~~~......",
    "..............#......~~~~~......",
    "..............#......~~~~~....X.",
    "..............#......~~~~~......",
    "..............#.................",
    "................................",
    "................................",
    "..............#.................",
];
const BARN: Cell = Cell::new(30, 5);
const WIDE_GATE: Area = Area::new(Cell::new(14, 8), 2);
/// In cells a tick.
const STRIDE: f32 = 0.2;

fn main() {
    let ground = |cell: Cell| match MAP[cell.y as usize].as_bytes()[cell.x as usize] {
        b'#' => Ground::SOLID,
        b'~' => Ground::costing(5.0),
        _ => Ground::FLOOR,
    };
    let mut navigator = Navigator::new(Graph::new(Size::new(32, 11), 1, ground));
    navigator.set_goals("barn", [BARN]);

    let sheep = (0..30).map(|i| Walker::new(Cell::new(i % 3, i / 3).middle(), 0.3));
    let oxen = [1.0, 10.0].map(|x| Walker::new(Vec2::new(x + 3.0, 2.0 + x / 2.0), 0.9));
    let mut herd: Vec<Walker> = sheep.chain(oxen).collect();
    let mut separation = Separation::default();
    for tick in 0..=400 {
        if tick == 40 {
            navigator.edit(WIDE_GATE, Ground::SOLID);
        }
        navigator.repair();
        let bodies = Vec::from_iter(
            herd.iter().map(|walker| walker.body(navigator.field("barn", walker.size()), 0)),
        );
        let mut nudges = separation.nudges(&bodies).iter();
        herd.retain_mut(|walker| {
            let nudge: Nudge = nudges.next().copied().unwrap_or_default();
            walker.step(navigator.field("barn", walker.size()), STRIDE, nudge) != Status::Arrived
        });
        if tick % 100 == 0 {
            println!(
                "tick {tick}: {} are still out\n{}",
                herd.len(),
                picture(navigator.board(), &herd)
            );
        }
    }
    for mut walker in herd {
        let status: Status =
            walker.step(navigator.field("barn", walker.size()), 0.0, Nudge::default());
        println!("one of size {} is left at {:.1}: {status:?}", walker.size(), walker.position);
    }
}

fn picture(board: &Graph, herd: &[Walker]) -> String {
    let mut text = String::new();
    for cell in board.size().cells() {
        let here = herd.iter().filter(|walker| Cell::containing(walker.position) == cell);
        text.push(match here.map(Walker::size).max() {
            Some(1) => 'o',
            Some(_) => 'O',
            None if !board.is_open(cell) => '#',
            None => char::from(MAP[cell.y as usize].as_bytes()[cell.x as usize]),
        });
        if cell.x + 1 == board.size().width {
            text.push('\n');
        }
    }
    text
}
