//! The piece that a person steers, in any mode: keys and time go in, and a locked piece comes out.

use super::handling::{Action, Gravity, Handling, Repeat};
use crate::game::{
    Falling, Space,
    modern::{Key, Steered},
};

pub struct Steering {
    pub handling: Handling,
    piece: Option<Steered>,
    gravity: Gravity,
    repeat: Repeat,
    presses: u32,
}

impl Steering {
    pub fn new(handling: Handling) -> Self {
        Self { handling, piece: None, gravity: Gravity::default(), repeat: Repeat::default(), presses: 0 }
    }

    pub fn piece(&self) -> Option<Falling> {
        self.piece.map(|piece| piece.falling)
    }

    /// Replaces the piece. Keys that are down stay down.
    pub fn take(&mut self, falling: Option<Falling>) {
        self.piece = falling.map(Steered::new);
        self.gravity = Gravity::default();
    }

    /// How often a key to shift or turn has gone down since [`Self::forget_presses`].
    pub fn presses(&self) -> u32 {
        self.presses
    }

    pub fn forget_presses(&mut self) {
        self.presses = 0;
    }

    /// A key goes down. Returns the piece if that locks it. The caller handles Hold.
    pub fn press(&mut self, action: Action, space: &impl Space) -> Option<Steered> {
        self.repeat.press(action);
        let piece = self.piece?;
        let key = match action {
            Action::Left => Key::Left,
            Action::Right => Key::Right,
            Action::Clockwise => Key::Cw,
            Action::Anticlockwise => Key::Ccw,
            Action::Flip => Key::Flip,
            Action::SoftDrop => Key::Down,
            Action::HardDrop => return Some(piece.dropped(space)),
            Action::Hold => return None,
        };
        self.presses += u32::from(key != Key::Down);
        let goes_to_floor = key == Key::Down && self.handling.drops_at_once();
        self.steer(key, if goes_to_floor { usize::MAX } else { 1 }, space);
        None
    }

    /// Whether a piece that has just appeared is to be held at once.
    pub fn wants_initial_hold(&self) -> bool {
        self.handling.has_initial_hold && self.repeat.latest_of(&[Action::Hold]).is_some()
    }

    /// Turns a piece that has just appeared, if the settings and the keys say so.
    pub fn turn_initially(&mut self, space: &impl Space) {
        let turn = self.repeat.latest_of(&[Action::Clockwise, Action::Anticlockwise, Action::Flip]);
        if let Some(action) = turn.filter(|_| self.handling.has_initial_rotation) {
            self.press(action, space);
        }
    }

    pub fn release(&mut self, action: Action) {
        self.repeat.release(action);
    }

    /// Lets held keys repeat and the piece fall. Returns the piece if it has rested long enough to lock.
    pub fn tick(&mut self, elapsed: f64, level: u32, space: &impl Space) -> Option<Steered> {
        let (direction, shifts) = self.repeat.shifts(elapsed, &self.handling);
        self.steer(if direction < 0 { Key::Left } else { Key::Right }, shifts, space);
        let piece = self.piece?;
        if piece.pressed(Key::Down, space).is_none() {
            return (level > 0 && self.gravity.rest(elapsed)).then_some(piece);
        }
        let rows = self.gravity.rows(elapsed, level, self.repeat.soft_drop(&self.handling));
        self.steer(Key::Down, rows as usize, space);
        None
    }

    /// Applies a key so many times, or as often as there is room.
    fn steer(&mut self, key: Key, times: usize, space: &impl Space) {
        for _ in 0..times {
            let Some(moved) = self.piece.and_then(|piece| piece.pressed(key, space)) else { return };
            self.move_to(moved);
        }
    }

    fn move_to(&mut self, moved: Steered) {
        self.piece = Some(moved);
        self.gravity.moved_to(moved.falling.placement().y);
    }
}
