//! Where the nodes of a tree stand: a parent midway between its children, and each subtree as close
//! to the ones before it as their outlines allow.

use std::collections::VecDeque;

/// A node's level, and its place across the levels, where neighbours are at least 1 apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub level: usize,
    pub across: f64,
}

/// The first and the last place on each level of a subtree, from its root down.
type Outline = VecDeque<(f64, f64)>;

/// `parents` has each node after its parent. The first place is at 0.
pub fn places(parents: &[Option<usize>]) -> Vec<Place> {
    let mut children = vec![Vec::new(); parents.len()];
    let mut roots = Vec::new();
    for (node, parent) in parents.iter().enumerate() {
        (parent.map_or(&mut roots, |parent| &mut children[parent])).push(node);
    }
    let mut outlines = vec![Outline::new(); parents.len()];
    let mut places = vec![Place::default(); parents.len()];
    for node in (0..parents.len()).rev() {
        outlines[node] = join(&children[node], 1.0, &mut outlines, &mut places);
        outlines[node].push_front((0.0, 0.0));
    }
    let whole = join(&roots, 1.5, &mut outlines, &mut places);
    let first = whole.iter().map(|level| level.0).fold(0.0, f64::min);
    for (node, parent) in parents.iter().enumerate() {
        places[node].across += parent.map_or(-first, |parent| places[parent].across);
        places[node].level = parent.map_or(0, |parent| places[parent].level + 1);
    }
    places
}

/// Sets subtrees side by side, `gap` apart, and places their roots around 0. It gives their outline.
fn join(roots: &[usize], gap: f64, outlines: &mut [Outline], places: &mut [Place]) -> Outline {
    let (mut joined, mut shift) = (Outline::new(), 0.0);
    for &root in roots {
        let outline = std::mem::take(&mut outlines[root]);
        let needed = joined
            .iter()
            .zip(&outline)
            .map(|(before, own)| before.1 + gap - own.0);
        shift = needed.fold(0.0, f64::max);
        places[root].across = shift;
        for (level, (first, last)) in outline.into_iter().enumerate() {
            match joined.get_mut(level) {
                Some(known) => known.1 = last + shift,
                None => joined.push_back((first + shift, last + shift)),
            }
        }
    }
    let middle = shift / 2.0;
    roots.iter().for_each(|&root| places[root].across -= middle);
    let centred = |(first, last): (f64, f64)| (first - middle, last - middle);
    joined.into_iter().map(centred).collect()
}

#[cfg(test)]
mod tests {
    use super::places;

    #[test]
    fn no_two_nodes_overlap_and_no_two_edges_cross() {
        for seed in 1..200 {
            let parent = |node: usize| {
                (node > 1).then(|| node - 1 - (node * node + seed) * seed % node.min(7))
            };
            let parents: Vec<_> = (0..60).map(parent).collect();
            let places = places(&parents);
            for (one, other) in (0..60).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let apart = |one: usize, other: usize| places[one].across - places[other].across;
                assert!(places[one].across > -1e-9);
                if places[one].level == places[other].level {
                    assert!(apart(one, other).abs() > 1.0 - 1e-9);
                    let above = parents[one].zip(parents[other]);
                    assert!(above.is_none_or(|(a, b)| apart(a, b) * apart(one, other) >= 0.0));
                }
            }
        }
    }
}
