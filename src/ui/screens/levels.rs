//! The level choice: a card for each level, with a drawing of its map.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Layout, Response, Ui};
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::daily::Day;
use crate::level::campaign::{BuiltInLevel, CHAPTERS, LEVELS, LEVELS_IN_A_CHAPTER};
use crate::level::{Difficulty, Level, Rules, campaign};
use crate::platform::now;
use crate::profile::{MAX_STARS, Progress, Settings};
use crate::source::{capitalised, counted};
use crate::storage::Persisted;
use crate::ui::dialogs::MyLevelsDialog;
use crate::ui::game::{NextGame, StartGame};
use crate::ui::modes::{Calendar, EndlessDialog};
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::schedule::PaintSet;
use crate::ui::widgets::layout::{body, footer, grid, line, rest, row};
use crate::ui::widgets::{Button, FINGER, Font, Gui, Metrics, Text, Thumbnail, pictures, text};
use crate::view::palette::{ALLOWED, BACKDROP, GOLD, QUIET, ROUTE, TEXT, fade};

/// A chapter's title, and then its levels.
const ACROSS: usize = 1 + LEVELS_IN_A_CHAPTER;
const MAX_PAGE: egui::Vec2 = egui::vec2(1320.0, 760.0);
const MIN_CARD_HEIGHT: f32 = 80.0;

/// The built-in levels, while this screen is showing.
#[derive(Resource)]
struct Cards(Vec<(BuiltInLevel, Level)>);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Levels), load_cards)
        .add_systems(OnExit(Screen::Levels), |mut commands: Commands| {
            commands.remove_resource::<Cards>()
        })
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(PaintSet::Screen).run_if(in_state(Screen::Levels)),
        );
}

fn load_cards(mut commands: Commands) {
    commands.insert_resource(Cards(campaign::all().map(|entry| (entry, entry.load())).collect()));
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    cards: Res<Cards>,
    progress: Res<Persisted<Progress>>,
    mut settings: ResMut<Persisted<Settings>>,
) {
    gui.painter().rect_filled(gui.screen, 0.0, BACKDROP);
    let difficulty = settings.difficulty;
    let area = gui.screen.shrink(gui.metrics.pick(16.0, 5.0));
    gui.menu("levels", Align2::CENTER_CENTER, area, MAX_PAGE, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(gui.metrics.pick(10.0, 4.0));
        header(ui, &mut commands, &mut settings, &progress);
        let mut described = None;
        body(ui, |ui| described = draw_cards(ui, &mut commands, &cards, &progress, difficulty));
        footer(ui, |ui| describe(ui, described));
    });
}

fn header(
    ui: &mut Ui,
    commands: &mut Commands,
    settings: &mut Persisted<Settings>,
    progress: &Progress,
) {
    row(ui, FINGER, |ui| {
        for difficulty in Difficulty::ALL.into_iter().rev() {
            let about = difficulty.about(&Rules::standard());
            let button = Button::new(difficulty.name())
                .lit(difficulty == settings.difficulty)
                .width(Metrics::of(ui).pick(96.0, 72.0))
                .height(FINGER)
                .tip(format!("{about} Each difficulty has its own stars and scores."));
            if button.text(ui, &capitalised(difficulty.name())) {
                settings.edit().difficulty = difficulty;
            }
        }
        let stars = LEVELS
            .iter()
            .map(|entry| usize::from(progress.stars(entry.key(), settings.difficulty)));
        ui.add_space(Metrics::of(ui).gap());
        text(
            ui,
            format!("{} / {}", stars.sum::<usize>(), LEVELS.len() * usize::from(MAX_STARS)),
            Font::LARGE,
            GOLD,
        );
        pictures::icon(ui, "star", 20.0, GOLD);
        rest(ui, |ui| {
            if Button::new("back").height(FINGER).text(ui, "← Back") {
                commands.go_to(Screen::Title);
            }
            ui.add_space(Metrics::of(ui).gap());
            text(ui, "Choose a level", Font::TITLE, TEXT);
        });
    });
}

/// Returns the level that is pointed at, or else the one that has the focus.
fn draw_cards<'a>(
    ui: &mut Ui,
    commands: &mut Commands,
    Cards(cards): &'a Cards,
    progress: &Progress,
    difficulty: Difficulty,
) -> Option<&'a Level> {
    let next = LEVELS
        .iter()
        .position(|entry| progress.stars(entry.key(), difficulty) == 0)
        .unwrap_or(LEVELS.len());
    let rows = CHAPTERS.len() + 1;
    let gap = ui.spacing().item_spacing.y;
    let height =
        ((ui.available_height() + gap) / rows as f32 - gap - 0.5).floor().max(MIN_CARD_HEIGHT);
    let mut described = None;
    grid(ui, rows * ACROSS, ACROSS, &mut |ui, place| {
        let (chapter, column) = (place / ACROSS, place % ACROSS);
        if column == 0 {
            return chapter_title(ui, chapter, height, progress, difficulty);
        }
        let index = chapter * LEVELS_IN_A_CHAPTER + column - 1;
        let Some((entry, level)) = cards.get(index) else {
            return other_ways_to_play(ui, commands, index - cards.len(), height, progress);
        };
        let title = if index < LEVELS.len() {
            format!("{}  {}", index + 1, level.name)
        } else {
            level.name.clone()
        };
        let card = Card { entry: *entry, level, title, height };
        let response = card.draw(ui, progress, difficulty);
        if index == next {
            Button::suggest(ui, entry.key());
        }
        if response.clicked() {
            commands.start_game(NextGame::built_in(*entry));
        }
        if response.hovered() || response.has_focus() && described.is_none() {
            described = Some(level);
        }
    });
    described
}

