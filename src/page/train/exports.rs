//! The Train view's exports. A run stays in one worker, and the page hands its jobs and its rounds to all workers.

use super::{
    NamedRun, OpenedFile, RunStage, TrainingBatch,
    network::{self, ActiveNetworkRun},
    plan,
    steps::StepRecorder,
};
use crate::{
    Result,
    arena::{GameResult, Job},
    refuse,
    train::{
        WeightsFile,
        risk::{NetworkFile, Round},
    },
};

/// Jobs with at most this many pieces in all take less time to play than to send to other workers.
const SMALL_BATCH: u64 = 2000;

struct ActiveWeightsRun {
    named: NamedRun,
    recorder: StepRecorder,
}

impl ActiveWeightsRun {
    /// Takes the games of the last jobs, and returns the next jobs. There are none once the run has taken `until`
    /// steps. It plays small jobs itself, until `pause` says so.
    fn next(
        &mut self,
        games: &[GameResult],
        until: u64,
        mut pause: impl FnMut() -> bool,
    ) -> Result<TrainingBatch> {
        let run = &mut self.named.run;
        let mut steps = Vec::new();
        if !games.is_empty() {
            steps.extend(self.recorder.take(run, games)?);
        }
        while run.step() < until && !pause() {
            let jobs = run.jobs();
            let most_pieces = jobs.iter().map(|job| job.cap.unwrap_or(SMALL_BATCH) * u64::from(job.games));
            if jobs.is_empty() || most_pieces.sum::<u64>() > SMALL_BATCH {
                return Ok(TrainingBatch { jobs, explores: false, stage: RunStage::of(run), steps });
            }
            let games = jobs.iter().map(Job::run).collect::<Result<Vec<_>>>()?.concat();
            steps.extend(self.recorder.take(run, &games)?);
        }
        Ok(TrainingBatch { jobs: Vec::new(), explores: false, stage: RunStage::of(run), steps })
    }
}

/// The run in a file of either kind.
enum ActiveRun {
    Weights(Box<ActiveWeightsRun>),
    Network(Box<ActiveNetworkRun>),
}

impl ActiveRun {
    fn read(text: &str) -> Result<Self> {
        Ok(if NetworkFile::is_one(text) {
            Self::Network(Box::new(ActiveNetworkRun::new(NetworkFile::parse(text)?)))
        } else {
            Self::Weights(Box::new(ActiveWeightsRun {
                named: NamedRun::read(text)?,
                recorder: StepRecorder::default(),
            }))
        })
    }

    fn network(&mut self) -> Result<&mut ActiveNetworkRun> {
        match self {
            Self::Network(active) => Ok(active),
            Self::Weights(_) => refuse!("wrong_round", "these are not the boards that were asked for"),
        }
    }

    fn opened(&self) -> OpenedFile {
        match self {
            Self::Weights(active) => active.named.opened(),
            Self::Network(active) => network::opened(&active.file),
        }
    }

    /// The file of the run before its first step.
    fn rewound(self) -> Result<OpenedFile> {
        Ok(match self {
            Self::Weights(active) => OpenedFile::of(&WeightsFile::of_run(&active.named.run.rewound()?, None)),
            Self::Network(mut active) => network::opened(&NetworkFile::of_run(active.run()?.rewound()?)),
        })
    }

    /// The file of a run that is twice as long.
    fn doubled(self) -> Result<OpenedFile> {
        Ok(match self {
            Self::Weights(mut active) => {
                active.named.run.double()?;
                active.named.opened()
            }
            Self::Network(mut active) => network::opened(&network::doubled(&active.run()?.record)?),
        })
    }
}

export! {
    class Trainer(ActiveRun);
    new(file: &str) = ActiveRun::read(file)?;
    fn next(&mut self, games: Json as "Rust.GameResult[]", until: f64) -> Json as "Rust.TrainingBatch" = {
        let games = from_js::<Vec<GameResult>>(games)?;
        match &mut self.0 {
            ActiveRun::Weights(active) => active.next(&games, until as u64, slice())?,
            ActiveRun::Network(active) => active.next(&games, until as u64)?,
        }
    };
    /// Takes what the explorers found in a network's last round, or nothing to begin a step. Returns the next round,
    /// unless the step is over.
    fn nextRound(&mut self, found: &[u8]) -> Option<Vec<u8>> = self.0.network()?.next_round(found)?;
    /// The learner's part of a round, which goes on while the round is explored.
    fn learn(&mut self) -> () = self.0.network()?.run()?.learn();
    fn save(&self) -> Json as "Rust.OpenedFile" = self.0.opened();
}

export! {
    /// Explores parts of a network's rounds.
    class Explorer(Option<Round>);
    new() = None;
    fn load(&mut self, round: &[u8]) -> () = self.0 = Round::from_bytes(round);
    fn explore(&self, part: usize, parts: usize) -> Vec<u8> =
        self.0.as_ref().map_or(Vec::new(), |round| round.explore_part(part, parts));
}

export! {
    fn openFile(text: &str) -> Json as "Rust.OpenedFile" = OpenedFile::read(text)?;
    /// Opens a model file of the command line.
    fn openModel(bytes: &[u8]) -> Json as "Rust.OpenedFile" = network::opened(&NetworkFile::from_model_file(bytes)?);
    /// A network's file as the command line writes it.
    fn modelFile(file: &str) -> Vec<u8> = NetworkFile::parse(file)?.to_model_file();
    fn nameWeights(file: &str, name: &str) -> Json as "Rust.OpenedFile" = OpenedFile::named(file, name)?;
    fn newRun(settings: &Settings) -> Json as "Rust.OpenedFile" = settings.with(plan::start)?.opened()?;
    fn rewindRun(file: &str) -> Json as "Rust.OpenedFile" = ActiveRun::read(file)?.rewound()?;
    fn doubleRun(file: &str) -> Json as "Rust.OpenedFile" = ActiveRun::read(file)?.doubled()?;

    fn trainers() -> Json as "Rust.Schema[]" = plan::schemas().collect::<Vec<_>>();
    fn planParams() -> Json as "Rust.PlanParams" = plan::PARAMS;
    fn understandPlan(settings: &Settings) -> Json as "Rust.RunPlan" = settings.with(plan::understand)?;
    fn setInPlan(settings: &Settings, key: &str, text: &str) -> Json as "Record<string, string>" =
        settings.with(|settings| plan::set(settings, key, text))?;
    fn setTrainerKey(settings: &Settings, key: &str, text: &str) -> Json as "Record<string, string>" =
        settings.with(|settings| plan::set_trainer_key(settings, key, text))?;
    fn planOnShorterBoard(file: &str) -> Json as "Record<string, string>" =
        plan::on_shorter_board(&NamedRun::read(file)?.run)?;
}
