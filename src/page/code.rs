//! The Code view: agents in JavaScript as specs and files, and their tuning and marking.

use crate::{
    agents::code::{self, Code, Script},
    train::{self, Submission, TrainingTask, TuningTest},
};

export! {
    fn packCode(name: &str, source: &str) -> String = Code::from(Script::new(name, source)?).to_string();
    fn unpackCode(spec: &str) -> Json as "Rust.Script" = spec.parse::<Code>()?.script;
    fn parseWeight(name: &str, text: &str) -> f64 = code::parse_weight(name, text)?;
    fn readSubmission(file_name: &str, text: &str) -> Json as "Rust.Submission" = Submission::read(file_name, text)?;
    fn understandCourse(settings: &Settings) -> Json as "Rust.TrainingTask" = settings.with(TrainingTask::parse)?;
    fn parseSeeds(list: &str) -> Json as "Rust.Seed[]" = TrainingTask::parse_seeds(list)?;
    fn tuningTestSeeds(seed: &str, old_weights: &[f64]) -> Json as "Rust.Seed[]" =
        TuningTest::seeds(seed.parse()?, old_weights);
    fn judgeTuning(task: &Settings, old_games: Vec<f64>, new_games: Vec<f64>) -> Json as "Rust.TuningTest" =
        TuningTest::judge(&task.with(TrainingTask::parse)?, [old_games, new_games])?;
}

export! {
    class Tuning(train::CodeTuner);
    new(method: &str, start: Vec<f64>, seed: &str) = train::CodeTuner::new(method, start, seed.parse()?)?;
    fn ask(&self) -> Json as "Rust.FitnessRequest" = self.0.ask();
    fn tell(&mut self, games: Json as "number[][]") -> () = self.0.tell(&from_js::<Vec<Vec<f64>>>(games)?)?;
    fn champion(&self) -> Vec<f64> = self.0.champion();
}
