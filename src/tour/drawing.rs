//! A plan as an SVG picture: the places with the tour on them, and the prerequisites below.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::Vec2;

use super::itinerary::verdict;
use super::{NamedProblem, layout};
use crate::planner::{Plan, Problem, Step, topological_order};
use crate::source::printable;

const WIDTH: f32 = 1200.0;
const MARGIN: f32 = 80.0;
/// With more places than this, only the tour's stops are drawn.
const MAX_PLACES: usize = 600;
const STYLE: &str = "text{font:12px 'DejaVu Sans',Verdana,sans-serif;fill:#dfe8f7}\
    .label{text-anchor:middle;paint-order:stroke;stroke:#0b1220;stroke-width:4px;stroke-linejoin:round}\
    .title{font-size:24px;font-weight:bold}.heading{font-weight:bold;fill:#8799b8}.quiet{fill:#8799b8}.number{fill:#d79bff;font-weight:bold}\
    path{fill:none}.link{stroke:#33476e}.locked{stroke:#ffb347;stroke-dasharray:4 4}.tour{stroke:#4fd1e0;stroke-width:2}\
    circle,.box{fill:#162238;stroke:#8799b8}.stop{stroke:#d79bff;stroke-width:2}.start{fill:#ff6b6b}.optional{stroke-dasharray:4 3}";

/// The map's nodes and links, as positions in `labels`.
#[derive(Default)]
struct Map {
    labels: Vec<String>,
    /// (from, to, one way, locked)
    links: Vec<(usize, usize, bool, bool)>,
    walk: Vec<usize>,
    /// For each node, the ranks in the tour of the objectives done there.
    objectives_done: BTreeMap<usize, Vec<usize>>,
}

pub fn draw(named: &NamedProblem, plan: &Plan) -> String {
    let mut body = text(Vec2::new(40.0, 48.0), "title", &named.name, 70);
    body += &text(Vec2::new(40.0, 74.0), "quiet", &verdict(named, plan), 170);
    let bottom = draw_map(&mut body, &map_of(named, plan), 120.0);
    let height = draw_prerequisites(&mut body, named, plan, bottom + 30.0) + 30.0;
    let arrow = |id: &str, colour: &str| {
        format!(
            r#"<marker id="{id}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><polygon points="0,0 8,4 0,8" fill="{colour}"/></marker>"#
        )
    };
    let markers = arrow("go", "#4fd1e0") + &arrow("way", "#5a74b4");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height:.0}\" viewBox=\"0 0 {WIDTH} {height:.0}\">\n\
         <style>{STYLE}</style>\n<defs>{markers}</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#0b1220\"/>\n{body}</svg>\n"
    )
}

fn map_of(named: &NamedProblem, plan: &Plan) -> Map {
    let steps = plan.tour.as_ref().map_or(&[][..], |tour| &tour.steps);
    let Problem::Tour(problem) = &named.problem else {
        let walk: Vec<usize> = plan.tour.iter().flat_map(|tour| tour.order()).collect();
        return Map { labels: named.objectives.clone(), walk, ..Map::default() };
    };
    let mut map = Map::default();
    let whole = problem.places <= MAX_PLACES;
    if whole {
        map.labels.clone_from(&named.places);
        let links: BTreeSet<_> = problem
            .links
            .iter()
            .map(|link| (link.from, link.to, link.one_way, !link.needs.is_empty()))
            .collect();
        map.links.extend(links);
    }
    let (mut nodes, mut rank) = (BTreeMap::new(), 0);
    for (i, &step) in steps.iter().enumerate() {
        match step {
            Step::Start(place) | Step::Go { to: place, .. } if whole => map.walk.push(place),
            Step::Go { .. } if matches!(steps.get(i + 1), Some(Step::Go { .. })) => {}
            Step::Start(place) | Step::Go { to: place, .. } => {
                map.walk.push(*nodes.entry(place).or_insert_with(|| {
                    map.labels.push(named.places[place].clone());
                    map.labels.len() - 1
                }))
            }
            Step::Do(_) => {
                rank += 1;
                map.objectives_done.entry(map.walk[map.walk.len() - 1]).or_default().push(rank);
            }
        }
    }
    map
}

