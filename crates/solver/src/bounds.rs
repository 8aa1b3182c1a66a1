//! What is known of a distance.

/// Proved bounds on the distance of a solvable board. Every result that may fall short of the
/// distance tells what it knows in this form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// No solution is shorter than this.
    pub lower: u32,
    /// The length of the shortest solution known, if any is known.
    pub upper: Option<u32>,
}

impl Bounds {
    pub(crate) fn exact(distance: u32) -> Bounds {
        Bounds {
            lower: distance,
            upper: Some(distance),
        }
    }

    /// The distance, if the bounds meet.
    pub fn distance(self) -> Option<u32> {
        self.upper.filter(|&upper| upper == self.lower)
    }
}
