//! A job is some games of one agent. Threads run jobs natively, and workers run them in the browser.

use serde::{Deserialize, Serialize};

use super::{Conditions, GameResult};
use crate::{
    Purpose, Result, Seed,
    agents::{AgentSpec, Player, SearchStatus},
    eval::worst::check_dealer,
    game::{Game, Rules},
    refuse,
};

/// The most games in one job.
pub const MAX_GAMES: u32 = 10_000_000;

/// Games to be played. Game n of a seed has the same pieces in every job, whatever the agent.
///
/// ```
/// # use stacklab::{Seed, arena::Job, game::{Mode, Rules}};
/// let rules = Rules::new(Mode::Cheese);
/// let job = Job { rules, agent: "random".parse()?, seed: Seed(1), first: 0, games: 2, cap: Some(5) };
/// assert!(job.run()?.iter().all(|game| game.capped && !game.is_dug()));
/// # Ok::<(), stacklab::Error>(())
/// ```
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

impl Job {
    /// The job with its agent in its mode, unless the job is out of range. This needs no model.
    pub fn checked(&self) -> Result<Self> {
        if self.games > MAX_GAMES {
            refuse!("too_many_games", "games must be at most {max}, not {games}", MAX_GAMES, self.games);
        }
        self.rules.check()?;
        Ok(Self { agent: self.agent.in_game(&self.rules)?, ..self.clone() })
    }

    /// What is known of its games before they are played.
    pub fn conditions(&self) -> Conditions {
        Conditions::new(self.rules, self.cap, Some(&self.agent))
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

    /// Sets it up without playing anything.
    pub fn start(&self) -> Result<JobRun> {
        let job = self.checked()?;
        job.agent.check_models()?;
        check_dealer(&job.rules)?;
        let seed = job.game_seed(0);
        let (game, player) = (Game::new(job.rules, seed), Player::new(&job.agent, seed));
        Ok(JobRun { job, game, player, results: Vec::new(), pieces: 0, seeds: Vec::new() })
    }

    /// Plays every game on this thread.
    pub fn run(&self) -> Result<Vec<GameResult>> {
        let mut run = self.start()?;
        run.advance(&mut || false);
        Ok(run.results)
    }
}

/// A job under way, which can be paused.
pub struct JobRun {
    job: Job,
    game: Game,
    player: Player,
    results: Vec<GameResult>,
    pieces: u64,
    /// The seed of each game, if the caller chose them.
    seeds: Vec<Seed>,
}

impl JobRun {
    /// A run that has not begun, with these seeds for its games.
    #[must_use]
    pub fn on_seeds(mut self, seeds: Vec<Seed>) -> Self {
        self.seeds = seeds;
        self.begin_game();
        self
    }

    /// Plays until `pause`, asked after each move and iteration, says so. Returns whether the job is done.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> bool {
        let cap = self.job.cap.unwrap_or(u64::MAX);
        while self.results.len() < self.job.games as usize {
            if self.game.ending().is_some() {
                self.end_game(false);
            } else if self.game.totals().pieces >= cap {
                self.end_game(true);
            } else {
                match self.player.think(&mut self.game, pause) {
                    SearchStatus::Paused => return false,
                    SearchStatus::Play(play) => {
                        self.game.play(play);
                        self.pieces += 1;
                    }
                    SearchStatus::Lost | SearchStatus::OutOfPieces => self.end_game(false),
                }
            }
            if pause() {
                break;
            }
        }
        self.results.len() == self.job.games as usize
    }

    /// The games that have ended, in order.
    pub fn results(&self) -> &[GameResult] {
        &self.results
    }

    /// The pieces played so far, in all games.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    fn end_game(&mut self, capped: bool) {
        self.results.push(GameResult::new(&self.game, capped));
        self.begin_game();
    }

    fn begin_game(&mut self) {
        let index = self.results.len();
        let seed = self.seeds.get(index).copied().unwrap_or_else(|| self.job.game_seed(index));
        self.game = Game::new(self.job.rules, seed);
        self.player.reset(seed);
    }
}
