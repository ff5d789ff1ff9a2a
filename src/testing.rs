//! What the tests share: the built-in boards, by id.

use std::sync::Arc;

use crate::bench::scene::Scene;
use crate::bench::scene::editing::Format;
use crate::bench::{Halt, Session};
use crate::circuit::sim::Fault;
use crate::families::Family;
use crate::package::{Package, builtin};
use crate::probe::why::Enquiry;

pub fn board(id: &str) -> &'static Package {
    builtin(id).unwrap()
}

/// With no name, the demonstration.
pub fn scene(id: &str, name: &str) -> Scene {
    named_scene(id, Some(name).filter(|name| !name.is_empty()))
}

pub fn named_scene(id: &str, name: Option<&str>) -> Scene {
    Scene::clone(&board(id).scene(name).unwrap())
}

pub fn plain_scene(id: &str) -> Scene {
    board(id).plain_scene()
}

pub fn format_of(id: &str) -> &'static Format {
    board(id).family.unwrap().format()
}

pub fn faults(id: &str, spellings: &[&str]) -> Vec<Fault> {
    Fault::parse_all(board(id).names(), spellings).unwrap()
}

pub fn session(id: &str, name: &str, spellings: &[&str]) -> Session {
    Session::new(board(id), Arc::new(scene(id, name)), &faults(id, spellings)).unwrap()
}

pub fn family(session: &Session) -> &'static dyn Family {
    board(&session.board.id).family.unwrap()
}

pub fn enquire(session: &mut Session, frame: u32, line: u32) -> Result<Enquiry, Halt> {
    family(session).enquire(session, frame, line)
}
