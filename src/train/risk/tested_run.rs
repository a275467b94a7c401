//! A run of the risk network as the page trains it: in steps of several rounds, with held-out tests between them.
//!
//! The caller explores each round and plays each test, so that it can use all its workers. The tests change nothing,
//! so the model is the one that the command line trains.

use serde::{Deserialize, Serialize};

use super::{GAMES, Lesson, RiskRun, RiskSettings, Round, words::WordReader};
use crate::{
    Purpose, Result, Seed,
    arena::{Conditions, GameResult, GameSample, Job},
    eval::network::{Model, Network, own},
    game::Rules,
    refuse,
    train::{HeldOutResult, ModelRun},
};

/// A step has half as many rounds as all the steps before it, within these limits.
const MIN_STEP_ROUNDS: u64 = 2;
const MAX_STEP_ROUNDS: u64 = 64;
/// The board of the published records.
const USUAL_TEST_ROWS: u8 = 10;
/// The pieces after which a held-out game is stopped. On a taller board than the usual one, good games never end.
const TEST_CAP: u64 = 5_000_000;
const TALL_TEST_CAP: u64 = 20_000;
const FINAL_GAMES: u32 = 30;
/// A quick test has this many games. It has half as many once a game lasts for `LONG_GAME_LINES`.
const PROBE_GAMES: u32 = 24;
const LONG_GAME_LINES: f64 = 1000.0;
/// A quick test is made when the boards have grown by this factor since the last one, and by as much again to the end.
const PROBE_GROWTH: f64 = 1.4;
/// The errors of at most this many steps are kept.
const MAX_ERRORS: usize = 256;

/// The spec of the agent that plays by a model alone: it judges every move, so no weights shortlist them.
pub fn player_spec(model: &Model) -> String {
    format!("network:model={},candidates=34", own::name_of(model))
}

/// The rules of the held-out games, for a run on one board height or on all.
pub fn test_rules(rows: Option<u8>) -> Rules {
    Rules::with_rows(rows.unwrap_or(USUAL_TEST_ROWS))
}

/// A run's settings, and how it has gone so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunRecord {
    /// The trainer's spec.
    pub spec: String,
    /// The seed.
    pub seed: Seed,
    /// The one board height to train on, unless the run trains on all.
    pub rows: Option<u8>,
    /// The steps taken.
    pub step: u64,
    /// The boards learnt from.
    pub boards: u64,
    /// The boards and the mean error after some of the steps.
    pub errors: Vec<(u64, f32)>,
    /// The quick tests. Their `pieces` count boards.
    pub probes: Vec<HeldOutResult>,
    /// The final test.
    pub verdict: Option<HeldOutResult>,
    /// Whether the run stopped because it diverged.
    pub has_diverged: bool,
}

impl RunRecord {
    /// The record of a run that has not begun.
    pub fn new(spec: &str, rows: Option<u8>, seed: Seed) -> Self {
        let (errors, probes) = Default::default();
        Self {
            spec: spec.trim().into(),
            seed,
            rows,
            step: 0,
            boards: 0,
            errors,
            probes,
            verdict: None,
            has_diverged: false,
        }
    }

    /// The run's settings, unless they are refused.
    pub fn settings(&self) -> Result<RiskSettings> {
        RiskSettings::new(&self.spec, self.rows, self.seed)
    }
}

/// The first round after `round` at which a step ends. The last step takes any round that would be left alone.
fn end_of_step(round: u64, rounds: u64) -> u64 {
    let end = round + (round / 2).clamp(MIN_STEP_ROUNDS, MAX_STEP_ROUNDS);
    if end + MIN_STEP_ROUNDS > rounds { rounds } else { end }
}

/// A step that has begun.
struct OpenStep {
    round: Round,
    /// The round before, whose boards are being learnt from.
    previous: Option<Round>,
    lesson: Option<Lesson>,
}

/// The whole state of a run. It can be saved between any two steps.
pub struct TestedRun {
    /// How it has gone so far.
    pub record: RunRecord,
    /// The weights after the last step. If the run has diverged, these are the weights that tested best.
    pub model: Model,
    /// The weights that have tested best, while the run is learning.
    pub(super) best: Option<Model>,
    /// The learner, until the last round.
    pub(super) learning: Option<RiskRun>,
    open_step: Option<OpenStep>,
}

impl TestedRun {
    pub(super) fn from_parts(
        record: RunRecord,
        model: Model,
        best: Option<Model>,
        learning: Option<RiskRun>,
    ) -> Self {
        Self { record, model, best, learning, open_step: None }
    }

    /// Starts the run of a record that has no steps.
    pub fn start(record: RunRecord) -> Result<Self> {
        let learning = RiskRun::start(record.settings()?);
        Ok(Self::from_parts(record, learning.model(), None, Some(learning)))
    }

    /// Takes up a checkpoint of the command line, which has no tests.
    pub(super) fn from_checkpoint(learning: RiskRun) -> Self {
        let RiskSettings { seed, rows, rounds, .. } = learning.settings;
        let starts = std::iter::successors(Some(0), |&round| Some(end_of_step(round, rounds)));
        let step = starts.take_while(|&start| start < learning.round).count() as u64;
        let record = RunRecord::new(&learning.settings.spec(), rows, seed);
        let record = RunRecord { step, boards: learning.progress().0, ..record };
        Self::from_parts(record, learning.model(), None, Some(learning))
    }

