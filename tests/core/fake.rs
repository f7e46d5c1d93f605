//! A fake executor, and a challenge to judge it on.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use golf_judge::challenge::prepared::PreparedCase;
use golf_judge::challenge::{Catalog, Challenge};
use golf_judge::checker::Checking;
use golf_judge::convention::{Conventions, Invocation, Returned};
use golf_judge::exec::{Limit, Limits, Usage};
use golf_judge::judging::{self, Chosen, Judge, ListedCase, Pool, Selection};
use golf_judge::language::Languages;
use golf_judge::outcome::{Settings, SubmissionReport};
use golf_judge::program::{Ending, Event, Executor, Flow, Loaded, Options, Run};
use golf_judge::submission::Submission;
use golf_judge::submission::sidecar::Sidecar;
use golf_judge::value::Value;

/// What a fake submission does in one run.
pub enum Act {
    Print(String),
    Return(Value),
    Raise,
    Hang,
}

/// Gets the arguments, and how many calls its process has made before.
type Function<'a> = &'a (dyn Fn(&[Value], usize) -> Act + Sync);

/// Gets the arguments and standard input.
type Program<'a> = &'a (dyn Fn(&[String], &str) -> Act + Sync);

#[derive(Default)]
pub struct Fake<'a> {
    function: Option<Function<'a>>,
    program: Option<Program<'a>>,
    pub processes: AtomicUsize,
    /// The limits of all runs that hung, in milliseconds.
    pub hung: AtomicUsize,
}

impl<'a> Fake<'a> {
    pub fn function(function: Function<'a>) -> Self {
        Self {
            function: Some(function),
            ..Self::default()
        }
    }

    pub fn program(program: Program<'a>) -> Self {
        Self {
            program: Some(program),
            ..Self::default()
        }
    }

    fn run(&self, invocation: &Invocation, earlier: usize, limits: Limits) -> (String, Run) {
        let mut run = Run {
            usage: Usage {
                wall: Duration::from_millis(1),
                ..Usage::default()
            },
            ..Run::default()
        };
        let act = match (invocation, self.function, self.program) {
            (Invocation::Function(call), Some(function), _) => {
                (run.loaded, run.arguments) = (Some(Loaded::default()), call.arguments.clone());
                function(
                    &Vec::from_iter(
                        call.arguments
                            .iter()
                            .map(|json| Value::parse(json).unwrap()),
                    ),
                    earlier,
                )
            }
            (Invocation::Function(_), ..) => {
                return (String::new(), Run::ended(Ending::NoFunction(String::new())));
            }
            (Invocation::Program { args, stdin, .. }, _, Some(program)) => {
                run.read_input = !stdin.is_empty();
                program(args, stdin)
            }
            _ => Act::Print(String::new()),
        };
        match act {
            Act::Print(text) => return (text, run),
            Act::Return(value) => {
                run.returned = Some(Returned {
                    json: value.to_string(),
                    truthy: value.is_truthy(),
                    is_data: true,
                })
            }
            Act::Raise => run.ending = Ending::Failed("raised an error".to_owned()),
            Act::Hang => {
                self.hung
                    .fetch_add(limits.cpu.as_millis() as usize, Relaxed);
                run.ending = Ending::OverLimit(Limit::Cpu, "hung".to_owned());
            }
        }
        (String::new(), run)
    }
}

impl Executor for Fake<'_> {
    fn execute(
        &self,
        invocations: &[Invocation],
        options: Options,
        listener: &mut dyn FnMut(Event) -> Flow,
    ) -> Result<()> {
        for (number, invocation) in invocations.iter().enumerate() {
            let earlier = if options.share { number } else { 0 };
            self.processes.fetch_add(usize::from(earlier == 0), Relaxed);
            let (printed, run) = self.run(invocation, earlier, options.limits);
            if listener(Event::Output(printed.as_bytes())) == Flow::StopAll
                || listener(Event::Ended(Box::new(run))) == Flow::StopAll
            {
                break;
            }
        }
        Ok(())
    }
}

/// The challenge of a paste.
pub fn challenge(cases: &str, settings: &str) -> Challenge {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cases.txt"), cases).unwrap();
    fs::write(folder.path().join("challenge.toml"), settings).unwrap();
    Catalog::at(None)
        .find(folder.path().to_str().unwrap())
        .unwrap()
}

/// Calls `test` with a judge of a fake, which is in Python unless its sidecar says otherwise, and with the challenge's cases.
pub fn with_judge<T>(
    challenge: &Challenge,
    sidecar: &str,
    fake: &Fake,
    test: impl for<'a> FnOnce(Judge<'a>, &[ListedCase<'a>]) -> T,
) -> T {
    static LANGUAGES: std::sync::LazyLock<Languages> =
        std::sync::LazyLock::new(Languages::built_in);
    let sidecar: Sidecar = toml::from_str(sidecar).unwrap();
    let language = LANGUAGES
        .find(sidecar.language.as_deref().unwrap_or("python3"))
        .unwrap()
        .clone();
    let harness = language.function_harness().unwrap();
    let submission = Submission {
        // Some of a language's own types are offered only to a source that names them.
        source: b"numpy np BigInt Set Matrix matrix".to_vec(),
        language,
        sidecar,
    };
    let declared = submission.declare(challenge).unwrap();
    let sample = Vec::from_iter(challenge.cases.iter().map(PreparedCase::as_written));
    let conventions = Conventions::new(
        challenge,
        (&submission, &declared, harness.as_deref()),
        &sample,
    );
    let judge = Judge {
        executor: fake,
        conventions: &conventions,
        checking: Checking {
            challenge,
            outside: None,
            predicate: None,
            options: Default::default(),
        },
        prepare: &|listed| Ok(PreparedCase::as_written(listed.case)),
        limits: Limits {
            cpu: Duration::from_secs(5),
            memory: 0,
            output: None,
        },
        pool: &Pool::new(1),
        is_entry: true,
        is_verbose: false,
        abandoned: &AtomicBool::new(false),
    };
    test(judge, &judging::list(&challenge.cases, None, false))
}

/// The report on a fake.
pub fn judged(challenge: &Challenge, sidecar: &str, fake: &Fake) -> SubmissionReport {
    with_judge(challenge, sidecar, fake, |judge, cases| {
        judge.conventions.check_pins().unwrap();
        let settings = Settings::default();
        let selection = Selection::new(&settings).unwrap();
        let chosen = Chosen::new(judge, cases, &selection);
        let (results, failed) = chosen.run(None, &|_| {}).unwrap();
        let mut report = SubmissionReport::blank("", "", "");
        judging::sum_up(&mut report, &chosen, results, failed);
        report
    })
}

/// A function of integers, which raises an error on anything else.
pub fn on_integers(arguments: &[Value], function: impl Fn(&[i64]) -> Option<i64>) -> Act {
    let integer = |value: &Value| {
        if let Value::Number(word) = value {
            word.parse().ok()
        } else {
            None
        }
    };
    let result = arguments
        .iter()
        .map(integer)
        .collect::<Option<Vec<_>>>()
        .and_then(|integers| function(&integers));
    result.map_or(Act::Raise, |result| Act::Return(Value::integer(result)))
}
