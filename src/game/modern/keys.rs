//! A piece under the keys, and the keys that bring it to a placement.

use std::collections::VecDeque;

use serde::Serialize;

use super::{Field, SHOWN_ROWS, Spin};
use crate::game::{Direction, Falling, MAX_HEIGHT, Piece, Placement, Ruleset, Space, WIDTH};

/// The corners of a T's box, clockwise. In rotation n it points at corners n and n + 1.
const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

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
}

impl Key {
    /// Every key. Of equally short routes, the one that uses the earlier keys first is taken.
    pub const ALL: [Self; 5] = [Self::Cw, Self::Ccw, Self::Left, Self::Right, Self::Down];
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

    /// A piece that has just turned, with the kick of this index.
    pub fn turned(falling: Falling, kick: usize, field: &impl Space) -> Self {
        let (rotation, (x, y)) = falling.pose();
        let is_blocked = |corner: usize| !field.is_free(x + CORNERS[corner % 4].0, y + CORNERS[corner % 4].1);
        let is_tight =
            falling.piece() == Piece::T && (0..4).filter(|&corner| is_blocked(corner)).count() >= 3;
        let spin = match is_tight {
            false => Spin::None,
            true if falling.ruleset().tables().full_spin_kick == Some(kick)
                || is_blocked(rotation.into()) && is_blocked(usize::from(rotation) + 1) =>
            {
                Spin::Full
            }
            true => Spin::Mini,
        };
        Self { falling, spin }
    }

    /// The piece after a key, if there is room.
    pub fn pressed(self, key: Key, field: &impl Space) -> Option<Self> {
        let turn = |turn| self.falling.kicked(field, turn).map(|to| Self::turned(to.falling, to.kick, field));
        let shift = |right, up| self.falling.shifted(field, right, up).map(Self::new);
        match key {
            Key::Cw => turn(Direction::Clockwise),
            Key::Ccw => turn(Direction::Anticlockwise),
            Key::Left => shift(-1, 0),
            Key::Right => shift(1, 0),
            Key::Down => shift(0, -1),
        }
    }

    /// The piece turned by half, if there is room. Only a person has this key.
    pub fn flipped(self, field: &impl Space) -> Option<Self> {
        self.falling.flipped(field).map(|falling| Self::turned(falling, 0, field))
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

/// Whether a placement rests in empty cells, and its corners allow this spin. The way there is not looked for.
pub fn can_lock(field: &Field, placement: Placement, spin: Spin, ruleset: Ruleset) -> bool {
    let spawned = Falling::spawn(placement.piece, SHOWN_ROWS, ruleset);
    let turn = |falling: Falling, _| falling.turned(&Field::default(), Direction::Clockwise);
    let placed = (0..placement.rotation).try_fold(spawned, turn).and_then(|turned| {
        let Placement { x, y, .. } = turned.placement();
        turned.shifted(field, placement.x.wrapping_sub(x) as i8, placement.y.wrapping_sub(y) as i8)
    });
    placed.is_some_and(|falling| {
        let has_spin = |kick| Steered::turned(falling, kick, field).spin == spin;
        falling.dropped(field).placement() == placement
            && (spin == Spin::None || has_spin(0) || ruleset.tables().full_spin_kick.is_some_and(has_spin))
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
pub fn route(field: &Field, placement: Placement, spin: Spin, ruleset: Ruleset) -> Option<Route> {
    let first = Steered::new(field.spawn(placement.piece, ruleset)?);
    let mut came_from: Vec<Option<(Steered, Key)>> = vec![None; Steered::STATES];
    let mut waiting = VecDeque::from([first]);
    let mut last = loop {
        let steered = waiting.pop_front()?;
        let locked = steered.dropped(field);
        if (locked.falling.placement(), locked.spin) == (placement, spin) {
            break steered;
        }
        for key in Key::ALL {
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
