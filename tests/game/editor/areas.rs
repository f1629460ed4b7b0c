//! The editor's areas, series, numbers, pictures and comments.

use longway::editor::Move;
use longway::editor::*;
use longway::grid::{Cell, Facing, Size};
use longway::import::Role;
use longway::level::schema::{BuiltFile, LevelFile};
use longway::level::{Level, RaidGoal, Rules};
use longway::source::{Reordering, Source, UserFile, format_file, stored};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::editing::{level, scripted};
use crate::support::map_drawing::picture;
use crate::support::seeded;

fn region(a: (i32, i32), b: (i32, i32)) -> Region {
    Region::between(a.into(), b.into())
}

fn open(text: &str) -> Document {
    Document::open(&UserFile::new("a.ron", text.as_bytes()).unwrap()).unwrap()
}

#[test]
fn an_area_turns_with_its_belts_towers_and_lanes() {
    let mut file = level("S>.... ...... ...#.E ......");
    file.built.push(BuiltFile {
        tower: "laser".to_owned(),
        at: Cell::new(0, 1),
        level: None,
        facing: Some(Facing::East),
    });
    file.waves[0].groups[0].from = Some(Cell::new(0, 0));
    let after = region((0, 0), (3, 2)).transform(Transform::Rotate, &mut file, &Rules::standard());
    assert_eq!(
        (after, file.map.join(" ")),
        (Some(region((0, 0), (2, 3))), "..S... ..v... .....E #.....".to_owned())
    );
    assert_eq!(
        (file.built[0].at, file.built[0].facing, file.waves[0].groups[0].from),
        (Cell::new(0, 0), Some(Facing::South), Some(Cell::new(2, 0)))
    );
    assert_eq!(
        region((0, 0), (5, 0)).transform(Transform::Rotate, &mut file, &Rules::standard()),
        None
    );
}

#[test]
fn turning_a_whole_level_keeps_its_routes_and_four_turns_give_it_back() {
    let (rules, mut compared) = (Rules::standard(), 0);
    let routes = |file: &LevelFile| {
        Level::read(&Source::new("a", format_file(file)))
            .ok()
            .map(|level| level.route_lengths(&level.fields))
    };
    for seed in 0..60 {
        let rng = &mut seeded(seed);
        let (width, height) = (rng.random_range(6..11), rng.random_range(4..8));
        let mut row = |_| {
            String::from_iter((0..width).map(|_| *b".........#~><^v".choose(rng).unwrap() as char))
        };
        let mut file = LevelFile::new("a", (0..height).map(&mut row).collect());
        file.map[0].replace_range(..6, "S.....");
        file.map[1].replace_range(..6, ".....E");
        file.built.push(BuiltFile {
            tower: "pusher".to_owned(),
            at: Cell::new(2, 0),
            level: None,
            facing: Some(Facing::North),
        });
        let (before, lengths) = (format_file(&file), routes(&file));
        compared += usize::from(lengths.is_some());
        for (transform, times) in
            [(Transform::Rotate, 4), (Transform::Mirror, 2), (Transform::Flip, 2)]
        {
            for _ in 0..times {
                Region::whole(&file).transform(transform, &mut file, &rules).unwrap();
                assert_eq!(routes(&file), lengths, "seed {seed}, {transform:?}");
            }
            assert_eq!(format_file(&file), before);
        }
    }
    assert!(compared > 30);
}

#[test]
fn a_moved_area_leaves_floor_and_stops_at_the_edge() {
    let kit = Kit { tool: Tool::Select, selection: Some(region((3, 0), (3, 1))), ..Kit::default() };
    let mut stroke = Stroke::begin(&scripted(), &kit, Cell::new(3, 0)).unwrap();
    stroke.extend(Cell::new(2, 9));
    let StrokeResult { level, selection, .. } = stroke.fresh_result().unwrap();
    assert_eq!(
        (level.map.join(" "), selection),
        ("S..... ..#..E ..#...".to_owned(), Some(region((2, 1), (2, 2))))
    );
    assert_eq!(level.script.unwrap().doors[0].at, [Cell::new(2, 1), Cell::new(2, 2)]);
}

