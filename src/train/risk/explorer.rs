//! Finds boards worth learning from, and the risk of each by looking one piece ahead.

use crate::{
    Random,
    eval::{Evaluator, Scored, first_best, network::Network},
    game::{Afterstate, Board, MAX_ROWS, MIN_ROWS, Piece, Placement, Rules},
};

use super::RiskSettings;

const PIECES: usize = Piece::ALL.len();
/// The moves of each piece that are on the shortlist.
const CANDIDATES: usize = 8;
/// How many of those the network judges, for all seven pieces together.
const JUDGED: usize = 16;
/// In the choice of the next move to judge, how much its score counts beside the log risk of its piece.
const SCORE_SHARE: f32 = 0.7;
/// Pieces are dealt in proportion to their risk to this power.
const DANGER_BIAS: f32 = 0.5;
/// The chance of playing any legal move. It shows the network the boards that no shortlist would choose.
const ANY_MOVE_CHANCE: f64 = 0.02;
/// The chance of playing any move of the shortlist.
const CANDIDATE_CHANCE: f64 = 0.05;
/// The chance of leaving a game for a fresh one, without which tall boards would crowd out short ones.
const RESTART_CHANCE: f64 = 0.002;
/// The lowest target, in log risk for each row of the board. Without it, the risks of very safe boards would keep
/// falling, because they are learnt only from each other.
const FLOOR_PER_ROW: f32 = -2.5;
const MIRROR_CHANCE: f64 = 0.5;
/// Random play takes the lowest of this many placements.
const PLACEMENTS_DRAWN: usize = 4;
/// The heights that fresh boards are drawn from. Published results use 10 and 20 rows, so those are favoured. `None` is
/// any height.
const HEIGHTS: [Option<u8>; 6] = [Some(10), Some(10), Some(20), None, None, None];

/// A board, and the output that the network should give for it.
#[derive(Clone, Copy, Debug)]
pub struct RiskSample {
    pub board: Board,
    pub log_risk: f32,
}

/// A board after some random play, of the given height or of any.
pub fn fresh_board(rows: Option<u8>, random: &mut Random) -> Board {
    let any = MIN_ROWS + random.below(usize::from(MAX_ROWS - MIN_ROWS) + 1) as u8;
    let drawn = HEIGHTS[random.below(HEIGHTS.len())];
    let mut board = Board::empty(rows.or(drawn).unwrap_or(any));
    for _ in 0..random.below(board.rows().into()) {
        let piece = Piece::ALL[random.below(PIECES)];
        let placements: Vec<_> = board.placements(piece).collect();
        if placements.is_empty() {
            break;
        }
        let lowest = (0..PLACEMENTS_DRAWN)
            .map(|_| placements[random.below(placements.len())])
            .min_by_key(|landing| landing.y);
        board.place(lowest.expect("some were drawn"), true);
    }
    board
}

/// What one game gives in a round.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// The target for its board.
    pub log_risk: f32,
    /// Its board in the next round.
    pub next: Board,
}

/// The safest move found for one piece. A piece with no room has no move, and a log risk of 0.
#[derive(Clone, Copy, Default)]
pub struct Reply {
    pub placement: Option<Placement>,
    pub log_risk: f32,
    /// How many moves of the piece's shortlist have been judged.
    judged: usize,
}

pub struct Explorer<'a> {
    network: &'a Network,
    settings: RiskSettings,
    shortlist: Evaluator,
    ranked: [Vec<Scored>; PIECES],
}

impl<'a> Explorer<'a> {
    pub fn new(network: &'a Network, shortlist: Evaluator, settings: RiskSettings) -> Self {
        Self { network, settings, shortlist, ranked: Default::default() }
    }

    /// The best reply to each piece.
    ///
    /// A board's risk is a mean over the pieces, so the worst pieces decide most of it. Each piece gets one look, and the
    /// other looks go to the pieces that are still dangerous and have a promising move left.
    pub fn replies(&mut self, board: &Board) -> [Reply; PIECES] {
        let position = Afterstate::new(Rules::with_rows(board.rows()), *board);
        let mut replies = [Reply::default(); PIECES];
        let mut priorities = [0.0; PIECES];
        for (index, piece) in Piece::ALL.into_iter().enumerate() {
            self.shortlist.rank(&position.deal(piece), CANDIDATES, &mut self.ranked[index]);
            priorities[index] = self.judge_next(board, index, &mut replies[index]);
        }
        for _ in PIECES..JUDGED {
            let index = first_best(priorities).unwrap_or(0);
            priorities[index] = self.judge_next(board, index, &mut replies[index]);
        }
        replies
    }

    /// Judges the next move of a piece's shortlist. Returns how much the move after it deserves a look.
    fn judge_next(&self, board: &Board, piece: usize, reply: &mut Reply) -> f32 {
        let ranked = &self.ranked[piece];
        if let Some(scored) = ranked.get(reply.judged) {
            let placement = scored.play.placement;
            let log_risk = self.network.log_risk(&board.with(placement));
            if log_risk < reply.log_risk {
                (reply.placement, reply.log_risk) = (Some(placement), log_risk);
            }
            reply.judged += 1;
        }
        let priority = |next: &Scored| reply.log_risk + SCORE_SHARE * (next.score - ranked[0].score);
        ranked.get(reply.judged).map_or(f32::NEG_INFINITY, priority)
    }

    /// The log risk that a board should have, given the replies to its pieces.
    pub fn target(&self, board: &Board, replies: &[Reply; PIECES]) -> f32 {
        let risk = replies.iter().map(|reply| libm::exp(reply.log_risk.into())).sum::<f64>() / PIECES as f64;
        let floor = FLOOR_PER_ROW * f32::from(board.rows());
        (libm::log(f64::from(self.settings.discount) * risk) as f32).max(floor)
    }

    /// Finds the target for a board, and plays one move on it.
    pub fn visit(&mut self, board: &Board, random: &mut Random) -> Visit {
        let replies = self.replies(board);
        // Good play seldom meets danger, so the worse pieces are dealt more often, and some moves are careless.
        let piece = random.weighted(&replies.map(|reply| libm::exp(f64::from(DANGER_BIAS * reply.log_risk))));
        let ranked = &self.ranked[piece];
        let next = match replies[piece].placement.filter(|_| !random.chance(RESTART_CHANCE)) {
            None => fresh_board(self.settings.rows, random),
            Some(_) if random.chance(ANY_MOVE_CHANCE) => {
                let placements: Vec<_> = board.placements(Piece::ALL[piece]).collect();
                board.with(placements[random.below(placements.len())])
            }
            Some(_) if random.chance(CANDIDATE_CHANCE) => {
                board.with(ranked[random.below(ranked.len())].play.placement)
            }
            Some(best) => board.with(best),
        };
        let next = if random.chance(MIRROR_CHANCE) { next.mirrored() } else { next };
        Visit { log_risk: self.target(board, &replies), next }
    }
}
