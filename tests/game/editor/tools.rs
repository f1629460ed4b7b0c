//! The editor's tools, its checks, and how it stands with files, drafts and links.

use std::fs;

use base64::Engine;
use longway::editor::*;
use longway::grid::{Cell, Size};
use longway::level::campaign::LEVELS;
use longway::level::schema::LevelFile;
use longway::level::{Level, RaidGoal, Rules};
use longway::platform::{Watch, read_file, write_unless_changed};
use longway::source::{MAX_FILE_BYTES, UserFile, format_file};
use longway::storage::Record;

use crate::support::editing::{level, scripted, stroke};

fn review(level: LevelFile) -> (Document, Review) {
    let document = Document::new("a.ron", level);
    let mut review = Review::new(&document, RaidGoal::Required);
    while review.is_busy() {
        review.step(&document, true);
    }
    (document, review)
}

#[test]
fn each_shape_paints_its_cells() {
    let paint = |shape, trail: &[(i32, i32)]| {
        stroke(&level("..#.. .#... #..é"), Tool::Paint(shape), trail).map.join(" ")
    };
    assert_eq!(paint(Shape::Brush, &[(0, 0), (2, 0), (2, 9)]), "~~~.. .#~.. #.~é");
    assert_eq!(paint(Shape::Line, &[(0, 0), (0, 2), (4, 1)]), "~~~.. .#~~~ #..é");
    assert_eq!(paint(Shape::Rectangle, &[(4, 2), (3, 1)]), "..#.. .#.~~ #..~~");
    assert_eq!(paint(Shape::Fill, &[(0, 0)]), "~~#.. ~#... #..é");
}

#[test]
fn tools_build_a_script_and_references_follow_their_objective() {
    let mut level = stroke(&scripted(), Tool::Move, &[(1, 2), (2, 2)]);
    level = stroke(&level, Tool::Cells(Object(Kind::Door, 0)), &[(3, 0)]);
    let script = level.script.as_mut().unwrap();
    assert!(!rename_objective(script, 0, "objective 2") && rename_objective(script, 0, "key"));
    let text = format_file(&level);
    for line in [
        r#"(name: "key", at: [(2, 2)])"#,
        r#"(name: "door 1", at: [(3, 1)], needs: ["key"])"#,
        "(colour: Blue, pads: [(0, 2), (5, 2)])",
    ] {
        assert!(text.contains(line), "{text}");
    }
    Object(Kind::Objective, 0).remove(&mut level);
    assert!(format_file(&level).contains("needs: []"));
}

#[test]
fn resizing_moves_all_that_names_a_cell() {
    let mut level = scripted();
    level.waves[0].groups[0].from = Some(Cell::new(0, 0));
    let before = format_file(&level);
    resize(&mut level, Size::new(8, 4), (1, 2));
    assert_eq!(level.map.join(" "), "........ .S..#... ....#.E. ........");
    assert_eq!(
        (
            Object::at(&level, Cell::new(2, 3), &Rules::standard()).map(|(object, _)| object),
            level.waves[0].groups[0].from
        ),
        (Some(Object(Kind::Objective, 0)), Some(Cell::new(1, 1)))
    );
    resize(&mut level, Size::new(6, 3), (1, 2));
    assert_eq!(format_file(&level), before);
}

#[test]
fn the_review_proves_the_tour_and_finds_what_check_finds() {
    let (_, sound) = review(scripted());
    assert_eq!(
        (sound.is_proved, sound.problems, sound.tour.unwrap().stops().count()),
        (true, None, 2)
    );
    for map in ["S..#.. ...#.. ......", "S..#.. .x.#.E ...", "S..##. ...#E# ......", ""] {
        let (document, review) = review(LevelFile { map: level(map).map, ..scripted() });
        assert_eq!(review.problems.expect(map), Level::read(document.source()).unwrap_err());
    }
}

