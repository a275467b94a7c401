//! The feel of the game: key repeat, gravity and lock delay.

use serde::Deserialize;

use crate::{
    Result,
    game::{MAX_HEIGHT, WIDTH},
    params::{Kind, Param, Schema, Settings},
};

const LOCK_DELAY_MS: f64 = 500.0;
/// How often a move may restart the lock delay before the piece reaches a new lowest row.
const MAX_RESETS: u32 = 15;
/// Stands for a time of 0, which cannot be divided by.
const INSTANT_MS: f64 = 1e-3;
const TOP_LEVEL: u32 = 20;
const LINES_PER_LEVEL: u64 = 10;

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each is named for what it does")]
pub enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
    Anticlockwise,
    /// A half turn.
    Flip,
    Hold,
}

/// The player's own settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    level: u32,
    delay: f64,
    interval: f64,
    soft_drop: f64,
    pub(super) has_initial_rotation: bool,
    pub(super) has_initial_hold: bool,
}

impl Handling {
    /// The declaration of each setting.
    pub const SCHEMA: Schema = Schema {
        name: "handling",
        title: "Handling",
        summary: "How the piece responds to your keys.",
        params: &[
            Param {
                key: "level",
                label: "Gravity",
                help: "How fast pieces fall at the start. The level rises every ten lines. At 0 pieces do not \
                    fall, so you have time to think.",
                kind: Kind::Integer { min: 0.0, max: TOP_LEVEL as f64 },
                default: "1",
            },
            Param {
                key: "delay",
                label: "Repeat delay (ms)",
                help: "How long Left or Right is held before it repeats (DAS).",
                kind: Kind::Number { min: 16.0, max: 500.0 },
                default: "160",
            },
            Param {
                key: "interval",
                label: "Repeat interval (ms)",
                help: "The time between repeats (ARR). At 0 the piece goes straight to the wall.",
                kind: Kind::Number { min: 0.0, max: 200.0 },
                default: "33",
            },
            Param {
                key: "soft_drop",
                label: "Soft drop (ms a row)",
                help: "How fast Soft drop lowers the piece. At 0 it goes straight to the floor.",
                kind: Kind::Number { min: 0.0, max: 200.0 },
                default: "25",
            },
            Param {
                key: "initial_rotation",
                label: "Initial rotation",
                help: "If you are pressing a rotate key when a piece appears, the piece rotates at once (IRS).",
                kind: Kind::Switch,
                default: "off",
            },
            Param {
                key: "initial_hold",
                label: "Initial hold",
                help: "If you are pressing Hold when a piece appears, the piece is held at once (IHS).",
                kind: Kind::Switch,
                default: "off",
            },
        ],
        textbook: None,
    };

    /// The defaults, changed by `(name, text)` pairs.
    pub fn parse(pairs: &[(&str, &str)]) -> Result<Self> {
        let settings = Settings::check(&Self::SCHEMA, pairs, None)?;
        Ok(Self {
            level: settings.count("level") as u32,
            delay: settings.number("delay"),
            interval: settings.number("interval"),
            soft_drop: settings.number("soft_drop"),
            has_initial_rotation: settings.word("initial_rotation") == "on",
            has_initial_hold: settings.word("initial_hold") == "on",
        })
    }

    pub(super) fn drops_at_once(&self) -> bool {
        self.soft_drop == 0.0
    }

    pub(super) fn level_after(&self, lines: u64) -> u32 {
        if self.level == 0 {
            0
        } else {
            (u64::from(self.level) + lines / LINES_PER_LEVEL).min(TOP_LEVEL.into()) as u32
        }
    }
}

/// The keys that are down. Of Left and Right, the later one wins.
#[derive(Default)]
pub struct Repeat {
    sideways: Vec<Action>,
    held_for: f64,
    /// The other keys, the latest last.
    others: Vec<Action>,
}

impl Repeat {
    pub fn press(&mut self, action: Action) {
        self.release(action);
        if matches!(action, Action::Left | Action::Right) {
            self.sideways.push(action);
            self.held_for = 0.0;
        } else {
            self.others.push(action);
        }
    }

    /// Of these keys, the one that went down last, if any is down.
    pub fn latest_of(&self, actions: &[Action]) -> Option<Action> {
        self.others.iter().copied().rfind(|action| actions.contains(action))
    }

    pub fn release(&mut self, action: Action) {
        self.others.retain(|&held| held != action);
        if self.sideways.last() == Some(&action) {
            self.held_for = 0.0;
        }
        self.sideways.retain(|&held| held != action);
    }

    /// The milliseconds a row of the soft drop, if its key is down.
    pub fn soft_drop(&self, handling: &Handling) -> Option<f64> {
        self.others.contains(&Action::SoftDrop).then_some(handling.soft_drop.max(INSTANT_MS))
    }

    /// The direction of the repeats that fall due as time passes, and their number.
    pub fn shifts(&mut self, elapsed: f64, handling: &Handling) -> (i8, usize) {
        let Some(&action) = self.sideways.last() else { return (0, 0) };
        let repeats_by = |time: f64| match time - handling.delay {
            ..0.0 => 0,
            late => 1 + (late / handling.interval.max(INSTANT_MS)) as u64,
        };
        let before = repeats_by(self.held_for);
        self.held_for += elapsed;
        (
            if action == Action::Left { -1 } else { 1 },
            (repeats_by(self.held_for) - before).min(WIDTH as u64) as usize,
        )
    }
}

/// The fall of one piece, and its wait before it locks.
#[derive(Default)]
pub struct Gravity {
    /// The part of a row fallen so far.
    fallen: f64,
    rested: f64,
    resets: u32,
    lowest: Option<u8>,
}

impl Gravity {
    /// The rows to fall as time passes.
    pub fn rows(&mut self, elapsed: f64, level: u32, soft_drop: Option<f64>) -> u32 {
        // The curve of the Tetris guideline, in milliseconds a row.
        let natural = match level.checked_sub(1).map(f64::from) {
            Some(steps) => 1000.0 * libm::pow(0.8 - 0.007 * steps, steps),
            None => f64::INFINITY,
        };
        self.fallen += elapsed / natural.min(soft_drop.unwrap_or(natural));
        let rows = self.fallen.floor();
        self.fallen -= rows;
        (rows as u32).min(MAX_HEIGHT.into())
    }

    /// Lets time pass on the ground. Returns whether the piece locks.
    pub fn rest(&mut self, elapsed: f64) -> bool {
        self.rested += elapsed;
        self.rested >= LOCK_DELAY_MS
    }

    /// Takes note of a move that left the piece's lowest cell in `row`.
    pub fn moved_to(&mut self, row: u8) {
        if self.lowest.is_none_or(|lowest| row < lowest) {
            self.lowest = Some(row);
            self.resets = 0;
            self.rested = 0.0;
        } else if self.rested > 0.0 && self.resets < MAX_RESETS {
            self.resets += 1;
            self.rested = 0.0;
        }
    }
}
