mod figures;
mod goals;
mod pages;
mod reading;
mod tours;
mod words;

use crate::package::Package;

fn board(id: &str) -> &'static Package {
    crate::package::builtin(id).unwrap()
}
