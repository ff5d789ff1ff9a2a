//! A package with real delays. The site fetches this code and the boards' figures only when they are wanted.

use std::sync::Arc;

use super::built_in;
use super::contents::Package;
use crate::bench::scene::Scene;
use crate::bench::{Halt, Session};
use crate::circuit::delays::Figures;
use crate::circuit::pace::Pace;
use crate::circuit::sim::Fault;
use crate::on_demand::{NOT_FETCHED, OnDemand, on_demand};

type Pacer = fn(&'static Package, Arc<Scene>, &[Fault], Pace) -> Result<Session, Halt>;

const PACER: OnDemand<Pacer> = on_demand!(delays, Pacer, |board, scene, faults, pace| {
    Session::paced(board, scene, faults, &board.figures().map_err(Halt::Unrunnable)?, pace)
});

#[cfg(target_arch = "wasm32")]
pub async fn fetch_delays() -> Result<(), wasm_split_helpers::SplitLoaderError> {
    (PACER.fetch)().await?;
    built_in::fetch_for_all(|folder| folder.delays).await
}

impl Package {
    pub fn figures(&self) -> Result<Figures, String> {
        Figures::new(self, self.source.read(built_in::DELAYS)?.as_deref())
    }

    pub fn session(&'static self, scene: Arc<Scene>, faults: &[Fault], pace: Pace) -> Result<Session, Halt> {
        match pace.is_real() {
            true => (PACER.get)().ok_or_else(|| Halt::Unrunnable(NOT_FETCHED.into()))?(self, scene, faults, pace),
            false => Session::new(self, scene, faults),
        }
    }
}
