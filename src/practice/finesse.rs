//! The fewest presses that place a piece: what a hint shows, and what a person's wasted keys are counted against.

use std::{iter::successors, mem::replace};

use serde::Serialize;

use crate::game::{
    Placement, Turn,
    modern::{Key, Spin, Steered},
};

/// What a person does with one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "type", content = "key", rename_all = "lowercase")]
pub enum Press {
    /// Presses it once.
    Tap(Key),
    /// Keeps it down until the piece stops.
    Long(Key),
    /// Turns the piece by half.
    Flip,
}

/// Every press that shifts or turns. The half turn, which not everyone has a key for, is last.
const STEERING: [Press; 7] = [
    Press::Tap(Key::Cw),
    Press::Tap(Key::Ccw),
    Press::Tap(Key::Left),
    Press::Tap(Key::Right),
    Press::Long(Key::Left),
    Press::Long(Key::Right),
    Press::Flip,
];

/// The fewest presses that lock a piece in a placement with a spin, if any do. A press shifts by one column, is
/// held until the piece stops, or turns it by a quarter or a half. Drops are free, but a piece is lowered only if
/// there is no way from the top.
pub fn fewest_presses(turn: &Turn, placement: Placement, spin: Spin) -> Option<Vec<Press>> {
    let search = KeySearch { turn, steering: &STEERING, placement, spin };
    let drops = [Press::Long(Key::Down), Press::Tap(Key::Down)];
    search.run(&[]).or_else(|| search.run(&drops))
}

/// How many of those presses are not drops.
pub fn fewest_press_count(turn: &Turn, placement: Placement, spin: Spin) -> Option<u32> {
    Some(fewest_presses(turn, placement, spin)?.iter().filter(|press| STEERING.contains(press)).count() as u32)
}

/// The presses to show for a placement, before its hard drop. They have a half turn only where agents have one too, and
/// the piece stops in mid-air only if it must.
pub(super) fn easiest_presses(turn: &Turn, placement: Placement, spin: Spin) -> Option<Vec<Press>> {
    let drops = [Press::Long(Key::Down), Press::Tap(Key::Down)];
    let has_half_turn = Key::of_agents(turn.rules.ruleset).contains(&Key::Flip);
    let steering = &STEERING[..STEERING.len() - usize::from(!has_half_turn)];
    let search = KeySearch { turn, steering, placement, spin };
    (0..=drops.len()).find_map(|allowed| search.run(&drops[..allowed]))
}

struct KeySearch<'a> {
    turn: &'a Turn,
    steering: &'a [Press],
    placement: Placement,
    spin: Spin,
}

/// A piece that the search has reached, with the index of the one before it and the press between them.
type Reached = (Steered, Option<(usize, Press)>);

impl KeySearch<'_> {
    /// Breadth first, by the count of steering presses. `drops` are free.
    fn run(&self, drops: &[Press]) -> Option<Vec<Press>> {
        let first = Steered::new(self.turn.spawn(self.placement.piece)?);
        let mut is_seen = vec![false; Steered::STATES];
        is_seen[first.index()] = true;
        let mut reached = vec![(first, None)];
        let mut try_presses = |reached: &mut Vec<Reached>, index: usize, presses: &[Press]| {
            for &press in presses {
                let next = self.after(reached[index].0, press);
                let next = next.filter(|next| !replace(&mut is_seen[next.index()], true));
                reached.extend(next.map(|next| (next, Some((index, press)))));
            }
        };
        let mut index = 0;
        while index < reached.len() {
            let layer = index;
            while index < reached.len() {
                if self.is_goal(reached[index].0) {
                    return Some(presses_to(&reached, index));
                }
                try_presses(&mut reached, index, drops);
                index += 1;
            }
            (layer..index).for_each(|from| try_presses(&mut reached, from, self.steering));
        }
        None
    }

    fn after(&self, piece: Steered, press: Press) -> Option<Steered> {
        match press {
            Press::Tap(key) => piece.pressed(key, self.turn),
            Press::Long(key) => successors(Some(piece), |piece| piece.pressed(key, self.turn)).last(),
            Press::Flip => piece.pressed(Key::Flip, self.turn),
        }
    }

    /// Only a modern game tells one spin from another.
    fn is_goal(&self, piece: Steered) -> bool {
        let locked = piece.dropped(self.turn);
        locked.falling.placement() == self.placement
            && (locked.spin == self.spin || !self.turn.rules.is_modern())
    }
}

fn presses_to(reached: &[Reached], last: usize) -> Vec<Press> {
    let steps = successors(reached[last].1, |&(before, _)| reached[before].1);
    let mut presses: Vec<Press> = steps.map(|(_, press)| press).collect();
    presses.reverse();
    presses
}
