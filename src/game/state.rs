//! A game in progress, in any mode: the turn, what is hidden from the player, and the totals.

use serde::Serialize;

use super::{
    Forecast, Grid, Hand, Layout, Mode, Move, Piece, Preview, Rules, Snapshot, Tally, Totals, Turn,
    dealer::Dealer,
    modern::{GarbageState, Lock, MAX_SURPRISE, Spin, Stack},
};
use crate::{
    Purpose, Result, Seed,
    game::{Board, Placement},
    refuse,
};

/// The board and pieces that a game begins with. The default is an empty board and the seed's pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The cells already filled.
    pub grid: Grid,
    /// The piece already set aside.
    pub held: Option<Piece>,
    /// Pieces to deal before those of the seed.
    pub queue: Vec<Piece>,
    /// Whether the game stops when `queue` runs out.
    pub stop_after_queue: bool,
}

impl Start {
    /// The letters of the held piece and of the queue.
    pub fn letters(&self) -> String {
        Piece::letters(self.held.as_slice()) + &Piece::letters(&self.queue)
    }
}

/// Why a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// A piece had no room.
    Lost,
    /// The queue ran out.
    OutOfPieces,
    /// The last garbage row of a race is gone.
    Dug,
}

/// A game. Cloning it saves everything, so a clone meets the same pieces and the same garbage.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(super) turn: Turn,
    has_piece: bool,
    pub(super) dealer: Dealer,
    pub(super) garbage_seed: u64,
    lines: u64,
    score: u64,
    tally: Tally,
    pub(super) last_lock: Lock,
}

impl Game {
    /// A game on an empty board.
    pub fn new(rules: Rules, seed: Seed) -> Self {
        let layout = if rules.is_modern() {
            Layout::Stack(Stack::default())
        } else {
            Layout::Board(Board::empty(rules.rows))
        };
        Self::on(rules, seed, &Start::default(), layout).with_cheese()
    }

    /// A game from a given start, unless the rules do not allow that start. A race deals its first rows, unless that
    /// board has garbage.
    pub fn from_start(rules: Rules, seed: Seed, start: &Start) -> Result<Self> {
        Ok(Self::on_exact_board(rules, seed, start)?.with_cheese())
    }

    /// Like [`Self::from_start`], but a race deals no rows before its first move.
    pub fn on_exact_board(rules: Rules, seed: Seed, start: &Start) -> Result<Self> {
        rules.check()?;
        let mut layout = checked_layout(rules, &start.grid, start.held)?;
        match (&mut layout, rules.mode) {
            (Layout::Stack(stack), Mode::Cheese) => {
                stack.find_cheese(rules.garbage, start.grid.garbage_rows())
            }
            (Layout::Stack(stack), _) => stack.set_garbage_rows(start.grid.garbage_rows(), rules.ruleset),
            _ => {}
        }
        Ok(Self::on(rules, seed, start, layout))
    }

    /// The game that began from `start`, taken up at a snapshot. It meets the pieces that it would have met.
    pub fn from_snapshot(rules: Rules, seed: Seed, start: &Start, snapshot: &Snapshot) -> Result<Self> {
        if snapshot.queue.len() > usize::from(rules.preview) + 1 {
            refuse!(
                "queue_beyond_preview",
                "its queue is longer than a preview of {preview} allows",
                rules.preview
            );
        }
        let mut game = Self::on(rules, seed, start, checked_layout(rules, &snapshot.grid, snapshot.held)?);
        let Totals { pieces, lines, score } = snapshot.totals;
        (game.turn.number, game.lines, game.score) = (pieces, lines, score);

        // Every piece that was dealt is placed, in view or held.
        let in_play = pieces + snapshot.queue.len() as u64 + u64::from(snapshot.held.is_some());
        game.dealer = Dealer::new(seed, start, in_play.saturating_sub(start.held.is_some().into()));
        game.turn.hand = empty_hand(rules, snapshot.held);
        snapshot.queue.iter().for_each(|&piece| game.turn.hand.preview.push(piece));
        snapshot.seen.iter().for_each(|&piece| game.turn.hand.forecast.observe(piece));
        game.deal();
        game.turn.hand.hold_used = snapshot.hold_used;
        game.restore_modern_counts(snapshot)?;
        Ok(game)
    }

