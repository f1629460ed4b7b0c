//! Finding the nearest exit, against looking at every one in the plain way.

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
