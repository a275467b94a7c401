//! A neural network's run, as the Train view plans it, trains it and shows it.

use serde::Serialize;

use super::{
    OpenedFile, RunStage, RunView, TrainingBatch, naming,
    steps::{StepPicture, TrainingStep},
};
use crate::{
    Result, Seed,
    arena::GameResult,
    eval::{
        Policy,
        network::{Model, own},
    },
    game::{Mode, Rules},
    page::{pairs::Pairs, spec::Description},
    params::Parts,
    refuse,
    train::{
        History,
        risk::{NetworkFile, RiskSettings, RunRecord, SCHEMA, TestedRun, packed, player_spec, test_rules},
    },
};

pub const BOARDS: &str = "boards";
/// What choosing this method in the form sets: about a minute of training, on the board of the published records.
pub const USUAL_PLAN: [(&str, &str); 2] = [("spec", "network:boards=1500000"), ("rows", "10")];

/// Whether a trainer's spec names the network.
pub fn is_named_by(spec: &str) -> bool {
    Parts::split(spec).is_ok_and(|parts| parts.is(SCHEMA.name))
}

/// The run that a spec gives with these settings, which are those of the command line: `seed`, `budget` and `rows`.
pub fn plan(spec: &str, settings: &[(&str, &str)]) -> Result<RunRecord> {
    let mut parts = Parts::split(spec)?;
    let (mut rows, mut seed) = (None, Seed::default());
    for &(key, text) in settings {
        match key.to_ascii_lowercase().as_str() {
            "seed" => seed = text.parse()?,
            "budget" => parts.pairs.push((BOARDS, text)),
            "mode" if Rules::parse_mode(text)? == Mode::Research => {}
            "rows" => {
                let mut rules = Rules::default();
                rules.set(key, text)?;
                rows = Some(rules.rows);
            }
            _ => refuse!(
                "rule_with_network",
                "the network trains under the default rules, so {rule} cannot be set; only rows can",
                key
            ),
        }
    }
    let record = RunRecord::new(&parts.to_string(), rows, seed);
    record.settings().map(|_| record)
}

pub fn describe(record: &RunRecord) -> Description {
    let settings = RiskSettings::check_spec(&record.spec).expect("the spec was checked");
    let no_weights = Policy::new("none", Mode::Research, &[]).expect("none is a preset");
    Description::new(&SCHEMA, naming::network_title(&settings), &settings, &no_weights, Mode::Research)
}

/// How many boards a run learns from in all.
pub fn boards_of(record: &RunRecord) -> u64 {
    record.settings().expect("the spec was checked").boards()
}

/// The same run from its start, with twice the boards. The learning rate falls to 0 at the end, so no run can go on.
pub fn doubled(record: &RunRecord) -> Result<NetworkFile> {
    let boards = (2 * boards_of(record)).to_string();
    let mut parts = Parts::split(&record.spec)?;
    parts.set(BOARDS, &boards);
    start(RunRecord::new(&parts.to_string(), record.rows, record.seed))
}

pub fn start(record: RunRecord) -> Result<NetworkFile> {
    Ok(NetworkFile::of_run(TestedRun::start(record)?))
}

/// What only a network's run has.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct NetworkRunView {
    /// The one board height that it trains on, unless it trains on all.
    rows: Option<u8>,
    /// The boards and the mean error, in log risk, after some of the steps.
    errors: Vec<(u64, f32)>,
    has_diverged: bool,
}

fn stage_of(run: &TestedRun) -> RunStage {
    match (run.has_ended(), run.is_learning()) {
        (true, _) => RunStage::Finished,
        (_, true) => RunStage::Training,
        (_, false) => RunStage::Testing,
    }
}

/// The settings that give one board height, or none for all heights.
fn board_settings(rows: Option<u8>) -> Pairs<String> {
    rows.map(|rows| ("rows", rows.to_string())).into_iter().collect()
}

