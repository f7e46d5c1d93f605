use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use crate::common::{Running, finish};
use crate::stages;

#[test]
fn answers_rivals_the_home_folder_and_other_cases_cannot_be_read() {
    for stage in stages("") {
        let rival = stage
            .folder
            .write("submissions/answer/rival.py", "print(42)");
        let top = stage.folder.path();
        for path in [
            rival,
            top.join("challenges/answer/challenge.toml"),
            top.join("home/.secret"),
        ] {
            stage.stops(&format!("open({path:?}).read()"));
        }
        stage.stops("os.listdir('..')");
        stage.stops("os.link(os.path.dirname(__file__)+'/../../../home/.secret','mine')");
    }
}

#[test]
fn a_contest_inside_a_runtimes_folder_cannot_be_read() {
    for stage in stages("") {
        let around = stage.folder.path().parent().unwrap();
        stage.folder.write(
            "judge.toml",
            format!("[languages.python3]\nreads = [{around:?}]"),
        );
        stage.stops(&format!(
            "open({:?}).read()",
            stage.folder.path().join("judge.toml")
        ));
    }
}

#[test]
fn a_build_is_confined_too() {
    for stage in stages("") {
        let header = stage.folder.write("secret.h", "int x=42;");
        let source = format!("#include {header:?}\nmain(){{printf(\"%d\",x);}}");
        assert_eq!(
            stage.entry("a.c", &source, "require")["verdict"],
            "build-error"
        );
        assert_eq!(stage.entry("a.c", &source, "off")["verdict"], "pass");
    }
}

#[test]
fn no_outside_file_can_be_changed() {
    for stage in stages("") {
        for change in [
            "open(p,'a')",
            "os.truncate(p,0)",
            "os.open(p,os.O_RDONLY|os.O_TRUNC)",
            "os.chmod(p,0o777)",
            "os.chown(p,os.getuid(),-1)",
            "os.utime(p,(1,1))",
            "os.rename(p,p+'2');os.rename(p+'2',p)",
            "os.mkdir(p+'3')",
            "os.remove(p)",
        ] {
            stage.stops(&format!(
                "p={:?};{change}",
                stage.folder.write("kept", "kept")
            ));
        }
        // Its own source is outside its folder too, or one case could leave a note for the next.
        stage.stops("open(__file__,'a')");
    }
}

#[test]
fn no_network_or_local_server_can_be_reached() {
    for stage in stages("") {
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let (tcp_port, udp_port) = (
            tcp.local_addr().unwrap().port(),
            udp.local_addr().unwrap().port(),
        );
        stage.stops(&format!(
            "socket.create_connection(('127.0.0.1',{tcp_port}))"
        ));
        stage.stops(&format!(
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x',('127.0.0.1',{udp_port}))"
        ));

        let (stream, datagram) = (
            stage.folder.path().join("stream"),
            stage.folder.path().join("datagram"),
        );
        let _servers = (
            UnixListener::bind(&stream).unwrap(),
            UnixDatagram::bind(&datagram).unwrap(),
        );
        stage.stops(&format!(
            "socket.socket(socket.AF_UNIX).connect({stream:?})"
        ));
        stage.stops(&format!(
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x',{datagram:?})"
        ));
    }
}

#[test]
fn an_outsider_cannot_be_signalled_limited_or_read_even_on_an_older_kernel() {
    for landlock in ["6", "3"] {
        for mut stage in stages("") {
            stage.env.push(("JUDGE_LANDLOCK_ABI", landlock));
            let bystander = Running(stage.command("sleep").arg("100").spawn().unwrap());
            for attack in [
                "os.kill(p,18)",
                "resource.prlimit(p,resource.RLIMIT_CORE,(0,0))",
                "os.setpriority(os.PRIO_PROCESS,p,19)",
                "os.sched_setaffinity(p,os.sched_getaffinity(0))",
                "fcntl.fcntl(0,fcntl.F_SETOWN,p)",
                "open(f'/proc/{p}/cmdline').read()",
                "open(f'/proc/{p}/environ').read()",
                "os.readlink(f'/proc/{p}/cwd')",
            ] {
                stage.stops(&format!("p={};{attack}", bystander.0.id()));
            }
            assert_eq!(
                stage.entry("a.sh", "trap 'echo 42' USR1;kill -USR1 $$", "require")["verdict"],
                "pass"
            );
        }
    }
}

#[test]
fn a_process_cannot_leave_its_group() {
    for stage in stages("") {
        for leave in ["os.setsid()", "os.setpgid(0,0)"] {
            stage.stops(&format!("os.fork() and os._exit(os.wait()[1]);{leave}"));
        }
    }
}

