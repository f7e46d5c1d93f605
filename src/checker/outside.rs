//! Asks a challenge's own checker, by the ICPC or the testlib protocol.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::check::CheckResult;
use super::testlib;
use crate::case::{Chance, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Checker, Protocol};
use crate::exec::{Limits, Status};
use crate::program::{Program, Workspace, describe};
use crate::reference::Rejection;
use crate::visible::excerpt;

const MESSAGE_LIMIT: usize = 500;

pub struct OutsideChecker {
    program: Program,
    path: PathBuf,
    protocol: Protocol,
    args: Vec<String>,
    limits: Limits,
    workspace: Arc<Workspace>,
}

impl OutsideChecker {
    /// There is none unless the checker is a program.
    pub fn of(
        checker: &Checker,
        limits: Limits,
        workspace: &Arc<Workspace>,
    ) -> Result<Option<Self>> {
        let Checker::Outside {
            protocol,
            program,
            args,
        } = checker
        else {
            return Ok(None);
        };
        let mut checker = Program::trusted("checker", program, None, workspace)?;
        let language = &mut checker.submission.language;
        language.env.append(&mut language.checker_env);
        Ok(Some(Self {
            program: checker,
            path: program.clone(),
            protocol: *protocol,
            args: args.clone(),
            limits,
            workspace: Arc::clone(workspace),
        }))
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
            let label = if has_answer_file(case) {
                "answer file"
            } else {
                "expected"
            };
            let evidence = Vec::from_iter(describe::text(label, describe::start_of(answer)));
            result = CheckResult {
                evidence,
                ..rejection.into()
            };
        }
        Ok(result)
    }

    /// Fails if it rejects a case's expected output itself.
    pub fn validate(&self, case: &PreparedCase) -> Result<()> {
        for output in case.outputs().iter().filter(|_| !has_answer_file(case)) {
            if let Some(rejection) = self.ask(case, output.as_bytes(), output.as_bytes())? {
                bail!(
                    "the checker rejects the expected output itself: {}",
                    rejection.message
                );
            }
        }
        Ok(())
    }

    /// Why it rejects an output, if it does.
    fn ask(&self, case: &PreparedCase, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
        let folder = self.workspace.runner()?.folder()?;
        let file = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, content)
                .with_context(|| format!("cannot write {}", path.display()))?;
            anyhow::Ok(path.display().to_string())
        };
        // A generator's lines reach the checker as they were printed, though they became arguments.
        let input = match case.case.chance {
            Chance::Random => case.as_lines(),
            _ => case.input.to_owned(),
        };
        let (input, answer) = (file("input", input.as_bytes())?, file("answer", answer)?);
        let (own, stdin) = match self.protocol {
            Protocol::Icpc => (
                [input, answer, format!("{}/", folder.path().display())],
                output,
            ),
            Protocol::Testlib => ([input, file("output", output)?, answer], &[][..]),
        };
        let args = [&own, self.args.as_slice()].concat();
        let (ran, _) = (self.program).capture_in(Some(folder.path()), &args, stdin, self.limits)?;

        let checker = (&*self.path, &self.program.submission.language);
        let mut message = Vec::new();
        match (self.protocol, ran.status) {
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
        let message =
            Vec::from_iter(String::from_utf8_lossy(&message).split_whitespace()).join(" ");
        let message = if message.is_empty() {
            "the checker rejects the output"
        } else {
            &message
        };
        Ok(Some(Rejection::new(
            "checker.rejected",
            excerpt(message, MESSAGE_LIMIT),
        )))
    }
}

/// Whether the checker is given an `.ans` file, which it need not accept as an output.
fn has_answer_file(case: &PreparedCase) -> bool {
    case.case.answer_file && *case.expected == case.case.expected
}
