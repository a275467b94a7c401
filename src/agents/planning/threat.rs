//! The expected cost of attacks that the player cannot see yet.
//!
//! A search in which no garbage arrives will stack to the ceiling for a clear five pieces away. One that makes its
//! garbage up plans around rows that will not come. So lines are planned in peace, and each position on the way is
//! charged for the chance that an attack finds it there.

use crate::game::{Mode, modern::Position};

/// A small, a large and a huge attack: its rows, and its chance in a round. They send 0.7 rows a round in all, which
/// is about what a strong rival gets past the cancelling.
const MATCH_ATTACKS: [(u8, f32); 3] = [(2, 0.07), (5, 0.09), (9, 0.015)];
/// The same for a `pressure` of 1.
const PRESSURE_ATTACKS: [(u8, f32); 3] = [(1, 0.1), (5, 0.1), (8, 0.05)];

/// Whether attacks can arrive in this game.
#[inline(always)]
pub fn is_under_attack(position: &Position) -> bool {
    position.rules.mode == Mode::Versus || position.rules.pressure > 0.0
}

/// The expected change in a position's value. `value` judges a position, and `loss` is the value of a lost one.
#[inline(always)]
pub fn expected_cost(position: &Position, loss: f32, value: impl Fn(&Position) -> f32) -> f32 {
    let rules = &position.rules;
    let (attacks, scale) = if rules.mode == Mode::Versus {
        (MATCH_ATTACKS, 1.0)
    } else {
        (PRESSURE_ATTACKS, rules.pressure as f32)
    };
    let in_peace = value(position);
    let mut cost = 0.0;
    for (rows, chance) in attacks {
        let mut hit = *position;
        let is_lost = hit.stack.take_unseen(rows, rules.ruleset).is_lost || hit.is_blocked();
        cost += scale * chance * (if is_lost { loss } else { value(&hit) } - in_peace);
    }
    cost
}
