//! Questions for the worker. None is much more than a frame's work, so a long job is a loop of them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bench::{Halt, Layer, Session};
use crate::explain::probe::analyser::{Outcome, Search, Signal as Row, Timebase, Wave};
use crate::explain::probe::repair::{self, Glimpse, Look, Survey, Surveyor, Trial};
use crate::explain::probe::why::{Enquiry, ObjectHistory, PixelHistory};
use crate::sim::Fault;
use crate::ui::prelude::*;

/// Few enough that a step of the explorer does not wait noticeably behind them.
pub const LINES_AT_ONCE: usize = 6;

#[derive(Serialize, Deserialize)]
pub enum Request {
    Why { frame: u32, line: u32, pixel: Option<(u32, Layer)> },
    Waves { frame: u32, lines: Vec<u32>, rows: Vec<Row> },
    Search(Search),
    Survey(Surveyor),
    Look,
    Glimpses { healthy: Arc<Look>, faults: Vec<Fault> },
    Trial { healthy: Arc<Look>, fault: Fault },
}

/// Each request has its own type of answer, which the function that sends it knows.
pub type Reply = Vec<u8>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub pixel: Option<PixelHistory>,
    pub objects: Vec<ObjectHistory>,
}

/// Runs in the worker.
pub fn answer(session: &mut Session, request: Request) -> Result<Reply, Halt> {
    match request {
        Request::Why { frame, line, pixel } => {
            let enquiry = Enquiry::new(session, frame, line)?;
            let pixel = pixel.map(|(x, layer)| enquiry.pixel(x, layer)).transpose().map_err(Halt::Unrunnable)?;
            reply(Findings { pixel, objects: enquiry.objects() })
        }
        Request::Waves { frame, lines, rows } => {
            let timebase = Timebase(session.board.timing);
            let record = |line: u32| Ok((line, Wave::of_rows(&rows, &session.line(frame, line)?, timebase)));
            reply(lines.into_iter().map(record).collect::<Result<Vec<_>, Halt>>()?)
        }
        Request::Search(mut search) => {
            let outcome = some_lines(|| search.advance(session))?;
            reply((search, outcome))
        }
        Request::Survey(mut surveyor) => {
            let survey = some_lines(|| surveyor.advance(session))?;
            reply((surveyor, survey))
        }
        Request::Look => reply(Look::of(session, 0)?),
        Request::Glimpses { healthy, faults } => reply(repair::glimpses(session, &healthy, &faults)?),
        Request::Trial { healthy, fault } => reply(Trial::run(session.board, session.scene(), &healthy, fault)?),
    }
}

fn some_lines<T>(mut advance: impl FnMut() -> Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
    (0..LINES_AT_ONCE).find_map(|_| advance().transpose()).transpose()
}

fn reply(answer: impl Serialize) -> Result<Reply, Halt> {
    Ok(postcard::to_stdvec(&answer).expect("plain data"))
}

async fn ask<T: DeserializeOwned>(setup: &Setup, request: Request) -> Result<T, Halt> {
    Ok(postcard::from_bytes(&worker::probe(setup, request).await?).expect("the worker's own bytes"))
}

pub async fn why(setup: Setup, frame: u32, line: u32, pixel: Option<(u32, Layer)>) -> Result<Arc<Findings>, Halt> {
    ask(&setup, Request::Why { frame, line, pixel }).await
}

pub async fn waves(setup: &Setup, frame: u32, lines: &[u32], rows: &[Row]) -> Result<Vec<(u32, Vec<Wave>)>, Halt> {
    ask(setup, Request::Waves { frame, lines: lines.to_vec(), rows: rows.to_vec() }).await
}

pub async fn search(setup: &Setup, mut search: Search, job: Job) -> Result<Outcome, Halt> {
    loop {
        match ask(setup, Request::Search(search)).await? {
            (_, Some(outcome)) => return Ok(outcome),
            (further, None) => search = further,
        }
        let (done, total) = search.progress(setup.board.timing);
        job.report(done as usize, total as usize);
    }
}

/// `report` hears how many lines are done.
pub async fn survey(setup: &Setup, report: impl Fn(usize)) -> Result<Survey, Halt> {
    let mut surveyor = Surveyor::default();
    loop {
        match ask(setup, Request::Survey(surveyor)).await? {
            (_, Some(survey)) => return Ok(survey),
            (further, None) => surveyor = further,
        }
        report(surveyor.lines_done as usize);
    }
}

pub async fn healthy_look(setup: &Setup) -> Result<Arc<Look>, Halt> {
    let look: Option<Arc<Look>> = ask(setup, Request::Look).await?;
    look.ok_or_else(|| Halt::Unrunnable("this scene gives no picture even on a healthy board".into()))
}

pub async fn glimpses(setup: &Setup, healthy: &Arc<Look>, faults: &[Fault]) -> Result<Vec<Glimpse>, Halt> {
    ask(setup, Request::Glimpses { healthy: healthy.clone(), faults: faults.to_vec() }).await
}

pub async fn trial(setup: &Setup, healthy: &Arc<Look>, fault: Fault) -> Result<Trial, Halt> {
    ask(setup, Request::Trial { healthy: healthy.clone(), fault }).await
}
