//! `stacklab train`: hands over to a trainer of weights, or to the network's.

mod checkpoints;
mod destination;
mod hints;
mod lock;
mod log;
mod network;
mod options;
mod weights;

use stacklab::{
    Result, message,
    params::Parts,
    train::{self, TRAINERS},
};

pub use self::options::Options;
use crate::options::Common;

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let mut names: Vec<_> = TRAINERS.iter().map(|trainer| trainer.schema.name).collect();
    names.push(train::risk::SCHEMA.name);
    match TRAINERS.get(Parts::split(&options.spec)?.find(message!("trainer", "trainer"), &names)?) {
        Some(_) => weights::run(options, common),
        None => network::run(options, common),
    }
}
