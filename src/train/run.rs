//! A training run: the optimiser, its games, its budget and its held-out tests.

use serde::{Deserialize, Serialize};

use super::{
    MAX_COUNTER,
    history::{GameEndings, HeldOutResult, History, HistoryPoint},
    method::Proposal,
    optimiser::Optimiser,
    parameters::{TEST_GAMES, TEST_ROWS},
    run_settings::RunSettings,
    spec::TrainerSpec,
    step_report::StepReport,
};
use crate::{
    Message, Purpose, Result, Seed,
    agents::AgentSpec,
    arena::{Conditions, GameResult, GameSample, Job, Mean},
    eval::Policy,
    game::{Mode, ModeRules, Rules, SharedRules, WIDTH},
    message, refuse,
};

/// The pieces that a run may spend unless told otherwise.
const DEFAULT_BUDGET: u64 = 100_000_000;
/// The default budget in the modern game, where a move costs more time and each game gives more information.
const DEFAULT_MODERN_BUDGET: u64 = 10_000_000;
/// A step's games are split into at least about this many jobs, so that every core has work.
const MIN_JOBS: u32 = 16;
/// The height of the held-out board, for a run that trains on its trainer's default short board.
const DEFAULT_TEST_ROWS: u8 = 10;
const PROBE_GAMES: u32 = 24;
/// A probe is a quick held-out test during training. It must not cost more than the training, even if the player never
/// loses. So its cap is the pieces spent so far divided by this, but at least `MIN_PROBE_CAP`.
const PIECES_PER_PROBE_PIECE: u64 = 200;
const MIN_PROBE_CAP: u64 = 1000;
/// The pieces between two probes: this many, and one more for each `PIECES_PER_GAP_PIECE` spent.
const MIN_PROBE_GAP: u64 = 20_000;
const PIECES_PER_GAP_PIECE: u64 = 4;
/// The fewest pieces, of four cells each, that can fill a row.
const PIECES_FOR_A_LINE: u64 = WIDTH.div_ceil(4) as u64;

/// What the next games are for.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Training,
    Probing,
    Testing,
    Finished,
}

/// The whole state of a run. It changes only in [`Run::take`], so it can be saved between any two jobs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Run {
    spec: TrainerSpec,
    rules: SharedRules,
    test_rules: SharedRules,
    /// The modern rules, which the training and the held-out games share.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    variant: Option<ModeRules>,
    seed: Seed,
    budget: u64,
    step: u64,
    pieces: u64,
    /// The pieces of the last step, which is the guess at the cost of the next.
    last_cost: u64,
    optimiser: Optimiser,
    history: History,
    verdict: Option<HeldOutResult>,
    /// How the games of the final test ended, in a modern game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    endings: Option<GameEndings>,
}

impl Run {
    /// Starts a run. `settings` are rules, `seed` and `budget`, by name. A `mode` chooses the goal if the spec does not.
    pub fn new(spec: TrainerSpec, settings: &[(&str, &str)]) -> Result<Self> {
        let spec = spec.for_mode(RunSettings::mode_in(settings)?)?;
        spec.check_features()?;
        let is_modern = spec.mode() != Mode::Research;
        let defaults = RunSettings {
            rules: spec.default_rules(),
            seed: Seed::default(),
            budget: if is_modern { DEFAULT_MODERN_BUDGET } else { DEFAULT_BUDGET },
            has_own_rows: false,
        };
        let RunSettings { rules, seed, budget, has_own_rows } =
            defaults.changed_by(settings, spec.fitness)?;
        let is_short_board = !has_own_rows && !spec.settings().is_textbook();
        let test_rows = match spec.settings().count(TEST_ROWS.key) as u8 {
            _ if is_modern => rules.rows,
            0 if is_short_board => DEFAULT_TEST_ROWS,
            0 => rules.rows,
            rows => rows,
        };
        Ok(Self {
            optimiser: Optimiser::start(&spec, spec.problem(), seed),
            spec,
            rules: rules.into(),
            test_rules: Rules { rows: test_rows, ..rules }.into(),
            variant: is_modern.then(|| rules.into()),
            seed,
            budget,
            step: 0,
            pieces: 0,
            last_cost: 0,
            history: History::default(),
            verdict: None,
            endings: None,
        })
    }

