//! The standard cells of the Game Boy's CPU die, and the stand-ins around its sprite path.

use super::Part;

pub fn parts() -> Vec<Part> {
    vec![]
}
