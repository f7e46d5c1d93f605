//! `judge new --from URL` and `judge import URL`, against a stand-in for the site's API on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::common::{Done, Folder, finish};

const QUESTION: &str = "https://codegolf.stackexchange.com/questions/12/double-it";
const ANSWER: &str = "https://codegolf.stackexchange.com/a/34/567";
const BODY: &str =
    "<p>Double <code>n</code>, where n &lt; 99 &amp; <b>&lt;script&gt;</b> is no tag.</p>
<h2>Test cases</h2>
<pre class=\"lang-none\"><code>1 -&gt; 2
30 -&gt; 60
</code></pre>
<p>The shortest code wins.</p>";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn reply(wrapper: Value) -> (u16, Vec<u8>) {
    (200, gzip(wrapper.to_string().as_bytes()))
}

fn question(body: &str, tags: &[&str]) -> (u16, Vec<u8>) {
    reply(json!({"quota_remaining": 200, "items": [{
        "question_id": 12, "title": "Double &quot;it&quot;", "body": body, "tags": tags,
        "content_license": "CC BY-SA 4.0", "owner": {"display_name": "Zo&#235;"},
    }]}))
}

fn answer(body: &str) -> (u16, Vec<u8>) {
    reply(
        json!({"backoff": 10, "quota_remaining": 3, "items": [{"question_id": 12, "answer_id": 34, "body": body}]}),
    )
}

/// Runs the judge against a server that gives these replies, and gives the requests that it got.
fn run(folder: &Folder, args: &[&str], replies: Vec<(u16, Vec<u8>)>) -> (Done, Vec<String>) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let api = format!("http://{}/2.3/", server.local_addr().unwrap());
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for (status, body) in replies {
            let (mut stream, _) = server.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            sender.send(head.join("\n")).unwrap();
            let head = format!(
                "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                body.len()
            );
            // The judge hangs up on a reply that is too long.
            _ = stream.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    let mut command = folder.command(args);
    let done = finish(command.env("JUDGE_API", api).env("NO_PROXY", "*"), b"");
    (done, requests.try_iter().collect())
}

#[test]
fn a_question_becomes_a_challenge_with_its_source_and_licence() {
    let folder = Folder::new();
    let (done, requests) = run(
        &folder,
        &["new", "a", "--from", QUESTION],
        vec![question(BODY, &[])],
    );
    assert_eq!((done.code, &*done.err), (0, ""), "{done:?}");
    assert!(requests[0].starts_with("GET /2.3/questions/12?site=codegolf&filter=withbody "));
    assert!(requests[0].to_lowercase().contains("accept-encoding: gzip"));
    assert_eq!(folder.read("challenges/a/cases.txt"), "1 -> 2\n30 -> 60\n");
    let listed = folder.judge(&["list", "a", "--format", "json"]).json();
    assert_eq!(listed["title"], "Double \"it\"");
    let statement = folder.read("challenges/a/README.md");
    for part in [
        r"n \< 99 \& \<script> is",
        "\n    1 -> 2\n",
        "/q/12 by Zoë, under CC BY-SA 4.0",
    ] {
        assert!(statement.contains(part), "{statement}");
    }
}

#[test]
fn every_form_of_an_answers_address_leads_to_its_question() {
    for address in [
        ANSWER.to_owned(),
        format!("{QUESTION}/34#34"),
        format!("{QUESTION}?noredirect=1#answer-34"),
    ] {
        let replies = vec![answer(""), question(BODY, &[])];
        let (done, requests) = run(&Folder::new(), &["new", "a", "--from", &address], replies);
        assert!(
            done.code == 0 && done.err.contains("wait 10 s") && done.err.contains("today: 3"),
            "{done:?}"
        );
        assert!(requests[0].contains("/answers/34?") && requests[1].contains("/questions/12?"));
    }
}

#[test]
fn tags_and_markup_say_what_the_cases_are() {
    let task = "<p>Write a program for the task that is given here.</p>";
    let table = "<h3>Examples</h3><table><thead><tr><th>In</th><th>Out</th></tr></thead><tr><td><code>a</code></td><td>1</td></tr></table>";
    for (body, tag, file, text) in [
        (table, "string", "cases.txt", "a -> 1\n"),
        (
            "<h3>Test cases</h3><pre>1, 4, 9, ...</pre>",
            "sequence",
            "challenge.toml",
            "sequence = true",
        ),
        ("", "quine", "challenge.toml", "quine = true"),
        (
            "<pre>It is a text.\n &lt;&gt;\n</pre>",
            "kolmogorov-complexity",
            "cases/text.out",
            "It is a text.\n <>\n",
        ),
    ] {
        let (folder, replies) = (
            Folder::new(),
            vec![question(&format!("{task}{body}"), &[tag])],
        );
        let (done, _) = run(&folder, &["new", "a", "--from", QUESTION], replies);
        assert_eq!(done.code, 0, "{tag}: {done:?}");
        assert!(
            folder.read(&format!("challenges/a/{file}")).contains(text),
            "{tag}"
        );
    }
}

#[test]
fn a_reply_that_is_no_post_is_an_error_and_nothing_is_written() {
    let throttled = json!({"error_id": 502, "error_name": "throttle_violation", "error_message": "too many requests"});
    for (replies, said) in [
        (vec![reply(json!({"items": []}))], "may have been deleted"),
        (
            vec![(400, throttled.to_string().into())],
            "refused: too many requests",
        ),
        (vec![(503, b"<html>".into())], "status 503"),
        (vec![(200, gzip(&vec![b' '; 5 << 20]))], "over the limit"),
        (vec![(200, vec![b' '; 5 << 20])], "over the limit"),
        (vec![(200, vec![0x1f, 0x8b, 0])], "copy the post"),
        (vec![], "if you are offline"),
    ] {
        let folder = Folder::new();
        let (done, _) = run(&folder, &["new", "a", "--from", QUESTION], replies);
        assert!(done.code == 2 && done.err.contains(said), "{done:?}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn an_answer_is_imported_by_its_link_or_else_its_first_code_block() {
    let link = "https://ato.pxeger.com/run?1=ATgAx_-bpHBlcmymWyItcCJdoKV1dGYtOKtzLy4rLyQmKjIvZaV1dGYtOKCldXRmLTigozIxCqV1dGYtOA";
    let code = "<h1><a href=\"https://docs.python.org/3\">Python 3.8</a> (old), <s>9</s> 8 bytes</h1>\n<pre><code>a&lt;b\n &amp;c\n</code></pre><pre>other</pre>";
    let linked = format!("{code}<p><a href=\"{link}\">Attempt This Online!</a></p>");
    for (body, file, source) in [
        (code, "answer.py", "a<b\n &c"),
        (&linked, "answer.pl", "s/.+/$&*2/e"),
    ] {
        let folder = Folder::new();
        let (done, _) = run(&folder, &["import", ANSWER], vec![answer(body)]);
        assert_eq!((done.code, &*folder.read(file)), (0, source), "{done:?}");
        assert!(folder.read(&format!("{file}.toml")).contains("/a/34 by"));
        assert_eq!(
            run(&folder, &["import", ANSWER], vec![answer(body)]).0.code,
            2
        );
    }
    let (done, _) = run(
        &Folder::new(),
        &["import", ANSWER],
        vec![answer("<p>No code.</p>")],
    );
    assert!(done.err.contains("no code block"), "{done:?}");
    let (done, _) = run(&Folder::new(), &["import", QUESTION], vec![]);
    assert!(done.err.contains("that is a question"), "{done:?}");
}
