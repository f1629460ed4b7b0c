//! Which screen is showing, and which dialog covers it. Each is a Bevy state.

use std::any::TypeId;

use bevy::ecs::system::{ScheduleSystem, SystemParam};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::action::Action;
use super::schedule::{HandleInput, InputSet, PaintSet};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Levels,
    Playing,
    Editor,
}

/// A resource that holds what one dialog is about, for as long as that dialog is showing.
pub trait Dialog: Resource {
    /// Whether closing a dialog that was opened from this one comes back here. If so, this dialog
    /// must hold no data, since its resource is removed while it is covered.
    const IS_RETURNED_TO: bool = false;
}

/// Which type of [`Dialog`] is showing.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpenDialog(Option<TypeId>);

impl OpenDialog {
    pub fn of<D: Dialog>() -> Self {
        Self(Some(TypeId::of::<D>()))
    }
}

/// The open dialog is last. Before it are the dialogs that closing it returns to.
#[derive(Resource, Default)]
struct DialogStack(Vec<StackEntry>);

struct StackEntry {
    dialog: OpenDialog,
    is_returned_to: bool,
}

pub trait AddDialog {
    /// Runs `draw` while a dialog of type `D` is showing, and removes its resource afterwards.
    fn add_dialog<D: Dialog, M>(
        &mut self,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddDialog for App {
    fn add_dialog<D: Dialog, M>(
        &mut self,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let state = OpenDialog::of::<D>();
        self.add_systems(
            EguiPrimaryContextPass,
            draw.in_set(PaintSet::Dialog).run_if(in_state(state)),
        )
        .add_systems(OnExit(state), |world: &mut World| drop(world.remove_resource::<D>()))
    }
}

pub trait Navigate {
    /// Closes every dialog too. Going to the screen that is showing leaves it and enters it again.
    fn go_to(&mut self, screen: Screen);
    fn open_dialog<D: Dialog>(&mut self, dialog: D);
    fn close_dialog(&mut self);
    fn close_all_dialogs(&mut self);
}

impl Navigate for Commands<'_, '_> {
    fn go_to(&mut self, screen: Screen) {
        self.set_state(screen);
        self.close_all_dialogs();
    }

    fn open_dialog<D: Dialog>(&mut self, dialog: D) {
        self.insert_resource(dialog);
        push_dialog(
            self,
            StackEntry { dialog: OpenDialog::of::<D>(), is_returned_to: D::IS_RETURNED_TO },
        );
    }

    fn close_dialog(&mut self) {
        change_stack(self, |stack| _ = stack.pop());
    }

    fn close_all_dialogs(&mut self) {
        change_stack(self, Vec::clear);
    }
}

fn push_dialog(commands: &mut Commands, entry: StackEntry) {
    change_stack(commands, |stack| {
        stack.retain(|covered| covered.is_returned_to && covered.dialog != entry.dialog);
        stack.push(entry);
    });
}

fn change_stack(
    commands: &mut Commands,
    change: impl FnOnce(&mut Vec<StackEntry>) + Send + 'static,
) {
    commands.queue(|world: &mut World| {
        let stack = &mut world.resource_mut::<DialogStack>().into_inner().0;
        change(stack);
        let top = stack.last().map_or(OpenDialog::default(), |entry| entry.dialog);
        world.resource_mut::<NextState<OpenDialog>>().into_inner().set_if_neq(top);
    });
}

/// What the player sees now.
#[derive(SystemParam)]
pub struct Showing<'w> {
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<OpenDialog>>,
    next_screen: Res<'w, NextState<Screen>>,
    next_dialog: Res<'w, NextState<OpenDialog>>,
}

impl Showing<'_> {
    pub fn screen(&self) -> Screen {
        **self.screen
    }

    pub fn dialog(&self) -> OpenDialog {
        **self.dialog
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.0.is_some()
    }

    /// Whether input goes to a game's board.
    pub fn is_in_play(&self) -> bool {
        self.screen() == Screen::Playing && !self.has_dialog()
    }

    /// Whether input goes to the editor's board.
    pub fn is_editing(&self) -> bool {
        self.screen() == Screen::Editor && !self.has_dialog()
    }

    /// Whether another screen or dialog has been asked for, and is yet to be entered.
    pub fn is_about_to_change(&self) -> bool {
        self.is_changing_screen() || !matches!(*self.next_dialog, NextState::Unchanged)
    }

    /// Whether a screen has been asked for, and is yet to be entered.
    pub fn is_changing_screen(&self) -> bool {
        !matches!(*self.next_screen, NextState::Unchanged)
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<OpenDialog>()
        .init_resource::<DialogStack>()
        .add_systems(HandleInput, go_back.in_set(InputSet::Respond));
}

fn go_back(mut commands: Commands, mut actions: MessageReader<Action>, showing: Showing) {
    for _ in actions.read().filter(|&&action| action == Action::Back) {
        if showing.has_dialog() {
            commands.close_dialog();
        } else if showing.screen() == Screen::Levels {
            commands.go_to(Screen::Title);
        }
    }
}
