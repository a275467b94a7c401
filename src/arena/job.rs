//! The one kind of work that every host runs: some games of one agent. Threads run it natively, and workers
//! in the browser.

use serde::{Deserialize, Serialize};

use super::GameResult;
use crate::{
    Purpose, Result, Seed,
    agents::{AgentSpec, Player, Thought},
    game::{
        Game, Grid, Rules, Ruleset,
        modern::{Matrix, Tally},
    },
    refuse,
};

/// The most games in one job.
pub const MAX_GAMES: u32 = 10_000_000;

/// Games to be played. Game n of a seed has the same pieces in every job, whatever the agent.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Job {
    /// The rules.
    pub rules: Rules,
    /// The player.
    pub agent: AgentSpec,
    /// The seed of the whole series of games.
    pub seed: Seed,
    /// The number, within the series, of this job's first game.
    pub first: u32,
    /// How many games.
    pub games: u32,
    /// The pieces after which a game is stopped, if any.
    pub cap: Option<u64>,
}

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Outcome {
    /// Pieces placed.
    pub pieces: u64,
    /// Rows cleared.
    pub lines: u64,
    /// Points won.
    pub score: u64,
    /// Whether it was stopped at the cap instead of lost.
    pub capped: bool,
    /// Holes in the last board.
    pub holes: u8,
    /// Rows with holes in the last board.
    pub rows_with_holes: u8,
}

impl Job {
    /// Refuses a job that is out of range.
    pub fn check(&self) -> Result<()> {
        if self.games > MAX_GAMES {
            refuse!("games must be at most {MAX_GAMES}, not {}", self.games);
        }
        self.agent.in_mode(self.agent.mode())?;
        self.rules.check()
    }

    /// The seed of the job's game number `index`, with which `stacklab play` repeats it.
    pub fn game_seed(&self, index: usize) -> Seed {
        self.seed.derive(Purpose::Game, u64::from(self.first) + index as u64)
    }

    /// The same games as jobs of at most `size` games each, in order.
    pub fn split(&self, size: u32) -> impl Iterator<Item = Self> {
        let part = move |start| Self {
            first: self.first.saturating_add(start),
            games: size.max(1).min(self.games - start),
            ..self.clone()
        };
        (0..self.games).step_by(size.max(1) as usize).map(part)
    }

    /// Plays every game on this thread.
    pub fn run(&self) -> Vec<Outcome> {
        let mut run = JobRun::new(self.clone());
        run.advance(&mut || false);
        run.outcomes
    }
}

/// A job under way, which can be paused.
pub struct JobRun {
    job: Job,
    ruleset: Ruleset,
    game: Game,
    matrix: Option<Matrix>,
    player: Player,
    outcomes: Vec<Outcome>,
    tallies: Vec<Tally>,
    pieces: u64,
    /// Those of its games, where they are not the job's own.
    seeds: Vec<Seed>,
}

impl JobRun {
    /// Sets a job up without playing anything.
    pub fn new(job: Job) -> Self {
        let ruleset = job.rules.into();
        Self::in_mode(job, ruleset)
    }

    /// The same for a game of any mode. The job has that game's shared rules, and an agent that is
    /// [in its mode](AgentSpec::in_mode).
    pub fn in_mode(job: Job, ruleset: Ruleset) -> Self {
        let seed = job.game_seed(0);
        Self {
            ruleset,
            game: Game::new(job.rules, seed),
            matrix: fresh_matrix(ruleset, seed),
            player: Player::new(&job.agent, seed),
            job,
            outcomes: Vec::new(),
            tallies: Vec::new(),
            pieces: 0,
            seeds: Vec::new(),
        }
    }

    /// A run that has not begun, with these seeds for its games.
    #[must_use]
    pub fn on_seeds(mut self, seeds: Vec<Seed>) -> Self {
        self.seeds = seeds;
        self.begin_game();
        self
    }

    /// For each modern game that has ended, what it achieved.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Plays until `pause`, asked after each move and iteration, says so. Returns whether the job is done.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> bool {
        let cap = self.job.cap.unwrap_or(u64::MAX);
        while self.outcomes.len() < self.job.games as usize {
            if self.matrix.as_ref().is_some_and(|matrix| matrix.is_lost || matrix.is_dug()) {
                self.end_game(false);
            } else if self.game.totals().pieces >= cap {
                self.end_game(true);
            } else {
                match self.player.think_in(&mut self.game, self.matrix.as_ref(), pause) {
                    Thought::Paused => return false,
                    Thought::Play(play) => {
                        match &mut self.matrix {
                            Some(matrix) => _ = matrix.play(&mut self.game, play),
                            None => _ = self.game.play(play),
                        }
                        self.pieces += 1;
                    }
                    Thought::Lost | Thought::OutOfPieces => self.end_game(false),
                }
            }
            if pause() {
                break;
            }
        }
        self.outcomes.len() == self.job.games as usize
    }

    /// The games that have ended, in order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The same, each with its tally if it has one.
    pub fn results(&self) -> Vec<GameResult> {
        let result = |(index, &outcome)| GameResult { outcome, tally: self.tallies.get(index).copied() };
        self.outcomes.iter().enumerate().map(result).collect()
    }

    /// The pieces played so far, in all games.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    fn end_game(&mut self, capped: bool) {
        let GameResult { outcome, tally } = GameResult::new(&self.game, self.matrix.as_ref(), capped);
        self.tallies.extend(tally);
        self.outcomes.push(outcome);
        self.begin_game();
    }

    fn begin_game(&mut self) {
        let index = self.outcomes.len();
        let seed = self.seeds.get(index).copied().unwrap_or_else(|| self.job.game_seed(index));
        self.game = Game::new(self.job.rules, seed);
        self.matrix = fresh_matrix(self.ruleset, seed);
        self.player.reset(seed);
    }
}

fn fresh_matrix(ruleset: Ruleset, seed: Seed) -> Option<Matrix> {
    ruleset
        .is_modern()
        .then(|| Matrix::new(ruleset, seed, &mut Grid::default()).expect("an empty board is legal"))
}
