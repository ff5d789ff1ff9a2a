//! Everything that is particular to one kind of machine, a folder for each.

pub mod capcom;
pub mod dmg;
mod family;
pub mod memory_map;
pub mod programs;

pub use family::{Family, LivePage, OVERVIEW};

pub const ALL: [&dyn Family; 2] = [&capcom::Capcom, &dmg::GameBoy];

pub fn named(name: &str) -> Result<&'static dyn Family, String> {
    let known = || ALL.map(Family::name).join(" and ");
    let found = ALL.into_iter().find(|family| family.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("there is no family called “{name}”; the families are {}", known()))
}
