//! The genetic algorithm's parameters.

use super::{breeding::Selection, coding::Coding};
use crate::{
    params::{Kind, Param, Schema, Settings},
    train::parameters::{GAMES, GENERATIONS, POPULATION, with_shared_params},
};

const SHARE: Kind = Kind::Number { min: 0.0, max: 1.0 };
/// The largest size of `min` and `max`.
pub const MAX_BOUND: f64 = 1000.0;
const BOUND: Kind = Kind::Number { min: -MAX_BOUND, max: MAX_BOUND };

pub const SCHEMA: Schema = Schema {
    name: "genetic",
    title: "Genetic algorithm",
    summary: "Evolves a population of players. Better players have more children. A child's genes \
        are mixed from its parents, with some random changes.",
    params: with_shared_params![
        POPULATION,
        GENERATIONS,
        Param {
            key: "gap",
            label: "Generation gap",
            help: "The share of the population that is replaced by children in each generation.",
            kind: SHARE,
            default: "0.9",
        },
        Param {
            key: "elite_rate",
            label: "Elite rate",
            help: "The share of the survivors that is chosen for having the best fitness. The other \
                survivors are chosen at random.",
            kind: SHARE,
            default: "1",
        },
        Param {
            key: "crossover",
            label: "Crossover",
            help: "The chance that a child mixes two parents instead of copying one.",
            kind: SHARE,
            default: "1",
        },
        Param {
            key: "mutation",
            label: "Mutation",
            help: "The chance that each bit of a child flips.",
            kind: SHARE,
            default: "0.011",
        },
        Param {
            key: "selection",
            label: "Selection",
            help: "How parents are chosen. Tournament: the best of a few random players. Roulette: at \
                random, in proportion to fitness.",
            kind: Kind::Choice { options: &["tournament", "roulette"] },
            default: "tournament",
        },
        Param {
            key: "tournament",
            label: "Tournament size",
            help: "Larger tournaments favour the best more strongly.",
            kind: Kind::Integer { min: 1.0, max: 1000.0 },
            default: "5",
        },
        Param {
            key: "gray",
            label: "Gray code",
            help: "When on, the genes of two neighbouring values differ in only one bit. When off, genes \
                are plain binary numbers.",
            kind: Kind::Switch,
            default: "on",
        },
        Param {
            key: "bits",
            label: "Bits per weight",
            help: "With more bits, a weight can change in smaller steps.",
            kind: Kind::Integer { min: 2.0, max: 24.0 },
            default: "10",
        },
        Param {
            key: "min",
            label: "Lowest weight",
            help: "The weight of a gene whose bits are all 0.",
            kind: BOUND,
            default: "-10",
        },
        Param {
            key: "max",
            label: "Highest weight",
            help: "The largest weight that a gene can stand for.",
            kind: BOUND,
            default: "10",
        },
        Param {
            key: "average",
            label: "Average the best",
            help: "The result is the average of the best fifth of recent generations. The single best \
                player was often just lucky.",
            kind: Kind::Switch,
            default: "on",
        },
        Param { default: "5", ..GAMES },
    ],
    textbook: Some(
        "generations=10,mutation=0,selection=roulette,average=off,games=3,\
         features=lines+piece_top+sealed_cells+sealed_cover,goal=score,test_cap=10000",
    ),
};

pub fn selection(settings: &Settings) -> Selection {
    match settings.word("selection") {
        "roulette" => Selection::Roulette,
        _ => Selection::Tournament(settings.count("tournament")),
    }
}

pub fn coding(settings: &Settings) -> Coding {
    let [min, max] = ["min", "max"].map(|key| settings.number(key));
    Coding { bits: settings.count("bits"), gray: settings.is_on("gray"), min, max }
}
