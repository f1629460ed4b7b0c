//! A beam search, for a good tour early. It proves nothing.

use rustc_hash::FxHashSet;

use super::bounds::Bounds;
use super::space::{Score, Space, WalkState};

/// Goes on from the best `width` states at each number of objectives done. Given an `order` of the
/// required objectives, it keeps to that wherever it can.
pub(super) async fn search<const W: usize>(
    space: &mut Space<'_, W>,
    bounds: &Bounds<'_, W>,
    order: Option<&[usize]>,
    width: usize,
) {
    let network = space.network;
    let mut layers: Vec<Vec<(Score, WalkState<W>)>> = vec![Vec::new(); network.costs.len() + 1];
    layers[0].push((Score::ZERO, space.root()));
    let (mut kept, mut children, mut finish) = (Vec::new(), Vec::new(), None::<WalkState<W>>);
    for count in 0..layers.len() {
        let mut layer = std::mem::take(&mut layers[count]);
        space.meter.spend(trim(&mut layer, width)).await;
        for (_, state) in layer {
            kept.push(state);
            let target = order.and_then(|order| {
                order.iter().copied().find(|&objective| !state.done.contains(objective))
            });
            let fits = space.expand(&state, kept.len() - 1, target, &mut children).await;
            if !fits
                || children.is_empty()
                    && target.is_some()
                    && !space.expand(&state, kept.len() - 1, None, &mut children).await
            {
                return;
            }
            let numbers = bounds.numbers(network.required, state.done);
            let mut work = network.costs.len() + children.len() * (10 + bounds.work);
            for &child in &children {
                let Some(estimate) = bounds.estimate(
                    &child,
                    &numbers,
                    finish.map_or(space.best, |finish| finish.score),
                ) else {
                    continue;
                };
                if space.is_final(&child) {
                    finish = Some(child);
                    continue;
                }
                let layer = &mut layers[child.done.len()];
                layer.push((estimate, child));
                if layer.len() > 4 * width {
                    work += trim(layer, width);
                }
            }
            space.meter.spend(work).await;
        }
    }
    if let Some(finish) = finish {
        space.record(finish, |index| kept.get(index).copied()).await;
    }
}

/// Keeps the best `width` that differ, and returns the work done.
fn trim<const W: usize>(layer: &mut Vec<(Score, WalkState<W>)>, width: usize) -> usize {
    let work = 20 * layer.len();
    layer.sort_by_key(|(estimate, state)| (*estimate, state.score));
    let mut seen = FxHashSet::default();
    layer.retain(|(_, state)| {
        seen.len() < width && seen.insert((state.done, state.site, state.energy))
    });
    work
}
