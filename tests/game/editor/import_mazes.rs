//! Random mazes are drawn as other programs draw them, and must come back with no help from the user.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};
use longway::import::{Picture, Tracing};
use longway::level::schema::LevelFile;
use longway::source::UserFile;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::fuzzing::rounds;
use crate::support::maze_drawing::{Canvas, Maze, RED, WHITE};
use crate::support::{TestRng, seeded};

fn import(image: &RgbImage, is_jpeg: bool) -> Result<Vec<String>, String> {
    let mut bytes = Cursor::new(Vec::new());
    if is_jpeg {
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 75)).unwrap();
    } else {
        image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    }
    let picture = Picture::decode(&UserFile::new("a.png", bytes.get_ref()).unwrap()).unwrap();
    let tracing = Tracing::new(&picture, None).map_err(|error| error.errors[0].message.clone())?;
    let mut level = LevelFile::new("", Vec::new());
    tracing.draw_on(&mut level).unwrap();
    Ok(level.map)
}

/// `draw` may put markers in the maze. A third of the pictures are then saved as JPEG.
fn assert_all_come_back(style: &str, draw: fn(&mut Maze, &mut TestRng) -> Canvas) {
    let mut spoiled = 0;
    for seed in 0..rounds(24) {
        let rng = &mut seeded(seed);
        let mut maze = Maze::random(rng);
        let canvas = draw(&mut maze, rng);
        let rows = Vec::from_iter(maze.rows.iter().map(String::from_iter));
        let imported = import(&canvas.image, seed % 3 == 0);
        if imported.as_ref() != Ok(&rows) {
            println!("{style}, seed {seed}, side {}: {rows:?} gave {imported:?}", canvas.side);
            spoiled += 1;
        }
    }
    println!("{style}: {spoiled} of {} spoiled", rounds(24));
    assert!(spoiled <= (rounds(24) - 24) / 25);
}

#[test]
fn a_dark_floor_under_a_field_of_view_is_floor_and_an_icon_is_a_marker() {
    assert_all_come_back("field of view", |maze, rng| {
        let side = rng.random_range(16..33) as f32;
        let mut canvas = Canvas::page(maze, side, [0.0; 2], 0);
        let [width, height] = maze.size(side);
        canvas.blocks(maze, 0, 0x646464);
        for line in 0..20 {
            canvas.tint([line as f32 * side, 0.0, 1.0, height], 0x646464, 1.0);
            canvas.tint([0.0, line as f32 * side, width, 1.0], 0x646464, 1.0);
        }
        let (x, y) = maze.solution[rng.random_range(0..maze.solution.len() - 1)];
        let goal = maze.solution[maze.solution.len() - 1];
        canvas.stroke((x, y), (x, y), side * 0.4, RED);
        canvas.stroke(goal, goal, side, 0x00ff00);
        let view = [x as f32, y as f32 - 3.0, 5.0, 7.0];
        canvas.tint(view.map(|cells| cells * side), WHITE, 0.3);
        maze.rows[y][x] = 'S';
        maze.rows[goal.1][goal.0] = 'E';
        canvas
    });
}

#[test]
fn a_page_and_its_axes_are_not_part_of_the_maze() {
    assert_all_come_back("page", |maze, rng| {
        let margins = [0; 2].map(|_| rng.random_range(24.0..90.0));
        let mut canvas = Canvas::page(maze, rng.random_range(10.0..24.0), margins, WHITE);
        let colours =
            [(WHITE, 0), (WHITE, 0), (0, WHITE), (0x440154, 0xfde725), (0xf7fbff, 0x08306b)];
        let &(floor, wall) = colours.choose(rng).unwrap();
        canvas.blocks(maze, floor, wall);
        if rng.random_bool(0.3) {
            canvas.solution(maze, 3.0);
        }
        if wall == WHITE || rng.random() {
            canvas.axes(maze.size(canvas.side), rng);
        }
        canvas
    });
}

#[test]
fn either_colour_may_be_the_walls_and_a_filled_solution_is_floor() {
    assert_all_come_back("blocks", |maze, rng| {
        let &(floor, wall) = [(WHITE, 0), (0x101018, 0xe0e0e0)].choose(rng).unwrap();
        let side = rng.random_range(10..24) as f32;
        let margin = side * rng.random_range(0..3) as f32;
        let mut canvas = Canvas::page(maze, side, [margin; 2], floor);
        canvas.blocks(maze, floor, wall);
        if rng.random() {
            canvas.solution(maze, side);
        }
        canvas
    });
}

#[test]
fn thin_walls_become_cells() {
    assert_all_come_back("lines", |maze, rng| {
        let &(floor, wall) =
            [(WHITE, 0), (0x101018, 0xe0e0e0), (WHITE, 0x2040c0)].choose(rng).unwrap();
        let margins = [0; 2].map(|_| rng.random_range(0.0..40.0));
        let mut canvas = Canvas::page(maze, rng.random_range(8.0..16.0), margins, floor);
        let thickness = rng.random_range(2..5) as f32;
        for (x, y) in maze.walls() {
            if x % 2 == 1 {
                canvas.stroke((x - 1, y), (x + 1, y), thickness, wall);
            } else if y % 2 == 1 {
                canvas.stroke((x, y - 1), (x, y + 1), thickness, wall);
            }
        }
        if rng.random_bool(0.3) {
            canvas.solution(maze, 2.0);
        }
        canvas
    });
}

#[test]
fn a_picture_with_no_grid_is_refused() {
    let shades: [fn(f32, f32) -> f32; 4] = [
        |_, _| 90.0,
        |x, _| x,
        |x, y| (x - 100.0).hypot(y - 70.0),
        |x, y| 128.0 + 70.0 * (x / 17.0 + (y / 23.0).sin()).sin() + 50.0 * (x * y / 900.0).cos(),
    ];
    for (number, shade) in shades.into_iter().enumerate() {
        let image =
            RgbImage::from_fn(240, 160, |x, y| image::Rgb([shade(x as f32, y as f32) as u8; 3]));
        for is_jpeg in [false, true] {
            let imported = import(&image, is_jpeg);
            assert!(imported.is_err_and(|message| message.contains("no grid")), "{number}");
        }
    }
}

#[test]
fn another_format_is_named() {
    for (start, format) in [
        (&b"RIFF\x20\0\0\0WEBPVP8 "[..], "WebP"),
        (b"GIF89a\x01\0\x01\0", "GIF"),
        (b"BM\x46\0\0\0\0\0\0\0", "BMP"),
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
    ] {
        let error = Picture::decode(&UserFile::new("a.png", start).unwrap()).err().unwrap();
        let message = &error.errors[0].message;
        assert!(message.contains(&format!("{format} format; save it as PNG or JPEG")), "{message}");
    }
}
