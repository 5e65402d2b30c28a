//! What the operating system tells and grants: CPU time, memory, cores, open files and a fine timer.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

pub use platform::*;

/// The unit of the times in /proc, on every architecture that Rust supports.
const TICK: Duration = Duration::from_millis(10);

/// A reading of the CPU clocks of a process and its children.
pub struct CpuClock {
    user: Duration,
    system: Duration,
    /// Nanoseconds on a core, for each living thread.
    threads: HashMap<OsString, u64>,
}

#[derive(Clone, Copy, Default)]
pub struct CpuTime {
    pub total: Duration,
    pub system: Duration,
    pub busiest_thread: Duration,
}

impl CpuClock {
    /// With the children, since PostgreSQL and nginx do their work in those.
    pub fn with_children(pid: u32) -> Result<Self> {
        let mut clock = Self::of(pid)?;
        // The times of children that have ended.
        let stat = stat(pid)?;
        clock.user += ticks(&stat, 13)?;
        clock.system += ticks(&stat, 14)?;
        for child in children(pid)?.filter_map(|child| Self::of(child).ok()) {
            clock.user += child.user;
            clock.system += child.system;
            clock.threads.extend(child.threads);
        }
        Ok(clock)
    }

    pub fn of(pid: u32) -> Result<Self> {
        let stat = stat(pid)?;
        let threads = fs::read_dir(format!("/proc/{pid}/task"))?.flatten().filter_map(|thread| {
            let nanos = number(&fs::read_to_string(thread.path().join("schedstat")).ok()?, 0).ok()?;
            Some((thread.file_name(), nanos))
        });
        Ok(Self { user: ticks(&stat, 11)?, system: ticks(&stat, 12)?, threads: threads.collect() })
    }

    pub fn since(&self, earlier: &Self) -> CpuTime {
        let system = self.system.saturating_sub(earlier.system);
        let coarse = system + self.user.saturating_sub(earlier.user);
        let spent = self.threads.iter().map(|(id, nanos)| {
            Duration::from_nanos(nanos.saturating_sub(earlier.threads.get(id).copied().unwrap_or(0)))
        });
        // The threads' clocks are exact but forget a thread that has ended; the ticks forget nothing.
        let total = spent.clone().sum::<Duration>().max(coarse.saturating_sub(2 * TICK));
        CpuTime {
            total,
            system: total.mul_f64(system.div_duration_f64(coarse.max(TICK))),
            busiest_thread: spent.max().unwrap_or_default(),
        }
    }
}

pub fn process_name(pid: u32) -> Result<String> {
    Ok(read_proc(pid, "comm")?.trim().to_owned())
}

pub fn resident_bytes(pid: u32) -> Result<u64> {
    // Unlike the one in `status`, this count is exact.
    let rollup = read_proc(pid, "smaps_rollup")?;
    Ok(number(rollup.split("Rss:").nth(1).unwrap_or_default(), 0)? * 1024)
}

pub fn peak_resident_bytes(pid: u32) -> Result<u64> {
    Ok(number(read_proc(pid, "status")?.split("VmHWM:").nth(1).unwrap_or_default(), 0)? * 1024)
}

/// The fields after the command's name, which may hold spaces and brackets.
fn stat(pid: u32) -> Result<String> {
    Ok(read_proc(pid, "stat")?.rsplit(')').next().unwrap_or_default().to_owned())
}

fn children(parent: u32) -> Result<impl Iterator<Item = u32>> {
    let pids = fs::read_dir("/proc")?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    Ok(pids.filter(move |&pid| {
        stat(pid).and_then(|stat| number(&stat, 1)).is_ok_and(|id| id == u64::from(parent))
    }))
}

/// Idle time so far, summed over the machine's cores, and their count.
pub fn machine_idle() -> Result<(Duration, usize)> {
    let stat = fs::read_to_string("/proc/stat")?;
    let cores = stat.lines().skip(1).take_while(|line| line.starts_with("cpu")).count();
    Ok((ticks(&stat, 4)? + ticks(&stat, 5)?, cores))
}

