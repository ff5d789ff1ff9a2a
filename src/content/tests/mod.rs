mod figures;
mod pages;
mod reading;
mod tours;
mod words;

use crate::netlist::{self, Board};

fn board(id: &str) -> &'static Board {
    netlist::builtin(id).unwrap()
}
