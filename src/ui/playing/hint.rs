//! Asking the expert for a hint, and showing it in words. The board shows what it has pencilled in.

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy::window::RequestRedraw;
use bevy_egui::egui::Ui;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::balance::{Gain, Hint};
use crate::level::{Rules, TowerRules};
use crate::platform::in_background;
use crate::profile::{Command, Settings};
use crate::session::{HintedTower, Session};
use crate::sim::{Order, Simulation, TowerId};
use crate::source::counted;
use crate::ui::action::{Action, HintAction};
use crate::ui::input::ignore_second_click;
use crate::ui::navigation::{Screen, Showing};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::{Button, choices_where, note};
use crate::ui::wording::with_key;
use crate::view::{ActiveGame, FrameSet, GameChanged};

/// A route that grows by less than this factor is not worth a mention.
const NOTABLY_LONGER: f64 = 1.1;

#[derive(Resource, Default)]
pub enum HintState {
    #[default]
    Idle,
    Searching(Task<Option<Hint>>, ClaimBasis),
    /// With what the hinted towers gain, for as long as that holds.
    Shown(Option<Claim>),
}

pub struct Claim {
    words: String,
    basis: ClaimBasis,
}

/// What a hint's gain was reckoned with, apart from its own towers.
#[derive(PartialEq)]
pub struct ClaimBasis {
    waves_begun: usize,
    towers: Vec<(TowerId, u8)>,
}

impl ClaimBasis {
    fn of(session: &Session) -> Self {
        let game: &Simulation = session.simulation();
        let built = session.hinted_towers.iter().filter_map(|hinted| hinted.tower(game));
        let own: Vec<TowerId> = built.map(|tower| tower.id).collect();
        let others = game.towers().filter(|tower| !own.contains(&tower.id));
        Self {
            waves_begun: game.waves().begun(),
            towers: others.map(|tower| (tower.id, tower.level)).collect(),
        }
    }
}