fn view_of(run: &TestedRun, untrained: &Model) -> RunView {
    let RunRecord { spec, seed, rows, step, boards, errors, probes, verdict, has_diverged } =
        run.record.clone();
    let (rules, budget) = (test_rules(rows), boards_of(&run.record));
    RunView {
        spec,
        seed,
        budget,
        step,
        pieces: boards,
        history: History { points: Vec::new(), probes },
        verdict,
        endings: None,
        trainer: describe(&run.record),
        training_rules: rules,
        held_out_rules: rules,
        stage: stage_of(run),
        progress: boards as f64 / budget as f64,
        weight_names: Vec::new(),
        test_settings: rules.settings().into_iter().collect(),
        training_settings: board_settings(rows),
        starting_agent: player_spec(untrained),
        warnings: Vec::new(),
        network: Some(NetworkRunView { rows, errors, has_diverged }),
    }
}

/// Some models by their names in specs, as the page keeps them for its workers.
fn for_workers<'a>(models: impl IntoIterator<Item = &'a Model>) -> Pairs<String> {
    Pairs(models.into_iter().map(|model| (own::name_of(model), packed(model))).collect())
}

pub fn opened(file: &NetworkFile) -> OpenedFile {
    let untrained = file.run().map(|run| run.rewound().expect("the spec was checked").model);
    OpenedFile {
        text: file.to_json(),
        name: naming::network_name(file),
        settings: format!("model={}", own::name_of(file.model())),
        spec: Some(player_spec(file.model())),
        rules: Some(board_settings(file.rows())),
        models: for_workers([file.model()].into_iter().chain(&untrained)),
        run: file.run().zip(untrained.as_ref()).map(|(run, untrained)| view_of(run, untrained)),
        warnings: Vec::new(),
    }
}

/// A run that is being trained.
pub struct ActiveNetworkRun {
    pub file: NetworkFile,
    /// The step that has ended since the page last asked.
    finished_step: Option<TrainingStep>,
}

impl ActiveNetworkRun {
    pub fn new(file: NetworkFile) -> Self {
        Self { file, finished_step: None }
    }

    pub fn run(&mut self) -> Result<&mut TestedRun> {
        match self.file.run_mut() {
            Some(run) => Ok(run),
            None => refuse!("file_without_run", "this file has weights, but no run"),
        }
    }

    /// Takes the games of the last test, and says what comes next. No step begins once the run has taken `until`.
    pub fn next(&mut self, games: &[GameResult], until: u64) -> Result<TrainingBatch> {
        let steps = Vec::from_iter(self.finished_step.take());
        let run = self.run()?;
        if !games.is_empty() {
            run.take(games)?;
        }
        let jobs = run.jobs()?;
        let explores = jobs.is_empty() && run.is_learning() && run.record.step < until;
        Ok(TrainingBatch { jobs, explores, stage: stage_of(run), steps })
    }

    /// Takes what the workers found in the last round, or nothing to begin a step. Returns the next round as a message
    /// for them, unless the step is over.
    pub fn next_round(&mut self, found: &[u8]) -> Result<Option<Vec<u8>>> {
        let run = self.run()?;
        if found.is_empty() {
            return Ok(run.begin_step().map(|round| round.to_bytes()));
        }
        let Some(lesson) = run.finish_round(found)? else {
            return Ok(run.round().map(|round| round.to_bytes()));
        };
        self.finished_step = Some(TrainingStep {
            number: run.record.step,
            pieces: run.record.boards,
            champion: player_spec(&run.model),
            models: for_workers([&run.model]),
            contenders: Vec::new(),
            picture: StepPicture::Network(Box::new(lesson)),
        });
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_takes_the_settings_of_the_command_line() {
        let record = plan("network:rate=0.01", &[("budget", "5,000"), ("rows", "6"), ("seed", "4")]).unwrap();
        assert_eq!(record.settings(), RiskSettings::new("network:boards=5000,rate=0.01", Some(6), Seed(4)));
        let code = |spec, settings: &[_]| plan(spec, settings).unwrap_err().message().code();
        assert_eq!(code("network:boards=5", &[("budget", "5")]), "key_given_twice");
        assert_eq!(code("network", &[("hold", "on")]), "rule_with_network");
        assert_eq!(code("network", &[("mode", "modern")]), "rule_with_network");
        assert_eq!(code("network:goal=dig", &[]), "value_network_in_page");
    }
}
