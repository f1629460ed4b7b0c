//! Putting things after their prerequisites.

/// Orders `0..count` so that each comes after all that `after` lists for it, and otherwise as it is.
///
/// If that is impossible, the error is a cycle: each comes after the next, and the last after the first.
pub fn topological_order<'a>(
    count: usize,
    after: impl Fn(usize) -> &'a [usize],
) -> Result<Vec<usize>, Vec<usize>> {
    #[derive(Clone, Copy)]
    enum Mark {
        Unseen,
        /// On the trail, at this depth.
        Open(usize),
        Placed,
    }
    let mut marks = vec![Mark::Unseen; count];
    let mut order = Vec::with_capacity(count);
    let mut trail = Vec::new();
    for root in 0..count {
        if let Mark::Unseen = marks[root] {
            marks[root] = Mark::Open(0);
            trail.push((root, after(root).iter()));
        }
        while let Some((item, prerequisites)) = trail.last_mut() {
            match prerequisites.next().map(|&earlier| (earlier, marks[earlier])) {
                Some((_, Mark::Placed)) => {}
                Some((_, Mark::Open(depth))) => {
                    return Err(trail[depth..].iter().map(|&(item, _)| item).collect());
                }
                Some((earlier, Mark::Unseen)) => {
                    marks[earlier] = Mark::Open(trail.len());
                    trail.push((earlier, after(earlier).iter()));
                }
                None => {
                    marks[*item] = Mark::Placed;
                    order.push(*item);
                    trail.pop();
                }
            }
        }
    }
    Ok(order)
}
