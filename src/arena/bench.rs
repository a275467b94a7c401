//! The fixed work that benchmarks time, and one number that changes whenever play changes.

use super::{Job, MAX_GAMES};
use crate::{
    Result, Seed,
    agents::Player,
    game::{Game, Randomizer, Rules},
    hash::fnv,
    record::{Record, Setup},
};

/// The players behind the signature, each with the pieces that it plays under each set of rules.
const SIGNATURE_AGENTS: [(&str, u64); 9] = [
    ("random", 100),
    ("greedy:weights=dt20", 2000),
    ("greedy:weights=lee,lookahead=2,well_depth=-0.1,sealed_cells=-0.2", 60),
    ("greedy:weights=takuma7,high_above=6,high_max_height=-1", 300),
    ("hamming", 100),
    ("network", 1000),
    ("uct:simulations=8", 60),
    ("mcts:evaluator=linear,iterations=16", 60),
    ("mcts:iterations=16", 60),
];

/// A hash of every move of a fixed set of games. It is the same on every platform.
pub fn signature() -> u32 {
    let rule_sets = [
        Rules::default(),
        Rules { randomizer: Randomizer::Bag, preview: 2, hold: true, ..Rules::with_rows(8) },
        Rules { randomizer: Randomizer::Nes, hold: true, clearing: false, ..Rules::with_rows(24) },
    ];
    let mut coordinates = Vec::new();
    for (agent, pieces) in SIGNATURE_AGENTS {
        for (seed, rules) in (1..).map(Seed).zip(rule_sets) {
            let mut game = Game::new(rules, seed);
            let mut player = Player::new(&agent.parse().expect("these specs are valid"), seed);
            for _ in 0..pieces {
                let Some(play) = player.decide(&mut game) else { break };
                game.play(play);
                coordinates.extend_from_slice(play.placement.cells().as_flattened());
            }
        }
    }
    fnv(coordinates.into_iter().map(u32::from))
}

/// The games behind the modern signature.
const MODERN_GAMES: [&[(&str, &str)]; 8] = [
    &[("agent", "beam:width=4"), ("mode", "modern"), ("pressure", "0.5")],
    &[("agent", "mcts:iterations=8"), ("mode", "modern")],
    &[("agent", "network:goal=score"), ("mode", "modern"), ("preview", "0")],
    &[("agent", "beam:width=3,depth=3"), ("mode", "cheese"), ("garbage", "18")],
    &[("agent", "beam:width=4,goal=score"), ("preview", "3"), ("hold", "on")],
    &[("agent", "network:goal=score"), ("rows", "12")],
    &[("agent", "greedy"), ("mode", "modern"), ("pressure", "1")],
    &[("agent", "random"), ("mode", "cheese")],
];
const MODERN_PIECES: u64 = 60;

/// A hash like [`signature`], for the modern game and the value networks.
pub fn modern_signature() -> Result<u32> {
    let mut words = Vec::new();
    for (seed, settings) in (1..).map(Seed).zip(MODERN_GAMES) {
        let Setup { rules, agent, .. } = Record::parse(settings)?.setup;
        let games = Job { rules, agent, seed, first: 0, games: 2, cap: Some(MODERN_PIECES) }.run()?;
        let counts = games.iter().flat_map(|game| [game.pieces, game.lines, game.score, game.holes.into()]);
        let attacks = games.iter().filter_map(|game| Some(game.tally?.attack));
        words.extend(counts.chain(attacks).map(|count| count as u32));
    }
    Ok(fnv(words))
}

/// The jobs that the benchmarks time, one for each important agent. They have more games than any benchmark plays.
pub fn workloads() -> Vec<Job> {
    let agents = [
        "greedy:weights=dt20",
        "greedy:weights=dt20,kernel=plain",
        "network",
        "mcts",
        "uct",
        "uct:preset=textbook",
    ];
    let job = |agent: &str| Job {
        rules: Rules::default(),
        agent: agent.parse().expect("these specs are valid"),
        seed: Seed::default(),
        first: 0,
        games: MAX_GAMES,
        cap: None,
    };
    agents.map(job).into()
}
