//! Whether a queue can build a tiling, piece by piece, with moves that the rules allow.

use std::ops::Range;

use super::{
    MAX_PIECES,
    tiling::{Area, Cells, Tile},
};
use crate::game::{
    Piece, Placement, Ruleset, WIDTH,
    modern::{Field, placements},
};

/// The first pieces of a queue, four bits each and counted from 1. The first is highest, so that sorted queues with the
/// same beginning stand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedQueue(u64);

impl PackedQueue {
    pub fn new(pieces: &[Piece]) -> Self {
        let pack = |packed, (index, &piece): (usize, &Piece)| packed | (piece as u64 + 1) << (60 - 4 * index);
        Self(pieces.iter().take(MAX_PIECES + 1).enumerate().fold(0, pack))
    }

    fn get(self, index: usize) -> Option<Piece> {
        ((self.0 >> (60 - 4 * index)) as usize % 8).checked_sub(1).map(|piece| Piece::ALL[piece])
    }

    /// How many of each piece are among the first `length`.
    pub fn counts(self, length: usize) -> [u8; 7] {
        let mut counts = [0; 7];
        (0..length).filter_map(|index| self.get(index)).for_each(|piece| counts[piece as usize] += 1);
        counts
    }
}

/// What is known of one set of placed tiles.
#[derive(Clone, Copy, Default)]
struct Known {
    /// The number of the tiling that the rest is about.
    tiling: u64,
    /// The tiles that have been tried on this set, and those of them that can be placed, as bitmasks.
    tested: u16,
    placeable: u16,
    /// The first of the queues that were last here, and the pieces that they held, as a bitmask.
    visitor: usize,
    visited_with: u8,
}

/// A depth-first search over the orders of a tiling.
pub struct Orders {
    area: Area,
    ruleset: Ruleset,
    has_hold: bool,
    tiling: u64,
    /// By set of placed tiles.
    known: Vec<Known>,
    path: Vec<usize>,
    /// The first order that was found for the tiling, and the queues that can build it.
    solution: Option<Vec<usize>>,
    solved: Vec<Range<usize>>,
}

/// A tiling that is partly built.
#[derive(Clone, Copy)]
struct State {
    placed: u16,
    filled: Cells,
    /// An empty hold slot offers the same choices as one that holds the first piece. So with a hold, one piece is always
    /// kept, and a turn plays that piece or the next.
    kept: Option<Piece>,
    dealt: usize,
}

impl Orders {
    pub fn new(area: Area, ruleset: Ruleset, has_hold: bool) -> Self {
        let known = vec![Known::default(); 1 << area.pieces()];
        let (path, solved) = Default::default();
        Self { area, ruleset, has_hold, tiling: 0, known, path, solution: None, solved }
    }

    /// Tries a tiling on sorted queues. Gives the moves with which the first one that can build it does so.
    pub fn try_tiling(&mut self, tiles: &[Tile], queues: &[PackedQueue]) -> Option<Vec<Placement>> {
        self.tiling += 1;
        self.solved.clear();
        self.deal(
            tiles,
            queues,
            0..queues.len(),
            State { placed: 0, filled: self.area.filled, kept: None, dealt: 0 },
        );
        let mut filled = self.area.filled;
        let place = |index: usize| {
            let (_, placement) = on_field(filled, &tiles[index]);
            filled |= tiles[index].cells;
            placement
        };
        Some(self.solution.take()?.into_iter().map(place).collect())
    }

    /// Takes out the queues that can build the last tiling.
    pub fn remove_solved(&self, queues: &mut Vec<PackedQueue>) {
        let gone = PackedQueue(0);
        self.solved.iter().for_each(|range| queues[range.clone()].fill(gone));
        queues.retain(|&queue| queue != gone);
    }

    /// Goes on with the queues in `range`, which have dealt the same pieces so far, one next piece at a time.
    fn deal(&mut self, tiles: &[Tile], queues: &[PackedQueue], range: Range<usize>, state: State) {
        if self.path.len() == tiles.len() {
            self.solution.get_or_insert_with(|| self.path.clone());
            return self.solved.push(range);
        }
        if !self.is_first_visit(range.start, state) {
            return;
        }
        let mut start = range.start;
        while start < range.end {
            let next = queues[start].get(state.dealt);
            let end =
                start + queues[start..range.end].partition_point(|queue| queue.get(state.dealt) == next);
            let dealt = state.dealt + 1;
            if self.has_hold && state.dealt == 0 {
                self.deal(tiles, queues, start..end, State { kept: next, dealt, ..state });
            } else {
                self.place(tiles, queues, start..end, next, State { dealt, ..state });
                if state.kept != next {
                    self.place(tiles, queues, start..end, state.kept, State { kept: next, dealt, ..state });
                }
            }
            start = end;
        }
    }

    /// Tries each tile that is this piece.
    fn place(
        &mut self,
        tiles: &[Tile],
        queues: &[PackedQueue],
        range: Range<usize>,
        piece: Option<Piece>,
        state: State,
    ) {
        for (index, tile) in tiles.iter().enumerate() {
            if Some(tile.piece) == piece
                && state.placed >> index & 1 == 0
                && self.can_place(index, tile, state)
            {
                let after =
                    State { placed: state.placed | 1 << index, filled: state.filled | tile.cells, ..state };
                self.path.push(index);
                self.deal(tiles, queues, range.clone(), after);
                self.path.pop();
            }
        }
    }

    fn is_first_visit(&mut self, visitor: usize, state: State) -> bool {
        let known = &mut self.known[usize::from(state.placed)];
        if known.tiling != self.tiling {
            *known = Known { tiling: self.tiling, ..Known::default() };
        }
        let kept = 1 << state.kept.map_or(7, |piece| piece as u8);
        let earlier = if known.visitor == visitor { known.visited_with } else { 0 };
        (known.visitor, known.visited_with) = (visitor, earlier | kept);
        earlier & kept == 0
    }

    fn can_place(&mut self, index: usize, tile: &Tile, state: State) -> bool {
        let known = &mut self.known[usize::from(state.placed)];
        if known.tested >> index & 1 == 0 {
            known.tested |= 1 << index;
            known.placeable |= u16::from(is_reachable(state.filled, tile, self.ruleset)) << index;
        }
        known.placeable >> index & 1 == 1
    }
}

fn full_rows(filled: Cells) -> u8 {
    filled.to_le_bytes()[..WIDTH].iter().fold(u8::MAX, |all, column| all & column)
}

/// The field and a tile's place on it, with the full rows gone.
fn on_field(filled: Cells, &Tile { piece, rotation, x, rows, .. }: &Tile) -> (Field, Placement) {
    let (columns, full) = (filled.to_le_bytes(), full_rows(filled));
    let mut field = Field { columns: std::array::from_fn(|x| columns[x].into()) };
    field.remove(full.into());
    let rows_below = (rows - 1) & !rows;
    (field, Placement { piece, rotation, x, y: (rows_below & !full).count_ones() as u8 })
}

fn is_reachable(filled: Cells, tile: &Tile, ruleset: Ruleset) -> bool {
    if tile.skipped & !full_rows(filled) != 0 {
        return false;
    }
    let (field, placement) = on_field(filled, tile);
    let (mut rests, mut is_roofed) = (placement.y == 0, false);
    for [x, y] in placement.cells() {
        let column = field.columns[usize::from(x)];
        rests |= (column << 1) >> y & 1 == 1;
        is_roofed |= column >> y != 0;
    }
    rests
        && (!is_roofed
            || placements(&field, tile.piece, ruleset).iter().any(|&(other, _)| other == placement))
}
