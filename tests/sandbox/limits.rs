use std::process::Stdio;

use crate::common::{Running, finish, until};
use crate::{mark, running, signal, stages};

const HOG: &str = "x=b'x'*(200<<20);time.sleep(3)";

#[test]
fn memory_is_counted_however_it_is_held() {
    for stage in stages("memory_limit = 128") {
        for source in [
            HOG.to_owned(),
            "m=mmap.mmap(-1,200<<20)\nfor i in range(0,200<<20,4096):m[i]=1\ntime.sleep(3)"
                .to_owned(),
            "os.fork();os.fork();x=b'x'*(60<<20);time.sleep(3)".to_owned(),
            format!(
                "os.fork() or os.fork() and os._exit(0) or exec({HOG:?}) or os._exit(0);time.sleep(3)"
            ),
        ] {
            let entry = stage.entry(
                "a.py",
                &format!("import mmap,os,time\n{source}\nprint(42)"),
                "require",
            );
            assert_eq!(entry["cases"][0]["reason"], "limit.memory", "{source}");
        }
    }
}

#[test]
fn memory_that_processes_share_is_counted_once() {
    let at_once = "for i in range(5):os.fork() or time.sleep(.3) or os._exit(0)\nos.wait()";
    // Some end while the others are being measured.
    let in_waves = "for wave in range(30):\n for i in range(5):os.fork() or time.sleep(.03+wave/1e3) or os._exit(0)\n for i in range(5):os.wait()";
    // The child lives in its parent's memory until the pipe is opened.
    let borrowing = "os.mkfifo('p');s=subprocess.Popen('sleep .5;:>p',shell=True)\n\
        os.posix_spawn('/bin/true',['true'],{},file_actions=[(os.POSIX_SPAWN_OPEN,0,'p',0,0)]);os.wait()";
    for stage in stages("memory_limit = 128\ntime_limit = 20") {
        for sharing in [at_once, in_waves, borrowing] {
            let source =
                format!("import os,subprocess,time\nx=b'x'*(100<<20)\n{sharing}\nprint(42)");
            let entry = stage.entry("a.py", &source, "require");
            assert_eq!(entry["verdict"], "pass", "{sharing}: {entry}");
        }
    }
}

#[test]
fn processes_and_threads_are_bounded() {
    for stage in stages("") {
        let sleepers = |count| {
            format!(
                "for i in `seq {count}`;do sleep {} & done;sleep .5;echo 42",
                mark(1)
            )
        };
        assert_eq!(
            stage.entry("a.sh", &sleepers(100), "require")["verdict"],
            "pass"
        );
        assert_eq!(
            stage.entry("a.sh", &sleepers(400), "require")["cases"][0]["reason"],
            "limit.tasks"
        );
        assert_eq!(running(&mark(1)), 0);
        let source = "import threading,time\nfor i in range(400):threading.Thread(target=time.sleep,args=[3]).start()\nprint(42)";
        assert_eq!(
            stage.entry("a.py", source, "require")["cases"][0]["reason"],
            "limit.tasks"
        );
    }
}

#[test]
fn files_are_bounded_with_or_without_names() {
    for stage in stages("") {
        for (files, reason) in [
            ("[open('a','w')]", None),
            ("[open(n,'w') for n in 'abc']", Some("limit.files")),
            (
                "[tempfile.TemporaryFile() for n in 'abc'];wait=3",
                Some("limit.files"),
            ),
        ] {
            let source = format!(
                "import tempfile,time\nwait=0;fs={files}\nfor f in fs:f.truncate(100<<20)\ntime.sleep(wait);print(42)"
            );
            assert_eq!(
                stage.entry("a.py", &source, "require")["cases"][0]["reason"].as_str(),
                reason,
                "{files}"
            );
        }
    }
}

#[test]
fn a_busy_machine_turns_no_pass_into_a_timeout() {
    let stage = stages("").remove(0);
    let cases = "[[case]]\noutput = '42'\n".repeat(16);
    stage.folder.write(
        "challenges/answer/challenge.toml",
        format!("time_limit = 0.2\n{cases}"),
    );
    let source = "import os,time\nos.sched_setaffinity(0,[min(os.sched_getaffinity(0))])\nwhile time.process_time()<.12:pass\nprint(42)";
    assert_eq!(
        finish(
            stage.judge("a.py", source, "require").args(["-j", "16"]),
            b""
        )
        .code,
        0
    );
}

