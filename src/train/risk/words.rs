//! The state of a run as 32-bit words, for checkpoints and for the messages between workers.

use super::{RiskSettings, explorer::Visit};
use crate::{
    Seed,
    game::{Board, WIDTH},
};

#[derive(Default)]
pub struct WordWriter(pub Vec<u32>);

impl WordWriter {
    pub fn counter(&mut self, counter: u64) {
        self.0.extend([counter as u32, (counter >> 32) as u32]);
    }

    pub fn floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        self.0.extend(floats.into_iter().map(f32::to_bits));
    }

    pub fn boards<'a>(&mut self, boards: impl IntoIterator<Item = &'a Board>) {
        for board in boards {
            self.0.push(board.rows().into());
            self.0.extend(board.columns());
        }
    }

    pub fn settings(&mut self, settings: &RiskSettings) {
        self.counter(settings.seed.0);
        self.counter(settings.rounds);
        self.0.extend([settings.rows.unwrap_or(0).into(), settings.inputs]);
        self.floats([settings.rate, settings.discount]);
    }

    pub fn visit(&mut self, visit: &Visit) {
        self.floats([visit.log_risk]);
        self.boards([&visit.next]);
    }

    pub fn append_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.0.iter().flat_map(|word| word.to_le_bytes()));
    }
}

/// Each method gives nothing if the words run out, or cannot be what it reads.
pub struct WordReader<'a>(pub &'a [[u8; 4]]);

impl<'a> WordReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    pub fn word(&mut self) -> Option<u32> {
        self.0.split_off_first().map(|&word| u32::from_le_bytes(word))
    }

    pub fn counter(&mut self) -> Option<u64> {
        Some(u64::from(self.word()?) | u64::from(self.word()?) << 32)
    }

    pub fn float(&mut self) -> Option<f32> {
        self.word().map(f32::from_bits).filter(|float| float.is_finite())
    }

    pub fn several<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }

    pub fn floats<const N: usize>(&mut self) -> Option<[f32; N]> {
        self.several(N, Self::float)?.try_into().ok()
    }

    pub fn board(&mut self) -> Option<Board> {
        let rows = self.word()? as u8;
        let mut columns = [0; WIDTH];
        for column in &mut columns {
            *column = self.word()?;
        }
        Some(Board::from_columns(rows, columns)).filter(|board| board.full_rows() == 0)
    }

    /// A board height, where 0 stands for all heights.
    pub fn rows(&mut self) -> Option<Option<u8>> {
        Some(Some(u8::try_from(self.word()?).ok()?).filter(|&rows| rows > 0))
    }

    pub fn settings(&mut self) -> Option<RiskSettings> {
        Some(RiskSettings {
            seed: Seed(self.counter()?),
            rounds: self.counter()?,
            rows: self.rows()?,
            inputs: self.word()?,
            rate: self.float()?,
            discount: self.float()?,
        })
    }

    pub fn visit(&mut self) -> Option<Visit> {
        Some(Visit { log_risk: self.float()?, next: self.board()? })
    }
}
