//! Short-lived messages to the player.

use bevy::prelude::*;

use crate::session::Warning;
use crate::sim::{Event, Refusal};
use crate::view::{ActiveGame, FrameSet, GameEvent, OrderResolved};

const MESSAGES_AT_ONCE: usize = 2;

#[derive(Resource, Default)]
pub(super) struct Notice {
    /// For the status bar, with the seconds that it has left.
    refusal: Option<(Refusal, f32)>,
    /// How many there have been.
    pub refusals: u32,
    /// For a banner over any screen.
    alert: Option<(String, f32)>,
    /// The script's messages, over the board. Those past the first few wait their turn.
    messages: Vec<(String, f32)>,
}

impl Notice {
    pub const fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some((refusal, 3.0));
        self.refusals += 1;
    }

    pub fn alert(&mut self, text: String) {
        self.alert = Some((text, 12.0));
    }

    /// A briefer banner, for good news.
    pub fn tell(&mut self, text: &str) {
        self.alert = Some((text.to_owned(), 3.0));
    }

    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal.map(|(refusal, _)| refusal)
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().take(MESSAGES_AT_ONCE).map(|(text, _)| text.as_str())
    }

    pub fn banner(&self) -> Option<&str> {
        self.alert.as_ref().map(|(text, _)| text.as_str())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Update, (expire, take_cues, take_refusals).chain().in_set(FrameSet::Preview));
}

fn take_cues(
    mut notice: ResMut<Notice>,
    mut events: MessageReader<GameEvent>,
    mut seen: Local<u64>,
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
    if active.is_new(&mut seen) {
        notice.messages.clear();
    }
    for event in events.read() {
        if let Event::GaveUp { reason } = **event
            && !active.session.is_watching()
        {
            notice.refuse(reason);
        }
        let Event::Cued { index } = **event else { continue };
        // The game may have been replaced since.
        let Some(cue) = active.game().level().cues.get(index) else { continue };
        let gold = if cue.gold > 0 { format!("  +{} gold", cue.gold) } else { String::new() };
        let text = format!("{}{gold}", cue.message).trim().to_owned();
        if !text.is_empty() {
            notice.messages.push((text, 7.0));
        }
    }
}

/// Of a line that is refused in several places, the first refusal is shown.
fn take_refusals(mut notice: ResMut<Notice>, mut resolved: MessageReader<OrderResolved>) {
    let refusals = Vec::from_iter(resolved.read().filter_map(|verdict| verdict.result.err()));
    if let Some(&refusal) = refusals.first() {
        notice.refuse(refusal);
    }
}

fn expire(mut notice: ResMut<Notice>, time: Res<Time>) {
    let run_out = |seconds: &mut f32| {
        *seconds -= time.delta_secs();
        *seconds <= 0.0
    };
    notice.refusal.take_if(|(_, seconds)| run_out(seconds));
    notice.alert.take_if(|(_, seconds)| run_out(seconds));
    let shown = ..notice.messages.len().min(MESSAGES_AT_ONCE);
    notice.messages.extract_if(shown, |(_, seconds)| run_out(seconds)).for_each(drop);
}
