//! Tells a page where the widgets are that it must answer [by itself](Hotspot).

use bevy::prelude::*;

use super::input::DoubleClickGuard;
use super::widgets::Painted;
use crate::platform::{Hotspot, Platform};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, publish);
}

fn publish(
    (painted, guard): (Res<Painted>, Res<DoubleClickGuard>),
    platform: Res<Platform>,
    mut published: Local<Vec<Hotspot>>,
) {
    let mut hotspots = Vec::new();
    for button in &painted.log.buttons {
        // The page must not act on a press that the game is going to ignore.
        if let Some(gesture) = &button.gesture
            && !guard.would_ignore(button.rect)
        {
            let rect = button.rect.intersect(button.clip) * painted.zoom;
            hotspots.push(Hotspot {
                edges: [rect.left(), rect.top(), rect.right(), rect.bottom()],
                has_focus: painted.log.focus.as_ref() == Some(&button.name),
                gesture: gesture.clone(),
            });
        }
    }
    if hotspots != *published {
        platform.set_hotspots(&hotspots);
        *published = hotspots;
    }
}