    fn on(rules: Rules, seed: Seed, start: &Start, layout: Layout) -> Self {
        let mut game = Self {
            turn: Turn { rules, number: 0, hand: empty_hand(rules, start.held), layout },
            has_piece: true,
            dealer: Dealer::new(seed, start, 0),
            // No series of games is long enough to reach this number, so the garbage has a stream of its own.
            garbage_seed: seed.derive(Purpose::Game, u64::MAX).0,
            lines: 0,
            score: 0,
            tally: Tally::default(),
            last_lock: Lock::default(),
        };
        game.deal();
        game
    }

    fn with_cheese(mut self) -> Self {
        let Rules { mode, garbage, .. } = self.turn.rules;
        if mode == Mode::Cheese && self.turn.stack().is_some_and(|stack| stack.cheese.rows == 0) {
            self.change_stack(|stack| stack.begin_dig(garbage));
        }
        self
    }

    fn restore_modern_counts(&mut self, snapshot: &Snapshot) -> Result<()> {
        let rules = self.turn.rules;
        let [
            attack,
            spins,
            perfect_clears,
            combo,
            chain,
            pending,
            rows,
            undealt,
            lost,
            surprise,
            garbage @ ..,
        ] = snapshot.modern;
        self.last_lock.is_lost = lost > 0;
        let Some(stack) = self.turn.stack_mut() else { return Ok(()) };
        self.tally = Tally { attack, spins, perfect_clears, garbage_left: None };
        stack.number = snapshot.totals.pieces;
        let byte = |count: u64| count.try_into().unwrap_or(u8::MAX);
        stack.combo = byte(combo);
        stack.surprise = byte(surprise).min(MAX_SURPRISE);
        stack.chain = byte(chain).min(rules.ruleset.longest_chain());
        stack.pending = pending.try_into().unwrap_or(u16::MAX);
        if rules.ruleset.tables().has_clean_garbage {
            // The hole counts from 1, so that 0 can mean none.
            let [rows, sent, attack_ends, hole] = garbage;
            stack.garbage = GarbageState {
                rows: byte(rows),
                sent: byte(sent),
                attack_ends,
                hole: byte(hole).checked_sub(1),
            };
        }
        if !stack.garbage.fits(stack.pending, stack.field.height()) {
            refuse!("garbage_does_not_fit", "its garbage does not fit its board and its waiting rows");
        }
        if rules.mode == Mode::Cheese {
            if rows > stack.field.height().into() || undealt > rules.garbage.into() {
                refuse!("too_much_garbage", "it has more garbage than its board or its race holds");
            }
            stack.cheese.undealt = undealt as u32;
            stack.set_cheese_rows(rows as u8);
        }
        Ok(())
    }

    /// All that [`Self::from_snapshot`] needs of the present turn. `grid` is the picture of its board.
    pub fn snapshot(&self, grid: Grid) -> Snapshot {
        let Hand { piece, preview, held, hold_used, forecast } = self.turn.hand;
        let Tally { attack, spins, perfect_clears, .. } = self.tally;
        let Stack { combo, chain, pending, cheese, surprise, garbage, .. } =
            self.stack().copied().unwrap_or_default();
        let (rows, undealt, lost) =
            (cheese.rows.into(), cheese.undealt.into(), self.last_lock.is_lost.into());
        Snapshot {
            totals: self.totals(),
            grid,
            queue: self.has_piece.then_some(piece).into_iter().chain(preview.pieces()).collect(),
            held,
            hold_used,
            seen: forecast.telling_pieces(),
            modern: [
                attack,
                spins,
                perfect_clears,
                combo.into(),
                chain.into(),
                pending.into(),
                rows,
                undealt,
                lost,
                surprise.into(),
                garbage.rows.into(),
                garbage.sent.into(),
                garbage.attack_ends,
                garbage.hole.map_or(0, |hole| u64::from(hole) + 1),
            ],
        }
    }

