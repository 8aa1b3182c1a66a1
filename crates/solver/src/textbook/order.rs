//! The order of a node's successors.

use std::fmt;
use std::str::FromStr;

use tilebase::Direction;

use crate::Error;

/// The order in which a search tries the four directions of the blank. It is `DLRU` by default.
///
/// ```
/// use tilebase_solver::Order;
///
/// assert_eq!("u, d, l, r".parse::<Order>()?.to_string(), "UDLR");
/// assert!("UDL".parse::<Order>().unwrap_err().cause().contains("is not an order"));
/// # Ok::<(), tilebase_solver::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Direction; 4]);

impl Order {
    /// The four directions, the first first.
    pub fn directions(self) -> [Direction; 4] {
        self.0
    }
}

impl Default for Order {
    fn default() -> Order {
        Order(Direction::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0.map(Direction::letter)))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Order, Error> {
        let letters = text.to_ascii_uppercase().replace([',', ' '], "");
        let mut directions = Direction::ALL;
        directions.sort_by_key(|direction| letters.find(direction.letter()));
        let order = Order(directions);
        (order.to_string() == letters)
            .then_some(order)
            .ok_or_else(|| {
                Error::Impossible(format!(
                    "{text:?} is not an order: give each of U, D, L and R once, such as UDLR"
                ))
            })
    }
}