impl HintState {
    /// For the status bar.
    pub fn line(&self) -> Option<&str> {
        match self {
            Self::Idle => None,
            Self::Searching(..) => Some("The expert is looking at your board…"),
            Self::Shown(claim) => claim.as_ref().map(|claim| claim.words.as_str()),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<HintState>()
        .add_systems(HandleInput, perform.in_set(InputSet::Board))
        .add_systems(
            Update,
            follow
                .after(FrameSet::Advance)
                .before(FrameSet::Preview)
                .run_if(in_state(Screen::Playing)),
        )
        .add_systems(OnExit(Screen::Playing), |mut hint_state: ResMut<HintState>| {
            *hint_state = HintState::Idle
        });
}

fn perform(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut hint_state: ResMut<HintState>,
    mut active: ResMut<ActiveGame>,
    mut notice: ResMut<Notice>,
    (showing, room): (Showing, Option<Res<CurrentRoom>>),
) {
    for action in actions.read().filter(|_| showing.is_in_play()) {
        let Action::Hint(action) = *action else { continue };
        // Another of the buttons takes the place of the one that was pressed.
        commands.run_system_cached(ignore_second_click);
        let session: &mut Session = &mut active.session;
        let has_seat: bool = room.as_ref().is_none_or(|room| room.client.seat().is_some());
        match (action, &*hint_state) {
            (HintAction::Drop, _) => {
                session.clear_hint();
                *hint_state = HintState::Idle;
            }
            (HintAction::Next, HintState::Idle) if has_seat && is_offered(session) => {
                session.pause_if_alone();
                notice.forget_banner();
                let search: Task<Option<Hint>> =
                    in_background(Hint::find(session.simulation().fork()));
                *hint_state = HintState::Searching(search, ClaimBasis::of(session));
            }
            (HintAction::Next, HintState::Shown(_)) => {
                if let Err(refusal) = session.build_hint() {
                    notice.refuse(refusal);
                }
            }
            (HintAction::Next, HintState::Idle) => notice.tell("There are no hints here."),
            (HintAction::Next, HintState::Searching(..)) => {}
        }
    }
}

fn is_offered(session: &Session) -> bool {
    session.is_playing() && !session.is_over() && Hint::is_possible(session.simulation())
}

/// Takes in a hint that has been found, and drops one that is used up or is for another game.
fn follow(
    mut changes: MessageReader<GameChanged>,
    mut hint_state: ResMut<HintState>,
    mut active: ResMut<ActiveGame>,
    mut notice: ResMut<Notice>,
    mut next_frame: MessageWriter<RequestRedraw>,
) {
    let session: &mut Session = &mut active.session;
    let is_other_game: bool = changes.read().last().is_some();
    let is_used_up: bool =
        matches!(*hint_state, HintState::Shown(_)) && session.rest_of_hint().next().is_none();
    if is_other_game || is_used_up || session.is_over() {
        session.clear_hint();
        *hint_state = HintState::Idle;
    }
    match &mut *hint_state {
        HintState::Shown(claim)
            if claim.as_ref().is_some_and(|claim| claim.basis != ClaimBasis::of(session)) =>
        {
            *claim = None;
            session.hinted_route.clear();
        }
        HintState::Searching(search, asked_in) => match check_ready(search) {
            None => _ = next_frame.write(RequestRedraw),
            Some(None) => {
                notice.tell("In its quick look, the expert finds nothing to add. Ask again later.");
                *hint_state = HintState::Idle;
            }
            Some(Some(hint)) => {
                let words: String = describe_gain(&hint, session.simulation().status().lives);
                let is_current: bool = *asked_in == ClaimBasis::of(session);
                session.hinted_towers = hint.hinted_towers;
                session.submit(Order::Hint);
                if is_current {
                    session.hinted_route = hint.route;
                }
                *hint_state = HintState::Shown(
                    is_current.then(|| Claim { words, basis: ClaimBasis::of(session) }),
                );
            }
        },
        HintState::Idle | HintState::Shown(_) => {}
    }
}

fn describe_gain(hint: &Hint, lives_left: u32) -> String {
    let [before, after]: [f64; 2] = hint.lengths;
    let route: String = if after > NOTABLY_LONGER * before {
        format!("the route grows from {before:.1} to {after:.1}, and ")
    } else {
        String::new()
    };
    let gates: &str = if hint.works_gates { ", if you shut each gate as they come" } else { "" };
    let Some(Gain { toughness, wave, lives: [before, after] }) = hint.gain else {
        return format!("With these, {route}you have more to spare{gates}.");
    };
    let cost: String = match after {
        0 => "no lives".to_owned(),
        1 => "1 life".to_owned(),
        _ => format!("{after} lives"),
    };
    let tougher: String =
        if toughness > 1 { format!(" at {toughness}× health") } else { String::new() };
    let warning: &str = if toughness == 1 && after >= u64::from(lives_left) {
        " That is still too many."
    } else {
        ""
    };
    format!(
        "With these, {route}wave {wave}{tougher} costs {cost} instead of {before}{gates}.{warning}"
    )
}

/// The button that asks for a hint or, with one, what is left of it and the buttons for that.
pub(super) fn draw(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    hint_state: &HintState,
    session: &Session,
    settings: &Settings,
) {
    let tip = |words: &str| with_key(words, settings, Command::Hint);
    let mut chosen: Option<HintAction> = None;
    match hint_state {
        HintState::Idle => {
            let ask = Button::new("hint")
                .tip(tip("Pencil in the expert's next builds. Your result will say so"));
            if is_offered(session) && ask.text(ui, "Hint") {
                chosen = Some(HintAction::Next);
            }
        }
        HintState::Searching(..) => {
            if Button::new("stop hint").lit(true).text(ui, "Stop looking") {
                chosen = Some(HintAction::Drop);
            }
        }
        HintState::Shown(_) => {
            let game: &Simulation = session.simulation();
            let hinted_towers: Vec<HintedTower> = session.rest_of_hint().collect();
            let can_pay: bool = hinted_towers
                .first()
                .is_some_and(|first| first.within(game.status().gold, game).is_some());
            let buttons = [
                ("build hint", "Build it", HintAction::Next),
                ("drop hint", "Rub it out", HintAction::Drop),
            ];
            chosen = choices_where(ui, &buttons, "build hint", |action| {
                can_pay || action == HintAction::Drop
            });
            note(ui, describe_towers(&hinted_towers, game));
        }
    }
    actions.write_batch(chosen.map(Action::Hint));
}

/// Such as "Build 12 walls, 2 guns (rifle). Upgrade 1 mortar (level 2). That is 229 gold."
fn describe_towers(hinted_towers: &[HintedTower], game: &Simulation) -> String {
    let (new, standing): (Vec<HintedTower>, Vec<HintedTower>) =
        hinted_towers.iter().partition(|hinted| hinted.tower(game).is_none());
    let mut words = String::new();
    for (verb, towers) in [("Build", new), ("Upgrade", standing)] {
        if !towers.is_empty() {
            words += &format!("{verb} {}. ", list_towers(&towers, game.rules()));
        }
    }
    let price: u64 = hinted_towers.iter().map(|hinted| hinted.price(game)).sum();
    match price.saturating_sub(game.status().gold) {
        0 => format!("{words}That is {price} gold."),
        lacking => format!("{words}That is {price} gold, so {lacking} must come later."),
    }
}

fn list_towers(hinted_towers: &[HintedTower], rules: &Rules) -> String {
    let mut counts: IndexMap<(&str, String), usize, FxBuildHasher> = IndexMap::default();
    for hinted in hinted_towers {
        let tower: &TowerRules = &rules[hinted.site.kind];
        let form: String = match (hinted.level, tower.form_name(hinted.level)) {
            (0, _) => String::new(),
            (_, Some(name)) => format!(" ({name})"),
            (level, None) => format!(" (level {})", level + 1),
        };
        let aim: &str = if hinted.spot.is_some() { " aimed at the pit" } else { "" };
        *counts.entry((&tower.name, form + aim)).or_default() += 1;
    }
    let parts = counts.into_iter().map(|((name, what), count)| counted(count, name) + &what);
    Vec::from_iter(parts).join(", ")
}
