//! One finger presses and drags as a mouse does. Two pinch and pan.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use crate::ui::action::ViewAction;

#[derive(Default)]
pub(super) struct Touchscreen {
    /// The fingers that came down on the board.
    fingers: Vec<(u64, Vec2)>,
    /// True from when a second finger comes down until the last one lifts.
    pinching: bool,
}

impl Touchscreen {
    pub fn touch(&mut self, input: &TouchInput, board: Rect, views: &mut Vec<ViewAction>) {
        let at = input.position;
        let known = self.fingers.iter().position(|&(id, _)| id == input.id);
        match (input.phase, known) {
            (TouchPhase::Started, None) if board.contains(at) => {
                self.fingers.push((input.id, at));
                self.pinching = self.fingers.len() > 1;
                views.push(if self.pinching {
                    ViewAction::Abort
                } else {
                    ViewAction::Press { at, is_finger: true }
                });
            }
            (TouchPhase::Moved, Some(index)) => {
                let from = std::mem::replace(&mut self.fingers[index].1, at);
                match self.fingers[..] {
                    [_] => views.push(if self.pinching {
                        ViewAction::Pan(at - from)
                    } else {
                        ViewAction::Point(Some(at))
                    }),
                    [_, _] => {
                        let (_, other) = self.fingers[1 - index];
                        let factor = at.distance(other).max(1.0) / from.distance(other).max(1.0);
                        views.extend([
                            ViewAction::Pan((at - from) / 2.0),
                            ViewAction::Zoom { factor, around: at.midpoint(other) },
                        ]);
                    }
                    _ => {}
                }
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => {
                self.fingers.remove(index);
                views.push(if input.phase == TouchPhase::Ended && !self.pinching {
                    ViewAction::Release
                } else {
                    ViewAction::Abort
                });
            }
            _ => {}
        }
    }
}
