//! Seeded property tests of the three rules that keep flexible conventions from passing a wrong program.

use std::collections::HashMap;

use crate::fake::{Act, Fake, challenge, judged, with_judge};
use golf_judge::challenge::prepared::PreparedCase;
use golf_judge::convention::{Arity, Channel, Invocation};
use golf_judge::outcome::{Verdict, Via};
use golf_judge::reference::rng::Rng;
use golf_judge::value::Value;

const SEEDS: u64 = 6;

fn number(rng: &mut Rng) -> Value {
    Value::integer(rng.below(3).pow(3) * rng.below(9) + 1 + rng.below(3))
}

fn text(rng: &mut Rng, alphabet: &str) -> Value {
    Value::Text(
        (0..2 + rng.below(3))
            .map(|_| char::from(alphabet.as_bytes()[rng.below(alphabet.len())]))
            .collect(),
    )
}

fn list(rng: &mut Rng, least: usize, item: impl Fn(&mut Rng) -> Value) -> Value {
    Value::List((0..least + rng.below(3)).map(|_| item(rng)).collect())
}

fn paste(rng: &mut Rng, count: usize, case: impl Fn(&mut Rng) -> (Vec<Value>, String)) -> String {
    let line =
        |(inputs, output): (Vec<Value>, String)| format!("{} -> {output}\n", join(&inputs, ", "));
    (0..count).map(|_| line(case(rng))).collect()
}

fn join(values: &[Value], separator: &str) -> String {
    Vec::from_iter(values.iter().map(Value::to_string)).join(separator)
}

fn flattened(matrix: &Value) -> Vec<Value> {
    matrix
        .items()
        .unwrap()
        .iter()
        .flat_map(|row| row.items().unwrap().to_vec())
        .collect()
}

type Task = fn(&mut Rng) -> (Vec<Value>, Value);

/// Challenges whose work one convention or another would do.
const RESPELLINGS: [Task; 9] = [
    |rng| {
        of_text(rng, |text| {
            Value::List(text.bytes().map(Value::integer).collect())
        })
    },
    |rng| {
        of_text(rng, |text| {
            Value::List(text.chars().map(|c| Value::Text(c.into())).collect())
        })
    },
    |rng| of_text(rng, |text| Value::integer(text.len())),
    |rng| {
        let word = text(rng, "abcxyz");
        (
            vec![Value::List(
                word.text().unwrap().bytes().map(Value::integer).collect(),
            )],
            word,
        )
    },
    |rng| of_list(rng, |items| Value::integer(items.len())),
    |rng| {
        let items = list(rng, 2, number);
        (vec![Value::Text(items.to_string())], items)
    },
    |rng| {
        let matrix = list(rng, 2, |rng| Value::List(vec![number(rng), number(rng)]));
        (vec![matrix.clone()], Value::List(flattened(&matrix)))
    },
    |rng| {
        let (a, b) = (number(rng), list(rng, 2, number));
        (vec![a.clone(), b.clone()], Value::List(vec![b, a]))
    },
    |rng| {
        let (a, b) = (number(rng), list(rng, 2, number));
        (
            vec![a.clone(), b.clone()],
            Value::List([&[a], b.items().unwrap()].concat()),
        )
    },
];

fn of_text(rng: &mut Rng, task: fn(&str) -> Value) -> (Vec<Value>, Value) {
    let input = text(rng, "abcxyz");
    (vec![input.clone()], task(input.text().unwrap()))
}

fn of_list(rng: &mut Rng, task: fn(&[Value]) -> Value) -> (Vec<Value>, Value) {
    let input = list(rng, 1, number);
    (vec![input.clone()], task(input.items().unwrap()))
}