    /// Gives the run another budget or number of steps. No other setting may change.
    pub fn extend(&mut self, spec: TrainerSpec, settings: &[(&str, &str)]) -> Result<()> {
        let present =
            RunSettings { rules: self.rules(), seed: self.seed, budget: self.budget, has_own_rows: false };
        let RunSettings { rules, seed, budget, .. } = present.changed_by(settings, self.spec.fitness)?;
        let game = [(rules != self.rules(), "rules"), (seed != self.seed, "seed")];
        if let Some(what) = self.spec.difference(&spec).or(game.iter().find(|pair| pair.0).map(|pair| pair.1))
        {
            refuse!(
                "resumed_run_changed",
                "a resumed run cannot change its {what}; it was {spec} with seed {seed}",
                what,
                self.spec.to_string(),
                self.seed.to_string()
            );
        }
        self.spec = spec;
        self.budget = budget;
        self.verdict = self.verdict.filter(|_| self.is_training_over());
        self.endings = self.endings.filter(|_| self.is_training_over());
        Ok(())
    }

    /// Lets the run go on to twice its present length.
    pub fn double(&mut self) -> Result<()> {
        let spec = if self.step >= self.spec.steps() {
            self.spec.with_steps(2 * self.step)?
        } else {
            self.spec.clone()
        };
        let budget = self.budget.max(2 * self.pieces);
        self.extend(spec, &[("budget", &budget.to_string())])
    }

