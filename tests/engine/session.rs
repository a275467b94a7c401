use stacklab::{
    eval::Feature,
    session::{HISTORY, MAX_TRACE, RUN_AHEAD, Session},
};

use crate::support::assert_refused;

fn played(settings: &str, pieces: u64) -> Session {
    let mut session = crate::support::session(settings);
    session.advance(pieces, &mut || false);
    session
}

#[test]
fn only_a_window_of_the_past_is_kept() {
    let session = played("agent=greedy", 5000);
    let earliest = 5000 - (HISTORY + RUN_AHEAD) as u64;
    assert_eq!(session.view(Some(earliest)).unwrap().game.state, played("agent=greedy", earliest).report());
    assert_refused(session.view(Some(earliest - 1)), &["not among those kept"]);
    assert_eq!(session.timeline().dangers(0, u64::MAX).len(), HISTORY + RUN_AHEAD + 1);
    assert_refused(played("", 0).trace(Some(MAX_TRACE + 1)), &["at most"]);
}

#[test]
fn a_lost_game_can_be_rewound_and_played_on_by_another_agent() {
    let settings = "agent=random&rows=12&hold=on&preview=2&randomizer=bag";
    let mut session = played(settings, 999);
    let lost = session.report();
    session.rewind(3).unwrap();
    assert_eq!(session.report(), played(settings, 3).report());
    session.advance(999, &mut || false);
    assert!(lost.over && session.report() == lost);

    session.rewind(3).unwrap();
    session.set_agent(&"network".parse().unwrap()).unwrap();
    session.advance(200, &mut || false);
    assert_eq!((session.report().pieces, session.report().over), (200, false));
}

#[test]
fn a_change_of_agent_drops_the_search_under_way() {
    let mut session = played("agent=uct:simulations=100000", 0);
    assert!(!session.advance(1, &mut || true));
    session.set_agent(&"greedy".parse().unwrap()).unwrap();
    session.advance(30, &mut || false);
    assert_eq!(session.report(), played("agent=greedy", 30).report());
}

#[test]
fn an_inspection_repeats_the_decision_that_was_played() {
    let mut session = played("agent=uct:simulations=4&preview=1&hold=on", 20);
    for pieces in 0..20 {
        let mut inspection = session.inspect(pieces).unwrap();
        assert!(!inspection.advance(3, &mut || false));
        assert_eq!(inspection.explanation().search.unwrap().iterations, 3);
        assert!(inspection.advance(u64::MAX, &mut || false));
        let explanation = inspection.explanation();
        let (index, landing) = (explanation.choice.unwrap(), session.view(Some(pieces + 1)).unwrap().game);
        assert_eq!(explanation.candidates[index].cells, landing.landing.unwrap().cells);
        assert_eq!(inspection.highlight(index, Feature::Holes).unwrap().board, landing.state.board);
    }
    session.set_agent(&"random".parse().unwrap()).unwrap();
    assert_eq!(session.inspect(5).unwrap().explanation().search, None);
}
