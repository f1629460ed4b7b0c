//! The room: its link, who is in it, and the way out.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::Ui;

use super::pick_level::PickLevel;
use super::{fields, seats};
use crate::platform::{Gesture, Platform, Reply};
use crate::profile::Settings;
use crate::room::protocol::{MatchState, Member};
use crate::room::{RoomClient, Status};
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, OpenDialog, Screen, Showing};
use crate::ui::together::{CurrentRoom, DesyncReport, Entrance, RoomRequest};
use crate::ui::widgets::layout::{body, footer, header_with_exit, rest, row};
use crate::ui::widgets::{
    Button, Font, Gui, Metrics, Style, Text, caption, choices, log, note, question, text, tile,
};
use crate::ui::wording::shortened;
use crate::view::palette::{AMBER, BACKDROP, QUIET, ROUTE, TEXT};
use crate::view::{ActiveGame, FrameSet, PlayerLook};

#[derive(Resource, Default)]
pub struct RoomDialog {
    /// Whether the link reached the clipboard, once that has been tried.
    is_copied: Option<bool>,
}

impl Dialog for RoomDialog {}

#[derive(Clone, Copy)]
enum Answer {
    Leave,
    Lock(bool),
    ExportReport,
    Ready(bool),
    PickLevel,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<RoomDialog, _>((draw_waiting, draw).run_if(resource_exists::<CurrentRoom>))
        .add_systems(Update, follow_room.in_set(FrameSet::Preview));
}

/// The dialog opens as a room is entered, and closes when there is none. It is also a match's lobby, which stays
/// until the match begins.
fn follow_room(
    mut commands: Commands,
    mut was_in_lobby: Local<bool>,
    room: Option<Res<CurrentRoom>>,
    showing: Showing,
) {
    let is_open = showing.dialog() == OpenDialog::of::<RoomDialog>();
    let is_in_lobby: bool = room.as_ref().is_some_and(|room| room.client.is_in_lobby());
    match room {
        Some(room) if room.is_added() => {
            commands.close_all_dialogs();
            commands.open_dialog(RoomDialog::default());
        }
        _ if showing.is_about_to_change() => return,
        Some(_) if is_in_lobby && !showing.has_dialog() => {
            commands.open_dialog(RoomDialog::default())
        }
        Some(_) if *was_in_lobby && !is_in_lobby => commands.close_all_dialogs(),
        None if is_open => commands.close_all_dialogs(),
        _ => {}
    }
    *was_in_lobby = is_in_lobby;
}

fn draw_waiting(mut commands: Commands, gui: Res<Gui>, room: Res<CurrentRoom>) {
    if room.client.has_joined() {
        return;
    }
    let title = if room.entrance == Entrance::Joined {
        "Joining the room…"
    } else {
        "Opening the room…"
    };
    if question(
        &gui,
        title,
        &format!("Waiting for {}", room.invite.server),
        &[("cancel", "Cancel", ())],
    )
    .is_some()
    {
        commands.write_message(RoomRequest::Leave);
    }
}

fn draw(
    mut commands: Commands,
    (mut dialog, mut room): (ResMut<RoomDialog>, ResMut<CurrentRoom>),
    (mut settings, mut clipboard): (ResMut<Persisted<Settings>>, ResMut<EguiClipboard>),
    mut replies: MessageReader<Reply>,
    (gui, platform, report): (Res<Gui>, Res<Platform>, Option<Res<DesyncReport>>),
    active: Res<ActiveGame>,
) {
    if !room.client.has_joined() {
        return;
    }
    for reply in replies.read() {
        if let Reply::Copied(is_copied) = reply {
            dialog.is_copied = Some(*is_copied);
        }
    }
    let mut answer = None;
    let lobby: Option<MatchState> =
        room.client.match_state().filter(|state| !state.has_begun).cloned();
    gui.dialog("room", 680.0, |ui| {
        if lobby.is_some() {
            text(
                ui,
                format!("Versus: {}", shortened(&active.game().level().name)),
                Font::TITLE,
                TEXT,
            );
        } else if header_with_exit(ui, "Your room", "To the game", |_| {}) {
            commands.close_all_dialogs();
        }
        body(ui, |ui| {
            if link(ui, &room, dialog.is_copied) {
                dialog.is_copied = copy_link(&room, &platform, &mut clipboard);
            }
            if let Some(state) = &lobby {
                seats::draw(ui, &mut room.client, state);
            }
            fields::name(ui, &mut settings);
            ui.add_space(gui.metrics.gap());
            caption(ui, "In the room");
            for member in room.client.members().to_vec() {
                if member_row(ui, &member, &room) {
                    room.client.remove(member.id);
                }
            }
        });
        footer(ui, |ui| answer = buttons(ui, &room, report.is_some(), active.session.is_over()));
    });
    match (answer, report) {
        (Some(Answer::Leave), _) if lobby.is_some() => commands.go_to(Screen::Title),
        (Some(Answer::Leave), _) => _ = commands.write_message(RoomRequest::Leave),
        (Some(Answer::Ready(is_ready)), _) => room.client.set_ready(is_ready),
        (Some(Answer::PickLevel), _) => commands.open_dialog(PickLevel),
        (Some(Answer::Lock(is_locked)), _) => room.client.lock(is_locked),
        (Some(Answer::ExportReport), Some(report)) => {
            for (name, text) in report.0.files() {
                let stem = format!("desync {}", name.trim_end_matches(".replay.ron"));
                platform.export("report", &stem, ".replay.ron", || text.into_bytes());
            }
        }
        _ => {}
    }
}

