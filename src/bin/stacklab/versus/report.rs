//! What `stacklab versus` prints.

use std::time::Duration;

use serde::Serialize;
use stacklab::versus::{
    MatchOutcome, Side,
    series::{MatchResult, Standings},
};

use super::one_match::{PlayedMatch, SideUsage};
use crate::{
    output::{self, count, figure, whole},
    processor,
};

#[derive(Serialize)]
struct Row<'a> {
    agent: &'a str,
    wins: usize,
    attack_per_piece: f64,
    /// Processor time where that is known.
    ms_per_move: f64,
    wall_ms_per_move: f64,
    forfeits: usize,
}

#[derive(Serialize)]
pub struct Report<'a> {
    players: [Row<'a>; 2],
    draws: usize,
    ci95: [f64; 2],
    share: f64,
    games: usize,
    mean_rounds: f64,
    stronger: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Vec<MatchResult>>,
    /// Whether Ctrl-C left matches unplayed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

impl<'a> Report<'a> {
    pub fn new(names: [&'a str; 2], played: &[PlayedMatch], lists_matches: bool, interrupted: bool) -> Self {
        let results: Vec<_> = played.iter().map(|played| played.result).collect();
        let Standings { games, wins, draws, share, ci95, stronger, attack_per_piece, mean_rounds, .. } =
            Standings::new(&results);
        // A forfeit loses a game, but it does not show who plays better.
        let is_played_out = |played: &&PlayedMatch| played.sides.iter().all(|side| side.forfeit.is_none());
        let played_out: Vec<_> = played.iter().filter(is_played_out).map(|played| played.result).collect();
        let stronger = stronger.filter(|&side| Standings::new(&played_out).stronger == Some(side));
        let row = |side: usize| {
            let usages = || played.iter().map(|played| &played.sides[side]);
            let moves = usages().map(|usage| usage.moves).sum::<u64>().max(1);
            let per_move = |time: fn(&SideUsage) -> Duration| {
                usages().map(time).sum::<Duration>().as_secs_f64() * 1000.0 / moves as f64
            };
            let wall_ms_per_move = per_move(|usage| usage.wall);
            Row {
                agent: names[side],
                wins: wins[side],
                attack_per_piece: attack_per_piece[side],
                ms_per_move: if processor::IS_KNOWN {
                    per_move(|usage| usage.processor)
                } else {
                    wall_ms_per_move
                },
                wall_ms_per_move,
                forfeits: usages().filter(|usage| usage.forfeit.is_some()).count(),
            }
        };
        let players = [0, 1].map(row);
        let matches = lists_matches.then_some(results);
        Self { players, draws, ci95, share, games, mean_rounds, stronger, matches, interrupted }
    }

    pub fn describe(&self) -> String {
        if self.games == 0 {
            return String::new();
        }
        let mut lines = Vec::from_iter(self.matches.as_ref().map(|matches| self.list(matches) + "\n"));
        let row = |player: &Row| {
            let attack = format!("{:.3}", player.attack_per_piece);
            vec![player.agent.into(), whole(player.wins as u64), attack, figure(player.ms_per_move)]
        };
        let time = if processor::IS_KNOWN { "processor ms a move" } else { "ms a move" };
        lines.push(output::table(&["player", "wins", "attack a piece", time], self.players.iter().map(row)));

        let [share, low, high] = [self.share, self.ci95[0], self.ci95[1]].map(|share| share * 100.0);
        let games = count(self.games as u64, "game");
        lines.push(format!(
            "\n{} won {share:.1}% of {games} (95% interval {low:.1}% to {high:.1}%), with {}.",
            self.players[0].agent,
            count(self.draws as u64, "draw")
        ));
        for player in self.players.iter().filter(|player| player.forfeits > 0) {
            lines.push(format!("{} forfeited {}.", player.agent, count(player.forfeits as u64, "game")));
        }
        lines.push(match self.stronger {
            Some(side) => format!("{} is the stronger.", self.players[side as usize].agent),
            None => "These games do not settle which is stronger.".into(),
        });
        lines.join("\n")
    }

    fn list(&self, matches: &[MatchResult]) -> String {
        let row = |result: &MatchResult| {
            let winner = match result.outcome {
                MatchOutcome::Won(side) => self.players[side as usize].agent,
                MatchOutcome::Draw => "(draw)",
            };
            vec![winner.into(), whole(result.pieces[0].max(result.pieces[1])), result.seed.to_string()]
        };
        output::table(&["winner", "rounds", "seed"], matches.iter().map(row))
    }
}