/// Draws the map, and returns the y coordinate of its bottom.
fn draw_map(svg: &mut String, map: &Map, top: f32) -> f32 {
    let moves: BTreeSet<(usize, usize)> =
        map.walk.windows(2).map(|pair| (pair[0], pair[1])).collect();
    let edges: Vec<(usize, usize)> = map.links.iter().map(|&(from, to, ..)| (from, to)).collect();
    let mut spots =
        if edges.is_empty() { serpentine(map) } else { layout::spread(map.labels.len(), &edges) };
    let (low, high) = spots
        .iter()
        .fold((Vec2::MAX, Vec2::MIN), |(low, high), &spot| (low.min(spot), high.max(spot)));
    let span = (high - low).max(Vec2::splat(0.01));
    let tallest = if edges.is_empty() {
        70.0 * span.y
    } else {
        (110.0 * (spots.len() as f32).sqrt()).clamp(200.0, 1400.0)
    };
    let scale = (Vec2::new(WIDTH - 2.0 * MARGIN, tallest) / span).min(Vec2::splat(260.0));
    let corner = Vec2::new((WIDTH - span.x * scale.x) / 2.0, top + 50.0);
    for spot in spots.iter_mut() {
        *spot = corner + (*spot - low) * scale;
    }

    *svg += &text(
        Vec2::new(40.0, top),
        "heading",
        "THE TOUR, from the red dot. Purple numbers give the order of the objectives; amber links are locked at first.",
        200,
    );
    for &(from, to, one_way, locked) in &map.links {
        *svg += &curve(
            spots[from],
            spots[to],
            0.0,
            if locked { "link locked" } else { "link" },
            one_way.then_some("way"),
        );
    }
    svg.extend(
        moves.iter().map(|&(from, to)| curve(spots[from], spots[to], 0.12, "tour", Some("go"))),
    );
    for (node, (spot, label)) in spots.iter().zip(&map.labels).enumerate() {
        let class = if map.walk.first() == Some(&node) {
            "start"
        } else if map.objectives_done.contains_key(&node) {
            "stop"
        } else {
            ""
        };
        *svg += &format!(
            "<circle class=\"{class}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"7\"/>\n",
            spot.x, spot.y
        );
        *svg += &text(*spot - Vec2::Y * 13.0, "label", label, 22);
        if let Some(ranks) = map.objectives_done.get(&node) {
            *svg += &text(
                *spot + Vec2::Y * 22.0,
                "label number",
                &ranks.iter().map(usize::to_string).collect::<Vec<_>>().join(" "),
                26,
            );
        }
    }
    corner.y + span.y * scale.y + 50.0
}

/// With no links to place them by, nodes are laid out in rows, back and forth, in the order of the tour.
fn serpentine(map: &Map) -> Vec<Vec2> {
    const ACROSS: usize = 12;
    let mut spots = vec![None; map.labels.len()];
    let mut next = 0;
    for node in map.walk.iter().copied().chain(0..spots.len()) {
        spots[node].get_or_insert_with(|| {
            let (row, along) = (next / ACROSS, next % ACROSS);
            next += 1;
            Vec2::new(if row % 2 == 0 { along } else { ACROSS - 1 - along } as f32, row as f32)
        });
    }
    spots.into_iter().flatten().collect()
}

