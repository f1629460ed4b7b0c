//! Building as a player does it: the orders for one click or drag, and what is shown until they are carried out.

use super::{Session, Site};
use crate::grid::Cell;
use crate::level::Challenge;
use crate::sim::{Order, Tower, TowerChange, TowerId, UndoPreview};

impl Session {
    /// Submits the builds of one click or drag. A line passes over the towers that it crosses, if that leaves anything.
    pub fn build(&mut self, sites: &[Site]) {
        let game = self.simulation();
        let submitted = self.mailbox.submitted().filter_map(|order| match order {
            Order::Place { stroke, .. } => Some(stroke.as_ref()?.wrapping_add(1)),
            _ => None,
        });
        let stroke = Some(submitted.fold(game.unused_stroke(), u32::max));
        let mut wanted = Vec::from_iter(sites.iter().filter(|site| site.is_vacant(game)));
        if wanted.is_empty() {
            wanted.extend(sites.first());
        }
        // Facings are chosen first, as the preview showed them, since each build moves the routes.
        let order = |site: &Site| Order::Place {
            tower: game.rules()[site.kind].name.clone(),
            at: site.area.corner,
            facing: game.rules()[site.kind].faces().then(|| site.facing_in(game)),
            stroke,
        };
        for order in Vec::from_iter(wanted.into_iter().map(order)) {
            self.submit(order);
        }
    }

    /// The builds that are still open: those of a hint or else, until the first wave, those that the level suggests.
    pub fn suggestions(&self) -> Vec<Site> {
        let game = self.simulation();
        let mut sites: Vec<Site> = self.hinted_towers.iter().map(|hinted| hinted.site).collect();
        if sites.is_empty() && !game.waves().has_started() {
            let own = game.level().suggestions.iter();
            sites.extend(own.map(|&site| Site::suggested(site, game.rules())));
        }
        sites.retain(|site| self.is_playing() && !self.is_viewing_rival() && site.is_vacant(game));
        sites
    }

    /// The sites of builds that are waiting for creeps to pass, and of pending build orders.
    pub fn unbuilt_sites(&self) -> impl Iterator<Item = Site> {
        let rules = self.simulation().rules();
        let submitted = self.submitted_for_board().filter_map(|order| {
            let Order::Place { tower, at, facing, .. } = order else { return None };
            Some(Site { facing: *facing, ..Site::new(rules.tower_named(tower)?, *at, rules) })
        });
        self.simulation().waiting_builds().map(Site::from).chain(submitted)
    }

    /// The towers that pending orders name.
    pub fn changing_towers(&self) -> impl Iterator<Item = &Tower> {
        self.submitted_for_board().filter_map(|order| {
            let Order::Change { tower, .. } = *order else { return None };
            self.simulation().tower(tower)
        })
    }

    /// The orders that have been submitted, unless the board in view is the other side's.
    fn submitted_for_board(&self) -> impl Iterator<Item = &Order> {
        self.mailbox.submitted().filter(|_| !self.is_viewing_rival())
    }

    /// What this player's next undo would take back.
    pub fn undo_preview(&self) -> UndoPreview {
        self.player().map(|player| self.simulation().undo_preview(player)).unwrap_or_default()
    }

    /// Whether the next undo would be the sale that misses the level's challenge.
    pub fn would_undo_miss_challenge(&self) -> bool {
        let game = self.simulation();
        game.level().challenge == Some(Challenge::NoSelling)
            && game.statistics().keep_to(Challenge::NoSelling)
            && self.undo_preview().is_sale
    }

    pub fn change(&mut self, tower: TowerId, change: TowerChange) {
        self.submit(Order::Change { tower, change });
    }

    /// The tower at `cell`, with the settings that it will have once the pending orders have come back.
    /// So pressing Turn twice turns it twice, however late the first verdict is.
    pub fn expected_tower(&self, cell: Cell) -> Option<Tower> {
        let mut expected = self.simulation().tower_at(cell)?.clone();
        for order in self.mailbox.submitted() {
            match *order {
                Order::Change { tower, change } if tower == expected.id => match change {
                    TowerChange::Target(choice) => expected.targeting = choice,
                    TowerChange::Turn(facing) => expected.facing = facing,
                    TowerChange::Aim(spot) => expected.spot = spot,
                    TowerChange::Sell | TowerChange::Upgrade | TowerChange::Fork => {}
                },
                _ => {}
            }
        }
        Some(expected)
    }
}
