//! Landlock: which files a program may open, and that it may signal or trace no outsider.

use std::os::fd::{AsRawFd, OwnedFd};
use std::{env, io, ptr};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use libc::{SYS_landlock_add_rule, SYS_landlock_create_ruleset, SYS_landlock_restrict_self};

use crate::exec::checked;
use crate::exec::job::Job;

/// The newest Landlock whose rights are used.
const NEWEST: i32 = 6;

/// Makes the judge act as on an older kernel, so that its fallbacks can be tested.
const VERSION_CAP: &str = "JUDGE_LANDLOCK_ABI";

pub const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];

/// Each program adds a rule for its own `/proc` entry, which means nothing once it has ended.
/// A set of rules serves this many before the dead ones cost more than starting afresh.
const MOST_USES: u32 = 32;

/// The Landlock version to use; 0 if there is none.
pub fn version() -> i32 {
    const ASK_VERSION: u32 = 1;
    let none = ptr::null::<u8>();
    // SAFETY: with this flag the kernel reads no attributes, and wants a null pointer.
    let offered = unsafe { libc::syscall(SYS_landlock_create_ruleset, none, 0usize, ASK_VERSION) };
    let cap = env::var(VERSION_CAP).ok().and_then(|cap| cap.parse().ok());
    (offered as i32).min(cap.unwrap_or(NEWEST)).clamp(0, NEWEST)
}

/// The rules for the next program, kept while programs need the same ones.
#[derive(Default)]
pub struct Rules {
    ruleset: Option<OwnedFd>,
    uses: u32,
}

impl Rules {
    /// `is_new` says that the job has other paths than the one before.
    pub fn prepare(&mut self, job: &Job, is_new: bool) -> io::Result<()> {
        if is_new || self.uses >= MOST_USES {
            self.ruleset = Self::build(job).map_err(io::Error::other)?;
            self.uses = 0;
        }
        self.uses += 1;
        Ok(())
    }

    fn build(job: &Job) -> anyhow::Result<Option<OwnedFd>> {
        let abi = ABI::from(version());
        let all = AccessFs::from_all(abi);
        let mut ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(all)?;
        let scopes = Scope::from_all(abi);
        if !scopes.is_empty() {
            ruleset = ruleset.scope(scopes)?;
        }
        let readable = path_beneath_rules(&job.readable.paths, AccessFs::from_read(abi));
        let devices = path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile);
        let own = PathBeneath::new(PathFd::new(&job.folder)?, all);
        let ruleset = ruleset.create()?.add_rule(own)?;
        Ok(ruleset.add_rules(readable)?.add_rules(devices)?.into())
    }

    /// Restricts the calling child. The crate's own call would allocate and use up the rules.
    pub fn enter(&self) -> io::Result<()> {
        const PATH_BENEATH: u32 = 1;
        #[repr(C, packed)]
        struct Rule(u64, i32);

        let ruleset = self.ruleset.as_ref().map(AsRawFd::as_raw_fd);
        let ruleset = ruleset.ok_or(io::ErrorKind::Unsupported)?;
        // SAFETY: the path is a C string, and `Rule` has the layout of the kernel's
        // `landlock_path_beneath_attr`. The descriptor closes when the program is executed.
        unsafe {
            let own = libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC);
            let rule = &Rule((AccessFs::ReadFile | AccessFs::ReadDir).bits(), own);
            // If this fails, the program merely cannot read about itself.
            libc::syscall(SYS_landlock_add_rule, ruleset, PATH_BENEATH, rule, 0);
            checked(libc::syscall(SYS_landlock_restrict_self, ruleset, 0)).map(drop)
        }
    }
}
