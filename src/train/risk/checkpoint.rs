//! The state that follows the weights in the model file of an unfinished run. `docs/formats.md` has the format.

use super::{
    GAMES, RiskRun, RiskSettings,
    explorer::RiskSample,
    settings::{ALL_INPUTS, VERSION_1_GAMES},
    shortlist::Shortlist,
    words::{WordReader, WordWriter},
};
use crate::{
    Result, Seed,
    eval::network::{DISCOUNT, Model},
    game::Board,
    hash::fnv,
    refuse,
    train::learner::Learner,
};

/// Version 1 has no such header. It starts with a seed and a count of rounds, and no count is this large.
const MAGIC: &[u8] = b"risk checkpoint";
const VERSION: u8 = 2;

fn checksum(bytes: &[u8]) -> [u8; 4] {
    fnv(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)).to_le_bytes()
}

pub fn write(run: &RiskRun) -> Vec<u8> {
    let mut words = WordWriter::default();
    words.settings(&run.settings);
    words.counter(run.round);
    words.counter(run.samples.len() as u64);
    words.floats([run.loss]);
    words.floats(run.shortlist.weights.into_iter().chain(run.shortlist.mean_squares));
    words.boards(run.games.iter().chain(run.samples.iter().map(|sample| &sample.board)));
    words.floats(run.samples.iter().map(|sample| sample.log_risk).chain(run.learner.state()));
    let mut bytes = [MAGIC, &[VERSION]].concat();
    words.append_to(&mut bytes);
    bytes.extend(checksum(&bytes));
    bytes
}

pub fn read(bytes: &[u8]) -> Result<RiskRun> {
    let contents = bytes.split_last_chunk().filter(|(contents, sum)| **sum == checksum(contents));
    let run = match contents.map(|(contents, _)| (contents, contents.strip_prefix(MAGIC))) {
        Some((_, Some([version, words @ ..]))) => {
            Model::check_version(*version, VERSION)?;
            read_words(WordReader::new(words))
        }
        Some((words, _)) => read_version_1(WordReader::new(words)),
        None => None,
    };
    // The checksum shows only that the file is as it was written.
    match run.filter(|run| run.settings.are_valid() && run.round < run.settings.rounds) {
        Some(run) => Ok(run),
        None => refuse!("checkpoint_damaged", "this checkpoint is damaged or cut off"),
    }
}

fn read_words(mut words: WordReader) -> Option<RiskRun> {
    let (settings, round, samples, loss) =
        (words.settings()?, words.counter()?, words.counter()?, words.float()?);
    let shortlist = Shortlist { weights: words.floats()?, mean_squares: words.floats()? };
    read_learning(words, Header { settings, round, loss, shortlist }, GAMES, samples)
}

/// Version 1 had four times as many games in a round. The first of them go on.
fn read_version_1(mut words: WordReader) -> Option<RiskRun> {
    let in_new_rounds = |rounds: u64| rounds.checked_mul((VERSION_1_GAMES / GAMES) as u64);
    let seed = Seed(words.counter()?);
    let (rounds, round) = (in_new_rounds(words.counter()?)?, in_new_rounds(words.counter()?)?);
    let (samples, rows, rate, loss) = (words.counter()?, words.rows()?, words.float()?, words.float()?);
    let settings = RiskSettings { seed, rows, rounds, rate, discount: DISCOUNT, inputs: ALL_INPUTS };
    let header = Header { settings, round, loss, shortlist: Shortlist::of_version_1() };
    read_learning(words, header, VERSION_1_GAMES, samples)
}

struct Header {
    settings: RiskSettings,
    round: u64,
    loss: f32,
    shortlist: Shortlist,
}

/// Reads the boards, the targets and the learner, which both versions end with.
fn read_learning(mut words: WordReader, header: Header, games: usize, samples: u64) -> Option<RiskRun> {
    let Header { settings, round, loss, shortlist } = header;
    let mut games = words.several(games, WordReader::board)?;
    games.truncate(GAMES);
    let boards = words.several(samples.try_into().ok()?, WordReader::board)?;
    let sample = |board: Board| Some(RiskSample { board, log_risk: words.float()? });
    let samples = boards.into_iter().map(sample).collect::<Option<_>>()?;
    let learner = Learner::from_state(1, &words.several(words.0.len(), WordReader::float)?)?;
    Some(RiskRun { settings, round, learner, shortlist, games, samples, loss, has_diverged: false })
}
