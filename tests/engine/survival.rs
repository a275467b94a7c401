//! The modern planners put survival before their goal, whatever they are dealt.

use stacklab::game::{Piece, Trouble};

use crate::support::{first_note, session};

fn lasts(settings: &str, cap: u64) -> u64 {
    let mut game = session(settings);
    game.advance(cap, &mut || false);
    game.report().pieces
}

#[test]
fn any_one_piece_is_survived() {
    for piece in Piece::ALL {
        let opening = piece.to_string().repeat(1010);
        for rules in ["agent=mcts", "agent=beam:width=8&ruleset=tetrio", "agent=beam&hold=off&preview=0"] {
            assert_eq!(
                lasts(&format!("mode=modern&{rules}&opening={opening}"), 1000),
                1000,
                "{piece} {rules}"
            );
        }
    }
}

#[test]
fn short_patterns_are_survived_for_long() {
    for pattern in ["SZ", "SSZZ", "SZO", "OT", "SZOJ"] {
        for agent in ["mcts", "beam"] {
            let settings = format!("mode=modern&agent={agent}&opening={}", pattern.repeat(130));
            assert_eq!(lasts(&settings, 250), 250, "{pattern} {agent}");
        }
    }
}

#[test]
fn it_lasts_with_no_hold_no_preview_and_no_bag() {
    for seed in 1..=10 {
        assert_eq!(
            lasts(&format!("mode=modern&hold=off&preview=0&randomizer=uniform&seed={seed}"), 2000),
            2000
        );
    }
}

#[test]
fn it_stops_trusting_a_preview_that_a_visitor_keeps_replacing() {
    let mut game = session("mode=modern");
    for pieces in 0..300 {
        game.sabotage(pieces, Trouble::Deal(Piece::S)).unwrap();
        game.advance(pieces + 1, &mut || false);
    }
    assert_eq!((game.report().pieces, game.report().over), (300, false));
}

#[test]
fn it_says_when_it_plays_to_survive() {
    let note = |opening| first_note(&format!("mode=modern&agent=beam&opening={opening}"));
    assert!(note("SZSZSZ").unwrap().contains("plays to survive"));
    assert_eq!(note("SZOTIL"), None);
}