fn read_proc(pid: u32, file: &str) -> Result<String> {
    fs::read_to_string(format!("/proc/{pid}/{file}"))
        .with_context(|| format!("cannot read /proc/{pid}/{file}: is that a process on this Linux machine?"))
}

fn number(text: &str, index: usize) -> Result<u64> {
    text.split_whitespace()
        .nth(index)
        .and_then(|word| word.parse().ok())
        .context("/proc has an unknown layout")
}

fn ticks(text: &str, index: usize) -> Result<Duration> {
    Ok(TICK.mul_f64(number(text, index)? as f64))
}

#[cfg(target_os = "linux")]
mod platform {
    use std::io;
    use std::time::Instant;

    use anyhow::Result;
    use rustix::process::{Resource, Rlimit};
    use rustix::thread::CpuSet;
    use rustix::time::{self, Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags};
    use tokio::net::unix::pipe::Receiver;

    /// Tokio's timer counts whole milliseconds, which would bunch the moves and pad their latency.
    pub struct FineTimer(Receiver);

    impl FineTimer {
        pub fn new() -> Result<Self> {
            let timer = time::timerfd_create(
                TimerfdClockId::Monotonic,
                TimerfdFlags::NONBLOCK | TimerfdFlags::CLOEXEC,
            )?;
            // Not a pipe, but this is tokio's safe way to wait for a descriptor to be readable.
            Ok(Self(Receiver::from_owned_fd_unchecked(timer)?))
        }

        pub async fn until(&self, moment: Instant) -> Result<()> {
            while let Some(wait) =
                moment.checked_duration_since(Instant::now()).filter(|wait| !wait.is_zero())
            {
                let once = Itimerspec { it_interval: Default::default(), it_value: wait.try_into()? };
                time::timerfd_settime(&self.0, TimerfdTimerFlags::empty(), &once)?;
                self.0.readable().await?;
                // Setting the timer again empties it, so forgetting the readiness saves a read.
                let _ = self.0.try_io(|| Err::<(), _>(io::ErrorKind::WouldBlock.into()));
            }
            Ok(())
        }
    }

    /// Raises the limit on open files as far as it goes, for servers that we start too, and returns it.
    pub fn allow_open_files() -> Option<u64> {
        let maximum = rustix::process::getrlimit(Resource::Nofile).maximum;
        let _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
        rustix::process::getrlimit(Resource::Nofile).current
    }

    pub fn allowed_cores() -> Result<Vec<usize>> {
        let allowed = rustix::thread::sched_getaffinity(None)?;
        Ok((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect())
    }

    /// Pins this thread, and the threads and processes that it starts from now on.
    pub fn pin_to(cores: &[usize]) -> Result<()> {
        let mut only = CpuSet::new();
        cores.iter().for_each(|&core| only.set(core));
        Ok(rustix::thread::sched_setaffinity(None, &only)?)
    }

    /// Lets the other threads on this one's core go first.
    pub fn lower_priority(by: i32) {
        // Without it the figures are a little noisier, which is no reason to stop.
        let _ = rustix::process::nice(by);
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use anyhow::{Result, bail};

    const NEEDS_LINUX: &str = "only on Linux can a server be pinned to a core; pass --all-cores or --url";

    pub struct FineTimer;

    impl FineTimer {
        pub fn new() -> Result<Self> {
            Ok(Self)
        }

        pub async fn until(&self, moment: std::time::Instant) -> Result<()> {
            tokio::time::sleep_until(moment.into()).await;
            Ok(())
        }
    }

    pub fn allow_open_files() -> Option<u64> {
        None
    }

    pub fn allowed_cores() -> Result<Vec<usize>> {
        bail!(NEEDS_LINUX)
    }

    pub fn pin_to(_cores: &[usize]) -> Result<()> {
        bail!(NEEDS_LINUX)
    }

    pub fn lower_priority(_by: i32) {}
}
