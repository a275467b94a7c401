//! The coach's sentences.

use super::{
    Fault, Line,
    goal::{values_spins, values_wells},
    line::Ply,
    shape::{Shape, is_roofed},
};
use crate::{
    Message,
    eval::value::POINTS_PER_REWARD,
    game::{
        Goal, Piece,
        modern::{Clear, Key, Spin},
    },
    message,
    practice::Press,
};

/// The risk network cannot measure a larger ratio between two boards.
const LARGEST_RATIO: f32 = 100.0;

/// What players call a clear, if it is one.
pub fn clear_name(clear: &Clear) -> Option<Message> {
    let size = match clear.lines {
        0 => return None,
        1 => message!("single", "single"),
        2 => message!("double", "double"),
        3 => message!("triple", "triple"),
        _ => message!("tetris", "tetris"),
    };
    Some(match clear.spin {
        _ if clear.perfect => message!("perfect_clear", "perfect clear"),
        Spin::None => size,
        Spin::Mini if clear.spun != Some(Piece::T) => {
            message!("other_spin", "spin {size} with the {piece}", size, clear.spun?.to_string())
        }
        Spin::Mini => message!("mini_t_spin", "mini T-spin {size}", size),
        Spin::Full => message!("t_spin", "T-spin {size}", size),
    })
}

/// Why the coach plays the first move of a line: what it does, and what is to come of it.
pub fn reason(goal: Goal, is_cleaning: bool, line: &Line, presses: &[Press]) -> Message {
    let first = line.first();
    if first.loses() {
        return message!("every_move_loses", "Every move loses from here.");
    }
    let is_tucked =
        first.child.spin == Spin::None && is_roofed(&first.before.stack.field, first.child.play.placement);
    let ends_in_turn = matches!(presses.last(), Some(Press::Tap(Key::Cw | Key::Ccw) | Press::Flip));
    let way = is_tucked.then(|| {
        if ends_in_turn {
            message!("spin_in", "Rotate the piece into place.")
        } else {
            message!("tuck_in", "Soft drop the piece, then slide it into place.")
        }
    });
    if let Some(pieces @ 2..) = line.pieces_to_perfect_clear() {
        let plan = message!("perfect_clear_in", "Perfect clear in {pieces|# piece|# pieces}.", pieces);
        return way.into_iter().fold(plan, Message::then);
    }
    let effect = clear_with_reward(goal, first)
        .map_or_else(|| preparation(message!("this_move", "This move"), goal, line), announce);
    let sequel = later_clear(goal, line).map(|(later, reward)| {
        message!(
            "later_clear",
            "After {pieces|# more piece|# more pieces}, the plan makes a {feat}.",
            later,
            reward
        )
    });
    let warning = is_cleaning.then(|| message!("clean_up", "Make the stack safe first."));
    [warning, way, Some(effect), sequel]
        .into_iter()
        .flatten()
        .reduce(Message::then)
        .expect("there is an effect")
}

/// What a sound move achieved, if that is something to be pleased with.
pub fn praise(goal: Goal, line: &Line) -> Option<Message> {
    let first = line.first();
    clear_with_reward(goal, first).filter(|_| is_notable(first)).map(announce)
}

fn announce(reward: Message) -> Message {
    message!("achieved", "A {clear}.", reward)
}

/// What was wrong with a move, beside the coach's line.
pub fn complaint(goal: Goal, fault: Option<Fault>, best: &Line) -> Message {
    let reward = clear_with_reward(goal, best.first());
    let gain = reward.clone().unwrap_or_else(|| message!("any_clear", "clear"));
    match fault {
        Some(Fault::Fatal) => message!("lost_game", "This move lost the game."),
        Some(Fault::MissedSpin) => {
            message!(
                "missed_spin",
                "Rotating the T into the same cells as your last step would have made a T-spin."
            )
        }
        Some(Fault::MissedClear) => message!("missed_clear", "This move missed a {clear}.", gain),
        Some(Fault::SpoiledSlot(column)) => {
            message!("spoiled_slot", "This move spoiled the T-slot in column {column}.", column)
        }
        Some(Fault::BlockedWell(column)) => {
            message!("blocked_well", "This move blocked the well in column {column}.", column)
        }
        Some(Fault::BuriedGarbage(column)) => {
            message!("buried_garbage", "This move covered the next garbage hole, in column {column}.", column)
        }
        Some(Fault::Holes(holes)) => message!("made_holes", "This move made {holes|# hole|# holes}.", holes),
        Some(Fault::LetRise(rows)) => {
            message!(
                "let_garbage_rise",
                "This move let {rows|# garbage row|# garbage rows} rise, and missed a {gain}.",
                rows,
                gain
            )
        }
        Some(Fault::BrokeBackToBack) => message!("broke_back_to_back", "This move ended your back-to-back."),
        None => match (&reward, later_clear(goal, best)) {
            (Some(_), _) => complaint(goal, Some(Fault::MissedClear), best),
            (None, Some((_, reward))) => {
                message!("missed_later_clear", "Another move would have led to a {feat}.", reward)
            }
            (None, None) => preparation(message!("coach_move", "The coach's move"), goal, best),
        },
    }
}