/// Draws the prerequisites, and returns the y coordinate of their bottom.
fn draw_prerequisites(svg: &mut String, named: &NamedProblem, plan: &Plan, top: f32) -> f32 {
    const COLUMNS: usize = 6;
    const BOX: Vec2 = Vec2::new(168.0, 26.0);
    let (listed, optional): (Vec<Vec<usize>>, Vec<bool>) = match &named.problem {
        Problem::Tour(problem) => problem
            .objectives
            .iter()
            .map(|objective| (objective.after.clone(), objective.optional))
            .unzip(),
        Problem::Order(problem) => problem.after.iter().map(|after| (after.clone(), false)).unzip(),
    };
    let sorted = topological_order(listed.len(), |item| &listed[item]).unwrap_or_default();
    // An arrow that two others imply is left out.
    let (mut all, mut after) =
        (vec![vec![false; listed.len()]; listed.len()], vec![Vec::new(); listed.len()]);
    for (rank, &item) in sorted.iter().enumerate() {
        let named: BTreeSet<usize> = listed[item].iter().copied().collect();
        for &earlier in sorted[..rank].iter().rev().filter(|earlier| named.contains(earlier)) {
            if !all[item][earlier] {
                after[item].push(earlier);
                all[item] = all[item].iter().zip(&all[earlier]).map(|(a, b)| a | b).collect();
                all[item][earlier] = true;
            }
        }
    }
    let slots = layout::layer(&after, &sorted, COLUMNS);
    let corner = |item: usize| {
        Vec2::new(40.0 + slots[item].1 as f32 * 190.0, top + 20.0 + slots[item].0 as f32 * 62.0)
    };
    let ranks: BTreeMap<usize, usize> =
        plan.tour.iter().flat_map(|tour| tour.order()).zip(1..).collect();

    *svg += &text(
        Vec2::new(40.0, top),
        "heading",
        "PREREQUISITES, from the top down. Dashed objectives are optional.",
        200,
    );
    for (item, earlier) in after
        .iter()
        .enumerate()
        .flat_map(|(item, list)| list.iter().map(move |&earlier| (item, earlier)))
    {
        let (from, to) =
            (corner(earlier) + Vec2::new(BOX.x / 2.0, BOX.y), corner(item) + Vec2::X * BOX.x / 2.0);
        *svg += &format!(
            "<path class=\"link\" marker-end=\"url(#way)\" d=\"M{} {}C{0} {} {} {} {3} {}\"/>\n",
            from.x,
            from.y,
            from.y + 28.0,
            to.x,
            to.y - 28.0,
            to.y
        );
    }
    for (item, name) in named.objectives.iter().enumerate() {
        let (at, class) = (corner(item), if optional[item] { "box optional" } else { "box" });
        *svg += &format!(
            "<rect class=\"{class}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"7\"/>\n",
            at.x, at.y, BOX.x, BOX.y
        );
        *svg += &text(
            at + Vec2::new(7.0, 17.0),
            "number",
            &ranks.get(&item).map_or("–".to_owned(), usize::to_string),
            4,
        );
        *svg += &text(at + Vec2::new(36.0, 17.0), "", name, 19);
    }
    (0..slots.len()).map(|item| corner(item).y + BOX.y).fold(top, f32::max)
}

/// A curve between two nodes' rims, bent to one side so that the two directions of a link stay apart.
fn curve(from: Vec2, to: Vec2, bow: f32, class: &str, marker: Option<&str>) -> String {
    let control = from.midpoint(to) + ((to - from).perp() * bow).clamp_length_max(24.0);
    let (from, to) = (from.move_towards(control, 8.0), to.move_towards(control, 8.0));
    let marker = marker.map_or(String::new(), |id| format!(" marker-end=\"url(#{id})\""));
    format!(
        "<path class=\"{class}\"{marker} d=\"M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}\"/>\n",
        from.x, from.y, control.x, control.y, to.x, to.y
    )
}

/// A text element. Past `most` characters it is cut short, and a tooltip has the whole text.
fn text(at: Vec2, class: &str, words: &str, most: usize) -> String {
    // XML has no way to write these two code points.
    let words = printable(words).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let inside = match words.char_indices().nth(most) {
        Some((end, _)) => format!(
            "{}…<title>{}</title>",
            html_escape::encode_text(&words[..end]),
            html_escape::encode_text(&words)
        ),
        None => html_escape::encode_text(&words).into_owned(),
    };
    format!("<text class=\"{class}\" x=\"{:.1}\" y=\"{:.1}\">{inside}</text>\n", at.x, at.y)
}
