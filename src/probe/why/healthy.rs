//! A broken board can give a reason that would be sound on a healthy one, such as "slots full".
//! Only the healthy board's own answer shows that the reason is wrong here.

use super::history::{Course, Decision, Fate};

/// Unless a step is marked already, marks the first one that the healthy board does not take.
pub fn mark_first_departure(steps: &mut [Decision], healthy: &[Decision]) {
    if steps.iter().any(|step| step.anomaly) {
        return;
    }
    let Some(step) = steps.iter_mut().find(|step| healthy.iter().all(|usual| usual.text != step.text)) else { return };
    step.anomaly = true;
    match healthy.iter().find(|usual| usual.stage == step.stage) {
        Some(usual) => step.text += &format!(" A healthy board says: “{}”", usual.text),
        None => step.text += " A healthy board does not take this step.",
    }
}

impl Course {
    pub(super) fn held_against(mut self, healthy: &Self) -> Self {
        mark_first_departure(&mut self.steps, &healthy.steps);
        // These three name no rule that the object has run into, so they stay true on a broken board.
        if self.fate != healthy.fate && !matches!(self.fate, Fate::Shown | Fate::Disabled | Fate::NotScanned) {
            self.fate = Fate::Lost;
        }
        self
    }
}
