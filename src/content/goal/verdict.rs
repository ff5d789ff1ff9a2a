//! Holding a changed board against a goal. Only what the board does is judged, so any wiring that does it passes.

use std::sync::Arc;

use super::{Demand, Goal};
use crate::bench::scene::Scene;
use crate::bench::{Frame, Halt, LineRecording};
use crate::content::condition::Condition;
use crate::package::Package;
use crate::probe::LineSummary;

/// Whatever runs the boards: in the browser, the worker.
pub trait Simulator {
    async fn frame(&self, board: &'static Package, scene: &Arc<Scene>, frame: u32) -> Result<Arc<Frame>, Halt>;
    async fn line(&self, board: &'static Package, scene: &Arc<Scene>, at: [u32; 2])
    -> Result<Arc<LineRecording>, Halt>;
    async fn summary(&self, board: &'static Package, scene: &Arc<Scene>, at: [u32; 2]) -> Result<LineSummary, Halt>;
}

/// One thing that a goal asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub wanted: String,
    /// What happens instead. `None` if it is met.
    pub shortfall: Option<String>,
}

impl Goal {
    /// A finding for each demand, and one more if the board has outputs that fight.
    pub async fn judge(&self, board: &'static Package, simulator: &impl Simulator) -> Vec<Finding> {
        let scene = self.start.builtin_scene().expect("a goal has a scene");
        let mut findings: Vec<Finding> = vec![];
        for demand in &self.demands {
            let shortfall = self.shortfall(demand, board, &scene, simulator).await.unwrap_or_else(|halt| match halt {
                Halt::Oscillation(..) => Some("The circuit oscillates.".into()),
                Halt::Unrunnable(cause) => Some(format!("It cannot be tested: {cause}.")),
            });
            findings.push(Finding { wanted: self.describe(demand), shortfall });
        }
        findings.extend(board.fights.first().map(|&net| Finding {
            wanted: "No two outputs fight.".into(),
            shortfall: Some(format!("Two outputs drive {}.", board[net].name)),
        }));
        findings
    }

    pub fn describe(&self, demand: &Demand) -> String {
        let lines = match (self.lines.start, self.lines.end - 1) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first} to {last}"),
        };
        match demand {
            Demand::MostSlots(most) => format!("At most {most} slots fill for {lines}."),
            Demand::SameSlots(count) => format!("The first {count} sprites are unchanged."),
            Demand::Picture(_) => "The picture is the wanted one.".into(),
            Demand::Nets(condition, at) => format!("{condition} at line {}, dot {}.", at.line, at.dot()),
            Demand::MostChanges(1) => "It takes one change.".into(),
            Demand::MostChanges(most) => format!("It takes at most {most} changes."),
        }
    }

    async fn shortfall(
        &self,
        demand: &Demand,
        board: &'static Package,
        scene: &Arc<Scene>,
        simulator: &impl Simulator,
    ) -> Result<Option<String>, Halt> {
        let frame = self.start.frame;
        match *demand {
            Demand::MostChanges(most) => {
                return Ok((board.changes.len() > most).then(|| format!("You have made {}.", board.changes.len())));
            }
            Demand::MostSlots(most) => {
                for line in self.lines.clone() {
                    let filled = simulator.summary(board, scene, [frame, line]).await?.slots.len();
                    if filled > most {
                        return Ok(Some(format!("Line {line} gets {filled}.")));
                    }
                }
            }
            Demand::SameSlots(count) => {
                for line in self.lines.clone() {
                    let before = simulator.summary(board.original(), scene, [frame, line]).await?.slots;
                    let now = simulator.summary(board, scene, [frame, line]).await?.slots;
                    let kept = before.iter().zip(&now).take_while(|(before, now)| before == now).count();
                    if kept < count.min(before.len()) {
                        return Ok(Some(format!("Line {line} keeps {kept} of them.")));
                    }
                }
            }
            Demand::Picture(ref wanted) => {
                let wanted = simulator.frame(board.original(), wanted, frame).await?;
                let found = simulator.frame(board, scene, frame).await?;
                let (wanted, shown) = (&wanted.pictures[0], &found.pictures[0]);
                return Ok(match (0..wanted.pixels.len()).filter(|&at| wanted.dot(at) != shown.dot(at)).count() {
                    _ if !found.in_sync => Some("The monitor has lost its sync.".into()),
                    0 => None,
                    1 => Some("1 pixel differs.".into()),
                    count => Some(format!("{count} pixels differ.")),
                });
            }
            Demand::Nets(ref text, at) => {
                let line = simulator.line(board, scene, [at.frame, at.line]).await?;
                let condition = Condition::parse(board.original(), text).map_err(Halt::Unrunnable)?;
                if let Condition::Reads { nets, value, is_equal } = condition {
                    let found = line.recording.word(&nets, line.at_half(at.half));
                    return Ok(((found == value) != is_equal).then(|| format!("It is {found}.")));
                }
            }
        }
        Ok(None)
    }
}
