//! A piece under the keys, and the keys that bring it to a placement.

use std::collections::VecDeque;

use serde::Serialize;

use super::{Field, SHOWN_ROWS, Spin};
use crate::game::{Direction, Falling, MAX_HEIGHT, Piece, Placement, Ruleset, Space, WIDTH};

/// The corners of a T's box, clockwise. In rotation n it points at corners n and n + 1.
const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
const LAST_KICK: usize = 4;

/// A key that steers a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is named for what it does")]
pub enum Key {
    Cw,
    Ccw,
    Left,
    Right,
    /// One row.
    Down,
    /// A half turn.
    #[serde(rename = "180")]
    Flip,
}

impl Key {
    /// The keys that agents have. Of equally short routes, the one that uses the earlier keys first is taken.
    pub fn of_agents(ruleset: Ruleset) -> &'static [Self] {
        let all = &[Self::Cw, Self::Ccw, Self::Left, Self::Right, Self::Down, Self::Flip];
        &all[..all.len() - usize::from(!ruleset.tables().agents_turn_by_half)]
    }
}

/// A falling piece, and the spin that it would lock with where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steered {
    /// Where it is.
    pub falling: Falling,
    /// Any move but a turn ends a spin.
    pub spin: Spin,
}

impl Steered {
    /// A piece that has not turned into its place.
    pub fn new(falling: Falling) -> Self {
        Self { falling, spin: Spin::None }
    }

    /// A piece that has just turned. `is_full_spin_kick` says whether it used the kick that makes any T-spin a full one.
    pub fn turned(falling: Falling, is_full_spin_kick: bool, field: &impl Space) -> Self {
        let (rotation, (x, y)) = falling.pose();
        let is_blocked = |corner: usize| !field.is_free(x + CORNERS[corner % 4].0, y + CORNERS[corner % 4].1);
        let is_tight =
            falling.piece() == Piece::T && (0..4).filter(|&corner| is_blocked(corner)).count() >= 3;
        let is_full =
            is_full_spin_kick || is_blocked(rotation.into()) && is_blocked(usize::from(rotation) + 1);
        let spin = match is_tight {
            true if is_full => Spin::Full,
            true => Spin::Mini,
            false if falling.ruleset().has_all_spins() && falling.is_immobile(field) => Spin::Mini,
            false => Spin::None,
        };
        Self { falling, spin }
    }

    /// The piece after a key, if there is room.
    pub fn pressed(self, key: Key, field: &impl Space) -> Option<Self> {
        let from = usize::from(self.falling.pose().0);
        let is_full =
            |kick| kick == LAST_KICK && self.falling.ruleset().tables().last_kick_is_full_spin[from];
        let turn = |turn| {
            self.falling.kicked(field, turn).map(|to| Self::turned(to.falling, is_full(to.kick), field))
        };
        let shift = |right, up| self.falling.shifted(field, right, up).map(Self::new);
        match key {
            Key::Cw => turn(Direction::Clockwise),
            Key::Ccw => turn(Direction::Anticlockwise),
            Key::Left => shift(-1, 0),
            Key::Right => shift(1, 0),
            Key::Down => shift(0, -1),
            Key::Flip => self.falling.flipped(field).map(|falling| Self::turned(falling, false, field)),
        }
    }

    /// The piece after a hard drop.
    #[must_use]
    pub fn dropped(self, field: &impl Space) -> Self {
        let falling = self.falling.dropped(field);
        if falling == self.falling { self } else { Self::new(falling) }
    }

    /// A number of its own, under [`Self::STATES`].
    pub(crate) fn index(self) -> usize {
        let (rotation, (x, y)) = self.falling.pose();
        ((y as usize * WIDTH + x as usize) * 4 + usize::from(rotation)) * 3 + self.spin as usize
    }

    pub(crate) const STATES: usize = MAX_HEIGHT as usize * WIDTH * 4 * 3;
}

/// Whether a placement rests in empty cells, and the cells around it allow this spin. The way there is not looked for.
pub fn can_lock(field: &Field, placement: Placement, spin: Spin, ruleset: Ruleset) -> bool {
    let spawned = Falling::spawn(placement.piece, SHOWN_ROWS, ruleset);
    let turn = |falling: Falling, _| falling.turned(&Field::default(), Direction::Clockwise);
    let placed = (0..placement.rotation).try_fold(spawned, turn).and_then(|turned| {
        let Placement { x, y, .. } = turned.placement();
        turned.shifted(field, placement.x.wrapping_sub(x) as i8, placement.y.wrapping_sub(y) as i8)
    });
    placed.is_some_and(|falling| {
        let has_spin = |is_full_spin_kick| Steered::turned(falling, is_full_spin_kick, field).spin == spin;
        falling.dropped(field).placement() == placement
            && (spin == Spin::None || has_spin(false) || has_spin(true))
    })
}

/// The way from the spawn to a placement. A hard drop follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The keys, in order.
    pub keys: Vec<Key>,
    /// Where the piece spawns, and where it is after each key.
    pub poses: Vec<Placement>,
}

/// The fewest keys that lock a piece in a placement with a spin, by a breadth-first search.
pub fn route(field: &Field, spawned: Falling, placement: Placement, spin: Spin) -> Option<Route> {
    let first = Steered::new(spawned);
    let mut came_from: Vec<Option<(Steered, Key)>> = vec![None; Steered::STATES];
    let mut waiting = VecDeque::from([first]);
    let mut last = loop {
        let steered = waiting.pop_front()?;
        let locked = steered.dropped(field);
        if (locked.falling.placement(), locked.spin) == (placement, spin) {
            break steered;
        }
        for &key in Key::of_agents(spawned.ruleset()) {
            let Some(next) = steered.pressed(key, field) else { continue };
            if next != first && came_from[next.index()].is_none() {
                came_from[next.index()] = Some((steered, key));
                waiting.push_back(next);
            }
        }
    };
    let mut route = Route { keys: Vec::new(), poses: vec![last.falling.placement()] };
    while let Some((before, key)) = came_from[last.index()] {
        route.keys.insert(0, key);
        route.poses.insert(0, before.falling.placement());
        last = before;
    }
    Some(route)
}
