//! Asks a challenge's own checker, by the ICPC or the testlib protocol.

use std::fs::{self, File};
use std::io::Read;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::check::CheckResult;
use super::testlib;
use crate::case::{Chance, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Outside, Protocol};
use crate::exec::{Limits, Status};
use crate::program::{Program, Workspace, describe};
use crate::reference::Rejection;
use crate::text::cannot;
use crate::visible::excerpt;

const MESSAGE_LIMIT: usize = 500;

pub struct OutsideChecker {
    program: Program,
    keys: Outside,
    limits: Limits,
}

impl OutsideChecker {
    pub fn new(keys: &Outside, limits: Limits, workspace: &Arc<Workspace>) -> Result<Self> {
        let mut program = Program::trusted("checker", &keys.program, None, workspace)?;
        let language = &mut program.submission.language;
        language.env.append(&mut language.checker_env);
        Ok(Self {
            program,
            keys: keys.clone(),
            limits,
        })
    }

    pub fn check(&self, case: &PreparedCase, output: &[u8]) -> Result<CheckResult> {
        let answers = match case.expected {
            Expected::Outputs(answers) => answers.as_slice(),
            _ => &[String::new()],
        };
        let mut result = CheckResult::default();
        for answer in answers.iter().rev() {
            let Some(rejection) = self.ask(case, answer.as_bytes(), output)? else {
                return Ok(CheckResult::default());
            };
            let label = match has_answer_file(case) {
                true => "answer file",
                false => "expected",
            };
            result = rejection.into();
            (result.evidence).extend(describe::text(label, describe::start_of(answer)));
        }
        Ok(result)
    }

    /// Fails if it rejects a case's expected output itself.
    pub fn validate(&self, case: &PreparedCase) -> Result<()> {
        for output in case.outputs().iter().filter(|_| !has_answer_file(case)) {
            if let Some(rejection) = self.ask(case, output.as_bytes(), output.as_bytes())? {
                let why = rejection.message;
                bail!("the checker rejects the expected output itself: {why}");
            }
        }
        Ok(())
    }

    /// Why it rejects an output, if it does.
    fn ask(&self, case: &PreparedCase, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
        let folder = self.program.workspace.runner()?.folder()?;
        let file = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, content).with_context(|| cannot("write", &path))?;
            anyhow::Ok(path.display().to_string())
        };
        // A generator's lines reach the checker as they were printed, though they became arguments.
        let input = match case.case.chance {
            Chance::Random => case.as_lines(),
            _ => case.input.to_owned(),
        };
        let (input, answer) = (file("input", input.as_bytes())?, file("answer", answer)?);
        let feedback = format!("{}/", folder.path().display());
        let (own, stdin) = match self.keys.protocol {
            Protocol::Icpc => ([input, answer, feedback], output),
            Protocol::Testlib => ([input, file("output", output)?, answer], &[][..]),
        };
        let args = [&own, self.keys.args.as_slice()].concat();
        let (ran, _) = (self.program).capture(Some(folder.path()), &args, stdin, self.limits)?;

        let checker = (&*self.keys.program, &self.program.submission.language);
        let mut message = Vec::new();
        match (self.keys.protocol, ran.status) {
            (Protocol::Icpc, Status::Exited(42)) if !testlib::stumbled(&ran.stderr, checker) => {
                return Ok(None);
            }
            (Protocol::Icpc, Status::Exited(43)) => {
                // A link could make the judge show a file that the checker may not read.
                let feedback = folder.path().join("judgemessage.txt");
                if feedback.symlink_metadata().is_ok_and(|it| it.is_file()) {
                    let most = 8 * MESSAGE_LIMIT as u64;
                    _ = File::open(feedback).and_then(|it| it.take(most).read_to_end(&mut message));
                }
            }
            (Protocol::Testlib, Status::Exited(status)) => {
                match testlib::accepts(status, &ran.stderr, checker, output) {
                    Some(true) => return Ok(None),
                    Some(false) => message = ran.stderr,
                    None => return Err(self.program.bad_exit(&ran, &self.limits)),
                }
            }
            _ => return Err(self.program.bad_exit(&ran, &self.limits)),
        }
        let text = String::from_utf8_lossy(&message);
        let message = match text.split_whitespace().join(" ").as_str() {
            "" => "the checker rejects the output".to_owned(),
            words => excerpt(words, MESSAGE_LIMIT),
        };
        Ok(Some(Rejection::new("checker.rejected", message)))
    }
}

/// Whether the checker is given an `.ans` file, which it need not accept as an output.
fn has_answer_file(case: &PreparedCase) -> bool {
    case.case.answer_file && *case.expected == case.case.expected
}
