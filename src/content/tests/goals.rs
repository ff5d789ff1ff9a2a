//! Challenges: each built-in solution passes, and the untouched board does not.

use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::bench::scene::Scene;
use crate::bench::{Frame, Halt, LineRecording, Session};
use crate::content::goal::{Goal, Simulator};
use crate::content::tour::Tour;
use crate::package::{Package, builtins};
use crate::probe::LineSummary;

struct Here;

impl Simulator for Here {
    async fn frame(&self, board: &'static Package, scene: &Arc<Scene>, frame: u32) -> Result<Arc<Frame>, Halt> {
        Session::new(board, scene.clone(), &[])?.frame(frame).map(Arc::new)
    }

    async fn line(
        &self,
        board: &'static Package,
        scene: &Arc<Scene>,
        at: [u32; 2],
    ) -> Result<Arc<LineRecording>, Halt> {
        Session::new(board, scene.clone(), &[])?.line(at[0], at[1]).map(Arc::new)
    }

    async fn summary(&self, board: &'static Package, scene: &Arc<Scene>, at: [u32; 2]) -> Result<LineSummary, Halt> {
        board.need_family()?.summarise(&mut Session::new(board, scene.clone(), &[])?, at[0], at[1])
    }
}

fn shortfalls(goal: &Goal, changes: &str) -> Vec<String> {
    let changes: Vec<String> = changes.split_whitespace().map(String::from).collect();
    let board = goal.start.with_changes(&changes).unwrap().board.unwrap();
    let judged = std::pin::pin!(goal.judge(board, &Here)).poll(&mut Context::from_waker(Waker::noop()));
    let Poll::Ready(findings) = judged else { panic!("nothing here waits") };
    findings.into_iter().filter_map(|finding| finding.shortfall).collect()
}

fn written(address: &str, goal: &str) -> Tour {
    Tour::written(&format!("## [A]({address})\n\n```goal\n{goal}\n```")).unwrap()
}

#[test]
fn every_solution_passes_and_neither_the_untouched_board_nor_half_a_solution_does() {
    for board in builtins() {
        let lessons = Tour::lessons(board);
        let goals: Vec<&Goal> =
            lessons.iter().flat_map(|lesson| &lesson.steps).filter_map(|step| step.goal()).collect();
        assert!(goals.len() >= 2, "{board:?}");
        for goal in goals {
            assert!(goal.hints.len() >= 2, "{}", goal.start);
            assert_eq!(shortfalls(goal, &goal.solution.join(" ")), [""; 0], "{}", goal.start);
            assert_ne!(shortfalls(goal, ""), [""; 0], "{}", goal.start);
            assert_ne!(shortfalls(goal, &goal.solution[1..].join(" ")), [""; 0], "{}", goal.start);
        }
    }
}

#[test]
fn another_wiring_that_does_the_job_passes_too() {
    let lesson = Tour::lesson(super::board("commando"), "rewire-commando").unwrap();
    let wrap = lesson.steps[1].goal().unwrap();
    assert_eq!(shortfalls(wrap, "3K./CS=0 4K./CS=0 9L./CS=0 9M./CS=0"), [""; 0]);
    let limit = lesson.steps[0].goal().unwrap();
    assert_eq!(shortfalls(limit, "")[0], "Line 100 gets 24.");
    assert_eq!(shortfalls(limit, "8D.A=1")[0], "Line 100 keeps 8 of them.");
}

#[test]
fn a_teacher_can_ask_for_levels_and_limit_the_changes() {
    let tour = written("#/commando/2?scene=crowded&line=98", "NETS: OBA0..4=9 OVER24!=1 at 98:0\n\nMost  changes: 1");
    let goal = tour.steps[0].goal().unwrap();
    assert_eq!(shortfalls(goal, ""), ["It is 8."]);
    assert_eq!(shortfalls(goal, "7D.A=1"), [""; 0]);
    assert_eq!(shortfalls(goal, "7D.A=1 7D=74LS163"), ["You have made 2."]);
    assert!(shortfalls(goal, "8D.QC=OBA0").contains(&"Two outputs drive OBA0.".into()));
}

#[test]
fn a_mistake_in_a_goal_is_named() {
    for (goal, wanted) in [
        ("", "must ask for something"),
        ("slots: 3", "keys are most slots"),
        ("most slots: many", "whole number"),
        ("most slots: 3\nlines: 0..4", "only on lines 16 to 239"),
        ("picture: 0..400", "not a record from 0 to"),
        ("picture: 0(Z=1)", "no field “Z”"),
        ("picture: 0..95 0..95", "has room for"),
        ("nets: NOPE=1", "no net “NOPE”"),
        ("nets: OVER24=1 at 999:0", "262 lines"),
        ("most changes: 1\nhint: See [99Z].", "no chip “99Z”"),
        ("most changes: 1\nsolution: 7D.QA=1", "is an output"),
    ] {
        let problems = written("#/commando/2?line=100", goal).problems;
        assert!(problems.len() == 1 && problems[0].contains(wanted), "{goal}: {problems:?}");
    }
    let picture = |list: &str| written("#/gng/2", &format!("picture: {list}")).steps[0].goal().unwrap().clone();
    assert_eq!(picture("0, 1 (mirror x = 1, Y=9) 3..2"), picture("0 1(Mirror X=1,Y=9) 3 2"));
}
