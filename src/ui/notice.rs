//! Short-lived messages to the player.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{LayerId, Order};

use super::navigation::Showing;
use super::player_names::PlayerNames;
use super::sounds::PlaySound;
use super::widgets::{Bubble, Gui, PaintSet};
use super::wording::reason;
use crate::level::{Cue, Level, PowerKind};
use crate::session::{Verdict, Warning};
use crate::sim::{Event, Refusal};
use crate::sound::Sound;
use crate::view::palette::AMBER;
use crate::view::{ActiveGame, FrameSet, GameChanged, GameEvent, OrderResolved};

const MESSAGES_AT_ONCE: usize = 2;

#[derive(Resource, Default)]
pub struct Notice {
    /// The refusal in the status bar, with the seconds that it has left.
    refusal: Option<(String, f32)>,
    /// Whether the refusal's sound has yet to be played.
    is_refusal_new: bool,
    /// The text of a banner over any screen, with the seconds that it has left.
    alert: Option<(String, f32)>,
    /// The script's messages, over the board. Those past the first few wait their turn.
    messages: Vec<(String, f32)>,
}

impl Notice {
    pub fn refuse(&mut self, reason: impl ToString) {
        self.refusal = Some((reason.to_string(), 3.0));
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

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_ref().map(|(reason, _)| reason.as_str())
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().take(MESSAGES_AT_ONCE).map(|(text, _)| text.as_str())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Update, (expire, take_cues, take_refusals).chain().in_set(FrameSet::Preview))
        .add_systems(EguiPrimaryContextPass, draw_banner.in_set(PaintSet::Banner));
}

/// The banner lies at the bottom of the board or else above the dialog, so it covers no button.
fn draw_banner(mut gui: ResMut<Gui>, notice: Res<Notice>, showing: Showing) {
    let Some((words, _)) = &notice.alert else { return };
    let painter = gui.context.layer_painter(LayerId::new(Order::Tooltip, "banner".into()));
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
    mut events: MessageReader<GameEvent>,
    mut changes: MessageReader<GameChanged>,
    mut active: ResMut<ActiveGame>,
) {
    for warning in active.session.take_warnings() {
        notice.alert(match warning {
            Warning::Diverged { wave } => format!(
                "This version of Longway plays wave {wave} differently from the one that recorded it. The replay carries on from its next checkpoint."
            ),
            Warning::Unreadable { .. } => format!("That moment is reached another way, since {warning}."),
        });
    }
    if changes.read().last().is_some() {
        notice.messages.clear();
    }
    for event in events.read() {
        if let Event::GaveUp { player, reason } = **event
            && player == active.session.player()
            && !active.session.is_watching()
        {
            notice.refuse(reason);
        }
        let text = match **event {
            Event::Recovered { loot, .. } => format!("The loot is recovered, which saves {loot} ♥"),
            Event::Restless { .. } => {
                "Creeps that are kept waiting grow restless. In ten seconds they will break out."
                    .to_owned()
            }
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
        // An event that happens every time would otherwise queue its message for minutes.
        if !text.is_empty() && notice.messages.iter().all(|(shown, _)| *shown != text) {
            notice.messages.push((text, 7.0));
        }
    }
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

/// If a line of towers is refused in several places, the first refusal is shown.
fn take_refusals(
    mut notice: ResMut<Notice>,
    mut resolved: MessageReader<OrderResolved>,
    mut sounds: MessageWriter<PlaySound>,
    (names, active): (Res<PlayerNames>, Res<ActiveGame>),
) {
    let level = active.game().level();
    let refusals =
        Vec::from_iter(resolved.read().filter_map(|verdict| explain(verdict, level, &names)));
    if let Some(reason) = refusals.first() {
        notice.refuse(reason);
    }
    if notice.is_refusal_new {
        notice.is_refusal_new = false;
        sounds.write(PlaySound(Sound::Refuse));
    }
}

/// Why an order was refused, if it was.
fn explain(verdict: &Verdict, level: &Level, names: &PlayerNames) -> Option<String> {
    let refusal = verdict.result.err()?;
    let Some(rival) = verdict.rival.map(|player| names.of(player)) else {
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
    let Notice { refusal, alert, messages, .. } = &mut *notice;
    let texts = alert.iter_mut().chain(messages.iter_mut().take(MESSAGES_AT_ONCE));
    for seconds in
        texts.map(|(_, seconds)| seconds).chain(refusal.iter_mut().map(|(_, seconds)| seconds))
    {
        *seconds -= time.delta_secs();
    }
    refusal.take_if(|(_, seconds)| *seconds <= 0.0);
    alert.take_if(|(_, seconds)| *seconds <= 0.0);
    messages.retain(|(_, seconds)| *seconds > 0.0);
}