#[test]
fn the_time_of_children_that_nobody_waits_for_counts() {
    let stage = stages("time_limit = 0.5").remove(0);
    let source = "import os,signal,time\nsignal.signal(signal.SIGCHLD,signal.SIG_IGN)\nfor i in range(8):\n if os.fork()<1:\n  while time.process_time()<.12:pass\n  os._exit(0)\n try:os.wait()\n except OSError:pass\nprint(42)";
    assert_eq!(
        stage.entry("a.py", source, "require")["cases"][0]["reason"],
        "limit.cpu"
    );
}

#[test]
fn no_action_for_sigchld_hides_the_time_of_short_children() {
    for stage in stages("time_limit = 0.3") {
        for action in [".sa_handler=SIG_IGN", ".sa_flags=SA_NOCLDWAIT"] {
            let source = format!(
                "#include <signal.h>\n#include <time.h>\nmain(){{sigaction(SIGCHLD,&(struct sigaction){{{action}}},0);\
                 for(int i=350;i--;wait(0))if(!fork()){{while(clock()<1000);_exit(0);}}puts(\"42\");}}"
            );
            let entry = stage.entry("a.c", &source, "require");
            assert_eq!(entry["cases"][0]["reason"], "limit.cpu", "{entry}");
        }
        let source = "$SIG{CHLD}=sub{print 42};fork||exit;wait";
        assert_eq!(stage.entry("a.pl", source, "require")["verdict"], "pass");
    }
}

#[test]
fn no_file_can_be_kept_in_a_socket() {
    for stage in stages("") {
        stage.stops("pair=socket.socketpair();socket.send_fds(pair[0],[b'x'],[0])");
    }
}

#[test]
fn a_programs_own_threads_do_not_stretch_the_wall_limit() {
    let stage = stages("time_limit = 0.5").remove(0);
    let source = "#include <pthread.h>\n#include <time.h>\npthread_barrier_t b;\
        void*f(){pthread_barrier_wait(&b);while(clock()<2e5);sleep(99);}\
        main(){pthread_t t;pthread_barrier_init(&b,0,100);\
        for(int i=100;i--;)pthread_create(&t,0,f,0);sleep(9);puts(\"42\");}";
    let entry = stage.entry("a.c", source, "require");
    assert_eq!(entry["cases"][0]["reason"], "limit.wall", "{entry}");
}

#[test]
fn many_short_children_on_a_busy_machine_are_no_timeout() {
    let stage = stages("time_limit = 0.25").remove(0);
    let pinned = |which: &str, code: &str| {
        let pin = format!("os.sched_setaffinity(0,[{which}(os.sched_getaffinity(0))])");
        let mut command = stage.command("python3");
        command.args(["-c", &format!("import os;{pin};{code}")]);
        command
    };
    let rival = || {
        pinned(
            "min",
            "os.setsid();os.execlp('sh','sh','-c','while :;do :;done')",
        )
        .spawn()
    };
    let _rivals = Vec::from_iter((0..60).map(|_| Running(rival().unwrap())));
    // Only the children wait for the crowded processor, and each ends as soon as it has got it.
    stage.folder.write(
        "submissions/answer/a.c",
        "long first=1;main(){for(int i=200;i--;wait(0))if(!fork())\
         sched_setaffinity(0,8,&first),sched_yield(),_exit(0);puts(\"42\");}",
    );
    let done = finish(&mut pinned("max", "os.execv('judge',['judge','run'])"), b"");
    assert_eq!(done.code, 0, "{done:?}");
}

#[test]
fn a_printing_program_is_measured_while_the_judge_is_stopped() {
    let stage = stages("time_limit = 60\nmemory_limit = 64").remove(0);
    // A program sees no file outside the judge's temporary folder but those that it may read.
    let go = stage.folder.path().join("signals/go");
    stage.folder.write("signals/wait", "");
    let settings = format!("[languages.bash]\nreads = [{:?}]", go.parent().unwrap());
    stage.folder.write("judge.toml", settings);
    let source = format!(
        "sleep {} & until [ -e '{}' ];do sleep .01;done;yes & sleep .5;perl -e'$x=1x2e8;sleep'",
        mark(6),
        go.display()
    );
    let mut command = stage.judge("a.sh", &source, "require");
    let mut judge = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    assert!(until(|| running(&mark(6)) == 1));
    signal("STOP", judge.0.id());
    stage.folder.write("signals/go", "");
    assert!(until(|| running(&mark(6)) == 0));
    signal("CONT", judge.0.id());
    let report = std::io::read_to_string(judge.0.stdout.take().unwrap()).unwrap();
    assert!(report.contains("limit.memory"), "{report}");
}
