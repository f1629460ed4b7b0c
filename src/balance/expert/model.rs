//! A quick estimate of how a layout would fare, for the thousands of tries that a design takes. It only proposes: the
//! real simulation has the last word.

use super::arsenal::Piece;
use super::brief::Brief;
use super::forecast::{Threat, Tread};
use super::layout::{Layout, Slots, each_slot};
use super::style::Style;
use crate::balance::profile::Profile;
use crate::level::{CreepRules, Rules};
use crate::units::UNIT_MASS;

const MAX_THREATS: usize = 10;
const SLOTS: usize = Slots::BITS as usize;
/// Creeps pile up in a cell where they spend longer than this, in cells of plain floor.
const LONG_PAUSE: f32 = 5.0;
/// It takes a blast of this radius to reach the whole of such a pile.
const PILE_RADIUS: f32 = 1.8;
/// Every creep is taken to lose this share of its health, so that no load is infinite.
const MIN_SHARE: f32 = 0.03;
/// The speed at which the time that conveyors cost is reckoned, in cells a second.
const USUAL_SPEED: f32 = 2.2;
/// The share of a creep's patience that machines can use before they have grown too weak.
const USABLE_PATIENCE: f32 = 0.75;
/// How many times it is reckoned that holding a creep up gives a weapon more strikes at it.
const REPEATS: u32 = 3;

/// The threats that matter most to a layout of some price.
pub struct Model<'a> {
    brief: &'a Brief,
    style: &'a Style,
    streams: Vec<Stream<'a>>,
}

/// A threat, with the figures that the estimate needs.
struct Stream<'a> {
    threat: &'a Threat,
    creep: &'a CreepRules,
    weight: f32,
    /// Of one creep, in the games that the expert is practising with.
    health: f32,
    total_health: f32,
    speed: f32,
    mass: f32,
}

/// A layout's weapon.
#[derive(Clone, Copy)]
struct Weapon<'a> {
    slot: usize,
    piece: &'a Piece,
    profile: &'a Profile,
    /// The factor that a neighbour puts on its damage and force.
    boost: f32,
    liking: f32,
}

/// Lengths along a way, in cells.
#[derive(Clone, Copy, Default)]
struct Clock {
    plain: f32,
    /// What each [sort of frost](frost_sort) would add, if it reached every creep.
    frozen: [f32; 2],
    /// The part that is within reach of each sort of frost, and of a machine.
    chilled: [f32; 2],
    held: f32,
}

/// How a way passes through one weapon's reach.
#[derive(Clone, Copy, Default)]
struct Cover {
    within: Clock,
    passes: f32,
    /// The longest that a creep stays in one cell, as at a gate.
    pause: f32,
    /// How far along the way the first pass begins, and the last ends.
    first: f32,
    last: f32,
}

struct Passage {
    covers: [Cover; SLOTS],
    whole: Clock,
    /// The seconds of a creep's patience that conveyors leave for machines.
    patience: f32,
}

impl<'a> Model<'a> {
    /// Waves that come with more gold or with less count for less or for more. Those that come before `from` do not count.
    pub fn new(brief: &'a Brief, style: &'a Style, gold: f32, from: f32) -> Self {
        let (rules, threats): (&Rules, &[Threat]) =
            (&brief.level.rules, &brief.forecast_for(style).threats);
        let from: f32 = from.min(brief.forecast.final_gold());
        let can_hit = |creep: &CreepRules| {
            let kinds = brief.arsenal.weapons.iter();
            let mut forms = kinds.flat_map(|&kind| brief.arsenal.forms(kind));
            forms.any(|form| form.hits.is_some_and(|hits| hits.reaches(creep.flies)))
        };
        let mut streams: Vec<Stream> = Vec::new();
        for (threat, &worry) in threats.iter().zip(&style.worries) {
            let (creep, ratio) = (&rules[threat.kind], gold / threat.gold);
            let scale: f32 = style.weight_of_wave(ratio);
            if threat.gold >= from && can_hit(creep) && !threat.ways.is_empty() {
                streams.push(Stream {
                    threat,
                    creep,
                    weight: worry * threat.weight * scale,
                    health: threat.health * style.health,
                    total_health: threat.total_health * style.health,
                    speed: creep.speed.cells_per_second(),
                    mass: creep.mass as f32 / UNIT_MASS as f32,
                });
            }
        }
        let bulk =
            |stream: &Stream| stream.weight * stream.total_health * stream.threat.count.sqrt();
        streams.sort_by(|a, b| bulk(b).total_cmp(&bulk(a)));
        let mut kept: Vec<Stream> = Vec::new();
        for stream in streams {
            let is_like = |other: &Stream| {
                (other.threat.kind, &other.threat.ways) == (stream.threat.kind, &stream.threat.ways)
            };
            if kept.len() < MAX_THREATS && !kept.iter().any(is_like) {
                kept.push(stream);
            }
        }
        Self { brief, style, streams: kept }
    }

