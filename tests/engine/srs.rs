use stacklab::game::{Board, Direction, Falling, Piece, Ruleset};

type Kicks = [(i8, i8); 5];

/// The published kicks, as (right, up), for a clockwise turn out of each rotation. The turn back has their
/// opposites.
const JLSTZ: [Kicks; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I: [Kicks; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

fn cells(falling: Falling) -> [(i8, i8); 4] {
    falling.placement().cells().map(|[x, y]| (x as i8, y as i8))
}

fn in_mid_air(piece: Piece, rotation: usize) -> Falling {
    let board = Board::empty(20);
    let start = Falling::spawn(piece, 20, Ruleset::Guideline).shifted(&board, 0, -10).unwrap();
    (0..rotation).fold(start, |falling, _| falling.turned(&board, Direction::Clockwise).unwrap())
}

#[test]
fn pieces_spawn_flat_and_turn_about_the_centre_of_their_box() {
    for piece in Piece::ALL {
        // Twice the centre, which for I and O lies between cells.
        let (x, y) = [(Piece::I, (9, 19)), (Piece::O, (9, 21))]
            .iter()
            .find(|pair| pair.0 == piece)
            .map_or((8, 20), |pair| pair.1);
        assert_eq!(
            cells(in_mid_air(piece, 0)).iter().map(|cell| cell.0).min(),
            Some(if piece == Piece::O { 4 } else { 3 })
        );
        for rotation in 0..4 {
            let mut expected =
                cells(in_mid_air(piece, rotation)).map(|(a, b)| ((x - y) / 2 + b, (x + y) / 2 - a));
            expected.sort_unstable();
            assert_eq!(cells(in_mid_air(piece, rotation + 1)), expected, "{piece} from {rotation}");
        }
    }
}

#[test]
fn every_kick_of_every_piece_is_the_published_one() {
    let mut reached = 0;
    for piece in Piece::ALL.into_iter().filter(|&piece| piece != Piece::O) {
        let table = if piece == Piece::I { I } else { JLSTZ };
        for (from, turn) in
            (0..4).flat_map(|from| [(from, Direction::Clockwise), (from, Direction::Anticlockwise)])
        {
            let to = (from + turn as usize) % 4;
            let kicks =
                if turn == Direction::Clockwise { table[from] } else { table[to].map(|(x, y)| (-x, -y)) };
            let targets =
                kicks.map(|(right, up)| cells(in_mid_air(piece, to)).map(|(x, y)| (x + right, y + up)));

            // Fill the board but for some of the five targets: the first that is clear must be taken.
            for open in 0..32 {
                let mut columns = [u32::MAX; 10];
                let opened = (0..5).filter(|kick| open >> kick & 1 == 1).flat_map(|kick| targets[kick]);
                opened.for_each(|(x, y)| columns[x as usize] &= !(1 << y));
                let first = targets
                    .iter()
                    .position(|cells| cells.iter().all(|&(x, y)| columns[x as usize] >> y & 1 == 0));
                let board = Board::from_columns(20, columns);
                let turned = in_mid_air(piece, from).turned(&board, turn);
                assert_eq!(in_mid_air(piece, from).kicked(&board, turn).map(|kicked| kicked.kick), first);
                assert_eq!(
                    turned.map(cells),
                    first.map(|kick| targets[kick]),
                    "{piece} from {from}, {turn:?}"
                );
                reached += usize::from(first.is_some_and(|kick| open == 1 << kick));
            }
        }
    }
    assert_eq!(reached, 6 * 8 * 5);
}
