//! A decision that is repeated in order to be drawn.

use super::Inspection;
use crate::agents::picture::Picture;

/// When this many trails have been kept, every other one is dropped.
const MAX_TRAILS: usize = 256;

/// An [`Inspection`] that notes where its iterations go.
pub struct SearchReplay {
    inspection: Inspection,
    /// How many iterations the search counted before it was first advanced.
    head_start: u64,
    advanced: u64,
    /// The trail of every `stride`-th iteration.
    trails: Vec<Vec<usize>>,
    stride: u64,
}

impl SearchReplay {
    /// Takes over an inspection that has not been advanced.
    pub fn new(mut inspection: Inspection) -> Self {
        let head_start = inspection.explanation().search.map_or(0, |search| search.iterations.into());
        Self { inspection, head_start, advanced: 0, trails: Vec::new(), stride: 1 }
    }

    /// Goes on until the search has run `limit` iterations or is over, and returns true; or until `pause` says so.
    pub fn advance(&mut self, limit: u64, pause: &mut impl FnMut() -> bool) -> bool {
        while self.head_start + self.advanced < limit
            && !self.inspection.advance(self.advanced + 1, &mut || false)
        {
            self.advanced += 1;
            if self.advanced.is_multiple_of(self.stride) {
                self.note_trail();
            }
            if pause() {
                return false;
            }
        }
        true
    }

    /// The search so far, `depth` moves deep. An agent that does not search has none.
    pub fn picture(&mut self, depth: usize) -> Option<Picture> {
        self.inspection.picture(&self.trails, depth)
    }

    /// Gives the inspection back, as far as it has come.
    pub fn into_inspection(self) -> Inspection {
        self.inspection
    }

    fn note_trail(&mut self) {
        self.trails.push(self.inspection.trail());
        if self.trails.len() == MAX_TRAILS {
            (0..MAX_TRAILS / 2).for_each(|place| self.trails.swap(place, 2 * place + 1));
            self.trails.truncate(MAX_TRAILS / 2);
            self.stride *= 2;
        }
    }
}
