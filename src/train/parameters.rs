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
    help: "The run ends after this many, or when its budget is spent.",
    kind: Kind::Integer { min: 1.0, max: 1e6 },
    default: "10000",
};
pub(super) const GAMES: Param = Param {
    key: "games",
    label: "Games per player",
    help: "Fitness is the mean over this many games. More are fairer, and slower.",
    kind: Kind::Integer { min: 1.0, max: 10_000.0 },
    default: "15",
};
pub(super) const START: Param = Param {
    key: "start",
    label: "Starting weights",
    help: "A preset, or none for all zeros. Any feature's name overrides its weight.",
    kind: Kind::Choice { options: &WEIGHT_SETS },
    default: "none",
};
pub(super) const FEATURES: Param = Param {
    key: "features",
    label: "Features to tune",
    help: "The others keep their starting weights. Attack and dig each have a default set of their own.",
    kind: Kind::Set { options: &Feature::NAMES },
    default: "landing_height+eroded_cells+row_transitions+column_transitions+holes+cumulative_wells+hole_depth+\
              rows_with_holes+diversity",
};
pub(super) const GOAL: Param = Param {
    key: "goal",
    label: "Goal",
    help: "Lines, the score under the rules' scoring, or 100 × lines + pieces; or, in the modern game, attack or \
           garbage rows dug for each piece.",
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
    help: "Where the champion is tested. 0 means the training board, or 10 rows if that is the default short one.",
    kind: Kind::Integer { min: 0.0, max: MAX_ROWS as f64 },
    default: "0",
};
pub(super) const TEST_GAMES: Param = Param {
    key: "test_games",
    label: "Held-out games",
    help: "The games, on unseen seeds, behind the final figure.",
    kind: Kind::Integer { min: 1.0, max: 100_000.0 },
    default: "200",
};
pub(super) const TEST_CAP: Param = Param {
    key: "test_cap",
    label: "Held-out piece cap",
    help: "A held-out game is stopped after this many pieces. For attack the default is 500, and for dig 1,000.",
    kind: PIECES,
    default: "100000",
};
