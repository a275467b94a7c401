use stacklab::{
    Seed,
    game::{Board, Forecast, Game, Move, Piece, Randomizer, Rules, Scoring},
    record::Record,
    session::Session,
};

use crate::support::{assert_refused, assert_within, board, pairs, setup};

fn deal(randomizer: Randomizer, count: usize) -> Vec<Piece> {
    let mut forecast = Forecast::new(randomizer);
    let mut random = Seed(5).stream();
    let draw = |_| {
        let piece = forecast.draw(&mut random);
        forecast.observe(piece);
        piece
    };
    (0..count).map(draw).collect()
}

fn game(settings: &str) -> Game {
    let setup = setup(settings);
    Game::from_start(setup.rules, setup.seed, &setup.start).unwrap()
}

#[test]
fn equal_rotations_count_once() {
    assert_eq!(
        Piece::ALL.map(|piece| Board::empty(20).placements(piece).count()),
        [17, 9, 34, 17, 17, 34, 34]
    );
}

#[test]
fn a_placement_above_the_top_is_illegal_even_if_it_would_clear() {
    let board = board(4, "#########./########.#");
    assert_eq!(board.land(Piece::I, 1, 9), None);
    assert!(board.land(Piece::I, 0, 0).is_some());
}

#[test]
fn each_randomizer_deals_at_its_odds() {
    let repeats = |pieces: &[Piece]| pieces.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64;
    let uniform = deal(Randomizer::Uniform, 280_000);
    let nes = deal(Randomizer::Nes, 280_000);
    assert_within(repeats(&uniform), 40_000.0, 0.02, "uniform repeats");
    assert_within(repeats(&nes), 10_000.0, 0.04, "nes repeats");
    for (pieces, piece) in
        [&uniform, &nes].into_iter().flat_map(|pieces| Piece::ALL.map(|piece| (pieces, piece)))
    {
        assert_within(pieces.iter().filter(|&&other| other == piece).count() as f64, 40_000.0, 0.02, piece);
    }
    let bags = deal(Randomizer::Bag, 700);
    assert!(bags.chunks(7).all(|bag| Piece::ALL.iter().all(|piece| bag.contains(piece))));
    assert_ne!(bags[..7], bags[7..14]);
    assert_eq!(deal(Randomizer::Sz, 4), Piece::parse_queue("SZSZ").unwrap());
}

#[test]
fn the_seed_alone_fixes_the_pieces() {
    let pieces = |settings: &str| {
        let mut session = crate::support::session(settings);
        session.trace(None).unwrap();
        session.advance(12, &mut || false);
        session.report().moves.unwrap().iter().map(|play| play.piece.letter()).collect::<String>()
    };
    let expected = pieces("agent=greedy&seed=42");
    assert_eq!(expected, "JTLZJZIZOLSJ");
    for others in ["agent=random&rows=24", "agent=uct", "agent=mcts&preview=5", "agent=hamming&clearing=off"]
    {
        assert_eq!(pieces(&format!("seed=42&{others}")), expected, "{others}");
    }
    assert_ne!(pieces("agent=greedy&seed=43"), expected);
}

#[test]
fn lines_are_scored_and_removed_unless_clearing_is_off() {
    assert_eq!([1, 2, 3, 4].map(|lines| Scoring::Squared.points(lines)), [100, 400, 900, 1600]);
    assert_eq!([1, 2, 3, 4].map(|lines| Scoring::Classic.points(lines)), [40, 120, 300, 1200]);
    let play = |rules: &str| {
        let start =
            "board=T########./J.#######./#########.&queue=I&agent=greedy:weights=none,landing_height=-1";
        let mut session = crate::support::session(&format!("{start}&{rules}"));
        session.advance(5, &mut || false);
        let report = session.report();
        (report.lines, report.score, report.over, report.board.lines().join("/"))
    };
    assert_eq!(play("scoring=classic"), (2, 120, false, ".........I/J.#######I".into()));
    assert_eq!(play("clearing=off"), (0, 0, false, ".........I/T########I/J.#######I/#########I".into()));
}

#[test]
fn hold_swaps_once_a_move() {
    let mut game = game("hold=on&preview=2&queue=IOTSZ");
    let turn = *game.turn().unwrap();
    assert_eq!((turn.observation().swap_piece(), turn.moves().len()), (Some(Piece::O), 17 + 9));
    game.play(Move { placement: turn.board().land(Piece::O, 0, 0).unwrap(), hold: true });
    let state = |game: &Game| {
        (game.turn().unwrap().hand.piece, game.state().hand.held, game.state().hand.preview.first())
    };
    assert_eq!(state(&game), (Piece::T, Some(Piece::I), Some(Piece::S)));
    assert!(game.hold() && !game.hold());
    assert_eq!(state(&game), (Piece::I, Some(Piece::T), Some(Piece::S)));
    assert!(!Game::new(Rules::default(), Seed(1)).hold());
}

#[test]
fn a_queue_is_played_to_its_last_piece_even_with_hold() {
    for settings in ["queue=IOT", "queue=IOT&hold=on", "queue=IOT&hold=on&preview=5"] {
        let mut session = crate::support::session(settings);
        session.advance(99, &mut || false);
        assert_eq!((session.report().pieces, session.report().over), (3, false), "{settings}");
    }
}

#[test]
fn bad_settings_are_refused_with_what_is_allowed() {
    for (settings, words) in [
        ("rows=25", ["rows", "4 to 24"]),
        ("rows=7.5", ["rows", "whole number"]),
        ("preview=-1", ["preview", "0 to 5"]),
        ("randomizer=tgm", ["tgm", "uniform, bag, nes, sz"]),
        ("hold=maybe", ["hold", "on or off"]),
        ("seed=18446744073709551616", ["seed", "whole number"]),
        ("queue=IOX", ["\"X\"", "I, O, T"]),
        ("colour=red", ["colour", "rows"]),
        ("rows=4&board=#........./#........./#........./#........./#.........", ["5 rows high", "4 rows"]),
        ("board=##########/#.........", ["row 1", "full"]),
    ] {
        assert_refused(Record::parse(&pairs(settings)).and_then(|record| Session::open(&record)), &words);
    }
}
