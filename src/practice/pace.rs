//! The timer of an opponent that places its pieces at a set pace.

use super::tick_length;

/// The part of the wait for the next piece that has passed.
#[derive(Default)]
pub struct PaceTimer(f64);

impl PaceTimer {
    /// Lets time pass at `pace` pieces a second. An opponent that is late with a move does not catch up.
    pub fn pass(&mut self, milliseconds: f64, pace: f64) {
        self.0 = self.0.min(1.0) + pace * tick_length(milliseconds) / 1000.0;
    }

    /// Begins the next wait, if this one is over. Returns whether it was.
    pub fn end_if_due(&mut self) -> bool {
        let is_due = self.0 >= 1.0;
        if is_due {
            self.0 -= 1.0;
        }
        is_due
    }

    pub fn share_passed(&self) -> f64 {
        self.0
    }
}
