//! Finds boards worth learning from, and the risk of each by looking one piece ahead.

use crate::{
    Random, Seed,
    eval::{
        Evaluator, Scored, Weights,
        network::{DISCOUNT, Network},
    },
    game::{Afterstate, Board, MAX_ROWS, MIN_ROWS, Piece, Rules},
};

const PIECES: usize = Piece::ALL.len();
/// The moves of each piece that the network judges.
const CANDIDATES: usize = 6;
/// Pieces are dealt in proportion to their risk to this power.
const DANGER_BIAS: f32 = 0.4;
/// The chance of playing any of the candidates instead of the best.
const RANDOM_MOVE_CHANCE: f64 = 0.1;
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

pub struct Explorer<'a> {
    network: &'a Network,
    /// Whether `dt10` chooses the moves instead of the network.
    steered: bool,
    rows: Option<u8>,
    random: Random,
    shortlist: Evaluator,
    ranked: [Vec<Scored>; PIECES],
}

impl<'a> Explorer<'a> {
    pub fn new(network: &'a Network, steered: bool, rows: Option<u8>, seed: Seed) -> Self {
        let shortlist = Evaluator::new(Weights::preset("dt10").expect("dt10 is a preset").into());
        Self { network, steered, rows, random: seed.stream(), shortlist, ranked: Default::default() }
    }

    /// The sample for a board, and the board to visit next.
    pub fn visit(&mut self, board: &Board) -> (RiskSample, Board) {
        let position = Afterstate::new(Rules::with_rows(board.rows()), *board);
        let after = |scored: &Scored| {
            let mut board = *board;
            board.place(scored.play.placement, true);
            board
        };
        let mut log_risks = [0.0f32; PIECES];
        let mut best = [0; PIECES];
        for (index, piece) in Piece::ALL.into_iter().enumerate() {
            self.shortlist.rank(&position.deal(piece), CANDIDATES, &mut self.ranked[index]);
            let considered = if self.steered { 1 } else { CANDIDATES };
            for (rank, scored) in self.ranked[index].iter().take(considered).enumerate() {
                let log_risk = self.network.log_risk(&after(scored));
                if log_risk < log_risks[index] {
                    log_risks[index] = log_risk;
                    best[index] = rank;
                }
            }
        }
        let risk = log_risks.iter().map(|&log_risk| libm::exp(log_risk.into())).sum::<f64>() / PIECES as f64;
        let floor = FLOOR_PER_ROW * f32::from(board.rows());
        let log_risk = (libm::log(f64::from(DISCOUNT) * risk) as f32).max(floor);
        let seen = if self.random.chance(MIRROR_CHANCE) { board.mirrored() } else { *board };

        // Good play seldom meets danger, so the worse pieces are dealt more often, and some moves are careless.
        let piece =
            self.random.weighted(&log_risks.map(|log_risk| libm::exp(f64::from(DANGER_BIAS * log_risk))));
        let ranked = &self.ranked[piece];
        let next = if ranked.is_empty() || self.random.chance(RESTART_CHANCE) {
            fresh_board(self.rows, &mut self.random)
        } else if self.random.chance(RANDOM_MOVE_CHANCE) {
            after(&ranked[self.random.below(ranked.len())])
        } else {
            after(&ranked[best[piece]])
        };
        (RiskSample { board: seen, log_risk }, next)
    }
}
