//! The answer to each question. None is much more than a frame's work, so a long job is a loop of them.

use serde::Serialize;

use super::evidence;
use super::protocol::{Findings, LINES_AT_ONCE, Question, encode};
use crate::bench::{Halt, Session};
use crate::on_demand::{NOT_FETCHED, OnDemand, on_demand};
use crate::package::{Package, built_in};
use crate::probe::analyser::{Timebase, Wave};
use crate::probe::repair::{Look, Trial, quick_trials};

type Attempt = fn(&Package, &mut Session, Question) -> Result<Vec<u8>, Halt>;
const PROBING: OnDemand<Attempt> = on_demand!(probing, Attempt, probe);
type Compare = fn(&mut Session, &[u8]) -> Vec<u8>;
const COMPARING: OnDemand<Compare> = on_demand!(comparing, Compare, evidence::compare);

/// If this fails, the answer says so.
pub async fn fetch_code_for(board: &Package, question: &Question) {
    if matches!(question, Question::Compare(_)) {
        _ = (COMPARING.fetch)().await;
    }
    if matches!(question, Question::Consult(_)) {
        _ = built_in::fetch_for_all(|folder| folder.symptoms).await;
    }
    if question.is_for_probing() {
        _ = (PROBING.fetch)().await;
        if let Some(family) = board.family {
            _ = (family.recorder().fetch)().await;
            if let Some(programs) = family.programs() {
                _ = (programs.fetch)().await;
            }
        }
    }
}

pub fn answer(board: &Package, session: &mut Session, question: Question) -> Vec<u8> {
    attempt(board, session, question).unwrap_or_else(|halt| encode(&Err::<(), Halt>(halt)))
}

fn reply(answer: impl Serialize) -> Vec<u8> {
    encode(&Ok::<_, Halt>(answer))
}

fn attempt(board: &Package, session: &mut Session, question: Question) -> Result<Vec<u8>, Halt> {
    Ok(match question {
        Question::Line { frame, line } => reply(session.line(frame, line)?),
        Question::Frame(number) => reply(session.frame(number)?),
        Question::WarmUp => reply(session.warm_up()),
        Question::Summary { frame, line } => reply(board.need_family()?.summarise(session, frame, line)?),
        question => (PROBING.get)().ok_or(Halt::Unrunnable(NOT_FETCHED.into()))?(board, session, question)?,
    })
}

fn probe(board: &Package, session: &mut Session, question: Question) -> Result<Vec<u8>, Halt> {
    let programs = || board.programs().map_err(Halt::Unrunnable);
    Ok(match question {
        Question::Line { .. } | Question::Frame(_) | Question::WarmUp | Question::Summary { .. } => {
            attempt(board, session, question)?
        }
        Question::Why { frame, line, pixel } => {
            let enquiry = board.need_family()?.enquire(session, frame, line)?;
            let bytes = pixel.map(|(x, _)| enquiry.bytes_behind(x)).unwrap_or_default();
            let pixel = pixel.map(|(x, layer)| enquiry.pixel(x, layer)).transpose().map_err(Halt::Unrunnable)?;
            reply(Findings { pixel, objects: enquiry.objects(), bytes })
        }
        Question::Waves { frame, lines, rows } => {
            let record =
                |line: u32| Ok((line, Wave::of_rows(&rows, &session.line(frame, line)?, Timebase(session.timing))));
            reply(lines.into_iter().map(record).collect::<Result<Vec<_>, Halt>>()?)
        }
        Question::Search(mut search) => {
            let outcome = some_lines(|| search.advance(session))?;
            reply((search, outcome))
        }
        Question::Survey(mut surveyor) => {
            let survey = some_lines(|| surveyor.advance(session))?;
            reply((surveyor, survey))
        }
        Question::RunUntil { event, from, end } => reply(programs()?.run_until(session, event, from, end)?),
        Question::Inspect(at) => reply(programs()?.inspect(session, at, &[])?),
        Question::Origin { address, before, frames } => reply(programs()?.origin(session, address, before, frames)?),
        Question::FirstMiss(frame) => reply(session.first_miss(frame)?),
        Question::Consult(case) => reply(evidence::consult(board, session, &case).map_err(Halt::Unrunnable)?),
        Question::Compare(file) => (COMPARING.get)().ok_or(Halt::Unrunnable(NOT_FETCHED.into()))?(session, &file),
        Question::Look => reply(Look::of(session, 0)?),
        Question::QuickTrials { healthy, faults } => reply(quick_trials(session, &healthy, &faults)?),
        Question::Trial { healthy, fault } => reply(Trial::run(session.board, session.scene(), &healthy, fault)?),
    })
}

fn some_lines<T>(mut advance: impl FnMut() -> Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
    (0..LINES_AT_ONCE).find_map(|_| advance().transpose()).transpose()
}
