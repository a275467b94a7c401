//! The input of an agent in JavaScript: the legal moves with their results, and the state of the turn.
//!
//! Moves cross to JavaScript as one list of numbers, since an object for each would cost more than the rest of a
//! decision. For each move the list has its piece, hold and spin; its four cells; [`feature_names`]; and the height of
//! the board that it leaves, with that many rows from the top down. Bit x of a row is its column x.

use crate::{
    Result,
    eval::{Feature, MoveResult, plain::LockedPiece},
    game::{
        MAX_HEIGHT, Move, Piece, WIDTH,
        modern::{Field, Position, Spin, Stack},
    },
    refuse,
};

/// The features of both games. One that does not count in a game is 0 there, so that the same code plays both.
pub fn feature_names() -> impl Iterator<Item = &'static str> {
    Feature::NAMES.into_iter()
}

/// A move's features in the order of [`feature_names`], and the rows that it clears as a bitmask.
pub(crate) fn measure(position: &Position, play: Move, spin: Spin) -> ([f32; Feature::ALL.len()], u64) {
    let Position { stack, rules, .. } = position;
    if !rules.is_modern() {
        let board = stack.field.window(0, rules.rows);
        let locked = LockedPiece::new(&board, play.placement, rules.clearing);
        return (Feature::ALL.map(|feature| locked.measure(feature)), locked.cleared.into());
    }
    let after = MoveResult::new(position, play, spin);
    let measure = |feature: Feature| if feature.counts_in(rules.mode) { after.measure(feature) } else { 0.0 };
    (Feature::ALL.map(measure), after.lock.cleared)
}

/// Replaces `numbers` with the moves of a position.
pub fn write(position: &Position, numbers: &mut Vec<f32>) {
    numbers.clear();
    position.for_each_move(|play, spin| {
        let placement = play.placement;
        numbers.extend([placement.piece as u8, play.hold.into(), spin as u8].map(f32::from));
        numbers.extend(placement.cells().as_flattened().iter().copied().map(f32::from));
        let (features, cleared) = measure(position, play, spin);
        numbers.extend(features);
        let mut field = position.stack.field;
        field.add(placement);
        field.remove(cleared);
        numbers.push(field.height().into());
        numbers.extend(rows(&field).map(f32::from));
    });
}

fn rows(field: &Field) -> impl Iterator<Item = u16> {
    let row = |y| field.columns.iter().rev().fold(0, |row, column| row << 1 | (column >> y & 1) as u16);
    (0..field.height()).rev().map(row)
}

/// The turn of `piece` on another board, by the rules of `position`. It has no hold, combo or waiting rows.
pub fn position_on(position: &Position, rows: &[u16], piece: Piece) -> Result<Position> {
    let rules = position.rules;
    let height = if rules.is_modern() { MAX_HEIGHT } else { rules.rows };
    let stack = &rows[rows.iter().take_while(|&&row| row == 0).count()..];
    if stack.len() > height.into() {
        refuse!(
            "board_too_high",
            "a board in this game has at most {max|# row|# rows}, not {height}",
            height,
            stack.len()
        );
    }
    let column = |x| stack.iter().fold(0, |column, row| column << 1 | u64::from(row >> x & 1));
    let field = Field { columns: std::array::from_fn::<_, WIDTH, _>(column) };
    if rules.clearing && field.full_rows() != 0 {
        refuse!("board_has_full_row", "a board cannot have a full row");
    }
    let mut imagined = Position::new(Stack { field, ..Stack::default() }, rules);
    // Garbage is dug from the top, so what is left of it is what the two boards share at the bottom.
    let own: Vec<u16> = self::rows(&position.stack.field).collect();
    let shared = own.iter().rev().zip(stack.iter().rev()).take_while(|(own, other)| own == other).count();
    imagined.stack.cheese.rows = position.stack.cheese.rows.min(shared as u8);
    imagined.queue.push(piece);
    imagined.hold_used = true;
    Ok(imagined)
}

/// Appends the state of the turn: its mode, rows, combo, back-to-back and waiting rows; the held piece, or -1;
/// how many pieces are in view, and those; and the rows of the board, as a move has them.
pub fn append_turn(Position { stack, queue, held, rules, .. }: &Position, numbers: &mut Vec<f32>) {
    let number = |piece: Option<Piece>| piece.map_or(-1.0, |piece| f32::from(piece as u8));
    numbers.extend([rules.mode as u8, rules.rows, stack.combo, (stack.chain > 0).into()].map(f32::from));
    numbers.extend([stack.pending.into(), number(*held), queue.len() as f32]);
    numbers.extend((0..queue.len()).map(|index| number(queue.get(index))));
    numbers.extend(rows(&stack.field).map(f32::from));
}