#[test]
fn a_pasted_door_needs_the_key_that_was_pasted_with_it() {
    let (mut file, rules) = (scripted(), Rules::standard());
    resize(&mut file, Size::new(12, 3), (0, 0));
    let clip = Clip::copy(&file, region((1, 0), (3, 2)), &rules);
    clip.paste(&mut file, clip.landing(Cell::new(11, 1), Size::new(12, 3)).unwrap(), &rules);
    assert_eq!(file.map.join(" "), "S..#.......# ...#.E.....# ............");
    let script = file.script.as_ref().unwrap();
    let (key, door) = (&script.objectives[2], &script.doors[1]);
    assert_eq!(
        (key.name.as_str(), key.at[0], door.name.as_str(), &door.needs[0]),
        ("objective 3", Cell::new(9, 2), "door 2", &key.name)
    );
    assert_eq!(
        (script.teleporters.len(), clip.landing(Cell::new(0, 0), Size::new(2, 9))),
        (1, None)
    );
}

#[test]
fn comments_stay_with_their_rows_and_with_their_wave() {
    let wave = r#"(groups: [(creep: "walker", count: 1)])"#;
    let text = format!(
        "Level(\n    format: 1,\n    name: \"A\",\n    map: [\n        \"S.\", // top\n        \".E\", // bottom\n    ],\n    waves: [\n        {wave}, // first\n        {wave}, // second\n    ],\n)\n"
    );
    let mut document = open(&text);
    let mut file = document.level().clone();
    let rows = resize(&mut file, Size::new(4, 4), (1, 1));
    document.edit_reordered(&file, None, Some(&rows));
    file.waves.remove(0);
    document.edit_reordered(&file, None, Some(&Reordering::removing("waves", 2, 0)));
    let written = &document.source().text;
    assert!(
        written.contains(
            "\"....\",\n        \".S..\", // top\n        \"..E.\", // bottom\n        \"....\",\n"
        ),
        "{written}"
    );
    assert!(written.contains(&format!("// first\n        {wave}, // second\n")), "{written}");
}

#[test]
fn a_file_that_does_not_parse_opens_as_text_and_is_mended_there() {
    let good = format_file(&level("S.E"));
    let broken = good.replacen("map: [", "map: ", 1);
    let mut document = open(&broken);
    let problem = Review::new(&document, RaidGoal::Required).problems.unwrap().errors.remove(0);
    assert_eq!(Subject::of(&problem), Subject::Line(5));
    document.edit(&level("S..E"), None);
    assert_eq!(document.source().text, broken);
    document.set_text(&good, None);
    assert!(document.parse_errors().is_none() && document.level().map == ["S.E"]);
    document.undo();
    assert!(document.parse_errors().is_some() && document.source().text == broken);
}

#[test]
fn a_problem_names_its_wave_or_object() {
    let mut file = scripted();
    file.map[2].replace_range(2..3, "x");
    file.waves.push(file.waves[0].clone());
    file.waves[1].groups[0].count = 0.0;
    file.script.as_mut().unwrap().doors[0].needs.clear();
    let document = Document::new("a.ron", file.clone());
    let problems = Review::new(&document, RaidGoal::Required).problems.unwrap().errors;
    let names = Vec::from_iter(problems.iter().map(|problem| Subject::of(problem).name(&file)));
    assert_eq!(names, ["Map at (2, 2)", "Door \"door 1\"", "Wave 2, group 1"]);
}

#[test]
fn a_series_takes_its_patterns_in_turn_and_rises_with_every_wave() {
    let mut waves = level("S.E").waves;
    waves.push(waves[0].clone());
    waves[1].groups[0].creep = "runner".to_owned();
    let series =
        Series { length: 3, patterns: 2, health_rise: 10.0, count_rise: 50.0 }.after(&waves);
    let found =
        Vec::from_iter(series.iter().map(|wave| {
            (wave.groups[0].creep.as_str(), wave.groups[0].count, wave.health.unwrap())
        }));
    assert_eq!(found, [("walker", 23.0, 1.21), ("runner", 23.0, 1.21), ("walker", 51.0, 1.46)]);
}

