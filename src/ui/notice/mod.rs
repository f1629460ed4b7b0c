//! Short-lived messages to the player.

mod stroke;

use bevy::prelude::*;
use bevy_egui::egui::LayerId;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::navigation::Showing;
use super::player_names::name_of;
use super::schedule::PaintSet;
use super::sounds::PlaySound;
use super::widgets::{Bubble, Gui};
use super::wording::reason;
use crate::level::{Cue, Level, PowerKind};
use crate::session::{Verdict, Warning};
use crate::sim::{Event, Order, People, Refusal};
use crate::sound::Sound;
use crate::source::capitalised;
use crate::units::TICKS_PER_SECOND;
use crate::view::palette::AMBER;
use crate::view::{ActiveGame, BossArrived, FrameSet, GameChanged, GameEvent, OrderResolved};
use stroke::{BuildOutcome, partial_stroke};

const MESSAGES_AT_ONCE: usize = 2;
/// A message is dropped this many ticks after its event, however fast the game runs.
const STALE_AFTER: u64 = 30 * TICKS_PER_SECOND as u64;

/// What the status bar says of an order that was not carried out in full.
pub struct RefusalNotice {
    pub words: String,
    pub is_partial: bool,
    seconds_left: f32,
}

struct BoardMessage {
    words: String,
    tick: u64,
    seconds_left: f32,
}

#[derive(Resource, Default)]
pub struct Notice {
    refusal_notice: Option<RefusalNotice>,
    /// Whether the refusal's sound has yet to be played.
    is_refusal_new: bool,
    /// The text of a banner over any screen, with the seconds that it has left.
    alert: Option<(String, f32)>,
    /// The messages over the board. Those past the first few wait their turn.
    messages: Vec<BoardMessage>,
}

impl Notice {
    pub fn refuse(&mut self, reason: impl ToString) {
        let words = format!("Not done: {}.", reason.to_string());
        self.refusal_notice = Some(RefusalNotice { words, is_partial: false, seconds_left: 4.0 });
        self.is_refusal_new = true;
    }

    pub fn alert(&mut self, text: String) {
        self.alert = Some((text, 12.0));
    }

    /// A briefer banner, for good news.
    pub fn tell(&mut self, text: &str) {
        self.alert = Some((text.to_owned(), 3.0));
    }

    /// A banner for good news that takes a moment to read.
    pub fn tell_at_length(&mut self, text: String) {
        self.alert = Some((text, 7.0));
    }

    /// A banner that goes as soon as it is no longer said.
    pub fn flash(&mut self, text: String) {
        self.alert = Some((text, 0.3));
    }

    /// Takes down a banner that later news has made untrue.
    pub fn forget_banner(&mut self) {
        self.alert = None;
    }

    pub const fn refusal_notice(&self) -> Option<&RefusalNotice> {
        self.refusal_notice.as_ref()
    }

    /// The player has gone on to something that worked.
    pub fn forget_refusal(&mut self) {
        self.refusal_notice = None;
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().take(MESSAGES_AT_ONCE).map(|message| message.words.as_str())
    }

