//! Where to draw the nodes of a graph that has no coordinates.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use bevy::math::Vec2;

/// Stress majorisation: moves each node to where its drawn distances best match its distances in
/// steps. The time is quadratic in `count`. One step comes out about 1 long.
pub(super) fn spread(count: usize, edges: &[(usize, usize)]) -> Vec<Vec2> {
    let mut neighbours = vec![Vec::new(); count];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let steps: Vec<Vec<Option<u32>>> =
        (0..count).map(|from| steps_from(from, &neighbours)).collect();
    let apart = steps.iter().flatten().flatten().max().unwrap_or(&0) + 1;
    let distance = |a: usize, b: usize| steps[a][b].unwrap_or(apart) as f32;

    // Distances from three far-apart nodes make a first guess that is already untangled.
    let farthest = |score: &dyn Fn(usize) -> f32| {
        (0..count).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
    };
    let first = farthest(&|node| distance(0, node));
    let second = farthest(&|node| distance(first, node));
    let third = farthest(&|node| distance(first, node).min(distance(second, node)));
    let guess = |node: usize| {
        Vec2::new(distance(first, node) - distance(second, node), distance(third, node))
            + Vec2::from_angle(node as f32 * 0.382 * TAU) * 0.3
    };
    let mut spots: Vec<Vec2> = (0..count).map(guess).collect();
    for _ in 0..120 {
        for node in 0..count {
            let (mut sum, mut weights) = (Vec2::ZERO, 0.0);
            for other in (0..count).filter(|&other| other != node) {
                let (wanted, gap) = (distance(node, other), spots[node] - spots[other]);
                // Nodes that crowd each other push harder, so that labels have room.
                let weight = (1.0 + 8.0 * (0.6 - gap.length()).max(0.0)) / (wanted * wanted);
                sum += weight * (spots[other] + gap.normalize_or(Vec2::X) * wanted);
                weights += weight;
            }
            if weights > 0.0 {
                spots[node] = sum / weights;
            }
        }
    }
    spots
}

fn steps_from(start: usize, neighbours: &[Vec<usize>]) -> Vec<Option<u32>> {
    let mut steps = vec![None; neighbours.len()];
    let mut queue = VecDeque::from([(start, 0)]);
    steps[start] = Some(0);
    while let Some((node, count)) = queue.pop_front() {
        for &next in &neighbours[node] {
            if steps[next].is_none() {
                steps[next] = Some(count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    steps
}

/// A (row, column) for each item, with each below all its prerequisites and near their columns.
/// `sorted` puts prerequisites first, and no row holds more than `columns`.
pub(super) fn layer(after: &[Vec<usize>], sorted: &[usize], columns: usize) -> Vec<(usize, usize)> {
    let mut slots = vec![(0, 0); after.len()];
    let mut taken: Vec<Vec<bool>> = vec![vec![false; columns]; after.len()];
    for &item in sorted {
        let top = after[item].iter().map(|&earlier| slots[earlier].0 + 1).max().unwrap_or(0);
        let wanted =
            after[item].iter().map(|&earlier| slots[earlier]).max().map_or(0, |(_, column)| column);
        let free = |row: usize| {
            (0..columns)
                .filter(|&column| !taken[row][column])
                .min_by_key(|column| column.abs_diff(wanted))
        };
        slots[item] = (top..after.len())
            .find_map(|row| Some((row, free(row)?)))
            .expect("there is a row for each item");
        taken[slots[item].0][slots[item].1] = true;
    }
    slots
}