#[test]
fn a_typed_number_is_what_was_meant_or_is_refused() {
    let whole = [
        ("1,000", 1e3),
        ("1.000", 1e3),
        (" 12 500 ", 12_500.0),
        ("1'000", 1e3),
        ("1,000,000", 1e6),
        ("−30", -30.0),
        ("+7", 7.0),
        ("2.0", 2.0),
        ("1,000.0", 1e3),
    ];
    let decimal = [
        ("1,5", 1.5),
        (".5", 0.5),
        ("1.250", 1.25),
        ("0,125", 0.125),
        ("1,000.5", 1000.5),
        ("1.000,5", 1000.5),
        ("1.000.000", 1e6),
    ];
    for (is_whole, cases) in [(true, &whole[..]), (false, &decimal[..])] {
        for &(typed, meant) in cases {
            assert_eq!(read_number(typed, &(-1e6..=1e6), is_whole), Ok(meant), "{typed}");
        }
    }
    for typed in
        ["nan", "inf", "", "-", ",", "1e9", "12abc", "1,5", "1,00,0", "2000000", "0x10", "５"]
    {
        assert!(read_number(typed, &(-1e6..=1e6), true).is_err(), "{typed}");
    }
    assert_eq!(
        read_number("1,500", &(0.0..=1e6), false).unwrap_err(),
        "Type 1500 or 1.500, since that could be either."
    );
}

#[test]
fn tracing_a_picture_again_keeps_the_makers_work_and_is_undone_and_drafted() {
    let mut project = Project::open(&picture()).unwrap();
    let mut file = project.document.level().clone();
    file.map[1].replace_range(10..11, "E");
    rename_objective(file.script.as_mut().unwrap(), 0, "my key");
    project.document.edit(&file, None);
    let painted = project.document.source().text.clone();
    let role_of_brown = |project: &mut Project| {
        project
            .tracing()
            .unwrap()
            .unwrap()
            .swatches
            .into_iter()
            .find(|swatch| swatch.cells == 2)
            .unwrap()
    };
    let brown = role_of_brown(&mut project);
    assert_eq!(brown.role, Role::Door);

    let corrected =
        Cutting { roles: vec![(brown.colour, Role::Terrain('~'))], ..Cutting::default() };
    project.recut(corrected.clone());
    let file = project.document.level();
    let script = file.script.as_ref().unwrap();
    assert_eq!(
        (&*file.map[1], &*file.map[5], &*script.objectives[0].name, script.doors.len()),
        ("#.........E#", "#.~~.......#", "my key", 0)
    );
    project.document.undo();
    assert_eq!(
        (role_of_brown(&mut project).role, &project.document.source().text),
        (Role::Door, &painted)
    );
    project.document.redo();

    let mut drafts = Drafts::default();
    drafts.set(1, project.draft(1));
    let mut restored =
        Project::restore(&Drafts::read(&stored(&drafts)).unwrap().drafts[0]).unwrap();
    assert_eq!(role_of_brown(&mut restored).role, Role::Terrain('~'));
    restored.recut(Cutting { side: Some(8.0), ..corrected });
    let map = restored.document.level().map.concat();
    assert_eq!(
        (
            map.matches('E').count(),
            map.matches('~').count(),
            size_of(&restored.document.level().map)
        ),
        (1, 8, Size::new(24, 16))
    );
}

fn transform(document: &mut Document, region: Region, transform: Transform) {
    let mut file = document.level().clone();
    region.transform(transform, &mut file, &Rules::standard()).unwrap();
    document.edit_moved(&file, None, Move { region, transform });
}

/// Gives each of the picture's colours the role that `change` makes of the one that it has.
fn recolour(project: &mut Project, change: impl Fn(Role) -> Role) {
    let swatches = project.tracing().unwrap().unwrap().swatches;
    let roles = swatches.iter().map(|swatch| (swatch.colour, change(swatch.role))).collect();
    project.recut(Cutting { roles, ..project.cutting().clone() });
}

