//! The time and the keys that a game has taken, and the rates that follow from them.

use std::{fmt, str::FromStr};

use serde::Serialize;

use crate::{Error, Result, quoted, refuse};

/// A longer gap between two ticks means that the page was suspended, so it does not count.
const MAX_GAP_MS: f64 = 1000.0;
/// The clock moves by this much within a turn, so that the page need not redraw it in every frame.
const CLOCK_STEP_MS: f64 = 100.0;

/// The time, pieces, attack and wasted keys since the person took over. Undo does not reduce them.
///
/// As text it is the milliseconds, pieces, attack and wasted keys: `61250,100,12,7`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effort {
    /// Until the last lock.
    milliseconds: u32,
    since_lock: f64,
    pieces: u32,
    attack: u32,
    wasted_keys: u32,
}

/// An [`Effort`], as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Rates {
    /// The time played, without pauses.
    pub seconds: f64,
    /// Pieces a second.
    pub pieces_per_second: f64,
    /// Garbage rows sent a minute.
    pub attack_per_minute: f64,
    /// Presses beyond the [fewest](super::fewest_press_count).
    pub wasted_keys: u32,
}

impl Effort {
    pub(super) fn pass(&mut self, milliseconds: f64) {
        if milliseconds > 0.0 {
            self.since_lock += milliseconds.min(MAX_GAP_MS);
        }
    }

    pub(super) fn count_piece(&mut self, attack: u8, wasted_keys: u32) {
        *self = Self {
            milliseconds: self.milliseconds.saturating_add(self.since_lock.round() as u32),
            since_lock: 0.0,
            pieces: self.pieces.saturating_add(1),
            attack: self.attack.saturating_add(attack.into()),
            wasted_keys: self.wasted_keys.saturating_add(wasted_keys),
        };
    }

    /// As it was at the last lock.
    pub(super) fn settled(self) -> Self {
        Self { since_lock: 0.0, ..self }
    }

    /// The figures. Rates are 0 until some time has passed.
    pub fn rates(&self) -> Rates {
        let running = (self.since_lock / CLOCK_STEP_MS).floor() * CLOCK_STEP_MS;
        let seconds = (f64::from(self.milliseconds) + running) / 1000.0;
        let per_second = |count: u32| if seconds > 0.0 { f64::from(count) / seconds } else { 0.0 };
        Rates {
            seconds,
            pieces_per_second: per_second(self.pieces),
            attack_per_minute: 60.0 * per_second(self.attack),
            wasted_keys: self.wasted_keys,
        }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{},{}", self.milliseconds, self.pieces, self.attack, self.wasted_keys)
    }
}

impl FromStr for Effort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let counts: Option<Vec<u32>> = text.split(',').map(|count| count.trim().parse().ok()).collect();
        let Some(&[milliseconds, pieces, attack, wasted_keys]) = counts.as_deref() else {
            refuse!(
                "effort_malformed",
                "effort must be four whole numbers, such as 61250,100,12,7, not {text}",
                quoted(text)
            );
        };
        Ok(Self { milliseconds, since_lock: 0.0, pieces, attack, wasted_keys })
    }
}
