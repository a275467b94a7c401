//! The pipes to a running bot. Each has a thread of its own, so that nothing the bot does can block the game.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use stacklab::{
    Error, quoted,
    tbp::{FromBot, MAX_MESSAGE_BYTES, ToBot},
};

use super::{BotError, Program, process_group::ProcessGroup};
use crate::{interrupt, output, values};

/// The most that a bot may print between one message of ours and the next.
const FLOOD_BYTES: usize = MAX_MESSAGE_BYTES;
/// How many messages that nobody has asked for are kept waiting.
const BACKLOG: usize = 32;
/// How much of the end of its standard error is kept.
const TAIL_BYTES: usize = 2000;
/// How often a wait looks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a bot that is ending gets to do so by itself.
const GRACE: Duration = Duration::from_millis(250);

/// The next line, with its line break. One that is too long for a message is cut off just past that limit.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then_some(line))
}

/// A message, or why no more will come.
type Incoming = Result<FromBot, Error>;

pub struct Connection {
    group: ProcessGroup,
    timeout: Duration,
    to_write: Sender<String>,
    written: Receiver<()>,
    incoming: Receiver<Incoming>,
    /// The bytes that it has printed since our last message.
    printed: Arc<AtomicUsize>,
    tail: Arc<Mutex<Vec<u8>>>,
    tail_thread: JoinHandle<()>,
}

impl Connection {
    pub fn open(program: &Program) -> Result<Self, BotError> {
        let mut words = program.words.iter().map(|word| {
            match word.strip_prefix('~').is_some_and(|rest| rest.starts_with(path::is_separator)) {
                true => values::expand_home(word.as_ref()),
                false => word.into(),
            }
        });
        let mut command = Command::new(words.next().expect("a command has a word"));
        command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let unrunnable = |cause| Error::new(format!("cannot run {}: {cause}", quoted(&program.words[0])));
        let mut group =
            ProcessGroup::spawn(&mut command).map_err(unrunnable).map_err(BotError::Unrunnable)?;

        let child = &mut group.child;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };
        let (to_write, written) = write_to(stdin);
        let printed = Arc::default();
        let incoming = listen_to(stdout, Arc::clone(&printed));
        let tail = Arc::default();
        let tail_thread = keep_tail(stderr, Arc::clone(&tail));
        Ok(Self { group, timeout: program.timeout, to_write, written, incoming, printed, tail, tail_thread })
    }

    pub fn process_id(&self) -> u32 {
        self.group.child.id()
    }

    /// Returns once the messages are in the bot's pipe, or that has closed. [`Self::expect`] then finds out why.
    pub fn send(&mut self, messages: &[ToBot]) -> Result<(), BotError> {
        self.printed.store(0, Ordering::Relaxed);
        _ = self.to_write.send(messages.iter().map(|message| output::json(message) + "\n").collect());
        match receive(&self.written, Instant::now() + self.timeout)? {
            Err(RecvTimeoutError::Timeout) => Err(match self.incoming.try_iter().find_map(Result::err) {
                Some(cause) => BotError::Failed(cause),
                None => self.late("did not read its input"),
            }),
            _ => Ok(()),
        }
    }

    /// Waits for the first message that `pick` takes, which is called `name`.
    pub fn expect<T>(&mut self, name: &str, pick: impl Fn(FromBot) -> Option<T>) -> Result<T, BotError> {
        let deadline = Instant::now() + self.timeout;
        loop {
            match receive(&self.incoming, deadline)? {
                Ok(Ok(FromBot::Error { reason })) => {
                    return Err(BotError::failed(format!("it sent the error {}", quoted(&reason))));
                }
                Ok(Ok(message)) => {
                    if let Some(picked) = pick(message) {
                        return Ok(picked);
                    }
                }
                Ok(Err(cause)) => return Err(BotError::Failed(cause)),
                Err(RecvTimeoutError::Timeout) => return Err(self.late(&format!("sent no {name}"))),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(BotError::failed(format!("it {} before its {name}", self.ending())));
                }
            }
        }
    }

    /// Asks the bot to end, and ends it if it does not.
    pub fn quit(self) {
        let Self { mut group, to_write, .. } = self;
        _ = to_write.send(output::json(&ToBot::Quit) + "\n");
        drop(to_write);
        within_grace(|| group.child.try_wait().ok().flatten());
    }

    /// Ends the bot, and returns the end of its standard error.
    pub fn kill(self) -> String {
        drop(self.group);
        within_grace(|| self.tail_thread.is_finished().then_some(()));
        let tail = self.tail.lock().expect("nothing panics while it is held");
        // Escape codes could rewrite the terminal.
        let is_plain = |c: &char| !c.is_control() || matches!(c, '\n' | '\t');
        String::from_utf8_lossy(tail.trim_ascii()).chars().filter(is_plain).collect()
    }

    fn late(&self, what: &str) -> BotError {
        let limit = output::whole(self.timeout.as_millis() as u64);
        BotError::failed(format!("it timed out: it {what} within {limit} ms (--timeout)"))
    }

    fn ending(&mut self) -> String {
        match within_grace(|| self.group.child.try_wait().ok().flatten()) {
            Some(status) if status.success() => "exited".into(),
            Some(status) => format!("crashed ({status})"),
            None => "closed its output".into(),
        }
    }
}

/// Receives by a deadline, unless Ctrl-C comes first.
fn receive<T>(channel: &Receiver<T>, deadline: Instant) -> Result<Result<T, RecvTimeoutError>, BotError> {
    while !interrupt::is_requested() {
        let left = deadline.saturating_duration_since(Instant::now());
        match channel.recv_timeout(left.min(POLL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) if left > POLL_INTERVAL => {}
            received => return Ok(received),
        }
    }
    Err(BotError::Interrupted)
}

fn within_grace<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + GRACE;
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}

/// Takes texts, and says when each has been written.
fn write_to(mut stdin: ChildStdin) -> (Sender<String>, Receiver<()>) {
    let (to_write, texts) = mpsc::channel::<String>();
    let (done, written) = mpsc::channel();
    thread::spawn(move || {
        for text in texts {
            if stdin.write_all(text.as_bytes()).is_err() {
                break;
            }
            _ = done.send(());
        }
    });
    (to_write, written)
}

fn listen_to(stdout: ChildStdout, printed: Arc<AtomicUsize>) -> Receiver<Incoming> {
    let (tell, incoming) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        let mut stdout = BufReader::new(stdout);
        while let Ok(Some(line)) = read_line(&mut stdout) {
            let message = if printed.fetch_add(line.len(), Ordering::Relaxed) + line.len() > FLOOD_BYTES {
                let limit = output::whole(FLOOD_BYTES as u64);
                Err(Error::new(format!("it flooded its output, with over {limit} bytes for one answer")))
            } else if line.trim_ascii().is_empty() {
                continue;
            } else {
                FromBot::parse(&line).map_err(|error| error.within("its output breaks the protocol"))
            };
            if message == Ok(FromBot::Unknown) {
                continue;
            }
            let is_last = message.is_err();
            if tell.send(message).is_err() || is_last {
                break;
            }
        }
    });
    incoming
}

fn keep_tail(mut stderr: ChildStderr, tail: Arc<Mutex<Vec<u8>>>) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut chunk = [0; 8192];
        while let Ok(count @ 1..) = stderr.read(&mut chunk) {
            let mut tail = tail.lock().expect("nothing panics while it is held");
            tail.extend(&chunk[..count]);
            let excess = tail.len().saturating_sub(TAIL_BYTES);
            tail.drain(..excess);
        }
    })
}