#[test]
fn handing_back_an_input_never_passes() {
    let bare = |value: &Value| value.text().map_or(value.to_string(), str::to_owned);
    for (seed, task) in (0..SEEDS / 3).flat_map(|seed| RESPELLINGS.map(|task| (seed, task))) {
        let cases = paste(&mut Rng::new(seed, &[]), 7, |rng| {
            let (inputs, output) = task(rng);
            (inputs, output.to_string())
        });
        let copies = [
            Fake::function(&|given, _| given.first().cloned().map_or(Act::Raise, Act::Return)),
            Fake::function(&|given, _| given.last().cloned().map_or(Act::Raise, Act::Return)),
            Fake::function(&|given, _| Act::Return(Value::List(given.to_vec()))),
            Fake::function(&|given, _| Act::Print(join(given, "\n"))),
            Fake::function(&|_, _| Act::Print(String::new())),
            Fake::program(&|args, stdin| Act::Print(args.join(" ") + stdin)),
            Fake::program(&|_, stdin| {
                Act::Print(stdin.lines().next().unwrap_or_default().to_owned())
            }),
            Fake::program(&|args, _| Act::Print(args.last().cloned().unwrap_or_default())),
        ];
        let prints = |given: &[Value], _| {
            given
                .last()
                .map_or(Act::Raise, |last| Act::Print(bare(last)))
        };
        let all = "allow = ['index', 'digits', 'sentinel', 'spaces', 'symbols']";
        let challenge = challenge(&cases, if seed == 0 { "" } else { all });
        for (number, fake) in copies
            .into_iter()
            .chain([Fake::function(&prints)])
            .enumerate()
        {
            let report = judged(&challenge, "", &fake);
            assert_ne!(
                report.verdict,
                Verdict::Pass,
                "copy {number} {:?}\n{cases}",
                report.convention
            );
        }
    }
}

#[test]
fn copying_passes_where_it_is_the_task() {
    let copy = Fake::function(&|given, _| Act::Return(given[0].clone()));
    assert_eq!(
        judged(&challenge("[1, 2] -> [1, 2]\n[3] -> [3]\n", ""), "", &copy).verdict,
        Verdict::Pass
    );
}

#[test]
fn no_input_format_writes_two_inputs_alike() {
    let shapes: [fn(&mut Rng) -> Vec<Value>; 5] = [
        |rng| vec![list(rng, 0, number), list(rng, 0, number)],
        |rng| {
            vec![list(rng, 0, |rng| {
                list(rng, 0, |rng| Value::integer(rng.below(2)))
            })]
        },
        |rng| vec![text(rng, "a \n,"), text(rng, "a \n,")],
        |rng| {
            vec![list(rng, 0, |rng| {
                Value::Text(text(rng, "a \n").text().unwrap()[2..].to_owned())
            })]
        },
        |rng| {
            vec![
                list(rng, 0, |rng| Value::integer(rng.below(2))),
                Value::integer(rng.below(3)),
            ]
        },
    ];
    for (seed, shape) in (0..SEEDS / 3).flat_map(|seed| shapes.map(|shape| (seed, shape))) {
        let challenge = challenge(
            &paste(&mut Rng::new(seed, &[]), 150, |rng| {
                (shape(rng), "77".to_owned())
            }),
            "",
        );
        with_judge(&challenge, "", &Fake::default(), |judge, _| {
            let channels = [
                Channel::Function,
                Channel::Program(Via::Stdin),
                Channel::Program(Via::Argument),
            ];
            let inputs = channels
                .map(|channel| {
                    Vec::from_iter(judge.conventions.other_inputs(channel, Arity::default()))
                })
                .concat();
            assert!(inputs.len() > 20);
            for input in inputs {
                let mut seen = HashMap::new();
                for case in challenge.cases.iter().map(PreparedCase::as_written) {
                    let Some(invocation) = judge.conventions.invocation(&input, &case) else {
                        continue;
                    };
                    assert_eq!(
                        *seen.entry(invocation).or_insert(case.input),
                        case.input,
                        "{:?}",
                        input.words()
                    );
                }
            }
        });
    }
}

