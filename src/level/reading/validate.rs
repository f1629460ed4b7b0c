//! Turning a level file into a playable level, or into a list of all its errors.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::layout::Layout;
use super::waves::WaveReader;
use super::{parties, placements, scripting, versus};
use crate::level::limits::{MAX_GOLD, MAX_LIVES};
use crate::level::schema::LevelFile;
use crate::level::{
    CellTree, Challenge, LAP_FACTORS, Level, Map, Party, Rules, Tile, TowerKind, Wave, endless,
    own_rules,
};
use crate::planner::topological_order;
use crate::source::{Checker, Diagnostics, Source, path};

pub const PARS: RangeInclusive<f64> = 1.0..=10_000_000.0;

impl Level {
    /// Reads a level that is played by the standard rules.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        Self::read_with(source, &Rules::standard())
    }

    /// Reads a level whose own `rules`, if it has any, change these.
    pub fn read_with(source: &Source, rules: &Arc<Rules>) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking()?;
        let level = Self::sketch(&file, rules, &mut check);
        let level = check.finish(level)?.expect("a map that cannot be read is reported");
        Ok(Self { parties: level.muster(source)?, ..level })
    }

    /// Reads the level of a save, which an earlier version accepted. Anything that [`read`](Self::read) now
    /// refuses is ignored, so long as the game can run on what is left.
    pub fn read_saved(source: &Source, rules: &Arc<Rules>) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking::<LevelFile>()?;
        match Self::sketch(&file, rules, &mut check) {
            Some(level) if level.can_run() && level.script.is_some() == file.script.is_some() => {
                Ok(Self { parties: parties::muster(&level, &mut check), ..level })
            }
            _ => Err(check.finish(()).expect_err("a level that cannot run is reported")),
        }
    }

    /// Whether the level has all that the simulation relies on. Saves depend on this never getting stricter.
    fn can_run(&self) -> bool {
        let is_sound = |wave: &Wave| {
            let mut spawns = wave.groups.iter().filter_map(|group| group.from);
            !wave.groups.is_empty() && spawns.all(|from| self.map.tile(from) == Tile::Spawn)
        };
        let objectives = self.objectives();
        let mut doors = self.script.iter().flat_map(|script| &script.doors);
        !self.waves.is_empty()
            && self.all_waves().all(is_sound)
            && !self.map.spawns().is_empty()
            && self.has_all_routes()
            && objectives.iter().all(|objective| !objective.at.is_empty())
            && topological_order(objectives.len(), |index| &objectives[index].after).is_ok()
            && doors.all(|door| !door.needs.is_empty())
    }

    pub(in crate::level) fn has_all_routes(&self) -> bool {
        self.route_lengths(&self.fields).iter().all(Option::is_some)
    }

    /// The second and slower half of validation: checks that every raider has a tour.
    pub(crate) fn muster(&self, source: &Source) -> Result<Vec<Party>, Diagnostics> {
        let mut check = Checker::new(source);
        let parties = parties::muster(self, &mut check);
        check.finish(parties)
    }

    /// The first half of validation. Invalid parts are left out, so the result can be drawn, but not played.
    pub(crate) fn sketch(
        file: &LevelFile,
        rules: &Arc<Rules>,
        check: &mut Checker,
    ) -> Option<Self> {
        let rules = &own_rules::apply(file.rules.as_ref(), rules, check);
        let gold =
            file.gold.map_or(rules.gold, |gold| check.whole(path!["gold"], gold, 0..=MAX_GOLD));
        let lives = file
            .lives
            .map_or(rules.lives, |lives| check.whole(path!["lives"], lives, 1..=MAX_LIVES));
        let budget = file
            .repair_budget
            .map(|budget| check.whole(path!["repair_budget"], budget, 1..=u32::MAX));
        let (gold, lives) = if file.sandbox { (MAX_GOLD, MAX_LIVES) } else { (gold, lives) };
        let repeat = (file.repeat.or((file.sandbox || file.versus.is_some()).then_some(1.0))).map(
            |factor| (1000.0 * check.decimal(path!["repeat"], factor, LAP_FACTORS)).round() as u32,
        );
        let towers = allowed_towers(file, rules, check);
        if file.waves.is_empty() {
            check.error(path!["waves"], || "a level needs at least one wave");
        }
        let first_wave = file.first_wave.map_or(1, |number| {
            check.whole(path!["first_wave"], number, 1..=file.waves.len().max(1) as u32)
        });
        let map = Map::read(&file.map, check);
        let mut reader = WaveReader { rules, traffic: Default::default() };
        let read_wave = |(i, wave)| reader.read(wave, path!["waves", i], map.as_ref(), check);
        let waves = file.waves.iter().enumerate().map(read_wave).collect();
        let mut map = map?;
        let laid = scripting::read(file, &mut map, &mut reader, check);
        let versus = versus::read(file, &map, &mut reader, check);
        let (destinations, lanes) = reader.traffic.finish(&map, check);

        let layout = Layout { map: &map, laid: laid.as_ref(), destinations: &destinations };
        let budget = budget.unwrap_or_else(|| layout.usual_budget(rules));
        let (fields, terrain) = layout.fields(budget, &[]);
        // Routes are not checked if the script could not be read, since the board is incomplete.
        if laid.is_some() || file.script.is_none() {
            layout.check_routes(&lanes, &fields, check);
        }

        let (script, cues) = laid.map(|laid| (Arc::new(laid.script), laid.cues)).unzip();
        let mut level = Self {
            name: file.name.clone(),
            author: file.author.clone(),
            about: file.about.clone(),
            text: check.source().text.as_str().into(),
            rules: rules.clone(),
            theme: file.theme,
            repeat,
            endless_form_of: endless::read_original(file, check),
            sandbox: file.sandbox,
            challenge: file.challenge.map(|challenge| Challenge::read(challenge, check)),
            par: file.par.map(|par| check.decimal(path!["par"], par, PARS)),
            suggestions: placements::suggestions(file, &map, rules, check),
            built: Vec::new(),
            open_route: lanes
                .iter()
                .filter_map(|lane| lane.length(&fields))
                .fold(f64::MAX, f64::min),
            map,
            fields,
            exit_trees: destinations.iter().map(|exits| CellTree::new(exits)).collect(),
            destinations,
            lanes,
            terrain,
            gold: u64::from(gold),
            lives,
            towers,
            waves,
            skipped_waves: first_wave as usize - 1,
            script,
            cues: cues.unwrap_or_default(),
            parties: Vec::new(),
            versus,
        };
        placements::build(file, &mut level, check);
        Some(level)
    }
}

fn allowed_towers(file: &LevelFile, rules: &Rules, check: &mut Checker) -> Vec<TowerKind> {
    let listed = file.towers.as_deref().unwrap_or_default();
    for (i, name) in listed.iter().enumerate() {
        if rules.tower_named(name).is_none() {
            check.error(path!["towers", i], || rules.unknown_tower(name));
        }
    }
    rules
        .tower_kinds()
        .filter(|&kind| listed.is_empty() || listed.contains(&rules[kind].name))
        .collect()
}
