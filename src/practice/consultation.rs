//! A turn put to an agent: for its move in any game, and in the research game for its ranking of a person's.

use serde::{Deserialize, Serialize};

use super::{Advice, advice::judge, reason};
use crate::{
    Result, Seed,
    agents::{AgentSpec, Explanation},
    game::{
        Forecast, Game, Grid, Mode, Move, Observation, Piece, Placement, Rules, Ruleset, Snapshot, Start,
        Totals, modern::Matrix,
    },
    refuse,
    session::{Inspection, Setup},
};

/// A turn as plain data, to be sent to a worker. It holds only what the player could see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Question {
    /// The rules.
    pub rules: Rules,
    /// The game's seed, for the agent's own randomness and for what is left in the bag.
    pub seed: Seed,
    /// The pieces placed before this turn.
    pub number: u64,
    /// The board, as text.
    pub board: String,
    /// The piece in hand, then the preview.
    pub pieces: Vec<Piece>,
    /// The piece set aside.
    pub held: Option<Piece>,
    /// Whether the turn's hold is spent.
    pub hold_used: bool,
    /// The move that was made, as its hold, rotation, x and y.
    pub played: Option<(bool, u8, u8, u8)>,
}

impl Question {
    fn new(turn: &Observation, seed: Seed, number: u64, played: Option<Move>) -> Self {
        Self {
            rules: turn.position.rules,
            seed,
            number,
            board: Grid::from(&turn.position.board).to_string(),
            pieces: [turn.piece].into_iter().chain(turn.position.preview.pieces()).collect(),
            held: turn.position.held,
            hold_used: turn.hold_used,
            played: played
                .map(|Move { placement, hold }| (hold, placement.rotation, placement.x, placement.y)),
        }
    }

    /// See [`Consultation::put_to`].
    pub fn put_to(&self, agent: &AgentSpec) -> Result<Inspection> {
        Consultation::from(self.clone()).put_to(agent)
    }

    /// The hint and the judgement that follow from that decision.
    pub fn advise(&self, explanation: &Explanation) -> Result<Advice> {
        let ranked = |rank| explanation.candidates.iter().find(|candidate| candidate.rank == rank);
        let turn = self.turn()?;
        let played = self.played_move(&turn)?;
        Ok(Advice {
            reason: ranked(1).map(|best| reason::for_hint(best, ranked(2))),
            judgement: played.map(|played| judge(&turn, explanation, ranked(1), played)),
        })
    }

    fn turn(&self) -> Result<Observation> {
        let start = Start {
            grid: self.board.parse()?,
            held: self.held,
            queue: self.pieces.clone(),
            ..Start::default()
        };
        let setup = Setup { seed: self.seed, rules: self.rules, start, ..Setup::default() };
        Ok(Observation { hold_used: self.hold_used, ..setup.turn(self.number)? })
    }

    fn played_move(&self, turn: &Observation) -> Result<Option<Move>> {
        let Some((hold, rotation, x, y)) = self.played else { return Ok(None) };
        let piece = if hold { turn.swap_piece() } else { Some(turn.piece) };
        // A move that loses rests on the stack, with some of its cells above the top.
        let is_inside =
            |placement: &Placement| usize::from(x) < placement.pose().positions() && y <= self.rules.rows;
        match piece.map(|piece| Placement { piece, rotation, x, y }).filter(is_inside) {
            Some(placement) => Ok(Some(Move { placement, hold })),
            None => refuse!("the move that was played does not lie on the board"),
        }
    }
}

/// A [`Question`], with what the player could remember of the pieces that have gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct Consultation {
    /// The turn.
    #[serde(flatten)]
    pub question: Question,
    /// See [`Snapshot::seen`](crate::game::Snapshot::seen). Without it, the bag is guessed from the seed.
    #[cfg_attr(test, ts(optional))]
    pub seen: Option<Vec<Piece>>,
    /// The rest of the turn, if the game is a modern one.
    #[cfg_attr(test, ts(optional))]
    pub modern: Option<ModernTurn>,
}

/// What a turn of a modern game has beyond its board and pieces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct ModernTurn {
    /// The rules.
    pub ruleset: Ruleset,
    /// See [`Matrix::counts`].
    pub counts: [u64; Snapshot::MODERN_KEYS.len()],
}

impl Consultation {
    /// The game's turn, unless its queue has run out.
    pub(super) fn new(
        game: &Game,
        matrix: Option<&Matrix>,
        seed: Seed,
        played: Option<Move>,
    ) -> Option<Self> {
        let mut question = Question::new(game.turn()?, seed, game.totals().pieces, played);
        if let Some(matrix) = matrix {
            question.board = matrix.stack.field.grid().to_string();
        }
        let modern = matrix.map(|matrix| ModernTurn { ruleset: matrix.ruleset, counts: matrix.counts() });
        Some(Self { question, seen: Some(game.snapshot(Grid::default()).seen), modern })
    }

    /// Begins an agent's decision on the turn, unless it cannot play this game.
    pub fn put_to(&self, agent: &AgentSpec) -> Result<Inspection> {
        let agent = agent.in_mode(self.modern.as_ref().map_or(Mode::Research, |turn| turn.ruleset.mode))?;
        agent.check_models()?;
        let Question { seed, number, board, .. } = &self.question;
        Ok(match self.matrix()? {
            Some(matrix) => Inspection::of_modern(&agent, *seed, &self.turn()?, &matrix, board.parse()?),
            None => Inspection::new(&agent, *seed, self.turn()?, board.parse()?, *number),
        })
    }

    /// See [`Question::advise`]. Only in the research game has an agent any advice.
    pub fn advise(&self, explanation: &Explanation) -> Result<Option<Advice>> {
        self.modern.is_none().then(|| self.question.advise(explanation)).transpose()
    }

    /// The turn, as the agent is shown it.
    pub fn turn(&self) -> Result<Observation> {
        // Of a modern game, this is the dealer's turn, which has no board.
        let board = if self.modern.is_some() { String::new() } else { self.question.board.clone() };
        let question = Question { board, ..self.question.clone() };
        let Some(seen) = &self.seen else { return question.turn() };
        // As move 0, since a later one would be dealt again from the seed only to guess at the bag.
        let mut turn = Question { number: 0, ..question }.turn()?;
        turn.position.forecast = Forecast::new(self.question.rules.randomizer);
        seen.iter().for_each(|&piece| turn.position.forecast.observe(piece));
        Ok(turn)
    }

    fn matrix(&self) -> Result<Option<Matrix>> {
        let Some(ModernTurn { ruleset, counts }) = self.modern else { return Ok(None) };
        let Question { seed, number, board, .. } = &self.question;
        let totals = Totals { pieces: *number, ..Totals::default() };
        let snapshot = Snapshot { totals, grid: board.parse()?, modern: counts, ..Snapshot::default() };
        Matrix::from_snapshot(ruleset, *seed, &snapshot).map(Some)
    }
}

impl From<Question> for Consultation {
    fn from(question: Question) -> Self {
        Self { question, seen: None, modern: None }
    }
}
