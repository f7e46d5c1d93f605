//! What a screening may cost.

use crate::exec::{Limit, Limits};
use crate::program::{Ending, Run};

#[derive(Clone, Copy)]
pub struct Budget {
    /// A wrong format often makes a program hang, so these are shorter than the challenge's.
    pub limits: Limits,
    /// Whether all formats of one build are tried in one process.
    pub is_batch: bool,
    /// How many time limits may still be wasted.
    pub patience: f64,
    pub(super) full: Limits,
    pub(super) is_fragile: bool,
}

impl Budget {
    /// The time that a run wasted, in time limits.
    pub fn cost(&self, run: &Run) -> f64 {
        let used = run.usage.cpu.div_duration_f64(self.full.cpu);
        match &run.ending {
            Ending::OverLimit(Limit::Wall, _) => {
                self.limits.wall().div_duration_f64(self.full.wall())
            }
            Ending::OverLimit(Limit::Cpu, _) => self.limits.cpu.div_duration_f64(self.full.cpu),
            // A misfed C function may take as long to crash as to hang.
            Ending::Failed(_) if self.is_fragile => used,
            ending if ending.is_limit() => used,
            _ => 0.0,
        }
    }
}
