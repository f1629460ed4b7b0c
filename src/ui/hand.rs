//! What the player holds and points at, and the orders that their actions come to.

use bevy::prelude::*;

use super::action::{Action, Go, Play};
use super::flow::{Flow, Screen};
use super::notice::Notice;
use crate::grid::{Area, Cell};
use crate::level::TowerKind;
use crate::session::{self, Builder, SPEEDS, Site};
use crate::sim::{Order, Refusal, Simulation, Targeting};
use crate::view::{Frame, Lens, Marks, Stage};

/// A press that strays less than this, in logical pixels, is a click or a tap.
const SLOP: f32 = 9.0;

#[derive(Clone, Copy)]
enum Drag {
    /// Drawing a line of towers.
    Line { first: Site, pressed_at: Vec2, moved: bool },
    /// Holding the board, to pan it.
    Grab { pressed_at: Vec2, moved: bool },
}

#[derive(Resource, Default)]
pub(super) struct Hand {
    pub tool: Option<TowerKind>,
    /// Whether the latest press was by touch.
    pub finger: bool,
    selected: Option<Cell>,
    pointer: Option<Vec2>,
    /// A finger cannot hover, so a first tap leaves a preview here and a second builds it.
    tapped: Option<Site>,
    drag: Option<Drag>,
    builder: Builder,
}

impl Hand {
    fn hovered(&self, lens: &Lens) -> Option<Vec2> {
        self.pointer
            .filter(|&pixel| !self.finger && self.drag.is_none() && lens.viewport.contains(pixel))
    }

    fn site_at(&self, pixel: Vec2, lens: &Lens, game: &Simulation) -> Option<Site> {
        let kind = self.tool?;
        let (side, size) = (game.rules()[kind].size, game.level().map.size());
        let Cell { x, y } = lens.corner_under(pixel, side);
        let corner = Cell::new(x.min(size.width - side).max(0), y.min(size.height - side).max(0));
        size.contains(lens.corner_under(pixel, 1))
            .then_some(Site { kind, area: Area::new(corner, side) })
    }

    /// What would be built if the player clicked, tapped again or let go now.
    fn sites(&self, lens: &Lens, game: &Simulation) -> Vec<Site> {
        match (self.drag, self.pointer) {
            (Some(Drag::Line { first, moved: true, .. }), Some(pixel)) => {
                let mut line = session::line(first, lens.corner_under(pixel, first.area.side));
                line.retain(|site| {
                    site.area.cells().all(|cell| game.level().map.size().contains(cell))
                });
                line
            }
            (Some(Drag::Line { first, .. }), _) => vec![first],
            _ => {
                let over_floor = self
                    .hovered(lens)
                    .filter(|&pixel| game.tower_at(lens.corner_under(pixel, 1)).is_none());
                self.tapped.or_else(|| self.site_at(over_floor?, lens, game)).into_iter().collect()
            }
        }
    }

    fn point(&mut self, pixel: Option<Vec2>, lens: &mut Lens) {
        let previous = std::mem::replace(&mut self.pointer, pixel);
        let (Some(pixel), Some(previous)) = (pixel, previous) else { return };
        match &mut self.drag {
            Some(Drag::Line { pressed_at, moved, .. }) => {
                *moved |= pixel.distance(*pressed_at) > SLOP
            }
            Some(Drag::Grab { pressed_at, moved })
                if *moved || pixel.distance(*pressed_at) > SLOP =>
            {
                lens.pan(
                    pixel - if std::mem::replace(moved, true) { previous } else { *pressed_at },
                );
            }
            Some(Drag::Grab { .. }) => {}
            // Only a mouse moves without a press.
            None => (self.finger, self.tapped) = (false, None),
        }
    }

    fn press(&mut self, at: Vec2, finger: bool, lens: &Lens, game: &Simulation) {
        (self.pointer, self.finger) = (Some(at), finger);
        // A small tower is a smaller target than a fingertip, so a tap close to the preview counts.
        let on_preview = |site: &Site| {
            let reach = (site.area.side as f32 * lens.scale() / 2.0).max(14.0);
            (at - lens.to_window(crate::view::middle(site.area))).abs().max_element() <= reach
        };
        let first =
            if finger { self.tapped.filter(on_preview) } else { self.site_at(at, lens, game) };
        self.drag = Some(match first {
            Some(first) => Drag::Line { first, pressed_at: at, moved: false },
            None => Drag::Grab { pressed_at: at, moved: false },
        });
    }

    fn release(&mut self, lens: &Lens, stage: &mut Stage) -> Result<(), Refusal> {
        let sites = self.sites(lens, stage.game());
        let Some(drag) = self.drag.take() else { return Ok(()) };
        let (Drag::Line { pressed_at, moved, .. } | Drag::Grab { pressed_at, moved }) = drag;
        let cell = lens.corner_under(pressed_at, 1);
        if !moved && stage.game().tower_at(cell).is_some() {
            (self.tool, self.tapped, self.selected) = (None, None, Some(cell));
        } else if let Drag::Line { .. } = drag {
            self.tapped = None;
            let built = self.builder.build(&mut stage.session, &sites);
            // A line is expected to skip rock and towers.
            return built.or_else(|refusal| {
                if refusal == Refusal::Unbuildable && sites.len() > 1 {
                    Ok(())
                } else {
                    Err(refusal)
                }
            });
        } else if !moved {
            (self.selected, self.tapped) = (None, self.site_at(pressed_at, lens, stage.game()));
        }
        Ok(())
    }

