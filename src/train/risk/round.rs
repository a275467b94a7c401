//! One round of exploring: a frozen copy of the network, and the boards that it looks ahead from.
//!
//! Each game has its own random numbers, so the games can be shared among threads or workers in any way.

use std::ops::Range;

use super::{
    GAMES, RiskSettings,
    explorer::{Explorer, Visit},
    shortlist::Shortlist,
    words::{WordReader, WordWriter},
};
use crate::{
    Purpose,
    eval::network::{Model, Network},
    game::Board,
};

/// All that is needed to explore one round.
pub struct Round {
    pub(super) model: Model,
    pub(super) network: Network,
    pub(super) boards: Vec<Board>,
    shortlist: Shortlist,
    settings: RiskSettings,
    number: u64,
}

impl Round {
    pub(super) fn new(
        model: Model,
        shortlist: Shortlist,
        settings: RiskSettings,
        number: u64,
        boards: Vec<Board>,
    ) -> Self {
        Self { network: Network::new(&model), model, boards, shortlist, settings, number }
    }

    pub(super) fn explorer(&self) -> Explorer<'_> {
        Explorer::new(&self.network, self.shortlist.evaluator(), self.settings)
    }

    pub(super) fn explore(&self, games: Range<usize>) -> Vec<Visit> {
        let seed = self.settings.seed.derive(Purpose::Training, self.number);
        let mut explorer = self.explorer();
        let visit =
            |game| explorer.visit(&self.boards[game], &mut seed.derive(Purpose::Game, game as u64).stream());
        games.map(visit).collect()
    }

    /// Explores one of `parts` equal parts of the games. The bytes of all parts, in order, finish the round.
    pub fn explore_part(&self, part: usize, parts: usize) -> Vec<u8> {
        let start = |part: usize| (part * GAMES / parts.max(1)).min(GAMES);
        let (mut words, mut bytes) = (WordWriter::default(), Vec::new());
        self.explore(start(part)..start(part + 1)).iter().for_each(|visit| words.visit(visit));
        words.append_to(&mut bytes);
        bytes
    }

    /// The round as a message for a worker.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = WordWriter::default();
        words.settings(&self.settings);
        words.counter(self.number);
        words.floats(self.shortlist.weights);
        words.boards(&self.boards);
        let mut bytes = self.model.to_bytes();
        words.append_to(&mut bytes);
        bytes
    }

    /// Reads such a message.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let model = Model::from_bytes(bytes).ok()?;
        let mut words = WordReader::new(&bytes[Model::BYTES..]);
        let (settings, number) = (words.settings()?, words.counter()?);
        let shortlist = Shortlist { weights: words.floats()?, ..Shortlist::default() };
        Some(Self::new(model, shortlist, settings, number, words.several(GAMES, WordReader::board)?))
    }
}
