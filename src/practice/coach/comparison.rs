//! Puts into words what one move does better than another.

use crate::{
    Message,
    agents::Candidate,
    eval::{Feature, Feature::*, Features},
    message,
};

/// The features that a player can see at a glance, and how much a unit of each matters.
const VISIBLE_FEATURES: [(Feature, f32); 7] = [
    (Holes, -12.0),
    (Lines, 10.0),
    (HoleDepth, -1.5),
    (LandingHeight, -1.5),
    (CumulativeWells, -1.0),
    (RowTransitions, -1.0),
    (Bumpiness, -0.5),
];

/// The plainest way in which the first move is better, if there is one. `names` are what to call the two moves.
pub fn advantage(better: &Features, other: &Features, names: [Message; 2]) -> Option<Message> {
    let leads =
        VISIBLE_FEATURES.map(|(feature, worth)| (worth * (better[feature] - other[feature]), feature));
    let (_, feature) =
        leads.into_iter().filter(|&(lead, _)| lead > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let [a, b] = names;
    Some(match feature {
        Holes => message!("fewer_holes", "{move} leaves fewer holes than {other}.", a, b),
        Lines => message!("more_lines", "{move} clears more lines than {other}.", a, b),
        HoleDepth => message!("less_over_holes", "{move} leaves fewer cells above holes than {other}.", a, b),
        LandingHeight => message!("lands_lower", "{move} lands lower than {other}.", a, b),
        CumulativeWells => message!("shallower_wells", "{move} leaves shallower wells than {other}.", a, b),
        RowTransitions => {
            message!("fewer_gaps", "{move} leaves fewer gaps along the rows than {other}.", a, b)
        }
        _ => message!("flatter", "{move} leaves a flatter surface than {other}.", a, b),
    })
}

/// Why an agent chose its move: what can be seen of it, and the agent's own figures.
pub fn for_hint(best: &Candidate, runner_up: Option<&Candidate>) -> Message {
    let Some(next) = runner_up else { return message!("only_move", "This is the only move that fits.") };
    let shown = |value: f64| format!("{value:.2}");
    let figures = match (best.visits, best.value.zip(next.value), best.log_risk) {
        (Some(visits), Some((ours, theirs)), _) => message!(
            "values_compared",
            "Its value is {value}, after {visits|# visit|# visits}. The next best move's value is \
             {other}.",
            shown(ours.into()),
            visits,
            shown(theirs.into())
        ),
        (_, _, Some(risk)) => message!(
            "risks_compared",
            "Its risk of losing is {ratio} times that of the next best move.",
            shown(libm::expf(risk + next.score).into())
        ),
        _ => message!(
            "scores_compared",
            "Its value is {score}. The next best move's value is {other}.",
            shown(best.score.into()),
            shown(next.score.into())
        ),
    };
    let names = [message!("this_move", "This move"), message!("next_best_move", "the next best move")];
    let seen = advantage(&best.features, &next.features, names).unwrap_or_else(|| {
        message!(
            "looks_as_good",
            "This move and the next best move look equally good, so the AI's numbers decide."
        )
    });
    seen.then(figures)
}