    /// About how many times stronger the layout would have to be to stop the waves. The worst count most.
    pub fn load(&self, layout: &Layout) -> f32 {
        let weapons: Vec<Weapon> = self.weapons(layout);
        let mut sum: f32 = 0.0;
        let mut earlier: (&[Tread], [f32; MAX_THREATS]) = (&[], [0.0; MAX_THREATS]);
        for (number, way) in layout.routes.ways.iter().enumerate() {
            // Ways from neighbouring spawns have mostly joined by the time that any weapon reaches them.
            let way: &[Tread] =
                &way[way.iter().take_while(|tread| layout.reach(tread.cell) == 0).count()..];
            if way != earlier.0 {
                earlier = (way, [0.0; MAX_THREATS]);
            }
            let mut passage: Option<Passage> = None;
            for (stream, load) in self.streams.iter().zip(&mut earlier.1) {
                if stream.threat.ways.contains(&number) {
                    if *load == 0.0 {
                        let passage: &Passage =
                            passage.get_or_insert_with(|| self.passage(way, &weapons, layout));
                        *load = stream.weight
                            / (self.damage(stream, passage, &weapons) / stream.total_health
                                + MIN_SHARE);
                    }
                    sum += *load * *load * *load * *load / stream.threat.ways.len() as f32;
                }
            }
        }
        sum.sqrt().sqrt()
    }

    fn weapons<'b>(&'b self, layout: &'b Layout) -> Vec<Weapon<'b>> {
        let mut weapons: Vec<Weapon> = Vec::with_capacity(SLOTS / 2);
        for placed in &layout.pieces {
            let piece: &Piece = &placed.piece;
            if let Some(slot) = placed.slot
                && let Some(profile) = self.brief.arsenal.profile(piece)
            {
                let liking: f32 = self.style.liking(piece, &self.brief.level.rules);
                weapons.push(Weapon { slot: slot.into(), piece, profile, boost: 1.0, liking });
            }
        }
        for index in 0..weapons.len() {
            let Weapon { piece, profile, liking, .. } = weapons[index];
            if profile.boost > 0.0 {
                let (first, side) = (piece.area.corner.offset(-1, -1), piece.area.side + 1);
                let touches =
                    |other: &&mut Weapon| other.piece.area.meets(first, first.offset(side, side));
                for other in weapons.iter_mut().filter(touches) {
                    other.boost = other.boost.max(1.0 + profile.boost * liking);
                }
            }
        }
        weapons
    }

    fn passage(&self, way: &[Tread], weapons: &[Weapon], layout: &Layout) -> Passage {
        let (mut frosts, mut machines, mut stretches): ([Slots; 2], Slots, _) =
            ([0; 2], 0, [0.0; SLOTS]);
        for Weapon { slot, profile, liking, .. } in weapons {
            frosts[frost_sort(profile)] |= Slots::from(profile.slow > 0.0) << slot;
            machines |= Slots::from(profile.is_machine()) << slot;
            stretches[*slot] = liking * profile.slow / (1.0 - profile.slow);
        }
        let level = &self.brief.level;
        let lost = |tread: Tread| layout.routes.lost_on_belt(tread, level);
        let patience: f32 = USABLE_PATIENCE * level.rules.physics.patience.seconds();
        let on_belts: f32 = way.iter().copied().map(lost).sum::<f32>() / USUAL_SPEED;
        let wasted: f32 = 1.0 - self.style.belt_liking * (patience / on_belts.max(0.001)).min(1.0);

        let mut covers = [Cover::default(); SLOTS];
        let (mut clock, mut before, mut stretch): (Clock, Slots, _) =
            (Clock::default(), 0, [0.0; 2]);
        let reaches =
            way.iter().map(|&tread| (layout.reach(tread.cell), tread.time - wasted * lost(tread)));
        for (now, time) in reaches.chain([(0, 0.0)]) {
            for slot in each_slot(now & !before) {
                let cover: &mut Cover = &mut covers[slot];
                cover.within.add(clock, -1.0);
                cover.first = if cover.passes == 0.0 { clock.plain } else { cover.first };
                cover.passes += 1.0;
            }
            for slot in each_slot(before & !now) {
                covers[slot].within.add(clock, 1.0);
                covers[slot].last = clock.plain;
            }
            for slot in each_slot(if time > LONG_PAUSE { now } else { 0 }) {
                covers[slot].pause = covers[slot].pause.max(time);
            }
            if (now ^ before) & (frosts[0] | frosts[1]) != 0 {
                stretch = frosts.map(|sort| {
                    each_slot(now & sort).map(|slot| stretches[slot]).fold(0.0, f32::max)
                });
            }
            let if_within = |slots: Slots| if now & slots == 0 { 0.0 } else { 1.0 };
            let step = Clock {
                plain: 1.0,
                frozen: stretch,
                chilled: frosts.map(if_within),
                held: if_within(machines),
            };
            clock.add(step, time);
            before = now;
        }
        Passage { covers, whole: clock, patience: (patience - on_belts).max(0.0) }
    }