    /// The run as it was before its first step, set to stop where it is now. It keeps its probes, which affect no step,
    /// so that they are not played twice.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn rewound(&self) -> Result<Self> {
        Ok(Self {
            spec: self.spec.with_steps(self.step.max(1))?,
            budget: MAX_COUNTER - 1,
            step: 0,
            pieces: 0,
            last_cost: 0,
            optimiser: Optimiser::start(&self.spec, self.spec.problem(), self.seed),
            history: History { points: Vec::new(), probes: self.history.probes.clone() },
            verdict: None,
            endings: None,
            ..self.clone()
        })
    }

    /// Refuses a run from a file if its state does not fit its settings.
    pub(super) fn check(&self) -> Result<()> {
        self.rules().check()?;
        self.spec.check_features()?;
        self.test_rules().check()?;
        let is_of_its_trainer = std::mem::discriminant(&self.optimiser)
            == std::mem::discriminant(&Optimiser::start(&self.spec, self.spec.problem(), self.seed));
        let counters = [self.budget, self.step, self.pieces, self.last_cost];
        let has_valid_counters = self.budget > 0 && counters.iter().all(|&count| count < MAX_COUNTER);
        let is_of_its_mode =
            self.rules().mode == self.spec.mode() && self.is_modern() == self.rules().is_modern();
        if !is_of_its_trainer
            || !is_of_its_mode
            || !self.optimiser.method().fits(self.spec.problem())
            || !has_valid_counters
        {
            refuse!("run_state_mismatch", "the run's state does not fit its settings");
        }
        Ok(())
    }

    /// The games that the run needs next, or none when it has ended.
    pub fn jobs(&self) -> Vec<Job> {
        let test_games = self.spec.settings().count(TEST_GAMES.key) as u32;
        let whole_jobs = match self.phase() {
            Phase::Finished => return Vec::new(),
            Phase::Training => self.training_jobs(),
            Phase::Probing => vec![self.held_out_job(self.step, PROBE_GAMES, self.probe_cap())],
            Phase::Testing => vec![self.held_out_job(0, test_games, self.spec.test_cap())],
        };
        let size = whole_jobs.iter().map(|job| job.games).sum::<u32>().div_ceil(MIN_JOBS);
        whole_jobs.iter().flat_map(|job| job.split(size)).collect()
    }

    /// Takes the results of all of [`Run::jobs`], in order. Returns the step that they completed, or nothing if they
    /// were held-out games.
    pub fn take(&mut self, games: &[GameResult]) -> Result<Option<StepReport>> {
        if games.iter().any(|game| game.tally.is_some() != self.is_modern()) {
            refuse!(
                "games_of_other_mode",
                "these are not the games that were asked for, which are of mode={mode}",
                self.spec.mode().name()
            );
        }
        match self.phase() {
            Phase::Finished => refuse!("run_ended", "the run has ended"),
            Phase::Probing => self.history.probes.push(self.held_out_result(games, self.probe_cap())),
            Phase::Testing => {
                self.verdict = Some(self.held_out_result(games, self.spec.test_cap()));
                self.endings =
                    self.is_modern().then(|| GameEndings::of(self.test_sample(games, self.spec.test_cap())));
            }
            Phase::Training => return self.learn(games).map(Some),
        }
        Ok(None)
    }

    /// The weights that the run would return now.
    pub fn champion(&self) -> Policy {
        self.spec.policy(&self.optimiser.method().champion())
    }

    /// The trainer and its parameters.
    pub fn spec(&self) -> &TrainerSpec {
        &self.spec
    }

    /// The rules of the training games.
    pub fn rules(&self) -> Rules {
        self.rules.with(self.variant.unwrap_or_default())
    }

    /// The seed of all its games and choices.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The pieces that it may spend on training.
    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// The rules of the held-out games.
    pub fn test_rules(&self) -> Rules {
        self.test_rules.with(self.variant.unwrap_or_default())
    }

    /// The steps taken.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The pieces spent on training. Held-out games are not counted.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// How much of the training is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let by_steps = self.step as f64 / self.spec.steps() as f64;
        if self.is_training_over() { 1.0 } else { by_steps.max(self.pieces as f64 / self.budget as f64) }
    }

    /// How the run has gone so far.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The champion's final test, once the run has ended.
    pub fn verdict(&self) -> Option<HeldOutResult> {
        self.verdict
    }

    /// How the games of that test ended, in a modern game.
    pub fn endings(&self) -> Option<GameEndings> {
        self.endings
    }

    /// Whether training is over, and the games that it asks for are those of the final test.
    pub fn is_testing(&self) -> bool {
        self.verdict.is_none() && self.is_training_over()
    }

    /// Warnings about settings that have no effect, or that keep the run from learning.
    pub fn warnings(&self) -> Vec<Message> {
        self.spec.warnings().into_iter().chain(self.why_fitness_is_zero()).collect()
    }

    /// A warning if the settings allow no fitness above 0, or if a finished run never had any.
    fn why_fitness_is_zero(&self) -> Option<Message> {
        let has_scored = self.history.points.iter().any(|point| point.best > 0.0);
        let cause = if self.spec.fitness.counts_pieces || self.is_modern() {
            None
        } else if !self.rules().clearing {
            Some(message!("zero_without_clearing", "fitness is always 0 with clearing off"))
        } else if self.spec.cap() < PIECES_FOR_A_LINE {
            Some(message!("zero_with_low_cap", "fitness is always 0 with a cap too low to fill a row"))
        } else {
            (self.verdict.is_some() && !has_scored)
                .then_some(message!("zero_at_every_step", "fitness is 0 at every step on record"))
        };
        let warning = |cause: Message| {
            message!(
                "nothing_learnt",
                "{cause}, so nothing is learnt; goal=lines_and_pieces also rewards survival",
                cause
            )
        };
        cause.map(warning)
    }

    fn is_modern(&self) -> bool {
        self.variant.is_some()
    }

    fn probe_cap(&self) -> u64 {
        // The result of a modern game depends on its cap, so all tests use the same cap.
        let limit = if self.is_modern() { u64::MAX } else { self.pieces / PIECES_PER_PROBE_PIECE };
        limit.max(MIN_PROBE_CAP).min(self.spec.test_cap())
    }

    fn is_training_over(&self) -> bool {
        self.step >= self.spec.steps() || self.pieces + self.last_cost > self.budget
    }

    fn phase(&self) -> Phase {
        let last_probe = self.history.probes.last().map(|probe| probe.pieces);
        let next_probe = last_probe
            .map_or(1, |pieces| pieces.saturating_add(MIN_PROBE_GAP + pieces / PIECES_PER_GAP_PIECE));
        match (self.verdict, self.is_training_over()) {
            (Some(_), _) => Phase::Finished,
            _ if self.pieces >= next_probe => Phase::Probing,
            (None, true) => Phase::Testing,
            (None, false) => Phase::Training,
        }
    }

    /// One job for each player of the next step.
    fn training_jobs(&self) -> Vec<Job> {
        let (Proposal { vectors, games }, seed) =
            self.optimiser.ask(self.spec.problem(), self.seed, self.step);
        let (rules, cap) = (self.rules(), Some(self.spec.cap()));
        let job = |vector: &Vec<f64>| Job {
            rules,
            agent: greedy(&self.spec.policy(vector)),
            seed,
            first: 0,
            games,
            cap,
        };
        vectors.iter().map(job).collect()
    }

    fn held_out_job(&self, series: u64, games: u32, cap: u64) -> Job {
        let seed = self.seed.derive(Purpose::HeldOut, series);
        Job {
            rules: self.test_rules(),
            agent: greedy(&self.champion()),
            seed,
            first: 0,
            games,
            cap: Some(cap),
        }
    }

    fn learn(&mut self, games: &[GameResult]) -> Result<StepReport> {
        let problem = self.spec.problem();
        let proposal = self.optimiser.method().ask(problem);
        if games.len() != proposal.vectors.len() * proposal.games as usize {
            refuse!(
                "wrong_game_count",
                "these are not the games that were asked for: got {games|# game|# games}",
                games.len()
            );
        }
        let (rules, cap) = (self.rules(), self.spec.cap());
        let of_game = |game: &GameResult| self.spec.fitness.of_game(game, &rules, cap);
        let fitness: Vec<Vec<f64>> =
            games.chunks(proposal.games as usize).map(|games| games.iter().map(of_game).collect()).collect();
        let report = self.optimiser.tell(problem, self.seed, self.step, &fitness);
        self.step += 1;
        self.last_cost = games.iter().map(|game| game.pieces).sum();
        self.pieces += self.last_cost;
        self.history.add(HistoryPoint {
            step: self.step,
            pieces: self.pieces,
            best: report.fitness.iter().fold(0.0, |best, mean| mean.max(best)),
            mean: Mean::of(report.fitness.iter().copied()).value,
            weights: self.optimiser.method().champion().iter().map(|&weight| weight as f32).collect(),
            gauges: report.gauges,
            // Attack and digging tell players apart even if all of them last.
            saturated: !self.is_modern() && games.iter().all(|game| game.capped),
        });
        Ok(report)
    }

    fn test_sample<'a>(&self, games: &'a [GameResult], cap: u64) -> GameSample<'a> {
        let rules = self.test_rules();
        GameSample { games, conditions: Conditions::new(rules, Some(cap), Some(&greedy(&self.champion()))) }
    }

    fn held_out_result(&self, games: &[GameResult], cap: u64) -> HeldOutResult {
        let sample = self.test_sample(games, cap);
        HeldOutResult::new(self.pieces, sample, &self.spec.fitness.measures(sample, cap))
    }
}

/// The agent that plays by some weights.
pub fn greedy(policy: &Policy) -> AgentSpec {
    format!("greedy:{}", policy.settings()).parse().expect("weights spell a valid spec")
}