#[test]
fn a_save_is_noticed_however_it_is_made_but_not_half_done() {
    let folder = tempfile::tempdir().unwrap();
    let [path, spare] = ["a.ron", "a.ron~"].map(|name| folder.path().join(name));
    fs::write(&path, "first").unwrap();
    let mut watch = Watch::new(path.clone());
    let mut look = || {
        watch.check().map(|file| file.map_or("gone".to_owned(), |file| file.text().unwrap().text))
    };
    assert_eq!([look(), look(), look()], [None, Some("first".into()), None]);
    fs::rename(&path, &spare).unwrap();
    assert_eq!(look(), None);
    fs::write(&spare, "renamed").unwrap();
    fs::rename(&spare, &path).unwrap();
    assert_eq!([look(), look(), look()], [None, Some("renamed".into()), None]);
    fs::remove_file(&path).unwrap();
    assert_eq!([look(), look()], [None, Some("gone".into())]);
}

#[test]
fn a_file_that_changed_meanwhile_is_followed_or_left_but_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let by_hand = |text: &str| fs::write(&path, text).map(|()| read_file(&path).unwrap()).unwrap();
    let text = format_file(&level("S.E"));
    let mut project = Project::open(&by_hand(&text)).unwrap();
    assert!(project.notice(by_hand("Level(")).is_err());
    assert_eq!(project.notice(by_hand(&format!("// one\n{text}"))), Ok(true));
    assert!(project.document.source().text.starts_with("// one") && !project.is_modified());

    project.document.edit(&level("S..E"), None);
    let theirs = by_hand(&format!("// two\n{text}"));
    assert_eq!(project.notice(theirs.clone()), Ok(false));
    let mine = project.document.to_bytes();
    for expected in [None, Some(project.base)] {
        assert_eq!(write_unless_changed(&path, &mine, expected).unwrap().as_ref(), Some(&theirs));
    }
    project.take_outside().unwrap();
    project.document.undo();
    assert_eq!(project.document.to_bytes(), mine);
    assert_eq!(write_unless_changed(&path, &mine, Some(project.base)).unwrap(), None);
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (mine, 1));
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_permissions_and_respects_read_only() {
    use std::os::unix::fs::PermissionsExt;
    let file = tempfile::NamedTempFile::new().unwrap();
    for (mode, is_saved) in [(0o640, true), (0o440, false)] {
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(longway::platform::write_file(file.path(), b"new").is_ok(), is_saved);
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_draft_brings_unsaved_work_back() {
    let mut project = Project::blank(None);
    assert_eq!(project.draft(1), None);
    project.document.edit(&LevelFile { name: "../Bo's <b>Maze".into(), ..scripted() }, None);
    let mut drafts = Drafts::default();
    drafts.set(1, project.draft(1));
    let restored = Project::restore(&Drafts::read(&drafts.to_bytes()).unwrap().drafts[0]).unwrap();
    assert_eq!(
        (restored.draft(1), restored.file_name()),
        (project.draft(1), "bos-b-maze.ron".to_owned())
    );

    let sample = Drafts::read(include_bytes!("../../samples/drafts-1.ron")).unwrap();
    assert_eq!(Project::restore(&sample.drafts[0]).unwrap().document.level().map, ["S.#.", "...E"]);
}

#[test]
fn a_link_holds_its_level_and_obeys_the_limits() {
    let message =
        |fragment: &str| link::unpack(fragment).unwrap().unwrap_err().errors[0].message.clone();
    for entry in LEVELS {
        let fragment = link::pack(entry.text).unwrap();
        for after in [".", " have fun", "\nsee you at 8!", ") or mine"] {
            let file = link::unpack(&format!("{fragment}{after}")).unwrap().unwrap();
            assert_eq!(&*file.bytes, entry.text.as_bytes());
        }
        // Fewer letters than this may have held only zeroes.
        for cut in 3..8 {
            assert!(message(&fragment[..fragment.len() - cut]).contains("damaged or cut short"));
        }
    }
    assert_eq!(link::unpack("#top"), None);
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; MAX_FILE_BYTES + 9], 1);
    let bomb = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb);
    assert_eq!(message(&format!("#level={bomb}")), "the file is larger than the limit of 32 MB");

    let sample: UserFile =
        link::unpack(include_str!("../../samples/link-1.txt").trim()).unwrap().unwrap();
    assert_eq!(Level::read(&sample.text().unwrap()).unwrap().name, "Sample");
}
