//! The moves of a person's match, as a link holds them.

use serde_json::Value;
use stacklab::{
    record::borrowed,
    versus::{LADDER, Match, MatchRecord, MoveHistory, Opponent, Side, Skill},
};

use crate::support::{assert_refused, pairs};

/// A match with no rounds, in which AIs play both sides.
pub struct Fight {
    pub state: Match,
    pub history: MoveHistory,
}

impl Fight {
    pub fn new(settings: &str) -> Self {
        Self { state: match_of(settings).unwrap(), history: MoveHistory::default() }
    }

    pub fn play(&mut self, side: Side, player: &Opponent) {
        let mut work = player.begin_decision(self.state.side(side), side).unwrap();
        work.advance(&mut || false);
        let play = work.choice().unwrap();
        self.state
            .play_move(side, play, self.state.side(side).now().game.state().best_spin(play.placement))
            .unwrap();
        self.history.push_last_move(side, self.state.side(side));
    }
}

fn match_of(settings: &str) -> stacklab::Result<Match> {
    MatchRecord::parse(&pairs(settings))?.to_match()
}

#[test]
fn three_minutes_of_a_fast_player_against_the_fastest_level_fit_in_a_chat_message() {
    const SECONDS: f64 = 180.0;
    const HOST: &str = "https://a-long-user-name.github.io/a-long-project-name/index.html";
    let paces = [LADDER[LADDER.len() - 1].pace, 5.0];
    // It attacks so little that the match lasts.
    let player = Opponent { skill: Skill::PERFECT, ..LADDER[0].opponent(Default::default()) };
    let settings = format!("rival=reader&level=8&seed={}", u64::MAX);
    let mut fight = Fight::new(&settings);
    let mut placed = [0.0; 2];
    while placed[0] + placed[1] < SECONDS * (paces[0] + paces[1]) {
        let side = usize::from(placed[1] / paces[1] < placed[0] / paces[0]);
        fight.play(Side::BOTH[side], &player);
        placed[side] += 1.0;
    }

    let settings = format!("{settings}&moves={}", fight.history);
    let steps = fight.state.steps();
    assert_eq!(match_of(&settings).unwrap().view(steps), fight.state.view(steps));
    let own = format!("&{settings}&at={steps}&autoplay=off").replace('&', "&versus.");
    let link = format!("{HOST}#v=1&view=versus{own}&end");
    assert!(link.len() < 2000, "{}", link.len());
}

#[test]
fn recorded_fights_open_whole_in_either_version() {
    let fights: Vec<Value> = serde_json::from_str(include_str!("../fixtures/fights.json")).unwrap();
    for fight in fights {
        let text = |key: &str| fight[key].as_str().unwrap();
        for version in ["moves_v1", "moves_v2"] {
            let settings = format!("{}&moves={}", text("settings"), text(version));
            let spelled = MatchRecord::parse(&pairs(&settings)).unwrap().settings();
            assert!(borrowed(&spelled).contains(&("moves", text("moves_v2"))), "{spelled:?}");
            let state = match_of(&settings).unwrap();
            let boards = state.view(state.steps()).sides.map(|side| side.game.state.board);
            assert_eq!(serde_json::to_value(boards).unwrap(), fight["boards"]);
        }
    }
}

#[test]
fn packed_moves_that_are_not_this_matchs_are_refused_with_the_cause() {
    let mut fight = Fight::new("rival=reader&seed=5");
    Side::BOTH
        .into_iter()
        .cycle()
        .take(8)
        .for_each(|side| fight.play(side, &LADDER[2].opponent(Default::default())));
    let moves = fight.history.to_string();
    let open = |seed: u8, moves: &str| match_of(&format!("rival=reader&seed={seed}&moves={moves}"));
    assert_eq!(open(5, &moves).unwrap().steps(), 8);
    assert_refused(open(6, &moves), &["moves", "another seed"]);
    assert_refused(open(5, &format!("{moves}A")), &["moves", "damaged"]);
    (1..moves.len()).for_each(|length| assert_refused(open(5, &moves[..length]), &["moves", "cut off"]));
    assert_refused(open(5, &moves.replacen('2', "3", 1)), &["moves", "version", "3"]);
}
