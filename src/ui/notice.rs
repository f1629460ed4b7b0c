//! Short-lived messages to the player.

use bevy::prelude::*;

use crate::sim::Refusal;

#[derive(Resource, Default)]
pub(super) struct Notice {
    /// For the status bar, with the seconds that it has left.
    refusal: Option<(Refusal, f32)>,
    /// For a banner over any screen.
    alert: Option<(String, f32)>,
}

impl Notice {
    pub const fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some((refusal, 3.0));
    }

    pub fn alert(&mut self, text: String) {
        self.alert = Some((text, 12.0));
    }

    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal.map(|(refusal, _)| refusal)
    }

    pub fn banner(&self) -> Option<&str> {
        self.alert.as_ref().map(|(text, _)| text.as_str())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_systems(Update, expire);
}

fn expire(mut notice: ResMut<Notice>, time: Res<Time>) {
    let run_out = |seconds: &mut f32| {
        *seconds -= time.delta_secs();
        *seconds <= 0.0
    };
    notice.refusal.take_if(|(_, seconds)| run_out(seconds));
    notice.alert.take_if(|(_, seconds)| run_out(seconds));
}
