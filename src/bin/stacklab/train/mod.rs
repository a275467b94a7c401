//! `stacklab train`: hands over to a trainer of weights, or to the network's.

mod checkpoints;
mod destination;
mod hints;
mod lock;
mod log;
mod models;
mod network;
mod options;
mod value;
mod weights;

use stacklab::{
    Result, message,
    params::Parts,
    refuse,
    train::{self, TRAINERS},
};

pub use self::options::Options;
use crate::options::Common;

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let mut names: Vec<_> = TRAINERS.iter().map(|trainer| trainer.schema.name).collect();
    names.push(train::network::SCHEMA.name);
    match TRAINERS.get(Parts::split(&options.spec)?.find(message!("trainer", "trainer"), &names)?) {
        Some(_) => weights::run(options, common),
        None => train_network(options, common),
    }
}

fn train_network(options: &Options, common: &Common) -> Result<String> {
    if options.log.is_some() {
        refuse!("--log is for the trainers of weights");
    }
    // A budget is another way to say how many boards.
    let mut parts = Parts::split(&options.spec)?;
    parts.pairs.extend(options.budget.as_deref().map(|budget| ("boards", budget)));
    match value::plan(&parts, options, common)? {
        Some(run) => value::run(run, options, common),
        None => network::run(&parts, options, common),
    }
}