#[test]
fn an_output_that_loses_something_never_passes() {
    let losses: [fn(&Value) -> String; 6] = [
        |matrix| join(&flattened(matrix), " "),
        |matrix| join(&flattened(matrix), "\n"),
        |matrix| Value::List(flattened(matrix)).to_string(),
        |matrix| {
            Vec::from_iter(
                matrix
                    .items()
                    .unwrap()
                    .iter()
                    .map(|row| join(row.items().unwrap(), "")),
            )
            .join("\n")
        },
        |matrix| join(&matrix.items().unwrap()[1..], "\n"),
        |matrix| matrix.to_string().replace(']', ",0]"),
    ];
    for seed in 0..SEEDS {
        let rng = &mut Rng::new(seed, &[]);
        let matrices = Vec::from_iter((0..6).map(|_| list(rng, 2, |rng| list(rng, 2, number))));
        let challenge = challenge(
            &String::from_iter(
                matrices
                    .iter()
                    .enumerate()
                    .map(|(n, matrix)| format!("{n} -> {matrix}\n")),
            ),
            "",
        );
        let verdict = |print: &(dyn Fn(&Value) -> String + Sync)| {
            let program = |_: &[String], stdin: &str| {
                let matrix = stdin
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|n: usize| matrices.get(n));
                matrix.map_or(Act::Raise, |matrix| Act::Print(print(matrix)))
            };
            judged(&challenge, "", &Fake::program(&program)).verdict
        };
        assert_eq!(
            losses.map(|loss| verdict(&loss)),
            [Verdict::Wrong; 6],
            "{}",
            join(&matrices, "\n")
        );
        let rows = |matrix: &Value| {
            Vec::from_iter(
                matrix
                    .items()
                    .unwrap()
                    .iter()
                    .map(|row| join(row.items().unwrap(), " ")),
            )
            .join("\n")
        };
        assert_eq!(verdict(&rows), Verdict::Pass);
    }
}

#[test]
fn whatever_is_chosen_is_shown_and_can_be_pinned() {
    for seed in 0..4 * SEEDS {
        let rng = &mut Rng::new(seed, &[]);
        let cases = paste(rng, 5, |rng| {
            (
                vec![list(rng, 2, number), text(rng, "abcdefgh")],
                format!("[{}, 500]", 100 + rng.below(900)),
            )
        });
        let challenge = challenge(&cases, "");
        let channel = [Channel::Function, Channel::Program(Via::Stdin)][rng.below(2)];
        // The fake knows the right output only when it is called in one format, drawn at random.
        let known: HashMap<Invocation, String> = with_judge(
            &challenge,
            "",
            &Fake::default(),
            |judge, _| {
                let mut inputs =
                    Vec::from_iter(judge.conventions.other_inputs(channel, Arity::default()));
                let cases = || challenge.cases.iter().map(PreparedCase::as_written);
                inputs.retain(|input| {
                    cases().all(|case| judge.conventions.invocation(input, &case).is_some())
                });
                let is_portable = |own: Invocation| !matches!(own, Invocation::Function(call) if !call.forms.concat().is_empty());
                inputs.retain(|input| {
                    cases()
                        .filter_map(|case| judge.conventions.invocation(input, &case))
                        .all(is_portable)
                });
                let input = &inputs[rng.below(inputs.len().min(30))];
                cases()
                    .map(|case| {
                        (
                            judge.conventions.invocation(input, &case).unwrap(),
                            case.outputs()[0].replace(['[', ']', ','], ""),
                        )
                    })
                    .collect()
            },
        );
        let answer = |is_it: &dyn Fn(&Invocation) -> bool| {
            known
                .iter()
                .find(|(own, _)| is_it(own))
                .map_or(Act::Raise, |(_, output)| Act::Print(output.clone()))
        };
        let function = |given: &[Value], _| {
            answer(
                &|own| matches!(own, Invocation::Function(call) if call.arguments.join(",") == join(given, ",")),
            )
        };
        let program = |args: &[String], stdin: &str| {
            answer(&|own| *own == Invocation::program(args.to_vec(), stdin.to_owned()))
        };
        let fake = if channel == Channel::Function {
            Fake::function(&function)
        } else {
            Fake::program(&program)
        };

        let found = judged(&challenge, "", &fake);
        let words = found.convention.clone().unwrap_or_default();
        assert!(
            found.verdict == Verdict::Pass
                && words.starts_with("takes ")
                && words.ends_with("; prints items with spaces between"),
            "{seed}: {found:?}"
        );
        let pinned = judged(&challenge, &found.detected.join("\n"), &fake);
        assert_eq!(
            (pinned.verdict, pinned.convention, pinned.detected),
            (Verdict::Pass, found.convention, Vec::new())
        );
    }
}
