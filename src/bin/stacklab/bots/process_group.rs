//! A child process that cannot outlive this one, and nor can those that it starts.

use std::{
    io,
    process::{Child, Command},
};

/// Dropping it kills them all.
pub struct ProcessGroup {
    pub child: Child,
    _watchdog: Watchdog,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let watchdog = Watchdog::of(command)?;
        Ok(Self { child: command.spawn()?, _watchdog: watchdog })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A shell that leads the child's process group, and kills the group when its own input ends. That happens however
/// this process ends, even by a signal that it cannot catch.
#[cfg(unix)]
struct Watchdog(Child);

#[cfg(unix)]
impl Watchdog {
    fn of(command: &mut Command) -> io::Result<Self> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first.
        _ = self.0.wait();
    }
}

/// Elsewhere there are no process groups, and only the child itself is ended.
#[cfg(not(unix))]
struct Watchdog;

#[cfg(not(unix))]
impl Watchdog {
    fn of(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }
}