    /// The turn to be played, unless the queue has run out.
    #[inline]
    pub fn turn(&self) -> Option<&Turn> {
        self.has_piece.then_some(&self.turn)
    }

    /// The turn, even if the queue has run out. The piece in hand then means nothing.
    #[inline]
    pub fn state(&self) -> &Turn {
        &self.turn
    }

    /// Whether a piece will follow the one in hand.
    pub fn has_next_piece(&self) -> bool {
        !self.turn.hand.preview.is_empty() || !self.dealer.is_empty()
    }

    /// The stack of a modern game.
    #[inline]
    pub fn stack(&self) -> Option<&Stack> {
        self.turn.stack()
    }

    /// The stack of a modern game, for changing its combo or its waiting rows.
    pub fn stack_mut(&mut self) -> Option<&mut Stack> {
        self.turn.stack_mut()
    }

    /// Pieces, lines and score so far.
    #[inline]
    pub fn totals(&self) -> Totals {
        Totals { pieces: self.turn.number, lines: self.lines, score: self.score }
    }

    /// What a modern game adds to its totals.
    pub fn tally(&self) -> Option<Tally> {
        let left = self.stack()?.cheese.left();
        Some(Tally { garbage_left: (self.turn.rules.mode == Mode::Cheese).then_some(left), ..self.tally })
    }

    /// The last lock of a modern game. Before the first move of a race, it lists the garbage that was dealt.
    pub fn last_lock(&self) -> &Lock {
        &self.last_lock
    }

