//! Maps are drawn as pictures in many ways, and must come back cell for cell.

use longway::editor::Project;
use longway::import::{Picture, Rgb, Role, Tracing, moving_ai};
use longway::level::schema::LevelFile;
use longway::source::{Source, format_file};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::command::longway;
use crate::support::map_drawing::{MAP, Style, draw};
use crate::support::{TestRng, seeded};

type Colours = [(char, u32); 5];

const LIGHT: Colours =
    [('.', 0xf0ece0), ('#', 0x303038), ('S', 0xe03030), ('E', 0x20b040), ('~', 0x4878d8)];
const DARK: Colours =
    [('.', 0x142038), ('#', 0x687088), ('S', 0xff6b6b), ('E', 0x4fd1e0), ('~', 0x805020)];

fn random_map(rng: &mut TestRng) -> Vec<String> {
    let (width, height, is_walled) =
        (rng.random_range(8..26), rng.random_range(6..16), rng.random_bool(0.4));
    let mut rows = vec![vec!['.'; width]; height];
    for _ in 0..width * height / 12 {
        let (x, y, glyph) = (
            rng.random_range(0..width),
            rng.random_range(0..height),
            *['#', '#', '#', '~'].choose(rng).unwrap(),
        );
        let (across, down) = *[(1, 1), (4, 1), (1, 3), (2, 2)].choose(rng).unwrap();
        rows.iter_mut()
            .skip(y)
            .take(down)
            .for_each(|row| row.iter_mut().skip(x).take(across).for_each(|cell| *cell = glyph));
    }
    for (y, row) in rows.iter_mut().enumerate().filter(|_| is_walled) {
        (0..width)
            .filter(|x| x % (width - 1) == 0 || y % (height - 1) == 0)
            .for_each(|x| row[x] = '#');
    }
    (rows[1][1], rows[height - 2][width - 2], rows[2][2], rows[3][3]) = ('S', 'E', '~', '#');
    rows.into_iter().map(String::from_iter).collect()
}

#[test]
fn borders_grid_lines_icons_scaling_and_compression_do_not_spoil_a_map() {
    let mut spoiled = Vec::new();
    for seed in 0..crate::support::fuzzing::rounds(120) {
        let rng = &mut seeded(seed);
        let (rows, colours, side) =
            (random_map(rng), if rng.random() { LIGHT } else { DARK }, rng.random_range(14..36));
        let margins = [0; 4].map(|_| rng.random_range(3..50));
        let style = Style {
            side,
            line: (rng.random_range(0..3), *[0x000000, 0xa8a8a8].choose(rng).unwrap()),
            border: if rng.random() {
                [margins[0], margins[1], margins[2], margins[3], 0xb8c890]
            } else {
                [0; 5]
            },
            icons: *[0.0, 0.1, 0.3].choose(rng).unwrap(),
            scale: rng.random_bool(0.3).then(|| rng.random_range(0.9..1.4)),
            jpeg: rng.random::<bool>().then(|| rng.random_range(50..95)),
        };
        let picture = Picture::decode(&draw(&rows, &colours, &style, rng)).unwrap();
        let mut level = LevelFile::new("", Vec::new());
        let traced = Tracing::new(&picture, None).and_then(|mut tracing| {
            for (glyph, hex) in colours {
                _ = tracing.assign(Rgb::from_hex(hex), Role::Terrain(glyph));
            }
            tracing
                .draw_on(&mut level)
                .map(|()| (tracing.side, tracing.size, tracing.swatches.len()))
        });
        if level.map != rows {
            spoiled.push(format!(
                "seed {seed}: {} x {} in {style:?} gave {traced:?}",
                rows[0].len(),
                rows.len()
            ));
        }
    }
    println!("{}", spoiled.join("\n"));
    // None in a usual run. A long one meets a few that are too small and too blurred.
    assert!(spoiled.len() as u64 <= (crate::support::fuzzing::rounds(120) - 120) / 50);
}

fn rows(map: &str) -> Vec<String> {
    map.split(' ').map(str::to_owned).collect()
}

#[test]
fn a_margin_in_the_maps_own_colours_is_told_from_the_map() {
    let map = rows("......... .S.#...#. ...#.#... .#...#.E. ....#....");
    for (side, border) in [
        (1, [0; 5]),
        (3, [0; 5]),
        (20, [0; 5]),
        (20, [9, 9, 9, 9, LIGHT[0].1]),
        (20, [31, 31, 31, 31, LIGHT[1].1]),
    ] {
        let file = draw(&map, &LIGHT, &Style { side, border, ..Style::default() }, &mut seeded(0));
        assert_eq!(Project::open(&file).unwrap().document.level().map, map, "{side}, {border:?}");
    }
}

