//! Decides the verdict of one case. This is the only place that does.

use super::survivors::Finding;
use crate::exec::Limit;
use crate::outcome::{CaseReport, Evidence, Tier, Verdict};
use crate::program::{Ending, Run, describe};

/// What is asked of a case's run, besides the right output.
#[derive(Clone, Copy)]
pub struct Demands {
    pub tier: Tier,
    pub must_exit_with_zero: bool,
}

/// Gives a report with only the verdict and its cause. The first arm that fits decides.
/// `was_silent` says that the run printed and returned nothing.
pub fn decide(demands: Demands, run: &Run, finding: &Finding, was_silent: bool) -> CaseReport {
    let failure = |verdict, reason: Option<&str>, message, evidence: &[Evidence]| CaseReport {
        verdict,
        reason: reason.map(str::to_owned),
        message: Some(message),
        evidence: evidence.to_vec(),
        ..CaseReport::default()
    };
    let words = || describe::words(&run.ending);
    let is_stretch = demands.tier == Tier::Stretch;
    let (wrong, evidence) = match finding {
        Finding::Checked(result) => (result.rejection.clone(), result.evidence.as_slice()),
        Finding::Unfinished(progress) => (None, progress.as_ref().map_or(&[][..], |own| &own.1)),
    };
    let is_right = finding.is_right();
    match (&run.ending, limit(&run.ending), wrong) {
        (Ending::Failed(_) | Ending::OutOfMemory(_), ..)
            if is_right && demands.must_exit_with_zero && run.machine_fault.is_none() =>
        {
            let message =
                words() + "; its output is right, but this challenge wants the exit status 0";
            failure(Verdict::Crash, Some("exit.status"), message, &[])
        }
        // Many golfed programs end by an error on purpose.
        (ending, ..)
            if is_right
                && ending.has_answer()
                && (!demands.must_exit_with_zero || !run.has_failed()) =>
        {
            CaseReport {
                verdict: Verdict::Pass,
                ..CaseReport::default()
            }
        }
        (Ending::Error(cause), ..) => failure(Verdict::Error, None, cause.clone(), &[]),
        _ if let Some(cause) = &run.machine_fault => {
            failure(Verdict::Error, None, cause.clone(), &[])
        }
        // A limit excuses a stretch case only if its output could still have become right.
        (_, Some(_), Some(wrong)) if is_stretch => {
            let message = format!("{} (and then it {})", wrong.message, words());
            failure(Verdict::Wrong, Some(wrong.reason), message, evidence)
        }
        (_, Some((verdict, reason)), _) => {
            let verdict = if is_stretch {
                Verdict::Unfinished
            } else {
                verdict
            };
            let (progress, evidence) = match finding {
                Finding::Unfinished(Some((progress, _))) => (format!(": {progress}"), evidence),
                _ => Default::default(),
            };
            failure(verdict, Some(reason), words() + &progress, evidence)
        }
        (Ending::Finished | Ending::Stopped, _, Some(wrong)) => {
            failure(Verdict::Wrong, Some(wrong.reason), wrong.message, evidence)
        }
        (Ending::Failed(words), _, Some(wrong)) if !was_silent => {
            let message = format!("{words}, and its output is wrong: {}", wrong.message);
            failure(Verdict::Crash, None, message, evidence)
        }
        (Ending::NotBuilt(complaint), ..) => {
            failure(Verdict::BuildError, None, complaint.clone(), &[])
        }
        (Ending::NoFunction(_), ..) => {
            failure(Verdict::Crash, Some("function.missing"), words(), &[])
        }
        _ => failure(Verdict::Crash, None, words(), &[]),
    }
}

/// The verdict and the reason code for a run that met a limit.
fn limit(ending: &Ending) -> Option<(Verdict, &'static str)> {
    Some(match ending {
        Ending::OverLimit(Limit::Cpu, _) => (Verdict::Timeout, "limit.cpu"),
        Ending::OverLimit(Limit::Wall, _) => (Verdict::Timeout, "limit.wall"),
        Ending::OverLimit(Limit::Memory, _) | Ending::OutOfMemory(_) => {
            (Verdict::MemoryLimit, "limit.memory")
        }
        Ending::OverLimit(Limit::Tasks, _) => (Verdict::MemoryLimit, "limit.tasks"),
        Ending::OverLimit(Limit::Output, _) => (Verdict::OutputLimit, "limit.output"),
        Ending::OverLimit(Limit::Files | Limit::HiddenFiles, _) => {
            (Verdict::OutputLimit, "limit.files")
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::Rejection;

    fn lenient(tier: Tier) -> Demands {
        Demands {
            tier,
            must_exit_with_zero: false,
        }
    }

    #[test]
    fn where_the_status_must_be_zero_a_right_output_excuses_no_other() {
        let demands = Demands {
            tier: Tier::Stretch,
            must_exit_with_zero: true,
        };
        for (ending, verdict) in [
            (Ending::Finished, Verdict::Pass),
            (Ending::Stopped, Verdict::Pass),
            (Ending::Failed(String::new()), Verdict::Crash),
            (Ending::OutOfMemory(String::new()), Verdict::Crash),
        ] {
            let right = Finding::Checked(Default::default());
            let decided = decide(demands, &Run::ended(ending), &right, false);
            assert_eq!(decided.verdict, verdict);
        }
    }

    #[test]
    fn each_ending_and_finding_has_its_verdict() {
        use Verdict::*;
        let wrong = Finding::from(Rejection::new("lines.different", "no"));
        let findings = [
            Finding::Checked(Default::default()),
            wrong,
            Finding::Unfinished(None),
        ];
        let slow = || Ending::OverLimit(Limit::Cpu, String::new());
        let why = String::new;
        #[rustfmt::skip]
        let rows = [
            (Tier::Required, Ending::Finished, [Pass, Wrong, Crash]),
            (Tier::Required, Ending::Failed(why()), [Pass, Crash, Crash]),
            (Tier::Required, Ending::OutOfMemory(why()), [Pass, MemoryLimit, MemoryLimit]),
            (Tier::Stretch, Ending::OutOfMemory(why()), [Pass, Wrong, Unfinished]),
            (Tier::Required, slow(), [Timeout; 3]),
            (Tier::Stretch, slow(), [Unfinished, Wrong, Unfinished]),
            (Tier::Stretch, Ending::WantsMore, [Crash; 3]),
            (Tier::Stretch, Ending::NotBuilt(why()), [BuildError; 3]),
            (Tier::Stretch, Ending::Error(why()), [Error; 3]),
        ];
        for (tier, ending, verdicts) in rows {
            let run = Run::ended(ending);
            let verdict = |own| decide(lenient(tier), &run, own, false).verdict;
            assert_eq!(findings.each_ref().map(verdict), verdicts, "{run:?}");
        }
    }

    #[test]
    fn what_the_machine_lacks_is_an_error_unless_the_output_is_right() {
        let run = Run {
            machine_fault: Some("full".to_owned()),
            ..Run::ended(Ending::Failed(String::new()))
        };
        let verdicts = [
            Finding::Checked(Default::default()),
            Finding::Unfinished(None),
        ]
        .map(|finding| decide(lenient(Tier::Required), &run, &finding, true).verdict);
        assert_eq!(verdicts, [Verdict::Pass, Verdict::Error]);
    }
}
