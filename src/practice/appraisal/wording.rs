//! The coach's sentences.

use super::{
    Fault, Line, Purpose,
    line::Ply,
    shape::{Shape, is_roofed},
};
use crate::{
    counted,
    eval::value::{ModelKind, POINTS_PER_REWARD},
    game::{
        Piece,
        modern::{Clear, Key, Spin},
    },
    practice::Press,
};

const SIZES: [&str; 4] = ["single", "double", "triple", "tetris"];
/// The risk network has not seen enough of boards that far apart to tell them by more.
const LARGEST_RATIO: f32 = 100.0;

/// What players call a clear, if it is one.
pub fn clear_name(clear: &Clear) -> Option<String> {
    let size = SIZES.get(usize::from(clear.lines).checked_sub(1)?)?;
    Some(match clear.spin {
        _ if clear.perfect => "perfect clear".into(),
        Spin::None => (*size).into(),
        Spin::Mini => format!("mini T-spin {size}"),
        Spin::Full => format!("T-spin {size}"),
    })
}

/// Why the coach plays the first move of a line: what it does, and what is to come of it.
pub fn reason(purpose: Purpose, is_cleaning: bool, line: &Line, presses: &[Press]) -> String {
    let first = line.first();
    if first.loses() {
        return "Every move loses from here.".into();
    }
    let is_tucked =
        first.child.spin == Spin::None && is_roofed(&first.before.stack.field, first.child.play.placement);
    let ends_in_turn = matches!(presses.last(), Some(Press::Tap(Key::Cw | Key::Ccw)));
    let way = is_tucked.then(|| if ends_in_turn { "Spin it in.".into() } else { "Tuck it in.".into() });
    let effect = feat(purpose, first)
        .map_or_else(|| format!("It {}.", groundwork(purpose, line)), |feat| format!("A {feat}."));
    let sequel = payoff(purpose, line)
        .map(|(later, feat)| format!("{} later comes a {feat}.", counted(later, "piece")));
    let warning = is_cleaning.then(|| "Clean up first.".into());
    [warning, way, Some(effect), sequel].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// What a sound move achieved, if that is something to be pleased with.
pub fn praise(purpose: Purpose, line: &Line) -> String {
    let first = line.first();
    feat(purpose, first).filter(|_| is_notable(first)).map(|feat| format!("A {feat}.")).unwrap_or_default()
}

/// What was wrong with a move, beside the coach's line.
pub fn complaint(purpose: Purpose, fault: Option<Fault>, best: &Line) -> String {
    let feat = feat(purpose, best.first());
    let gain = feat.as_deref().unwrap_or("clear");
    match fault {
        Some(Fault::Fatal) => "It lost the game.".into(),
        Some(Fault::MissedSpin) => "A last turn into the same cells would have made it a T-spin.".into(),
        Some(Fault::MissedClear) => format!("It passed up a {gain}."),
        Some(Fault::SpoiledSlot(column)) => format!("It spoiled the T-slot in column {column}."),
        Some(Fault::BlockedWell(column)) => format!("It blocked the well in column {column}."),
        Some(Fault::BuriedGarbage(column)) => {
            format!("It piled on the next garbage hole, in column {column}.")
        }
        Some(Fault::Holes(holes)) => format!("It made {}.", counted(holes, "hole")),
        Some(Fault::LetRise(rows)) => {
            format!("It let {} rise, and passed up a {gain}.", counted(rows, "garbage row"))
        }
        Some(Fault::BrokeBackToBack) => "It ended your back-to-back.".into(),
        None => match (&feat, payoff(purpose, best)) {
            (Some(feat), _) => format!("It passed up a {feat}."),
            (None, Some((_, feat))) => format!("Another move led to a {feat}."),
            (None, None) => format!("The coach's move {}.", groundwork(purpose, best)),
        },
    }
}

/// What a move cost, in the goal's own terms.
pub fn price(purpose: Purpose, cost: f32, played: &Line) -> String {
    let points = (cost * POINTS_PER_REWARD / 50.0).round() * 50.0;
    match purpose {
        _ if played.is_doomed() => "The coach found no way to survive after it.".into(),
        Purpose::Safety if libm::expf(cost) > LARGEST_RATIO => {
            format!("That makes the stack over {LARGEST_RATIO} times as risky.")
        }
        Purpose::Safety => {
            let ratio = libm::expf(cost);
            format!("That makes the stack about {ratio:.0$} times as risky.", usize::from(ratio < 10.0))
        }
        Purpose::Reward(ModelKind::Attack | ModelKind::Match) => {
            format!("That costs about {} of attack.", counted(cost.round(), "row"))
        }
        // Near the end of a race, most of a line's worth is the bonus for finishing, which is not rows.
        Purpose::Reward(ModelKind::Dig) if cost > played.first().before.stack.cheese.left() as f32 => {
            "That delays the end of the race by several pieces.".into()
        }
        Purpose::Reward(ModelKind::Dig) => format!("That costs about {cost:.1} rows of digging."),
        Purpose::Reward(ModelKind::Score) => format!("That costs about {points} points."),
        Purpose::Reward(ModelKind::Classic) => {
            format!("That costs about {points} points, by classic scoring.")
        }
    }
}

fn is_notable(Ply { lock, .. }: &Ply) -> bool {
    lock.clear.is_difficult() || lock.clear.perfect || lock.dug > 0
}

/// A move's clear with what it earns, to follow "a".
fn feat(purpose: Purpose, Ply { before, lock, .. }: &Ply) -> Option<String> {
    let name = clear_name(&lock.clear)?;
    let name =
        if lock.clear.back_to_back && purpose.values_spins() { format!("back-to-back {name}") } else { name };
    let attack = u16::from(lock.clear.attack());
    let cancelled = attack.min(before.stack.pending);
    Some(match purpose {
        Purpose::Reward(ModelKind::Attack) if cancelled == attack && attack > 0 => {
            format!("{name} that cancels {}", counted(cancelled, "waiting row"))
        }
        Purpose::Reward(ModelKind::Attack) if attack > 0 => {
            format!("{name} for {} of attack", counted(attack, "row"))
        }
        Purpose::Reward(ModelKind::Score) => format!("{name} for {} points", lock.clear.points()),
        Purpose::Reward(ModelKind::Dig) if lock.dug > 0 => {
            format!("{name} that digs {}", counted(lock.dug, "row"))
        }
        _ => name,
    })
}

/// The first clear of note after a line's first move, and how many pieces later it comes. For safety, any is.
fn payoff(purpose: Purpose, line: &Line) -> Option<(usize, String)> {
    let counts = |ply: &Ply| is_notable(ply) || (purpose == Purpose::Safety && ply.lock.clear.lines > 0);
    let (later, ply) = line.plies.iter().enumerate().skip(1).find(|(_, ply)| counts(ply))?;
    Some((later, feat(purpose, ply)?))
}

/// What a first move that clears nothing does for the stack, to follow "it".
fn groundwork(purpose: Purpose, line: &Line) -> String {
    let first = line.first();
    let (before, after) = (Shape::of(&first.before.stack), first.shape_after());
    let slot = after.slot.filter(|_| purpose.values_spins());
    let well = after.well.filter(|_| purpose.values_wells());
    let spins_later =
        line.plies.iter().any(|ply| ply.lock.clear.spin == Spin::Full && ply.lock.clear.lines > 0);
    let saves_t = first.child.play.hold && first.before.queue.get(0) == Some(Piece::T);
    match (slot, well, after.garbage_hole) {
        (Some(slot), ..) if before.slot.is_none() => format!("builds a T-slot in column {}", slot.column),
        (Some(slot), ..) => format!("keeps the T-slot in column {} open", slot.column),
        _ if purpose.values_spins() && spins_later && saves_t => "saves the T for a slot".into(),
        _ if purpose.values_spins() && spins_later => "prepares a T-slot".into(),
        _ if after.holes < before.holes => "fills a gap under an overhang".into(),
        (_, Some(well), _) => {
            format!("keeps the well in column {} open, {} rows deep", well.column, well.rows)
        }
        (.., Some((column, 0))) => format!("keeps the garbage hole in column {column} open"),
        (.., Some((column, _))) if after.garbage_hole == before.garbage_hole => {
            format!("stays off the next garbage hole, in column {column}")
        }
        _ if after.holes == before.holes => "makes no hole, and leaves room for what follows".into(),
        _ => "leaves a gap, but the best stack for what follows".into(),
    }
}
