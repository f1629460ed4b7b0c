//! One finger presses and drags as a mouse does. Two pinch and pan.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use crate::ui::action::PlayAction;

#[derive(Default)]
pub(super) struct Touchscreen {
    /// The fingers that came down on the board.
    fingers: Vec<(u64, Vec2)>,
    /// True from when a second finger comes down until the last one lifts.
    pinching: bool,
}

impl Touchscreen {
    pub fn touch(&mut self, input: &TouchInput, board: Rect, plays: &mut Vec<PlayAction>) {
        let at = input.position;
        let known = self.fingers.iter().position(|&(id, _)| id == input.id);
        match (input.phase, known) {
            (TouchPhase::Started, None) if board.contains(at) => {
                self.fingers.push((input.id, at));
                self.pinching = self.fingers.len() > 1;
                plays.push(if self.pinching {
                    PlayAction::Abort
                } else {
                    PlayAction::Press { at, finger: true }
                });
            }
            (TouchPhase::Moved, Some(index)) => {
                let from = std::mem::replace(&mut self.fingers[index].1, at);
                match self.fingers[..] {
                    [_] => plays.push(if self.pinching {
                        PlayAction::Pan(at - from)
                    } else {
                        PlayAction::Point(Some(at))
                    }),
                    [_, _] => {
                        let (_, other) = self.fingers[1 - index];
                        let factor = at.distance(other).max(1.0) / from.distance(other).max(1.0);
                        plays.extend([
                            PlayAction::Pan((at - from) / 2.0),
                            PlayAction::Zoom { factor, around: at.midpoint(other) },
                        ]);
                    }
                    _ => {}
                }
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => {
                self.fingers.remove(index);
                plays.push(if input.phase == TouchPhase::Ended && !self.pinching {
                    PlayAction::Release
                } else {
                    PlayAction::Abort
                });
            }
            _ => {}
        }
    }
}
