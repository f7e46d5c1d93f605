//! Reports and contests for the other modules to try things on.

use golf_judge::outcome::{
    CaseReport, ChallengeReport, FORMAT, Report, Sandbox, Settings, SubmissionReport, Tier, Verdict,
};
use golf_judge::report::Format;

use crate::common::Folder;

/// The formats that a browser or a CI server reads.
pub const PUBLISHED: [Format; 4] = [
    Format::Github,
    Format::Html,
    Format::Junit,
    Format::Markdown,
];

pub fn render(format: Format, report: &Report) -> String {
    let mut bytes = Vec::new();
    format.write(report, false, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn case(name: &str, verdict: Verdict) -> CaseReport {
    CaseReport {
        name: name.into(),
        tier: Tier::Required,
        size: None,
        verdict,
        reason: None,
        message: None,
        cpu_ms: 1.0,
        wall_ms: 2.0,
        peak_kib: 3,
        evidence: Vec::new(),
        row: None,
    }
}

/// A submission of one case, from a path such as `hitori/ada.py`.
pub fn entry(path: &str, score: u64, verdict: Verdict) -> SubmissionReport {
    let words: Vec<_> = path.split(['/', '.']).collect();
    let language = words.last().map(|&extension| extension.to_owned());
    let ran = !matches!(verdict, Verdict::Invalid | Verdict::Skipped);
    SubmissionReport {
        path: format!("submissions/{path}"),
        challenge: words[0].into(),
        author: words[1].into(),
        language_name: language.clone(),
        language,
        flags: Vec::new(),
        bytes: score,
        chars: score,
        encoding: "UTF-8".into(),
        extra_bytes: 0,
        types: Vec::new(),
        score,
        metric: Default::default(),
        submitted: None,
        earlier: None,
        late: false,
        source_hidden: false,
        verdict,
        expect: None,
        expects_any_failure: false,
        message: None,
        reach: None,
        convention: None,
        formats: None,
        detected: Vec::new(),
        hints: Vec::new(),
        again: None,
        source: "print(42)".into(),
        source_base64: None,
        header: None,
        footer: None,
        driver: None,
        function_name: None,
        cases: Vec::from_iter(ran.then(|| case("only", verdict))),
        more_cases: Default::default(),
    }
}

pub fn report(submissions: Vec<SubmissionReport>) -> Report {
    let mut names: Vec<_> = submissions.iter().map(|entry| &entry.challenge).collect();
    names.sort();
    names.dedup();
    let challenges = names.into_iter().map(|name| ChallengeReport {
        name: name.clone(),
        title: name.clone(),
        digest: "0".into(),
        size_name: "n".into(),
        time_limit: 5.0,
        memory_limit: 1024,
        output_limit: 64,
        ..ChallengeReport::default()
    });
    Report {
        format: FORMAT,
        version: "1.0.0".into(),
        seed: 7,
        sandbox: Sandbox::Full,
        sandbox_note: None,
        settings: Settings::default(),
        shard: None,
        wall_ms: 100.0,
        challenges: challenges.collect(),
        submissions,
        contest: Default::default(),
        standings: Vec::new(),
    }
}

/// A challenge `answer`, with four entries that pass, one that is wrong and one that is invalid.
pub fn contest() -> Folder {
    let folder = Folder::new();
    folder.write("challenges/answer/cases.txt", "x -> 42\n");
    for (name, source) in [
        ("ada.py", "print(42)"),
        ("bo/short.sh", "echo 42"),
        ("bo/long.sh", "echo   42"),
        ("cy.pl", "print 42"),
        ("di.sh", "echo 43"),
        ("ed.py", "print(42)"),
        ("ed.py.toml", "language ="),
    ] {
        folder.write(&format!("submissions/answer/{name}"), source);
    }
    folder
}
