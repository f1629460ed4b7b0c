//! A mode that the game knows nothing of is this file, and one line that adds it.

use bevy::prelude::*;
use longway::level::campaign::LEVELS;
use longway::profile::Progress;
use longway::sim::Simulation;
use longway::storage::Persisted;
use longway::ui::game::{
    AddMode, GameChoice, GameMenu, GameMode, LevelSource, Mode, NextGame, StartGame,
};
use longway::ui::{Launch, wave_panels};
use tempfile::tempdir;

use crate::support::headless::Headless;
use crate::support::journeys::win;
use crate::support::{level_text, one_wave, read_level, test_rules};

struct Drill;

/// How often the mode has been entered.
#[derive(Resource, Default)]
struct Drills(u32);

fn plugin(app: &mut App) {
    app.add_mode::<Drill, _>(wave_panels())
        .init_resource::<Drills>()
        .add_systems(OnEnter(GameMode::of::<Drill>()), |mut drills: ResMut<Drills>| drills.0 += 1);
}

impl Mode for Drill {
    fn is_saved(&self) -> bool {
        false
    }

    fn progress_key(&self) -> Option<String> {
        Some("drill".to_owned())
    }

    fn edit_menu(&self, menu: &mut GameMenu) {
        let leave = GameChoice::Run(|commands| commands.start_game(NextGame::built_in(LEVELS[0])));
        menu.rows.push(vec![("dismiss", "Dismiss", leave)]);
    }

    fn idle_hint(&self, _: &Simulation) -> &'static str {
        "This is a drill."
    }
}

#[test]
fn a_new_mode_owns_its_panels_menu_saving_and_scoring() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    plugin(&mut game.app);
    let text = level_text("S.E", &one_wave(r#"(creep: "runner", count: 1)"#));
    let next = NextGame::new(read_level(&text, &test_rules()), LevelSource::Generated("drill"));
    game.app.world_mut().commands().start_game(next.in_mode(Drill));
    game.app.world_mut().flush();
    game.expect_text("This is a drill.");
    game.catch_up();

    win(&mut game);
    assert!(game.app.world().resource::<Persisted<Progress>>().is_won("drill"));
    game.press(&["restart"]);
    game.expect_text("This is a drill.");
    assert_eq!(game.app.world().resource::<Drills>().0, 2);

    game.press(&["menu", "dismiss", "menu"]);
    assert!(game.state["level"] == "First Steps" && !game.has_button("dismiss"));
    assert!(!folder.path().join("games").exists());
}