/// The row after the last chapter has what is not in the campaign.
fn chapter_title(
    ui: &mut Ui,
    chapter: usize,
    height: f32,
    progress: &Progress,
    difficulty: Difficulty,
) {
    let metrics = Metrics::of(ui);
    let font = Font::Bold(metrics.pick(20.0, 13.0));
    let title = match CHAPTERS.get(chapter).zip(LEVELS.chunks(LEVELS_IN_A_CHAPTER).nth(chapter)) {
        Some((name, levels)) => {
            let stars: u8 =
                levels.iter().map(|entry| progress.stars(entry.key(), difficulty)).sum();
            let most = levels.len() * usize::from(MAX_STARS);
            Text::new(format!("CHAPTER {}", chapter + 1), Font::TINY, QUIET)
                .line(name, font, TEXT)
                .line(format!("{stars} of {most} stars"), Font::SMALL, GOLD)
        }
        None => Text::new("And more", font, TEXT),
    };
    line(ui, height, |ui| _ = title.show(ui));
}

fn other_ways_to_play(
    ui: &mut Ui,
    commands: &mut Commands,
    index: usize,
    height: f32,
    progress: &Progress,
) {
    let mut is_picked = |name: &str, title: &str, about: String| {
        let font = Font::Bold(Metrics::of(ui).pick(15.0, 11.5));
        Button::new(name)
            .height(height)
            .rich_text(ui, Text::new(title, font, TEXT).line(about, Font::SMALL, QUIET))
    };
    let streak = || format!("streak: {}", counted(progress.daily.streak(Day::at(now())), "day"));
    match index {
        0 if is_picked("hold out", "Hold out", "won levels, endless".to_owned()) => {
            commands.open_dialog(EndlessDialog::default())
        }
        1 if is_picked("days", "Daily mazes", streak()) => {
            commands.open_dialog(Calendar::default())
        }
        2 if is_picked("my levels", "My levels", "opened or made".to_owned()) => {
            commands.open_dialog(MyLevelsDialog)
        }
        _ => {}
    }
}

struct Card<'a> {
    entry: BuiltInLevel,
    level: &'a Level,
    title: String,
    height: f32,
}

impl Card<'_> {
    fn draw(self, ui: &mut Ui, progress: &Progress, difficulty: Difficulty) -> Response {
        let Self { entry, level, title, height } = self;
        let metrics = Metrics::of(ui);
        let button = Button::new(entry.key()).height(height).padding(metrics.pick(6.0, 4.0));
        button.show(ui, Layout::bottom_up(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let line_height = metrics.pick(15.0, 13.0);
            row(ui, line_height, |ui| {
                if let Some(best) = progress.best(entry.key(), difficulty) {
                    text(ui, format!("best {best}"), Font::Bold(metrics.pick(12.0, 10.0)), ALLOWED);
                }
                rest(ui, |ui| match level.repeat {
                    None => {
                        pictures::stars(ui, line_height, progress.stars(entry.key(), difficulty));
                        let colour = if progress.has_medal(entry.key(), difficulty) {
                            GOLD
                        } else {
                            fade(QUIET, 0.35)
                        };
                        pictures::icon(ui, "medal", line_height, colour);
                    }
                    Some(_) => {
                        let words = if level.sandbox { "free building" } else { "no last wave" };
                        text(ui, words, Font::Plain(metrics.pick(12.0, 10.0)), QUIET);
                    }
                });
            });
            text(ui, title, Font::Bold(metrics.pick(14.0, 11.0)), TEXT);
            let thumbnail = Thumbnail::draw(ui.painter(), ui.available_rect_before_wrap(), level);
            let graph = level.fields.board();
            for state in level.lanes.iter().flat_map(|lane| lane.route(&level.fields).skip(1)) {
                thumbnail.dot(ui.painter(), graph.cell(state), 0.16, ROUTE);
            }
        })
    }
}

fn describe(ui: &mut Ui, level: Option<&Level>) {
    ui.vertical_centered(|ui| {
        // Room for two lines, so that the cards stay still as the pointer moves.
        ui.set_min_height(Metrics::of(ui).pick(32.0, 27.0));
        let Some(level) = level else { return };
        let length = if level.repeat.is_none() {
            counted(level.waves.len(), "wave") + ". "
        } else {
            String::new()
        };
        let challenge =
            level.challenge.map_or(String::new(), |challenge| format!(" Challenge: {challenge}."));
        text(
            ui,
            length + &level.about + &challenge,
            Font::Plain(Metrics::of(ui).pick(13.0, 11.5)),
            TEXT,
        );
    });
}
