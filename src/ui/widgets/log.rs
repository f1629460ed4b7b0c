//! A list of what each pass drew and where. The tutorial finds buttons in it, and tests read it.

use bevy_egui::egui::{Context, Id, Rect, Response, Ui, UiKind};

use crate::platform::Gesture;

#[derive(Clone, Default)]
pub struct WidgetLog {
    /// What the tutorial has put a ring round.
    pub ring: Option<Rect>,
    /// Every text on screen, under a dialog too.
    pub texts: Vec<String>,
    /// The buttons and the labels that no dialog covers.
    pub buttons: Vec<Placed>,
    pub labels: Vec<Placed>,
    /// The name of the button that has the keyboard's focus.
    pub focus: Option<String>,
    pub(super) was_clicked: bool,
}

#[derive(Clone)]
pub struct Placed {
    pub name: String,
    pub rect: Rect,
    /// The part of the screen that the widget's panel or scroll area shows.
    pub clip: Rect,
    pub can_scroll: bool,
    pub gesture: Option<Gesture>,
}

impl Placed {
    fn new(ui: &Ui, name: &str, rect: Rect) -> Self {
        let can_scroll = ui.stack().contained_in(UiKind::ScrollArea);
        Self { name: name.to_owned(), rect, clip: ui.clip_rect(), can_scroll, gesture: None }
    }
}

pub fn edit<R>(context: &Context, change: impl FnOnce(&mut WidgetLog) -> R) -> R {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn button(ui: &Ui, name: &str, response: &Response) {
    let placed = Placed::new(ui, name, response.rect);
    let has_focus = response.has_focus();
    edit(ui, |log| {
        log.buttons.push(placed);
        if has_focus {
            log.focus = Some(name.to_owned());
        }
    });
}

/// Says what a page must do by itself when the button or field of this name, which has just been drawn, is pressed.
pub fn gesture(context: &Context, name: &str, gesture: Gesture) {
    edit(context, |log| {
        if let Some(button) = log.buttons.iter_mut().rfind(|button| button.name == name) {
            button.gesture = Some(gesture);
        }
    });
}

pub(super) fn label(ui: &Ui, words: &str, rect: Rect) {
    let placed = Placed::new(ui, words, rect);
    edit(ui, |log| log.labels.push(placed));
    text(ui, words);
}

pub fn text(context: &Context, words: &str) {
    edit(context, |log| log.texts.push(words.to_owned()));
}

/// A button that has been drawn earlier in this pass.
pub fn find_button(context: &Context, name: &str) -> Option<Placed> {
    edit(context, |log| log.buttons.iter().find(|button| button.name == name).cloned())
}