    const fn is_empty(&self) -> bool {
        self.drag.is_none() && self.tool.is_none() && self.selected.is_none()
    }

    fn cancel(&mut self) {
        if self.drag.take().is_none() {
            (self.tool, self.tapped, self.selected) = (None, None, None);
        }
    }

    fn perform(
        &mut self,
        play: Play,
        stage: &mut Stage,
        lens: &mut Lens,
        marks: &mut Marks,
    ) -> Result<(), Refusal> {
        // Keys act on the selected tower or, with none, on the one under the mouse.
        let subject = self
            .selected
            .or(self.hovered(lens).map(|pixel| lens.corner_under(pixel, 1)))
            .ok_or(Refusal::NoTower);
        let session = &mut stage.session;
        match play {
            Play::Pick(slot) => {
                let picked = session
                    .simulation()
                    .level()
                    .towers
                    .get(slot)
                    .copied()
                    .filter(|&kind| self.tool != Some(kind));
                (self.tool, self.selected, self.tapped, self.drag) = (picked, None, None, None);
            }
            Play::Cancel | Play::Escape => self.cancel(),
            Play::Undo => self.builder.undo(session)?,
            Play::Upgrade => self.builder.change(session, Order::Upgrade { at: subject? })?,
            Play::Sell => self.builder.change(session, Order::Sell { at: subject? })?,
            Play::Target(choice) => session.order(Order::Target { at: subject?, choice })?,
            Play::NextTargeting => {
                let current =
                    session.simulation().tower_at(subject?).ok_or(Refusal::NoTower)?.targeting;
                let choice = Targeting::ALL[(current as usize + 1) % Targeting::ALL.len()];
                session.order(Order::Target { at: subject?, choice })?;
            }
            Play::SendWave => {
                session.order(Order::SendWave)?;
                session.paused = false;
            }
            Play::TogglePause => session.paused ^= true,
            Play::Speed(speed) => (session.speed, session.paused) = (speed, false),
            Play::Faster => {
                session.speed =
                    SPEEDS.into_iter().find(|&speed| speed > session.speed).unwrap_or(session.speed)
            }
            Play::Slower => {
                session.speed = SPEEDS
                    .into_iter()
                    .rfind(|&speed| speed < session.speed)
                    .unwrap_or(session.speed)
            }
            Play::ToggleField => marks.field ^= true,
            Play::Pan(pixels) => lens.pan(pixels),
            Play::Zoom { factor, around } => lens.zoom(factor, around),
            Play::Fit => lens.fit(),
            Play::Point(pixel) => self.point(pixel, lens),
            Play::Press { at, finger } => self.press(at, finger, lens, stage.game()),
            Play::Release => self.release(lens, stage)?,
            Play::Abort => self.drag = None,
        }
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>().add_systems(Update, show_intent.in_set(Frame::Foresee));
}

pub(super) fn perform(
    mut actions: MessageMutator<Action>,
    mut hand: ResMut<Hand>,
    (mut stage, mut lens, mut marks): (ResMut<Stage>, ResMut<Lens>, ResMut<Marks>),
    mut notice: ResMut<Notice>,
    flow: Res<Flow>,
) {
    for action in actions.read() {
        match *action {
            Action::Play(Play::Point(pixel)) if !flow.is_in_play() => {
                (hand.pointer, hand.drag) = (pixel, None)
            }
            Action::Play(Play::Escape) if flow.is_in_play() && hand.is_empty() => {
                *action = Go::Menu.into()
            }
            Action::Play(play) if flow.is_in_play() => {
                hand.perform(play, &mut stage, &mut lens, &mut marks)
                    .unwrap_or_else(|refusal| notice.refuse(refusal));
            }
            _ => {}
        }
    }
    hand.builder.retry(&mut stage.session).unwrap_or_else(|refusal| notice.refuse(refusal));
    hand.selected.take_if(|cell| stage.game().tower_at(*cell).is_none());
}

fn show_intent(
    hand: Res<Hand>,
    flow: Res<Flow>,
    lens: Res<Lens>,
    mut stage: ResMut<Stage>,
    mut marks: ResMut<Marks>,
) {
    let Stage { session, forecast, .. } = &mut *stage;
    let game = session.simulation();
    let active = flow.is_in_play() && !session.is_over();
    forecast.update(game, &if active { hand.sites(&lens, game) } else { Vec::new() });

    let site = |&(kind, corner): &(TowerKind, Cell)| Site {
        kind,
        area: Area::new(corner, game.rules()[kind].size),
    };
    let still_open = |site: &Site| {
        game.waves().begun() == 0 && site.area.cells().all(|cell| game.tower_at(cell).is_none())
    };
    *marks = Marks {
        selected: hand.selected,
        hovered: hand.hovered(&lens).filter(|_| active).map(|pixel| lens.corner_under(pixel, 1)),
        ghosts: hand.builder.ghosts().collect(),
        suggestions: game.level().suggestions.iter().map(site).filter(still_open).collect(),
        field: marks.field && flow.screen == Screen::Playing,
    };
}
