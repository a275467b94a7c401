//! Sends a bot each turn, gives it time to think, and asks for its move.

use std::{
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use stacklab::{
    Error,
    game::{Move, Rules, modern::Spin},
    record::Timeline,
    tbp::{self, BotCandidate, FromBot, Frontend, ToBot},
};

use super::{BotError, Clock, Program, connection::Connection};
use crate::{interrupt, processor::Meter};

/// How often a thinking bot's time is looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The further time that a bot gets, each time that it has no move yet.
const EXTRA_TIMES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(100)];

/// A bot that plays one game after another. Its program starts when it is first needed, and again after it fails.
pub struct RunningBot<'a> {
    program: &'a Program,
    running: Option<Running>,
    /// The processor time that has yet to be [collected](Self::end_game).
    spent: Duration,
    /// Whether it has made a legal move in any game.
    has_played: bool,
}

struct Running {
    connection: Connection,
    frontend: Frontend,
    takes_candidates: bool,
    meter: Meter,
    /// The meter's reading when it was last counted.
    counted: Duration,
}

impl<'a> RunningBot<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, running: None, spent: Duration::ZERO, has_played: false }
    }

    /// Starts the program, unless it is running.
    pub fn prepare(&mut self, rules: Rules) -> Result<(), BotError> {
        if self.running.is_some() {
            return Ok(());
        }
        let connection = Connection::open(self.program)?;
        let meter = Meter::new(connection.process_id());
        let frontend = Frontend::default();
        let running =
            Running { connection, frontend, takes_candidates: false, meter, counted: Duration::ZERO };
        let greeted = self.running.insert(running).greet(rules);
        greeted.map_err(|error| self.explain(error))
    }

    /// Its move, or none if no move is legal.
    pub fn decide(&mut self, game: &Timeline) -> Result<Option<(Move, Spin)>, BotError> {
        if game.has_no_room() {
            return Ok(None);
        }
        self.prepare(game.rules())?;
        let running = self.running.as_mut().expect("it was prepared");
        let decided = running.decide(game, self.program);
        self.has_played |= decided.is_ok();
        decided.map(Some).map_err(|error| self.explain(error))
    }

    /// Stops its thinking, and returns the processor time that it has had since the last game, but for starting up.
    pub fn end_game(&mut self) -> Duration {
        if let Some(running) = &mut self.running {
            self.spent += running.count();
            // If it has broken down since its last move, the next game starts it again.
            if running.connection.send(running.frontend.stop().as_slice()).is_err() {
                self.running = None;
            }
        }
        std::mem::take(&mut self.spent)
    }

    /// Ends a bot that has failed, and adds its name and the end of its standard error to the cause.
    fn explain(&mut self, error: BotError) -> BotError {
        let BotError::Failed(cause) = error else { return error };
        let mut running = self.running.take().expect("only a running bot fails");
        self.spent += running.count();
        let stderr_tail = match running.connection.kill() {
            tail if tail.is_empty() => tail,
            tail => format!("\nThe end of its standard error:\n  {}", tail.replace('\n', "\n  ")),
        };
        let cause = Error::new(format!("the bot `{}` failed: {cause}{stderr_tail}", self.program.name));
        if self.has_played { BotError::Failed(cause) } else { BotError::Unrunnable(cause) }
    }
}

impl Drop for RunningBot<'_> {
    fn drop(&mut self) {
        if let Some(running) = self.running.take() {
            running.connection.quit();
        }
    }
}

impl Running {
    fn greet(&mut self, rules: Rules) -> Result<(), BotError> {
        let features = self.connection.expect("info", |message| match message {
            FromBot::Info { features, .. } => Some(features),
            _ => None,
        })?;
        self.takes_candidates = features.iter().any(|feature| feature == tbp::CANDIDATES_FEATURE);
        self.connection.send(&[Frontend::rules(rules)])?;
        self.connection.expect("ready", |message| (message == FromBot::Ready).then_some(()))?;
        self.count();
        Ok(())
    }

    fn decide(&mut self, game: &Timeline, program: &Program) -> Result<(Move, Spin), BotError> {
        let messages = self.frontend.catch_up(game);
        let moves = if self.takes_candidates {
            self.ask(messages, Some(tbp::candidates(game)))?
        } else {
            self.connection.send(&messages)?;
            self.ask_after_thinking(program)?
        };
        self.frontend.choose(game, &moves).map_err(|cause| {
            match self.takes_candidates || game.rules().is_modern() {
                true => BotError::Failed(cause),
                false => BotError::failed(format!("{cause}. Most bots need --mode modern")),
            }
        })
    }

    /// A bot that searches in the background answers with no move until it has found one.
    fn ask_after_thinking(&mut self, program: &Program) -> Result<Vec<Value>, BotError> {
        let mut moves = Vec::new();
        for time in [program.think].into_iter().chain(EXTRA_TIMES) {
            self.let_think(time, program)?;
            moves = self.ask(Vec::new(), None)?;
            if !moves.is_empty() {
                break;
            }
        }
        Ok(moves)
    }

    fn ask(
        &mut self,
        mut messages: Vec<ToBot>,
        candidates: Option<Vec<BotCandidate>>,
    ) -> Result<Vec<Value>, BotError> {
        messages.push(ToBot::Suggest { candidates });
        self.connection.send(&messages)?;
        self.connection.expect("suggestion", |message| match message {
            FromBot::Suggestion { moves } => Some(moves),
            _ => None,
        })
    }

    /// By either clock a busy bot gets all of `time` on a core, so that no other process can take a share of it.
    fn let_think(&mut self, time: Duration, program: &Program) -> Result<(), BotError> {
        let began = Instant::now();
        let least_wait = if program.clock == Clock::Wall { time } else { Duration::ZERO };
        let first = self.meter.read();
        let mut last = first;
        let mut owed = time;
        while !interrupt::is_requested() {
            let left = owed.max(least_wait.saturating_sub(began.elapsed()));
            if left.is_zero() {
                return Ok(());
            }
            thread::sleep(left.min(POLL_INTERVAL));
            let before = std::mem::replace(&mut last, self.meter.read());
            // One that thinks only when it is asked would never use its time up, nor would one that sleeps.
            let is_idle = !last.is_busy && (last == before || program.clock == Clock::Wall);
            owed = match is_idle || began.elapsed() > time + program.timeout {
                true => Duration::ZERO,
                false => time.saturating_sub(last.spent.saturating_sub(first.spent)),
            };
        }
        Err(BotError::Interrupted)
    }

    /// The processor time since this was last called.
    fn count(&mut self) -> Duration {
        let spent = self.meter.read().spent;
        spent.saturating_sub(std::mem::replace(&mut self.counted, spent))
    }
}