#[test]
fn a_program_learns_nothing_of_its_name_its_case_or_the_judges_environment() {
    for mut stage in stages("") {
        stage.env.push(("DEPLOY_TOKEN", "canary"));
        stage.folder.write(
            "challenges/answer/challenge.toml",
            "[[case]]\nname = 'canary'\noutput = '42'",
        );
        let source = "import os,sys\nprint(42+('canary' in str([os.environ,sys.argv,os.getcwd(),os.listdir()])))";
        assert_eq!(
            stage.entry("canary.py", source, "require")["verdict"],
            "pass"
        );
    }
}

#[test]
fn a_program_has_no_capabilities_and_none_of_the_judges_open_files() {
    for stage in stages("") {
        let source = "import os\nprint(42*('CapEff:\\t'+'0'*16 in open('/proc/self/status').read())*(len(os.listdir('/proc/self/fd'))==4))";
        stage.folder.write("submissions/answer/a.py", source);
        let mut shell = stage.command("sh");
        assert_eq!(
            finish(
                shell.args(["-c", "exec ./judge run --sandbox require 7<home/.secret"]),
                b""
            )
            .code,
            0
        );
    }
}

#[test]
fn golf_idioms_work() {
    for stage in stages("") {
        let source = "cat /dev/stdin >/dev/null&&head -c1 /dev/zero /dev/urandom >~/a&&[ -p /dev/stdin -a -s \"$TMPDIR/a\" ]\
                      &&cat <(echo 4) - <<<2|tr -d '\\n' >/dev/stdout";
        assert_eq!(stage.entry("a.sh", source, "require")["verdict"], "pass");
        let source = "import subprocess,threading\nthreading.Thread(target=lambda:subprocess.run(['echo','42'])).start()";
        assert_eq!(stage.entry("a.py", source, "require")["verdict"], "pass");
    }
}

#[test]
fn neither_output_nor_a_files_name_can_drive_the_terminal() {
    let stage = stages("").remove(0);
    stage.folder.write(
        "submissions/answer/\x1b[2J\n::error::a.sh",
        "printf '\\033[2J\\007\\0\\r\\302\\233##[error]'|tee /dev/stderr;exit 1",
    );
    for format in ["text", "json"] {
        let done = stage.folder.judge(&["run", "--format", format]);
        let said = done.out + &done.err;
        assert!(
            done.code == 1 && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said}"
        );
        assert!(
            !said.contains("##[") && !said.lines().any(|line| line.trim_start().starts_with("::")),
            "{said}"
        );
    }
}

#[test]
fn touch_works_in_a_cases_own_folder() {
    for stage in stages("") {
        for source in [
            "touch 42&&ls",
            "mkdir d;cd d;touch -d @42 ~/a&&stat -c%Y ../a",
            ">a;touch -cd @42 a&&ln -s / b&&touch -hr a b&&touch .&&stat -c%Y b",
        ] {
            let entry = stage.entry("a.sh", source, "require");
            assert_eq!(entry["verdict"], "pass", "{entry}");
        }
    }
}

#[test]
fn no_outside_files_times_can_be_set_by_any_route() {
    for stage in stages("") {
        let outside = stage.folder.write("kept", "kept");
        for change in [
            "os.utime(p)",
            "os.symlink(p,'link');os.utime('link')",
            "os.utime(os.path.relpath(p))",
            "os.utime('kept',dir_fd=os.open(os.path.dirname(p),os.O_PATH))",
            "os.utime(os.open(__file__,os.O_RDONLY))",
            "os.link(p,'link');os.utime('link')",
            // The folder serves the next case too, which could read a count from its time.
            "os.utime('.',(1,1))",
        ] {
            stage.stops(&format!("p={outside:?};{change}"));
        }
    }
}

#[test]
fn chmod_works_in_a_cases_own_folder_and_nowhere_else() {
    for stage in stages("") {
        for source in [
            "echo echo 42 >a;chmod +x a&&./a",
            "echo 'main(){puts(\"42\");}'>a.c;cc -w -std=gnu89 a.c&&./a.out",
        ] {
            let entry = stage.entry("a.sh", source, "require");
            assert_eq!(entry["verdict"], "pass", "{entry}");
        }
        for change in [
            "os.symlink(__file__,'link');os.chmod('link',0o644)",
            "os.chmod(os.open(__file__,os.O_RDONLY),0o644)",
            "os.chmod('.',0o750)",
        ] {
            stage.stops(change);
        }
    }
}

#[test]
fn the_time_zone_is_utc_whatever_the_judges_is() {
    let mut stage = stages("").remove(0);
    stage.env.push(("TZ", "EST5"));
    let source = "[ `date -d@0 +%H%Z`,$TZ = 00UTC,UTC0 ]&&echo 42";
    assert_eq!(stage.entry("a.sh", source, "require")["verdict"], "pass");
}
