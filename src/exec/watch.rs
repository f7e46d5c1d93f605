//! Feeds a running program, relays its output, and holds it to its limits.

use std::io::{self, Read};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use rustix::io::ioctl_fionread;

use super::calls::Calls;
use super::job::Job;
use super::limits::Limit;
use super::link::{self, Link, Tag};
use super::machine;
use super::meter::Meter;
use super::pipes::{Drain, Feeder, PIECE, wait_for};
use super::platform::Confinement;
use super::result::{Reply, RunResult, Status};
use super::spawn::Program;

/// How long output may wait. The judge also hears this often of a silent program, to stop it.
const RELAY_EVERY: Duration = Duration::from_millis(20);

/// Sees a program to its end. `exits` becomes readable when any child ends.
pub fn supervise(
    program: Program,
    job: &Job,
    link: &mut Link,
    confinement: &Confinement,
    mut exits: &UnixStream,
) -> io::Result<RunResult> {
    let Program {
        mut group,
        stdin: mut feeder,
        unread,
        mut stdout,
        mut stderr,
        mut calls,
    } = program;
    let input = feeder.input;
    let mut meter = Meter::new(job, &group);
    let mut relayed_at = group.began;
    let too_long = |stdout: &Drain, calls: &Option<Calls>| {
        let total = stdout.total + calls.as_ref().map_or(0, |calls| calls.replies.total);
        job.limits.output.is_some_and(|limit| total > limit)
    };
    let read_input = |feeder: &Feeder| {
        !input.is_empty()
            && (ioctl_fionread(&unread).unwrap_or(0) as usize) < input.len() - feeder.input.len()
    };

    let (mut answered_all, mut has_ended) = (false, false);
    // While the judge takes no output, as after Ctrl-Z, none is read, but measuring goes on.
    let mut is_stuck = false;
    feeder.feed_to_end();
    let cut_short = loop {
        let began = Instant::now();
        let [
            told,
            exited,
            touched,
            hungry,
            complained,
            asking,
            printed,
            replied,
            unstuck,
        ] = wait_for(
            [
                (Some(link.as_fd()), PollFlags::IN),
                (Some(exits.as_fd()), PollFlags::IN),
                (confinement.requests(), PollFlags::IN),
                (feeder.fd(), PollFlags::OUT),
                (stderr.fd(), PollFlags::IN),
                (
                    calls.as_ref().and_then(|calls| calls.requests.fd()),
                    PollFlags::OUT,
                ),
                (stdout.fd().filter(|_| !is_stuck), PollFlags::IN),
                (replies(&calls).filter(|_| !is_stuck), PollFlags::IN),
                (is_stuck.then(|| link.as_fd()), PollFlags::OUT),
            ],
            // Waking on time keeps samples from falling in step with what the program does.
            meter.until_due(),
        );
        if is_stuck {
            meter.excuse(began.elapsed());
        }

        if told || link.has_read_ahead() {
            link.receive(&mut Vec::new())?;
            break Some(Status::Stopped);
        }
        if touched {
            confinement.answer(job);
        }
        if hungry {
            feeder.feed_to_end();
        }
        if printed {
            stdout.read();
        }
        if complained && stderr.read() {
            stderr.keep_ends();
        }
        if let Some(calls) = calls.as_mut().filter(|_| asking) {
            calls.requests.feed();
        }
        let reply = calls.as_mut().filter(|_| replied).and_then(Calls::reply);
        if reply.is_some() {
            drain(&mut stdout, &mut stderr);
        }
        if too_long(&stdout, &calls) {
            break Some(Status::Exceeded(Limit::Output));
        }
        if let (Some(line), Some(calls)) = (reply, &mut calls) {
            let usage = match meter.end_call(&group) {
                Ok(usage) => usage,
                Err(limit) => break Some(Status::Exceeded(limit)),
            };
            let has_more = calls.send_next();
            let reply = Reply {
                line,
                machine_fault: machine::fault(job, Status::Exited(0), &usage, &stderr.bytes),
                stderr: mem::take(&mut stderr.bytes),
                usage,
                read_input: read_input(&feeder),
            };
            if !stdout.bytes.is_empty() {
                link.queue(Tag::Output, &mem::take(&mut stdout.bytes));
            }
            link.queue(Tag::Reply, &link::encode(&reply)?);
            stdout.total = 0;
            if !has_more {
                answered_all = true;
                break None;
            }
        } else if exited && exits.read(&mut [0; 64]).is_ok() {
            has_ended = group.has_ended();
        }
        // A last reply may be waiting still, and is heard first.
        if has_ended && wait_for([(replies(&calls), PollFlags::IN)], Duration::ZERO) == [false] {
            break None;
        }
        let is_due = (link.queued() + stdout.bytes.len()) as u64 >= PIECE
            || relayed_at.elapsed() >= RELAY_EVERY;
        if unstuck {
            is_stuck = !link.offer()?;
        } else if is_due && !is_stuck {
            is_stuck = !link.queue(Tag::Output, &stdout.bytes).offer()?;
            stdout.bytes.clear();
            relayed_at = Instant::now();
        }
        if let Some(limit) = meter.check(&group) {
            break Some(Status::Exceeded(limit));
        }
    };

    let ended = group.end();
    drain(&mut stdout, &mut stderr);
    link.queue(Tag::Output, &stdout.bytes);
    let (usage, exceeded, left_files) = meter.close(&group);
    let exceeded = exceeded.or(too_long(&stdout, &calls).then_some(Limit::Output));
    let otherwise = if answered_all {
        Status::Exited(0)
    } else {
        ended
    };
    let status = cut_short.unwrap_or(exceeded.map_or(otherwise, Status::Exceeded));
    Ok(RunResult {
        status,
        machine_fault: machine::fault(job, status, &usage, &stderr.bytes),
        usage,
        stderr: stderr.bytes,
        read_input: read_input(&feeder),
        left_files,
    })
}

fn replies<'a>(calls: &'a Option<Calls>) -> Option<BorrowedFd<'a>> {
    calls.as_ref()?.replies.fd()
}

/// Reads all that waits. This is bounded, since a writer may still be alive.
fn drain(stdout: &mut Drain, stderr: &mut Drain) {
    for _ in 0..64 {
        if !(stdout.read() | stderr.read()) {
            break;
        }
    }
    stderr.keep_ends();
}
