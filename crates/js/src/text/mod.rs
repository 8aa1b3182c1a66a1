//! Reading text: in any form, or in the light entry only as the package prints it. The whole reader
//! would take nearly all of that entry's size.

#[cfg(feature = "full")]
mod full;
#[cfg(not(feature = "full"))]
mod light;

#[cfg(feature = "full")]
pub use self::full::{goal, list, moves, question};
#[cfg(not(feature = "full"))]
pub use self::light::{goal, list, moves, question};
