//! What a build would do to the raiders' tours. The preview's searches use none of the game's budget.

use crate::field::{Graph, Ground};
use crate::script::{Route, Search};
use crate::session::Site;
use crate::sim::{Owner, Raid, RaidPlan, Refusal, Simulation};

/// Raiders move, so a preview is valid for only this many ticks.
const SHELF_LIFE: u64 = 30;
/// In the planner's units: a few milliseconds.
const WORK_PER_FRAME: u64 = 1_500_000;
/// A search that ends within this many frames is waited for, so that the preview does not flicker.
const PATIENCE: u32 = 8;
const MAX_SEARCH: u32 = 600;

/// The plan to show: the foremost raider's or, with none on the board, that of the next to come.
pub fn shown_plan(game: &Simulation) -> Option<(Owner, &RaidPlan)> {
    let (level, raid) = (game.level(), game.raid());
    let first = raid.plans().next()?;
    let next = game.waves().to_come(level).find_map(|(group, index)| {
        let who = (group.creep, group.lane(index, &level.map));
        let owner =
            Owner::Party(level.parties.iter().position(|party| (party.kind, party.lane) == who)?);
        Some((owner, raid.plan(owner)?))
    });
    next.filter(|_| matches!(first.0, Owner::Party(_))).or(Some(first))
}

/// The shown tour without the previewed builds, and with them.
#[derive(Clone, Debug)]
pub struct Detour {
    pub plan: RaidPlan,
    pub route: Route,
}

impl Detour {
    pub fn changes_order(&self) -> bool {
        let order = |route: &Route| Vec::from_iter(route.stops().map(|stop| stop.objective));
        order(&self.plan.route) != order(&self.route)
    }
}

#[derive(Default)]
pub(in crate::session) struct TourPreview {
    sites: Vec<Site>,
    asked_at: u64,
    pub blocked: Vec<Site>,
    pub detour: Option<Detour>,
    /// The search for a better order, the best detour so far, and the frames that the search has run for.
    search: Option<(Search, Detour, u32)>,
}

impl TourPreview {
    /// `verdicts` are those that the sites would get if there were no raiders.
    pub fn update(&mut self, game: &Simulation, verdicts: &[(Site, Result<(), Refusal>)]) {
        // While a creep stands on a site, there is no telling where raiders will be when it is built.
        let clear = verdicts.iter().take_while(|(_, verdict)| *verdict != Err(Refusal::Occupied));
        let sites: Vec<Site> = clear
            .filter(|(site, verdict)| verdict.is_ok() && !game.rules()[site.kind].belt)
            .map(|&(site, _)| site)
            .collect();
        let now = game.status().tick;
        if sites != self.sites {
            *self = Self { sites, ..Self::default() };
            self.ask(game);
        } else if now >= self.asked_at + SHELF_LIFE {
            self.ask(game);
        }
        let Some((search, best, frames)) = &mut self.search else { return };
        search.step(WORK_PER_FRAME);
        *frames += 1;
        if let Some(better) = search.route().filter(|route| route.cost() < best.route.cost()) {
            best.route = better;
        }
        if search.is_finished() || *frames >= PATIENCE {
            self.detour = Some(best.clone());
        }
        if search.is_finished() || *frames == MAX_SEARCH {
            self.search = None;
        }
    }

    fn ask(&mut self, game: &Simulation) {
        self.asked_at = game.status().tick;
        self.search = None;
        self.blocked.clear();
        let level = game.level();
        let Some(((owner, plan), script)) =
            shown_plan(game).zip(level.script.as_ref()).filter(|_| !self.sites.is_empty())
        else {
            self.detour = None;
            return;
        };
        let mut raid: Raid = game.raid().clone();
        let mut graphs: Vec<Graph> = game.fields().graphs().into_iter().cloned().collect();
        for &site in &self.sites {
            match raid.around(site.area, &Vec::from_iter(&graphs), level) {
                Ok(after) => {
                    raid = after;
                    for graph in &mut graphs {
                        graph.set_ground(site.area, Ground::SOLID);
                    }
                }
                Err(_) => self.blocked.push(site),
            }
        }
        match raid.plan(owner).filter(|after| after.route != plan.route) {
            Some(after) => {
                let search = Search::new(
                    &graphs[after.destination.index()],
                    script,
                    after.quest(0, raid.done(), level),
                );
                self.search =
                    Some((search, Detour { plan: plan.clone(), route: after.route.clone() }, 0));
            }
            None => self.detour = None,
        }
    }
}
