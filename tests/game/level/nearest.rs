//! Finding the nearest name, and the nearest exit.

use longway::grid::{Cell, Fixed, Point};
use longway::level::CellTree;
use rand::RngExt;

use crate::support::{TestRng, seeded};

#[test]
fn the_nearest_cell_is_the_first_of_its_equals_in_reading_order() {
    for seed in 0..300 {
        let rng = &mut seeded(seed);
        let (width, height) = (rng.random_range(1..40), rng.random_range(1..40));
        let cell =
            |rng: &mut TestRng| Cell::new(rng.random_range(0..width), rng.random_range(0..height));
        let mut cells = Vec::from_iter((0..rng.random_range(0..200)).map(|_| cell(rng)));
        cells.sort_by_key(|cell| (cell.y, cell.x));
        let tree = CellTree::new(&cells);
        for _ in 0..20 {
            let aside = Fixed::ratio(rng.random_range(-2..=2), 4);
            let point = Point::centre(cell(rng).offset(5, 0)) + Point::new(aside, Fixed::ZERO);
            let expected =
                cells.iter().min_by_key(|&&cell| Point::centre(cell).distance_squared(point));
            assert_eq!(tree.nearest(point), expected.copied(), "seed {seed}");
        }
    }
}

#[test]
fn one_slip_in_a_name_is_found_among_thousands() {
    let rng = &mut seeded(0);
    let word = |rng: &mut TestRng| String::from_iter((0..9).map(|_| rng.random_range('a'..='z')));
    let names = Vec::from_iter((0..5000).map(|_| word(rng)));
    for name in names.iter().step_by(97) {
        let mut typed = name.clone().into_bytes();
        let at = rng.random_range(0..8);
        match rng.random_range(0..3) {
            0 => typed.swap(at, at + 1),
            1 => typed.insert(at, b'_'),
            _ => _ = typed.remove(at),
        }
        let typed = String::from_utf8(typed).unwrap();
        let message = longway::source::unknown("place", &typed, names.iter().map(String::as_str));
        assert!(message.ends_with(&format!("did you mean \"{name}\"?")), "{message}");
    }
}