    /// Why the game has ended, if its last move ended it. A game is also lost when its turn has no legal move.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match self.stack() {
            _ if self.last_lock.is_lost => Some(Ending::Lost),
            Some(stack) if self.turn.rules.mode == Mode::Cheese && stack.cheese.left() == 0 => {
                Some(Ending::Dug)
            }
            _ => (!self.has_piece).then_some(Ending::OutOfPieces),
        }
    }

    /// Plays a legal move with the best spin that it can arrive with, and deals the next piece.
    #[inline]
    pub fn play(&mut self, play: Move) -> Lock {
        self.play_with_spin(play, self.turn.best_spin(play.placement))
    }

    /// Plays a legal move with the spin that a person or a bot gave it.
    #[inline]
    pub fn play_with_spin(&mut self, Move { placement, hold }: Move, spin: Spin) -> Lock {
        if hold {
            self.hold();
        }
        let lock = if let Layout::Board(board) = &mut self.turn.layout {
            let lock = Lock::of_rows(board.place(placement, self.turn.rules.clearing));
            self.score += self.turn.rules.scoring.points(lock.clear.lines.into());
            lock
        } else {
            self.lock_on_stack(placement, spin)
        };
        self.turn.number += 1;
        self.lines += u64::from(lock.clear.lines);
        self.deal();
        lock
    }

    fn lock_on_stack(&mut self, placement: Placement, spin: Spin) -> Lock {
        let rules = self.turn.rules;
        self.change_stack(|stack| stack.lock(placement, spin, &rules));
        let clear = self.last_lock.clear;
        self.score += u64::from(clear.points());
        self.tally.attack += u64::from(clear.attack());
        self.tally.spins += u64::from(clear.spin != Spin::None && clear.lines > 0);
        self.tally.perfect_clears += u64::from(clear.perfect);
        self.last_lock
    }

    /// The stack has the garbage's seed only during a change, since players can see the stack.
    fn change_stack(&mut self, change: impl FnOnce(&mut Stack) -> Lock) {
        if let Some(stack) = self.turn.stack_mut() {
            stack.garbage_seed = self.garbage_seed;
            self.last_lock = change(stack);
            stack.garbage_seed = 0;
        }
    }

    /// Holds the piece now, before a placement is chosen. Returns false if the rules do not allow it.
    pub fn hold(&mut self) -> bool {
        let hand = &mut self.turn.hand;
        if !self.turn.rules.hold || hand.hold_used || !self.has_piece {
            return false;
        }
        let in_hand = hand.piece;
        match hand.held.replace(in_hand) {
            Some(held) => hand.piece = held,
            None => self.deal(),
        }
        // The board has not changed, so neither has its worst piece.
        self.deal_worst(|_| in_hand);
        self.turn.hand.hold_used = true;
        true
    }

    /// With no preview, an agent cannot see what an empty hold slot would bring. A held piece only adds choices later,
    /// so every agent fills the slot unseen as soon as any piece is sure to fit.
    #[inline]
    pub fn fill_hold_unseen(&mut self) {
        let Turn { rules, hand, .. } = &self.turn;
        let has_room = || rules.is_modern() || self.turn.board().stack_height() + 2 <= rules.rows;
        if rules.hold && hand.held.is_none() && rules.preview == 0 && has_room() {
            self.hold();
        }
    }

    /// Under [`Randomizer::Worst`](super::Randomizer::Worst), puts the piece that `worst` finds for the board in hand, if a
    /// piece has just been dealt. The rules know no network, so whoever runs the game must call this before each turn.
    #[inline]
    pub fn deal_worst(&mut self, worst: impl FnOnce(&Turn) -> Piece) {
        if self.dealer.owes_worst {
            self.dealer.owes_worst = false;
            self.turn.hand.piece = worst(&self.turn);
        }
    }

    /// Replaces the unseen pieces with those of another seed, so that clones of a game can part ways.
    pub fn redeal(&mut self, seed: Seed) {
        self.dealer.random = seed.stream();
    }

    /// Switches to the seed's second stream of garbage holes. Two equal agents would otherwise mirror each other for ever.
    pub fn use_second_garbage_stream(&mut self) {
        self.garbage_seed ^= 1 << 63;
    }

    #[inline]
    fn deal(&mut self) {
        self.has_piece = self.dealer.deal(&mut self.turn.hand, &self.turn.rules);
        let surprises = std::mem::take(&mut self.dealer.surprises);
        if let Some(stack) = self.turn.stack_mut() {
            stack.surprise = stack.surprise.saturating_sub(1);
            stack.add_surprises(surprises);
        }
    }
}

fn empty_hand(rules: Rules, held: Option<Piece>) -> Hand {
    let forecast = Forecast::new(rules.randomizer);
    Hand { piece: Piece::I, preview: Preview::default(), held, hold_used: false, forecast }
}

/// The layout of a grid, unless the rules could not have led to that board and that held piece.
fn checked_layout(rules: Rules, grid: &Grid, held: Option<Piece>) -> Result<Layout> {
    if held.is_some() && !rules.hold {
        refuse!("held_needs_hold", "a held piece needs the hold rule");
    }
    if rules.is_modern() {
        return Stack::from_grid(grid).map(Layout::Stack);
    }
    let (height, board) = (grid.stack().len(), grid.board(rules.rows));
    if height > rules.rows.into() {
        refuse!(
            "stack_above_board",
            "the stack is {height} rows high, but the board has {rows} rows",
            height,
            rules.rows
        );
    }
    if let Some(y) = board.full_rows().checked_ilog2().filter(|_| rules.clearing) {
        let row = height - y as usize;
        refuse!(
            "full_row_with_clearing",
            "row {row} from the top of the stack is full; empty a cell, or turn clearing off",
            row
        );
    }
    Ok(Layout::Board(board))
}
