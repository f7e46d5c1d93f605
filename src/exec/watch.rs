//! Feeds a running program, relays its output, and holds it to its limits.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::job::Job;
use super::link::Link;
use super::machine;
use super::meter::Meter;
use super::pipes::{PIECE, Pipes, wait_for};
use super::platform::Confinement;
use super::result::{Limit, Message, Reply, RunResult, Status};
use super::spawn::Group;

/// How long output may wait. The judge also hears this often of a silent program, to stop it.
const RELAY_EVERY: Duration = Duration::from_millis(20);

/// Sees a program to its end. `exits` becomes readable when any child ends.
pub fn supervise(
    (mut group, mut pipes): (Group, Pipes),
    job: &Job,
    link: &mut Link,
    confinement: &Confinement,
    mut exits: &UnixStream,
) -> io::Result<RunResult> {
    let mut meter = Meter::new(job, &group);
    let mut relayed_at = group.began;
    let most_output = job.limits.output.unwrap_or(u64::MAX);
    let is_too_long = |pipes: &Pipes| pipes.stdout.total + pipes.replies.total > most_output;

    let (mut answered_all, mut has_ended) = (false, false);
    // While the judge takes no output, as after Ctrl-Z, none is read, but measuring goes on.
    let mut is_stuck = false;
    pipes.stdin.feed_to_end();
    let cut_short = loop {
        let began = Instant::now();
        let readers = [
            Some(link.as_fd()),
            Some(exits.as_fd()),
            confinement.requests(),
            pipes.stderr.fd(),
            pipes.stdout.fd().filter(|_| !is_stuck),
            pipes.replies.fd().filter(|_| !is_stuck),
        ];
        let stuck_link = is_stuck.then(|| link.as_fd());
        let writers = [pipes.stdin.fd(), pipes.requests.fd(), stuck_link];
        // Waking on time keeps samples from falling in step with what the program does.
        let (readable, [hungry, asking, unstuck]) = wait_for(readers, writers, meter.until_due());
        let [told, exited, touched, complained, printed, replied] = readable;
        if is_stuck {
            meter.excuse(began.elapsed());
        }

        if told || link.has_read_ahead() {
            link.receive::<Option<Job>>(&mut Vec::new())?;
            break Some(Status::Stopped);
        }
        if touched {
            confinement.answer(job);
        }
        if hungry {
            pipes.stdin.feed_to_end();
        }
        if printed {
            pipes.stdout.read();
        }
        if complained && pipes.stderr.read() {
            pipes.stderr.keep_ends();
        }
        if asking {
            pipes.requests.feed();
        }
        let reply = replied.then(|| pipes.reply()).flatten();
        if is_too_long(&pipes) {
            break Some(Status::Exceeded(Limit::Output));
        }
        if let Some(line) = reply {
            let usage = match meter.end_call(&group) {
                Ok(usage) => usage,
                Err(limit) => break Some(Status::Exceeded(limit)),
            };
            answered_all = !pipes.send_next();
            if !pipes.stdout.bytes.is_empty() {
                relay(&mut pipes, link)?;
            }
            link.queue(Some(Message::Reply(Reply {
                line,
                machine_fault: machine::fault(job, Status::Exited(0), &usage, &pipes.stderr.bytes),
                stderr: pipes.stderr.bytes.split_off(0),
                usage,
                read_input: pipes.has_read_input(),
            })))?;
        } else if exited && exits.read(&mut [0; 64]).is_ok() {
            has_ended = group.has_ended();
        }
        // A last reply may be waiting still, and is heard first.
        let is_replying = || wait_for([pipes.replies.fd()], [], Duration::ZERO).0 == [true];
        if answered_all || has_ended && !is_replying() {
            break None;
        }
        let is_due = (link.queued() + pipes.stdout.bytes.len()) as u64 >= PIECE
            || relayed_at.elapsed() >= RELAY_EVERY;
        if unstuck {
            is_stuck = !link.offer()?;
        } else if is_due && !is_stuck {
            relay(&mut pipes, link)?;
            (is_stuck, relayed_at) = (!link.offer()?, Instant::now());
        }
        if let Some(limit) = meter.check(&group) {
            break Some(Status::Exceeded(limit));
        }
    };

    let ended = group.end();
    pipes.drain();
    relay(&mut pipes, link)?;
    let (usage, exceeded, left_files) = meter.close(&group);
    let status = match exceeded.or(is_too_long(&pipes).then_some(Limit::Output)) {
        _ if let Some(status) = cut_short => status,
        Some(limit) => Status::Exceeded(limit),
        None if answered_all => Status::Exited(0),
        None => ended,
    };
    Ok(RunResult {
        status,
        machine_fault: machine::fault(job, status, &usage, &pipes.stderr.bytes),
        usage,
        read_input: pipes.has_read_input(),
        stderr: pipes.stderr.bytes,
        left_files,
    })
}

/// Queues for the judge the output that has come.
fn relay(pipes: &mut Pipes, link: &mut Link) -> io::Result<()> {
    link.queue(Some(Message::Output(&pipes.stdout.bytes)))?;
    pipes.stdout.bytes.clear();
    Ok(())
}