    /// An event that happens every time would otherwise queue its message again and again.
    pub fn post(&mut self, words: String, tick: u64) {
        if !words.is_empty() && self.messages.iter().all(|message| message.words != words) {
            self.messages.push(BoardMessage { words, tick, seconds_left: 7.0 });
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(
            Update,
            (expire, take_refusals, take_cues, watch_challenge).chain().in_set(FrameSet::Preview),
        )
        .add_systems(EguiPrimaryContextPass, draw_banner.in_set(PaintSet::Banner));
}

/// The banner lies at the bottom of the board or else above the dialog, so it covers no button.
fn draw_banner(mut gui: ResMut<Gui>, notice: Res<Notice>, showing: Showing) {
    let Some((words, _)) = &notice.alert else { return };
    let painter = gui.context.layer_painter(LayerId::new(egui::Order::Tooltip, "banner".into()));
    if showing.has_dialog() {
        let room = gui.screen.shrink(4.0);
        gui.banner_height =
            Bubble::message(AMBER).paint(&painter, room, room.center_top(), words).bottom();
    } else {
        let room = gui.room.shrink(8.0);
        Bubble::message(AMBER).paint(&painter, room, room.center_bottom(), words);
    }
}

fn take_cues(
    mut notice: ResMut<Notice>,
    (mut events, mut arrivals): (MessageReader<GameEvent>, MessageReader<BossArrived>),
    mut changes: MessageReader<GameChanged>,
    mut active: ResMut<ActiveGame>,
) {
    for warning in active.session.playthrough.take_warnings() {
        notice.alert(match warning {
            Warning::Diverged { wave } => format!(
                "This version of Longway plays wave {wave} differently from the one that recorded it. The replay carries on from its next checkpoint."
            ),
            Warning::Unreadable { .. } => format!("That moment is reached another way, since {warning}."),
        });
    }
    if changes.read().last().is_some() {
        notice.messages.clear();
        // A room's refusal may be what explains the change.
        notice.refusal_notice.take_if(|_| !active.session.is_shared());
    }
    let now = active.game().status().tick;
    notice.messages.retain(|message| now < message.tick + STALE_AFTER);
    for boss in arrivals.read() {
        if let Some(rules) = active.game().rules().creeps.get(boss.kind.index()) {
            notice.post(
                format!(
                    "{}! If it gets out, it takes {} ♥.",
                    capitalised(&rules.name),
                    rules.lives
                ),
                now,
            );
        }
    }
    for event in events.read() {
        if let Event::GaveUp { player, reason } = **event
            && Some(player) == active.session.player()
            && active.session.is_playing()
        {
            notice.refuse(reason);
        }
        let text = match **event {
            Event::Recovered { loot, .. } => format!("The loot is recovered, which saves {loot} ♥"),
            Event::Restless { .. } => {
                "Creeps that are kept waiting grow restless. In ten seconds they will break out."
                    .to_owned()
            }
            Event::HeldOn { .. } => format!(
                "That one held on. Wear it down to {} health, and it will fall.",
                active.game().rules().physics.grip
            ),
            Event::PowerUsed { does, .. } => match does {
                PowerKind::Smash => "A wall has been smashed. Weapons cannot be.",
                PowerKind::Jam => "Weapons close by are jammed. Those further off are not.",
                PowerKind::Leap => "It has leapt a part of the maze.",
            }
            .to_owned(),
            // The game may have been replaced since the event was sent.
            Event::Cued { index, times } => active
                .game()
                .level()
                .cues
                .get(index)
                .map_or(String::new(), |cue| describe(cue, times)),
            _ => continue,
        };
        notice.post(text, now);
    }
}

/// Says so at the moment that the level's challenge is missed.
fn watch_challenge(
    mut notice: ResMut<Notice>,
    mut changes: MessageReader<GameChanged>,
    mut was_kept: Local<bool>,
    active: Res<ActiveGame>,
) {
    let (game, is_same_game) = (active.game(), changes.read().last().is_none());
    let Some(challenge) = game.level().challenge else { return };
    let is_kept = game.statistics().keep_to(challenge);
    if *was_kept && !is_kept && is_same_game && active.session.is_playing() {
        notice.post(format!("The challenge is missed: {challenge}."), game.status().tick);
    }
    *was_kept = is_kept;
}

fn describe(cue: &Cue, times: u32) -> String {
    let mut text = cue.message.clone();
    for (amount, unit) in
        [(cue.gold, "gold"), (cue.lives, "♥")].into_iter().filter(|&(amount, _)| amount != 0)
    {
        let sign = if amount > 0 { '+' } else { '−' };
        text += &format!("  {sign}{} {unit}", amount.abs() * i64::from(times));
    }
    text.trim().to_owned()
}

/// The verdicts on one drag are reported together, once they have all come.
fn take_refusals(
    mut notice: ResMut<Notice>,
    mut resolved: MessageReader<OrderResolved>,
    mut gathered: Local<Vec<Verdict>>,
    mut sounds: MessageWriter<PlaySound>,
    active: Res<ActiveGame>,
) {
    let (game, level) = (active.game(), active.game().level());
    let stroke_of =
        |order: &Order| if let Order::Place { stroke, .. } = order { *stroke } else { None };
    let are_together =
        |a: &Order, b: &Order| stroke_of(a).is_some() && stroke_of(a) == stroke_of(b);
    gathered.extend(resolved.read().map(|verdict| verdict.0.clone()));
    let is_unfinished = |verdict: &Verdict| {
        active
            .session
            .mailbox
            .pending()
            .next()
            .is_some_and(|next| are_together(&verdict.order, next))
    };
    let finished = gathered.iter().position(is_unfinished).unwrap_or(gathered.len());
    for verdicts in gathered[..finished].chunk_by(|a, b| are_together(&a.order, &b.order)) {
        let outcomes =
            Vec::from_iter(verdicts.iter().map(|verdict| BuildOutcome::of(verdict, game)));
        if let Some(words) = partial_stroke(&outcomes, level) {
            notice.refusal_notice =
                Some(RefusalNotice { words, is_partial: true, seconds_left: 6.0 });
        } else if let Some(reason) =
            verdicts.iter().find_map(|verdict| explain(verdict, level, &active.session.people))
        {
            notice.refuse(reason);
        } else {
            notice.forget_refusal();
        }
    }
    gathered.drain(..finished);
    if notice.is_refusal_new {
        notice.is_refusal_new = false;
        sounds.write(PlaySound(Sound::Refuse));
    }
}

/// Why an order was refused, if it was.
fn explain(verdict: &Verdict, level: &Level, people: &People) -> Option<String> {
    let refusal = verdict.result.err()?;
    let Some(rival) = verdict.rival.map(|player| name_of(player, people)) else {
        return Some(reason(refusal, level));
    };
    Some(match refusal {
        Refusal::NoGold => format!("{rival} spent the gold first"),
        Refusal::NoTower => format!("{rival} had just sold that tower"),
        Refusal::AlreadyDone => format!("{rival} had just done that"),
        _ => format!("{rival} built there first"),
    })
}

fn expire(mut notice: ResMut<Notice>, time: Res<Time>) {
    let Notice { refusal_notice, alert, messages, .. } = &mut *notice;
    let shown = messages.iter_mut().take(MESSAGES_AT_ONCE).map(|message| &mut message.seconds_left);
    let others = [
        refusal_notice.as_mut().map(|refusal_notice| &mut refusal_notice.seconds_left),
        alert.as_mut().map(|(_, seconds)| seconds),
    ];
    for seconds in shown.chain(others.into_iter().flatten()) {
        *seconds -= time.delta_secs();
    }
    refusal_notice.take_if(|refusal_notice| refusal_notice.seconds_left <= 0.0);
    alert.take_if(|(_, seconds)| *seconds <= 0.0);
    messages.retain(|message| message.seconds_left > 0.0);
}
