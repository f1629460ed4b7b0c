//! Copying links to levels and packs, and results.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::action::Action;
use super::navigation::Screen;
use super::notice::Notice;
use super::schedule::{HandleInput, InputSet};
use crate::editor::link;
use crate::platform::{Platform, Reply};
use crate::profile::Settings;
use crate::room::ServerAddress;
use crate::storage::Persisted;
use crate::ui::game::CurrentMode;
use crate::view::ActiveGame;

/// What stands before the fragment when there is no page for a link to lead to.
const WITHOUT_A_PAGE: &str = "longway:";

/// What the browser has been asked to copy, until it says whether that has reached the clipboard.
#[derive(Resource, Default)]
enum Awaited {
    #[default]
    Nothing,
    Link,
    Text(String),
}

#[derive(SystemParam)]
pub struct LinkCopier<'w> {
    platform: Res<'w, Platform>,
    settings: Res<'w, Persisted<Settings>>,
    clipboard: ResMut<'w, EguiClipboard>,
    notice: ResMut<'w, Notice>,
    awaited: ResMut<'w, Awaited>,
}

impl LinkCopier<'_> {
    /// Copies a link that holds the text of a level or a pack, and tells the player how that went.
    pub fn copy(&mut self, text: &str) {
        let Some(fragment) = link::pack(text) else {
            return self
                .notice
                .alert("This is too large for a link. Send it as a file.".to_owned());
        };
        if self.platform.page().is_some() {
            *self.awaited = Awaited::Link;
            return self.platform.copy_link(&fragment);
        }
        // The server for rooms serves the game's page too.
        let (link, advice) = match ServerAddress::parse(&self.settings.server) {
            Ok(server) => (format!("{server}{fragment}"), "Whoever opens it plays this."),
            Err(_) => (
                format!("{WITHOUT_A_PAGE}{fragment}"),
                "A friend pastes it under My levels, Open a link.",
            ),
        };
        self.clipboard.set_text(&link);
        self.notice.tell_at_length(if self.clipboard.get_text() == Some(link) {
            format!("Link copied. {advice}")
        } else {
            "The clipboard did not take the link. Send a file instead.".to_owned()
        });
    }

    pub fn copy_text(&mut self, text: String) {
        if self.platform.page().is_some() {
            self.platform.copy_text(&text);
            *self.awaited = Awaited::Text(text);
        } else {
            self.clipboard.set_text(&text);
            let is_copied = self.clipboard.get_text().as_ref() == Some(&text);
            self.notice.tell_at_length(about_copying(&text, is_copied));
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Awaited>().add_systems(
        HandleInput,
        (report, copy_level_in_play.run_if(in_state(Screen::Playing))).in_set(InputSet::Respond),
    );
}

fn copy_level_in_play(
    mut actions: MessageReader<Action>,
    mut copier: LinkCopier,
    (active, mode): (Res<ActiveGame>, Res<CurrentMode>),
) {
    for _ in actions.read().filter(|&&action| action == Action::CopyLink) {
        copier.copy(&mode.text_to_share(active.game()));
    }
}

fn report(
    mut replies: MessageReader<Reply>,
    mut awaited: ResMut<Awaited>,
    mut notice: ResMut<Notice>,
) {
    for reply in replies.read() {
        let &Reply::Copied(is_copied) = reply else { continue };
        match std::mem::take(&mut *awaited) {
            Awaited::Nothing => {}
            Awaited::Link if is_copied => notice.tell("Link copied. Whoever opens it plays this."),
            Awaited::Link => notice.alert("The browser refused the clipboard, so the link is in the address bar. Copy it from there.".to_owned()),
            Awaited::Text(text) => notice.tell_at_length(about_copying(&text, is_copied)),
        }
    }
}

fn about_copying(text: &str, is_copied: bool) -> String {
    format!("{}: {text}", if is_copied { "Copied" } else { "The clipboard did not take this" })
}
