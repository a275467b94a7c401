//! What a move does wrong that the coach's move does not, where a person can see it on the board.

use serde::Serialize;

use super::{
    Line,
    goal::{values_spins, values_wells},
    line::Ply,
    shape::Shape,
};
use crate::game::{Goal, Move, modern::Spin};

/// A fault. Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "type", content = "detail", rename_all = "kebab-case")]
pub enum Fault {
    /// It lost the game.
    Fatal,
    /// It cleared without a spin that the same cells allowed.
    MissedSpin,
    /// It passed up a tetris or a T-spin.
    MissedClear,
    /// It spoiled the T-slot in this column.
    SpoiledSlot(u8),
    /// It blocked the well in this column.
    BlockedWell(u8),
    /// It piled on the next garbage hole, which is in this column.
    BuriedGarbage(u8),
    /// It made this many holes.
    Holes(u32),
    /// It let this many waiting rows rise, which the coach's clear would have cancelled or held off.
    LetRise(u8),
    /// It ended a back-to-back.
    BrokeBackToBack,
}

impl Fault {
    /// The plainest fault of the first move of `played`, beside that of `best`.
    pub(super) fn find(goal: Goal, played: &Line, best: &Line) -> Option<Self> {
        let (own, better) = (played.first(), best.first());
        if own.loses() && !better.loses() {
            return Some(Self::Fatal);
        }
        missed(goal, own, better)
            .or_else(|| damage(goal, own, better))
            .or_else(|| lost_tempo(goal, own, better))
    }
}

fn missed(goal: Goal, own: &Ply, better: &Ply) -> Option<Fault> {
    let (own_clear, clear) = (own.lock.clear, better.lock.clear);
    let is_prized = values_wells(goal) && (clear.lines == 4 || (clear.lines > 0 && clear.spin == Spin::Full));
    let is_better_spun = |&(play, spin): &(Move, Spin)| play == own.child.play && spin > own_clear.spin;
    if values_spins(goal, &own.before) && own_clear.lines > 0 && own.before.moves().iter().any(is_better_spun)
    {
        return Some(Fault::MissedSpin);
    }
    (is_prized && !own_clear.is_difficult()).then_some(Fault::MissedClear)
}

fn damage(goal: Goal, own: &Ply, better: &Ply) -> Option<Fault> {
    let before = Shape::of(&own.before.stack, own.before.rules.ruleset);
    let (left, kept) = (own.shape_after(), better.shape_after());
    let clears = own.lock.clear.lines > 0;
    let is_spent = own.lock.clear.is_difficult();
    let slot = before.slot.filter(|_| {
        values_spins(goal, &own.before) && !is_spent && left.slot.is_none() && kept.slot.is_some()
    });
    let well =
        before.well.filter(|_| values_wells(goal) && !clears && left.well.is_none() && kept.well.is_some());
    let cover = |shape: &Shape| shape.garbage_hole.map_or(0, |(_, cover)| cover);
    let is_buried = own.lock.dug == 0
        && cover(&left) > cover(&before)
        && (better.lock.dug > 0 || cover(&left) > cover(&kept));
    let garbage_hole = before.garbage_hole.filter(|_| is_buried);
    let holes = left.holes.saturating_sub(before.holes);
    slot.map(|slot| Fault::SpoiledSlot(slot.column))
        .or(well.map(|well| Fault::BlockedWell(well.column)))
        .or(garbage_hole.map(|(column, _)| Fault::BuriedGarbage(column)))
        .or((holes > 0 && left.holes > kept.holes).then_some(Fault::Holes(holes)))
}

fn lost_tempo(goal: Goal, own: &Ply, better: &Ply) -> Option<Fault> {
    let risen = own.lock.risen.iter().count() as u8;
    if own.before.stack.pending > 0 && risen > 0 && better.lock.clear.attack() > 0 {
        return Some(Fault::LetRise(risen));
    }
    let breaks =
        |ply: &Ply| ply.before.stack.chain > 0 && ply.lock.clear.lines > 0 && !ply.lock.clear.is_difficult();
    (values_spins(goal, &own.before) && breaks(own) && !breaks(better)).then_some(Fault::BrokeBackToBack)
}