/// Returns whether the player has asked to copy the link.
fn link(ui: &mut Ui, room: &CurrentRoom, is_copied: Option<bool>) -> bool {
    let mut is_asked = false;
    row(ui, Metrics::of(ui).button_height(), |ui| {
        let label = if is_copied == Some(true) { "Copied" } else { "Copy link" };
        is_asked = Button::new("copy link").style(Style::Primary).width(110.0).text(ui, label);
        log::gesture(ui, "copy link", Gesture::Copy);
        rest(ui, |ui| {
            tile().fill(BACKDROP).inner_margin(9).show(ui, |ui| {
                ui.set_width(ui.available_width());
                text(ui, &room.invite, Font::CODE, ROUTE);
            });
        });
    });
    let trouble = if *room.client.status() == Status::Reconnecting {
        "The connection is lost, and is being tried again. Your game is saved, and you can carry on alone."
    } else if is_copied == Some(false) && Platform::HAS_PATHS {
        "The clipboard did not take the link."
    } else if is_copied == Some(false) {
        "The browser refused the clipboard. Copy the link from the address bar."
    } else if room.client.is_locked() {
        "The room is locked, so the link lets nobody new in."
    } else {
        note(
            ui,
            room.advice.unwrap_or(match room.client.match_state() {
                Some(state) if state.has_begun => "Whoever opens the link watches the match.",
                Some(_) => {
                    "Send the link to your friends. The match begins when all who play are ready."
                }
                None => "Whoever opens the link joins, at any time. Four play, and any more watch.",
            }),
        );
        return is_asked;
    };
    text(ui, trouble, Font::NOTE, AMBER);
    is_asked
}

/// Returns whether the link reached the clipboard. A browser answers later.
fn copy_link(
    room: &CurrentRoom,
    platform: &Platform,
    clipboard: &mut EguiClipboard,
) -> Option<bool> {
    if platform.page().is_some() {
        platform.copy_link(&room.invite.fragment());
        return None;
    }
    let link = room.invite.to_string();
    clipboard.set_text(&link);
    Some(clipboard.get_text() == Some(link))
}

/// Returns whether the host has asked to remove the member.
fn member_row(ui: &mut Ui, member: &Member, room: &CurrentRoom) -> bool {
    let is_you = room.client.you() == Some(member);
    let remarks = [
        (is_you, "you"),
        (member.is_host, "host"),
        (member.seat.is_none(), "watching"),
        (!member.is_connected, "away"),
    ];
    let remarks =
        Vec::from_iter(remarks.into_iter().filter_map(|(applies, word)| applies.then_some(word)));
    let (glyph, colour) =
        member.seat.map(PlayerLook::of).map_or(('○', QUIET), |look| (look.glyph, look.colour));
    let mut is_removed = false;
    row(ui, Metrics::of(ui).button_height(), |ui| {
        let is_protected: bool = room.client.is_contested() && member.seat.is_some();
        if room.client.is_host() && !is_you && !is_protected {
            is_removed =
                Button::new(format!("remove {}", member.id)).width(110.0).text(ui, "Remove");
        }
        rest(ui, |ui| {
            Text::new(glyph, Font::HEADING, colour).min_width(20.0).show(ui);
            text(ui, member.label(), Font::LARGE, if member.is_connected { TEXT } else { QUIET });
            if !remarks.is_empty() {
                note(ui, format!("· {}", remarks.join(" · ")));
            }
        });
    });
    is_removed
}

fn buttons(ui: &mut Ui, room: &CurrentRoom, has_report: bool, is_over: bool) -> Option<Answer> {
    let client: &RoomClient = &room.client;
    let leave: &str = match client.match_state() {
        Some(state) if !state.has_begun || client.seat().is_none() || is_over => "Leave",
        Some(state) if state.is_between_people => "Leave, as a loss",
        _ => "Leave, and carry on alone",
    };
    let mut buttons = vec![("leave", leave, Answer::Leave)];
    if room.client.is_host() {
        let is_locked = room.client.is_locked();
        buttons.push((
            "lock",
            if is_locked { "Unlock the room" } else { "Lock the room" },
            Answer::Lock(!is_locked),
        ));
    }
    if has_report {
        buttons.push(("export report", "Export the bug report", Answer::ExportReport));
    }
    if let Some(state) = client.match_state().filter(|state| !state.has_begun) {
        buttons.extend(client.is_host().then_some(("levels", "Another level", Answer::PickLevel)));
        if let Some(seat) = client.seat() {
            let is_ready: bool = state.ready.get(usize::from(seat)) == Some(&true);
            buttons.push((
                "ready",
                seats::ready_label(client, state, seat),
                Answer::Ready(!is_ready),
            ));
        }
    }
    choices(ui, &buttons, if client.members().len() > 1 { "ready" } else { "" })
}
