//! A match's moves in about seven bits each, so that its link fits in a chat message. `docs/formats.md` has the format.
//!
//! The seed gives the pieces and the earlier moves give the board, so a move need only say which resting place it took.

use super::{Match, MoveHistory, Side, history::PlayedMove};
use crate::{
    Result,
    game::{MAX_HEIGHT, Move, Piece, Placement, Turn, modern::Spin},
    quoted, refuse,
};

/// The plain notation counts as version 1.
const VERSION: &str = "2";
/// The digits of base64url.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DIGIT_BITS: u32 = 6;
const COUNT_BITS: u32 = 12;
const CHECKSUM_BITS: u32 = 23;

/// Which of its piece's [`resting_places`] a move took, and how many there were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlaceIndex {
    index: u32,
    count: u32,
}

impl PlaceIndex {
    pub fn of(turn: &Turn, placement: Placement, spin: Spin) -> Self {
        let places = resting_places(turn, placement.piece);
        let index = places.iter().position(|&place| place == (placement, spin));
        Self { index: index.expect("a piece locks at rest") as u32, count: places.len() as u32 }
    }
}

/// Every way in which a piece [can lock](Turn::can_lock). Links depend on this order. The move generator would not do, since it
/// may have no 180° turn, and gives only the best spin.
fn resting_places(turn: &Turn, piece: Piece) -> Vec<(Placement, Spin)> {
    let field = turn.stack().expect("a match is a modern game").field;
    let mut places = Vec::new();
    for (rotation, pose) in (0..).zip(piece.poses()) {
        for x in 0..pose.positions() as u8 {
            let cells = Placement { piece, rotation, x, y: 0 }.cells();
            let blocked = cells.iter().fold(0, |rows, &[x, y]| rows | field.columns[usize::from(x)] >> y);
            let resting = !blocked & (blocked << 1 | 1);
            for y in (0..=MAX_HEIGHT - pose.height).filter(|y| resting >> y & 1 == 1) {
                let placement = Placement { piece, rotation, x, y };
                let can_spin = piece == Piece::T || turn.rules.ruleset.has_all_spins();
                let is_possible = |&spin: &Spin| can_spin && turn.can_lock(placement, spin);
                let spins = [Spin::Mini, Spin::Full].into_iter().filter(is_possible);
                places.extend([Spin::None].into_iter().chain(spins).map(|spin| (placement, spin)));
            }
        }
    }
    places
}

/// FNV-1a of the moves themselves. Almost any bits decode to some match, so only this shows that it is the right one.
fn checksum(history: &MoveHistory) -> u32 {
    let bytes = history.moves().flat_map(|(side, Move { placement, hold }, spin)| {
        let Placement { piece, rotation, x, y } = placement;
        [side as u8, hold.into(), piece as u8, rotation, x, y, spin as u8]
    });
    let bytes = bytes.chain([history.is_retry.into()]);
    bytes.fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// In truncated binary, the first few of `count` numbers are a bit shorter than the rest. Gives their width and how
/// many they are.
fn short_codes(count: u32) -> (u32, u32) {
    let width = count.ilog2();
    (width, (2 << width) - count)
}

/// The lowest `width` bits of a number, the highest of them first.
fn bits_of(number: u32, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |bit| number >> bit & 1 == 1)
}

/// The number that the next `width` bits spell, if there are that many.
fn read_number(bits: &mut impl Iterator<Item = bool>, width: u32) -> Option<u32> {
    (0..width).try_fold(0, |number, _| Some(number << 1 | u32::from(bits.next()?)))
}

pub(super) fn pack(history: &MoveHistory) -> String {
    let mut bits = vec![history.is_retry];
    bits.extend(bits_of(history.list.len() as u32, COUNT_BITS));
    bits.extend(bits_of(checksum(history), CHECKSUM_BITS));
    for &PlayedMove { side, play, place: PlaceIndex { index, count }, .. } in &history.list {
        bits.extend([side == Side::Second, play.hold]);
        let (width, short) = short_codes(count);
        bits.extend(if index < short { bits_of(index, width) } else { bits_of(index + short, width + 1) });
    }
    bits.resize(bits.len().next_multiple_of(DIGIT_BITS as usize), false);
    let mut bits = bits.into_iter();
    let digits = std::iter::from_fn(|| read_number(&mut bits, DIGIT_BITS));
    let digits: String = digits.map(|digit| char::from(DIGITS[digit as usize])).collect();
    format!("{VERSION}.{digits}")
}

/// Reads packed moves, and plays them on `state`.
pub(super) fn unpack(text: &str, state: &mut Match) -> Result<MoveHistory> {
    let (version, digits) = text.split_once('.').unwrap_or((VERSION, ""));
    if version != VERSION {
        refuse!(
            "moves_version",
            "the moves are packed in version {version}, and this release reads version {supported}",
            quoted(version),
            VERSION
        );
    }
    let digits = digits.bytes().map_while(|digit| DIGITS.iter().position(|&known| known == digit));
    let mut bits = digits.flat_map(|digit| bits_of(digit as u32, DIGIT_BITS));
    // Packing them again checks the checksum, and that nothing follows the last move.
    match read_history(&mut bits, state).filter(|history| pack(history) == text) {
        Some(history) => Ok(history),
        None => {
            refuse!("moves_damaged", "the moves are cut off or damaged, or were played with another seed")
        }
    }
}

fn read_history(bits: &mut impl Iterator<Item = bool>, state: &mut Match) -> Option<MoveHistory> {
    let mut history = MoveHistory { list: Vec::new(), is_retry: bits.next()? };
    let count = read_number(bits, COUNT_BITS)?;
    read_number(bits, CHECKSUM_BITS)?;
    for _ in 0..count {
        let played = read_move(bits, state)?;
        state.play_move(played.side, played.play, played.spin).ok()?;
        history.list.push(played);
    }
    Some(history)
}

fn read_move(bits: &mut impl Iterator<Item = bool>, state: &Match) -> Option<PlayedMove> {
    let (side, hold) = (Side::BOTH[usize::from(bits.next()?)], bits.next()?);
    let mut game = state.side(side).now().game.clone();
    if hold {
        game.hold();
    }
    let places = resting_places(game.state(), game.turn()?.hand.piece);
    let count = Some(places.len() as u32).filter(|&count| count > 0)?;
    let (width, short) = short_codes(count);
    let mut index = read_number(bits, width)?;
    if index >= short {
        index = (index << 1 | u32::from(bits.next()?)) - short;
    }
    let (placement, spin) = places[index as usize];
    Some(PlayedMove { side, play: Move { placement, hold }, spin, place: PlaceIndex { index, count } })
}
