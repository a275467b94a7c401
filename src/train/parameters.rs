//! The parameters that trainers of weights share.

use super::fitness::Fitness;
use crate::{
    eval::{Feature, WEIGHT_SETS},
    game::MAX_ROWS,
    params::{Kind, Param},
};

const PIECES: Kind = Kind::Integer { min: 1.0, max: 1e9 };

/// A trainer's own parameters, followed by those that every trainer has.
macro_rules! with_shared_params {
    ($($own:expr),* $(,)?) => {{
        use $crate::train::parameters::{CAP, FEATURES, GOAL, START, TEST_CAP, TEST_GAMES, TEST_ROWS};
        &[$($own,)* START, FEATURES, GOAL, CAP, TEST_ROWS, TEST_GAMES, TEST_CAP]
    }};
}
pub(super) use with_shared_params;

pub(super) const POPULATION: Param = Param {
    key: "population",
    label: "Population",
    help: "How many players are tried in each generation.",
    kind: Kind::Integer { min: 2.0, max: 10_000.0 },
    default: "100",
};
pub(super) const GENERATIONS: Param = Param {
    key: "generations",
    label: "Generations",
    help: "The run ends after this many, or earlier if its budget of pieces is used up.",
    kind: Kind::Integer { min: 1.0, max: 1e6 },
    default: "10000",
};
pub(super) const GAMES: Param = Param {
    key: "games",
    label: "Games per player",
    help: "A player's fitness is its mean result in this many games. With more games, luck \
        matters less, but training is slower.",
    kind: Kind::Integer { min: 1.0, max: 10_000.0 },
    default: "15",
};
pub(super) const START: Param = Param {
    key: "start",
    label: "Starting weights",
    help: "The weights that training starts from. With “none”, they are all 0. Each weight can \
        also be set by its feature's name.",
    kind: Kind::Choice { options: &WEIGHT_SETS },
    default: "none",
};
pub(super) const FEATURES: Param = Param {
    key: "features",
    label: "Features to tune",
    help: "Training changes only the weights of these features. The goals attack and dig have \
        their own default features.",
    kind: Kind::Set { options: &Feature::NAMES },
    default: "landing_height+eroded_cells+row_transitions+column_transitions+holes+cumulative_wells+hole_depth+\
              rows_with_holes+diversity",
};
pub(super) const GOAL: Param = Param {
    key: "goal",
    label: "Goal",
    help: "What fitness measures. Survive: lines. Score: points. Lines and pieces: 100 × lines + \
        pieces. Attack: garbage rows sent per piece. Dig: garbage rows cleared per piece.",
    kind: Kind::Choice { options: &Fitness::NAMES },
    default: "lines",
};
pub(super) const CAP: Param = Param {
    key: "cap",
    label: "Piece cap",
    help: "A training game is stopped after this many pieces. For attack the default is 300, and for dig 1,000.",
    kind: PIECES,
    default: "10000",
};
pub(super) const TEST_ROWS: Param = Param {
    key: "test_rows",
    label: "Held-out board height",
    help: "The height of the board for the champion's final test. 0 means the same as in \
        training, or 10 rows if training uses the default low board.",
    kind: Kind::Integer { min: 0.0, max: MAX_ROWS as f64 },
    default: "0",
};
pub(super) const TEST_GAMES: Param = Param {
    key: "test_games",
    label: "Held-out games",
    help: "How many games the final test has. Training never sees these games.",
    kind: Kind::Integer { min: 1.0, max: 100_000.0 },
    default: "200",
};
pub(super) const TEST_CAP: Param = Param {
    key: "test_cap",
    label: "Held-out piece cap",
    help: "A game of the final test is stopped after this many pieces. For attack the default is \
        500, and for dig 1,000.",
    kind: PIECES,
    default: "100000",
};