    /// What each creep of a stream loses on its way.
    fn damage(&self, stream: &Stream, passage: &Passage, weapons: &[Weapon]) -> f32 {
        let (rules, creep, whole) = (&self.brief.level.rules, stream.creep, passage.whole);
        let in_play = weapons.iter().map(|weapon| (weapon, &passage.covers[weapon.slot])).filter(
            |(weapon, cover)| {
                cover.passes > 0.0
                    && weapon.profile.hits.is_some_and(|hits| hits.reaches(creep.flies))
            },
        );

        let (mut slowed_for, mut delay, mut falls): ([f32; 2], f32, f32) = ([0.0; 2], 0.0, 0.0);
        for (weapon, cover) in in_play.clone() {
            let profile: &Profile = weapon.profile;
            if profile.is_machine() {
                let Shove { seconds, exposure, reaches_pit } = stream.shove(weapon, cover, rules);
                let exposure: f32 = if reaches_pit { 0.0 } else { exposure };
                let hits: f32 = stream.delaying_hits(profile, cover, exposure, f32::INFINITY);
                delay += weapon.liking * hits * seconds;
                falls += if reaches_pit { weapon.liking * hits } else { 0.0 };
            } else if profile.slow > 0.0 && !creep.steady {
                let (exposure, stretch) =
                    (profile.slow * profile.slow_for, 1.0 / (1.0 - profile.slow));
                let hits: f32 = stream.delaying_hits(profile, cover, exposure, stretch);
                let share: f32 = if profile.slows_one() { stream.threat.share } else { 1.0 };
                slowed_for[frost_sort(profile)] += share * hits * profile.slow_for;
            }
        }
        let slowed: [f32; 2] = std::array::from_fn(|sort| {
            let chill: f32 = (whole.chilled[sort] + whole.frozen[sort]) / stream.speed;
            at_most(1.0, slowed_for[sort] / chill.max(0.01))
        });
        let delay_per_cell: f32 = at_most(passage.patience, delay) / whole.held.max(0.01);

        let grip = rules.physics.grip as f32 * stream.total_health / stream.health;
        let mut under_fire: f32 = 0.0;
        // Once every creep falls, only its grip limits the health that pits can stop.
        let mut damage: f32 = at_most(grip, stream.total_health * falls * (1.0 + falls * falls));
        for (weapon, cover) in in_play.filter(|(weapon, _)| weapon.profile.damage > 0.0) {
            let Clock { plain, frozen, held, .. } = cover.within;
            let length: f32 = plain + slowed[0] * frozen[0] + slowed[1] * frozen[1];
            let seconds: f32 = length / stream.speed + delay_per_cell * held;
            let knock: f32 = 0.6 * weapon.profile.force * rules.physics.impact as f32;
            let blow: f32 = (weapon.profile.damage + knock) * weapon.boost - creep.armour as f32;
            let blow: f32 = blow.max(rules.least_damage as f32).min(stream.health);
            damage += weapon.liking * blow * stream.hits(weapon.profile, cover, seconds);
            under_fire = under_fire.max(seconds);
        }
        damage / (1.0 + stream.threat.healing * under_fire)
    }
}

/// What one of a machine's strikes does to a creep.
struct Shove {
    seconds: f32,
    /// The part of that delay which the creep spends within the machine's reach, where it may be struck again.
    exposure: f32,
    reaches_pit: bool,
}