#[test]
fn painting_outlasts_swapping_floor_and_rock_and_back_even_through_a_draft_and_a_turn() {
    let swap = |role| match role {
        Role::Terrain('.') => Role::Terrain('#'),
        Role::Terrain('#') => Role::Terrain('.'),
        other => other,
    };
    let mut project = Project::open(&picture()).unwrap();
    let mut file = project.document.level().clone();
    file.map[1].replace_range(2..4, "##");
    file.map[3].replace_range(0..1, ".");
    project.document.edit(&file, None);
    recolour(&mut project, swap);
    assert_eq!(project.document.level().map[1], ".##########.");

    let whole = Region::whole(&file);
    transform(&mut project.document, whole, Transform::Rotate);
    let mut drafts = Drafts::default();
    drafts.set(1, project.draft(1));
    let mut project = Project::restore(&Drafts::read(&stored(&drafts)).unwrap().drafts[0]).unwrap();
    recolour(&mut project, swap);
    whole.transform(Transform::Rotate, &mut file, &Rules::standard());
    assert_eq!(project.document.level().map, file.map);
}

#[test]
fn a_new_colour_lands_where_its_cells_have_been_moved() {
    let to_mud = |role| if role == Role::Door { Role::Terrain('~') } else { role };
    for (area, step) in [
        (region((0, 0), (11, 7)), Transform::Mirror),
        (region((0, 0), (11, 7)), Transform::Flip),
        (region((1, 4), (4, 6)), Transform::Shift { dx: 5, dy: 0 }),
    ] {
        let [mut moved_first, mut coloured_first] =
            [(); 2].map(|()| Project::open(&picture()).unwrap());
        transform(&mut moved_first.document, area, step);
        recolour(&mut moved_first, to_mud);
        recolour(&mut coloured_first, to_mud);
        transform(&mut coloured_first.document, area, step);
        assert_eq!(
            format_file(moved_first.document.level()),
            format_file(coloured_first.document.level()),
            "{step:?}"
        );
    }
}

#[test]
fn flipped_and_dragged_rows_take_their_comments_along() {
    let text = "Level(format: 1, name: \"A\", waves: [], map: [\n  \"S.\", // top\n  // pits\n  \"OO\",\n  \".E\", // bottom\n])";
    let mut document = open(text);
    transform(&mut document, region((0, 0), (1, 2)), Transform::Flip);
    let flipped = &document.source().text;
    assert!(
        flipped.contains("  \".E\", // bottom\n  // pits\n  \"OO\",\n  \"S.\", // top\n"),
        "{flipped}"
    );
    transform(&mut document, region((0, 0), (1, 0)), Transform::Shift { dx: 0, dy: 1 });
    let dragged = &document.source().text;
    assert!(dragged.contains("\"..\",\n  \".E\", // bottom\n  \"S.\", // top\n"), "{dragged}");
}

#[test]
fn what_is_cut_and_pasted_is_named_again_and_what_is_copied_is_not() {
    let script = r#"script: (
        objectives: [(name: "key", at: [(1, 0)]), (name: "safe", at: [(2, 2)], after: ["key"])],
        doors: [(name: "gate", at: [(3, 2)], needs: ["key", "safe"])],
        events: [(when: Done("key"), gold: 1)])"#;
    let waves = r#"waves: [(groups: [(creep: "raider", count: 1, from: (0, 0), to: (0, 1))])]"#;
    let original = open(&crate::support::level_text(
        "S....... E....... .......E",
        &format!("{script}, {waves}"),
    ));
    let (rules, area) = (Rules::standard(), region((0, 0), (1, 1)));
    for (is_cut, x) in [(true, 5), (false, 0)] {
        let mut file = original.level().clone();
        let clip = Clip::copy(&file, area, &rules);
        if is_cut {
            area.clear(&mut file, &rules);
        }
        clip.paste(&mut file, region((5, 0), (6, 1)), &rules);
        let (script, group) = (file.script.as_ref().unwrap(), &file.waves[0].groups[0]);
        let named =
            |name: &str| script.objectives.iter().find(|objective| objective.name == name).unwrap();
        assert_eq!(
            (named("key").at[0].x, &named("safe").after[..]),
            (x + 1, &["key".to_owned()][..])
        );
        assert_eq!(script.doors[0].needs, ["key", "safe"]);
        assert_eq!((group.from, group.to), (Some(Cell::new(x, 0)), Some(Cell::new(x, 1))));
        Level::read(&Source::new("a", format_file(&file))).unwrap();
    }
}