    /// The run before its first step. It keeps its quick tests, so that they are not played twice.
    pub fn rewound(&self) -> Result<Self> {
        let RunRecord { spec, seed, rows, probes, .. } = &self.record;
        Self::start(RunRecord { probes: probes.clone(), ..RunRecord::new(spec, *rows, *seed) })
    }

    /// Whether it has rounds left.
    pub fn is_learning(&self) -> bool {
        self.learning.is_some()
    }

    /// Whether it has nothing left to do.
    pub fn has_ended(&self) -> bool {
        self.record.verdict.is_some() || self.record.has_diverged
    }

    /// The held-out games that must be played before the next step. Their agent is [`player_spec`].
    pub fn jobs(&self) -> Result<Vec<Job>> {
        Ok(self.due_test()?.map_or(Vec::new(), |job| job.split(1).collect()))
    }

    /// Takes the results of all of [`Self::jobs`], in order.
    pub fn take(&mut self, games: &[GameResult]) -> Result<()> {
        let Some(job) = self.due_test()?.filter(|job| job.games as usize == games.len()) else {
            refuse!(
                "wrong_game_count",
                "these are not the games that were asked for: got {games|# game|# games}",
                games.len()
            )
        };
        let sample = GameSample { games, conditions: Conditions::new(job.rules, job.cap, None) };
        let result = HeldOutResult::new(self.record.boards, sample, &sample.lines());
        if !self.is_learning() {
            self.record.verdict = Some(result);
            return Ok(());
        }
        if self.record.probes.iter().all(|probe| probe.mean_lines < result.mean_lines) {
            self.best = Some(self.model.clone());
        }
        self.record.probes.push(result);
        Ok(())
    }

    fn due_test(&self) -> Result<Option<Job>> {
        let RunRecord { seed, rows, step, boards, ref probes, .. } = self.record;
        let (series, games) = match (&self.learning, probes.last()) {
            _ if self.has_ended() || step == 0 => return Ok(None),
            (None, _) => (0, FINAL_GAMES),
            (Some(_), None) => (step, PROBE_GAMES),
            (Some(learning), Some(last)) => {
                let has_grown = |from: u64, to: u64| to as f64 >= PROBE_GROWTH * from as f64;
                if !has_grown(last.pieces, boards) || !has_grown(boards, learning.progress().1) {
                    return Ok(None);
                }
                (step, if last.mean_lines < LONG_GAME_LINES { PROBE_GAMES } else { PROBE_GAMES / 2 })
            }
        };
        let rules = test_rules(rows);
        let cap = if rules.rows > USUAL_TEST_ROWS { TALL_TEST_CAP } else { TEST_CAP };
        let (agent, seed) = (player_spec(&self.model).parse()?, seed.derive(Purpose::HeldOut, series));
        Ok(Some(Job { rules, agent, seed, first: 0, games, cap: Some(cap) }))
    }

    /// Begins the next step, and returns its first round.
    pub fn begin_step(&mut self) -> Option<&Round> {
        let round = self.learning.as_ref()?.begin_round();
        Some(&self.open_step.insert(OpenStep { round, previous: None, lesson: None }).round)
    }

    /// The round that must be explored, if a step has begun.
    pub fn round(&self) -> Option<&Round> {
        self.open_step.as_ref().map(|step| &step.round)
    }

    /// Learns from the last round. Call it once in each round, while that round is being explored.
    pub fn learn(&mut self) {
        if let (Some(learning), Some(step)) = (&mut self.learning, &self.open_step) {
            learning.learn(&step.round);
        }
    }

    /// Takes all the [parts](Round::explore_part) of the round. Returns the step's lesson if the step is over.
    pub fn finish_round(&mut self, parts: &[u8]) -> Result<Option<Lesson>> {
        let visits = WordReader::new(parts).several(GAMES, WordReader::visit);
        let (Some(learning), Some(visits), Some(step)) = (&mut self.learning, visits, self.open_step.take())
        else {
            refuse!("wrong_round", "these are not the boards that were asked for")
        };
        learning.finish_round(&visits);
        let OpenStep { round, previous, lesson } = step;
        let rows = test_rules(self.record.rows).rows;
        let lesson_of = |explored, after: &Network| Lesson::new(explored, &round.network, after, rows);
        let next = learning.begin_round();
        let lesson = lesson.or_else(|| Some(lesson_of(previous.as_ref()?, &next.network)));
        let end = end_of_step(self.record.boards / GAMES as u64, learning.settings.rounds);
        if learning.round < end && !learning.has_diverged {
            self.open_step = Some(OpenStep { round: next, previous: Some(round), lesson });
            return Ok(None);
        }
        let lesson = lesson.unwrap_or_else(|| lesson_of(&round, &next.network));
        self.finish_step(next.model);
        Ok(Some(lesson))
    }

    fn finish_step(&mut self, model: Model) {
        let Some(learning) = self.learning.take() else { return };
        let record = &mut self.record;
        record.step += 1;
        record.boards = learning.progress().0;
        record.has_diverged = learning.has_diverged;
        if record.errors.len() >= MAX_ERRORS {
            record.errors = record.errors.iter().copied().step_by(2).collect();
        }
        record.errors.extend(Some((record.boards, learning.error())).filter(|(_, error)| error.is_finite()));
        if !learning.has_diverged {
            self.model = model;
        } else if let Some(best) = self.best.take() {
            self.model = best;
        }
        self.learning = (!learning.has_diverged && !learning.is_finished()).then_some(learning);
        self.best = self.best.take().filter(|_| self.learning.is_some());
    }
}