impl Stream<'_> {
    /// How often a weapon hits each creep, if each is within its reach for this long.
    fn hits(&self, profile: &Profile, cover: &Cover, seconds: f32) -> f32 {
        if profile.is_beam() {
            return cover.passes + seconds / profile.reload;
        }
        let Threat { count, interval, time, .. } = *self.threat;
        // The stream shortens as its creeps die.
        let duration: f32 = 0.7 * (count - 1.0) * interval;
        let between: f32 = (cover.last - cover.first - cover.within.plain).max(0.0) / self.speed;
        let busy: f32 = seconds + duration + at_most(between, (cover.passes - 1.0) * duration);
        // Between creeps that come far apart, there is nothing to shoot at.
        let shots: f32 = at_most(2.0 * time, busy.min(count * seconds)) / profile.reload;

        let interval: f32 = interval.max(0.001);
        let caught: f32 = if profile.most > 0.0 {
            (0.7 * seconds / interval).min(profile.most).max(1.0)
        } else if profile.throw > 0.0 {
            1.0
        } else {
            let share_of_range: f32 = profile.splash / profile.range.max(profile.splash).max(0.1);
            let pile: f32 = (profile.splash / PILE_RADIUS).min(1.0) * cover.pause * cover.pause
                / cover.within.plain.max(1.0);
            1.0 + ((profile.splash + pile) / self.speed
                + 0.5 * seconds * share_of_range * share_of_range)
                / interval
        };
        shots * caught.min(count) / count
    }

    /// Likewise, if each hit keeps a creep within reach for `exposure` more seconds, up to `max_stretch` times as long.
    fn delaying_hits(
        &self,
        profile: &Profile,
        cover: &Cover,
        exposure: f32,
        max_stretch: f32,
    ) -> f32 {
        let crossing: f32 = cover.within.plain / self.speed;
        let mut hits: f32 = self.hits(profile, cover, crossing);
        if exposure > 0.0 {
            for _ in 0..REPEATS {
                hits = self.hits(
                    profile,
                    cover,
                    (crossing + hits * exposure).min(crossing * max_stretch),
                );
            }
        }
        hits
    }

    fn shove(
        &self,
        Weapon { piece, profile, boost, .. }: &Weapon,
        cover: &Cover,
        rules: &Rules,
    ) -> Shove {
        if self.creep.raids.is_some() {
            let is_bash: bool = profile.force == 0.0;
            let seconds: f32 = if is_bash { profile.hold } else { 0.0 };
            return Shove { seconds, exposure: seconds, reaches_pit: false };
        }
        let pace: f32 = profile.force * boost / self.mass;
        let friction: f32 = rules.physics.friction.cells_per_second().max(0.1);
        let slide: f32 =
            if profile.hold > 0.0 { pace * profile.hold } else { pace * pace / (2.0 * friction) };
        let flight: f32 = profile.throw * (profile.lift * boost / self.mass).min(1.0);
        let is_far_enough = |(_, gap): (_, f32)| slide.max(flight - profile.range / 2.0) >= gap;
        let reaches_pit: bool = piece.pit.is_some_and(is_far_enough);
        let seconds: f32 = if flight > 0.0 && piece.pit.is_none() {
            // In a maze, a short flight may undo a long walk.
            let folded: f32 = (cover.last - cover.first).min(3.0 * flight);
            1.4 + (flight + folded) / 2.0 / self.speed
        } else {
            profile.hold.max((pace / friction).min(0.6))
        };
        let exposure: f32 =
            profile.hold + flight.min(cover.within.plain / cover.passes) / 2.0 / self.speed;
        Shove { seconds, exposure, reaches_pit }
    }
}

impl Clock {
    fn add(&mut self, other: Self, times: f32) {
        self.plain += times * other.plain;
        for sort in 0..2 {
            self.frozen[sort] += times * other.frozen[sort];
            self.chilled[sort] += times * other.chilled[sort];
        }
        self.held += times * other.held;
    }
}

/// Frost that slows one creep is reckoned apart from frost that slows many, or the two would seem to slow many as
/// strongly as one.
fn frost_sort(profile: &Profile) -> usize {
    usize::from(profile.slows_one())
}

/// About the lesser of the two, but it always grows with `value`.
fn at_most(limit: f32, value: f32) -> f32 {
    let ratio: f32 = value / limit.max(0.001);
    value / (1.0 + ratio * ratio).sqrt()
}