#[test]
fn a_floor_that_nearly_fills_the_picture_is_floor_and_so_is_a_small_dungeon() {
    let one_wall = "...#... ...#... ...##.. ....#..";
    let walled_rooms = "#####.... #...##### #...#...# #.......# #...#...# #####...# ....#####";
    let dungeon = "....###.... ....###.... ........... ....###.... ....###.... ....###....";
    for (middle, outside, margin) in [(one_wall, ".", 5), (walled_rooms, ".", 6), (dungeon, "#", 4)]
    {
        let side = outside.repeat(margin);
        let middle = Vec::from_iter(middle.split(' ').map(|row| format!("{side}{row}{side}")));
        let edge = vec![outside.repeat(middle[0].len()); margin];
        let map = [edge.clone(), middle, edge].concat();
        for colours in [DARK, LIGHT] {
            let style = Style { side: 12, line: (1, 0x50_5050), ..Style::default() };
            let file = draw(&map, &colours, &style, &mut seeded(0));
            assert_eq!(Project::open(&file).unwrap().document.level().map, map);
        }
    }
}

#[test]
fn colours_become_pads_doors_and_objectives() {
    let colours = [&LIGHT[..4], &[('b', 0x3060ff), ('k', 0xffe020), ('d', 0x905020)]].concat();
    let file = draw(
        &rows("S.b#..k ...d... kk.d.b. ...#..E"),
        &colours,
        &Style { side: 16, icons: 0.3, ..Style::default() },
        &mut seeded(1),
    );
    let text = format_file(Project::open(&file).unwrap().document.level());
    for line in [
        "name: \"Old town\"",
        "\"S..#...\"",
        r#"(name: "key 2", look: Key, at: [(0, 2), (1, 2)])"#,
        r#"(name: "door 1", at: [(3, 1), (3, 2)], needs: ["key 1"])"#,
        "(colour: Blue, pads: [(2, 0), (5, 2)])",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_moving_ai_map_is_read_or_its_mistake_placed() {
    let read = |text: String| {
        moving_ai::read(&Source::new("a.map", text)).map_err(|errors| {
            format!(
                "{}:{} {}",
                errors.errors[0].line, errors.errors[0].column, errors.errors[0].message
            )
        })
    };
    assert_eq!(read(MAP.replace('\n', " \r\n") + "\n"), Ok(rows("..## ~##.")));
    assert_eq!(read(MAP.replace('G', "E")), Ok(rows("..## .##.")), "a warehouse has no swamp");
    for (from, to, expected) in [
        ("width 4", "width 4000", "3:7 width must be a whole number from 1 to 2048, not \"4000\""),
        ("@T", "@", "5:1 this row is 3 cells wide, but the width is 4"),
        ("W", "é", "6:2 unknown terrain \"é\"; a .map has . G @ O T S W and E"),
        ("height 2", "height 3", "6:5 the map ends after 2 of its 3 rows"),
        ("height 2", "height 1", "6:1 this row is one too many for a height of 1"),
    ] {
        assert_eq!(read(MAP.replace(from, to)), Err(expected.to_owned()));
    }
}

#[test]
fn import_writes_an_unfinished_level_but_replaces_none() {
    let ran = longway("import a.map --json", &[("a.map", MAP)]);
    let report = &ran.json()[0];
    assert_eq!(
        (ran.status, report["output"].as_str(), report["width"].as_u64()),
        (0, Some("a.ron"), Some(4))
    );
    assert!(report["problems"][0]["message"].as_str().unwrap().contains("no spawn"));

    let files = [("a.map", MAP), ("a.ron", "mine"), ("a.png", "not a picture")];
    for (arguments, status, words) in [
        ("a.map", 1, "this file exists"),
        ("a.map --force", 0, ""),
        ("a.map --force -o a.map", 1, "the file to import"),
        ("a.png -o b.ron", 1, "not a PNG or JPEG"),
        ("a.png --colour ff0000=exti", 2, "did you mean \"exit\""),
    ] {
        let ran = longway(&format!("import {arguments}"), &files);
        assert!(ran.status == status && ran.err.contains(words), "{arguments}: {}", ran.err);
    }
}

#[test]
fn a_map_editors_file_is_named_with_the_way_to_a_picture() {
    for (name, text, words) in [
        (
            "a.tmx",
            r#"<?xml version="1.0"?><map tiledversion="1.10" tilewidth="16"></map>"#,
            "Tiled",
        ),
        ("a.json", r#"{"height": 2, "layers": [], "tilewidth": 16, "type": "map"}"#, "Tiled"),
        ("a.ldtk", r#"{"__header__": {"fileType": "LDtk Project JSON"}}"#, "LDtk"),
    ] {
        let ran = crate::support::command::longway(
            &format!("import {name} --output a.ron"),
            &[(name, text)],
        );
        assert!(ran.status == 1 && ran.err.contains(words), "{}", ran.err);
    }
}