/// What a move cost, in the goal's own terms.
pub fn price(goal: Goal, cost: f32, played: &Line) -> Message {
    let points = (cost * POINTS_PER_REWARD / 50.0).round() * 50.0;
    match goal {
        _ if played.is_doomed() => message!("doomed", "The coach found no way to survive after this move."),
        Goal::Survive if libm::expf(cost) > LARGEST_RATIO => {
            message!("risk_ratio_over", "That makes the stack over {ratio} times as risky.", LARGEST_RATIO)
        }
        Goal::Survive => {
            let ratio = libm::expf(cost);
            let ratio = format!("{ratio:.0$}", usize::from(ratio < 10.0));
            message!("risk_ratio", "That makes the stack about {ratio} times as risky.", ratio)
        }
        Goal::Attack => {
            message!("cost_in_attack", "That costs about {rows|# row|# rows} of attack.", cost.round())
        }
        // Near the end of a race, most of a line's worth is the bonus for finishing, which is not rows.
        Goal::Dig if cost > played.first().before.stack.cheese.left() as f32 => {
            message!("delays_race", "That delays the end of the race by several pieces.")
        }
        Goal::Dig => {
            message!("cost_in_digging", "That costs about {rows} rows of digging.", format!("{cost:.1}"))
        }
        Goal::Score if played.first().before.rules.is_modern() => {
            message!("cost_in_points", "That costs about {points} points.", points)
        }
        Goal::Score => {
            message!(
                "cost_in_classic_points",
                "That costs about {points} points, by classic scoring.",
                points
            )
        }
    }
}

fn is_notable(Ply { lock, .. }: &Ply) -> bool {
    lock.clear.is_difficult() || lock.clear.perfect || lock.dug > 0
}

/// A move's clear with what it earns, as a name.
fn clear_with_reward(goal: Goal, Ply { before, lock, .. }: &Ply) -> Option<Message> {
    let name = clear_name(&lock.clear)?;
    let name = if lock.clear.back_to_back && values_spins(goal, before) {
        message!("back_to_back", "back-to-back {name}", name)
    } else {
        name
    };
    let attack = u16::from(lock.clear.attack());
    let cancelled = attack - u16::from(lock.sent);
    Some(match goal {
        Goal::Attack if cancelled == attack && attack > 0 => {
            message!(
                "clear_that_cancels",
                "{name} that cancels {rows|# waiting row|# waiting rows}",
                name,
                cancelled
            )
        }
        Goal::Attack if attack > 0 => {
            message!("clear_for_attack", "{name} for {rows|# row|# rows} of attack", name, attack)
        }
        Goal::Score if before.rules.is_modern() => {
            message!("clear_for_points", "{name} for {points} points", name, lock.clear.points())
        }
        Goal::Dig if lock.dug > 0 => {
            message!("clear_that_digs", "{name} that digs {rows|# row|# rows}", name, lock.dug)
        }
        _ => name,
    })
}

/// The first clear of note after a line's first move, and how many pieces later it comes. For survival, any clear counts.
fn later_clear(goal: Goal, line: &Line) -> Option<(usize, Message)> {
    let counts = |ply: &Ply| is_notable(ply) || (goal == Goal::Survive && ply.lock.clear.lines > 0);
    let (later, ply) = line.plies.iter().enumerate().skip(1).find(|(_, ply)| counts(ply))?;
    Some((later, clear_with_reward(goal, ply)?))
}

/// What a first move that clears nothing does for the stack. `subject` names that move.
fn preparation(subject: Message, goal: Goal, line: &Line) -> Message {
    let first = line.first();
    let (before, after) = (Shape::of(&first.before.stack, first.before.rules.ruleset), first.shape_after());
    let slot = after.slot.filter(|_| values_spins(goal, &first.before));
    let well = after.well.filter(|_| values_wells(goal));
    let spins_later =
        line.plies.iter().any(|ply| ply.lock.clear.spin == Spin::Full && ply.lock.clear.lines > 0);
    let saves_t = first.child.play.hold && first.before.queue.get(0) == Some(Piece::T);
    match (slot, well, after.garbage_hole) {
        (Some(slot), ..) if before.slot.is_none() => {
            message!("builds_slot", "{move} builds a T-slot in column {column}.", subject, slot.column)
        }
        (Some(slot), ..) => {
            message!("keeps_slot", "{move} keeps the T-slot in column {column} open.", subject, slot.column)
        }
        _ if values_spins(goal, &first.before) && spins_later && saves_t => {
            message!("saves_t", "{move} saves the T for a slot.", subject)
        }
        _ if values_spins(goal, &first.before) && spins_later => {
            message!("prepares_slot", "{move} prepares a T-slot.", subject)
        }
        _ if after.holes < before.holes => {
            message!("fills_gap", "{move} fills a gap under an overhang.", subject)
        }
        (_, Some(well), _) => message!(
            "keeps_well",
            "{move} keeps the well in column {column} open, {rows} rows deep.",
            subject,
            well.column,
            well.rows
        ),
        (.., Some((column, 0))) => message!(
            "keeps_garbage_hole",
            "{move} keeps the garbage hole in column {column} open.",
            subject,
            column
        ),
        (.., Some((column, _))) if after.garbage_hole == before.garbage_hole => message!(
            "avoids_garbage_hole",
            "{move} puts nothing above the next garbage hole, in column {column}.",
            subject,
            column
        ),
        _ if after.holes == before.holes => {
            message!("makes_no_hole", "{move} makes no hole, and leaves room for the next pieces.", subject)
        }
        _ => message!(
            "leaves_gap",
            "{move} leaves a gap, but gives the best stack for the next pieces.",
            subject
        ),
    }
}
