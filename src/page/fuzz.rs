//! No link may make a view's reader panic. These are private, so `tests/engine/fuzz` cannot reach them.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

use super::{
    analysis::PendingAnalysis,
    compare,
    play::{self, PlaySession},
    positions,
    train::plan,
    versus, watch,
};
use crate::{
    practice::Action,
    record::{Timeline, borrowed},
};

const ODD_VALUES: [&str; 10] = ["", "0", "1", "-1", "255", "9e14", "1e99", "on", "start", "é"];

/// Tries a few of `usual`, some with odd values. Many must be accepted, and many refused.
#[track_caller]
fn fuzz(usual: &'static str, accepts: impl Fn(&[(&str, &str)]) -> bool) {
    let usual: Vec<_> = usual.split_whitespace().filter_map(|setting| setting.split_once('=')).collect();
    let setting = (select(usual), prop::option::weighted(0.2, select(&ODD_VALUES)));
    let setting = setting.prop_map(|((key, text), odd)| (key, odd.unwrap_or(text)));
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let cases = config.cases;
    let accepted = Cell::new(0);
    let check = |settings: Vec<_>| {
        // A page's settings are an object, so no key is repeated.
        let settings = Vec::from_iter(std::collections::BTreeMap::from_iter(settings));
        accepted.set(accepted.get() + u32::from(accepts(&settings)));
        Ok(())
    };
    TestRunner::new(config).run(&prop::collection::vec(setting, 1..8), check).unwrap();
    assert!(
        (cases / 20..cases - cases / 20).contains(&accepted.get()),
        "{} of {cases} were accepted",
        accepted.get()
    );
}

#[test]
fn any_accepted_game_by_hand_goes_on_and_is_taken_up_again() {
    let usual = "mode=modern mode=cheese garbage=2 pressure=4 rows=4 hold=off queue=OI sprint=on level=20 race=on pace=2 \
        coach=survive from=pieces=9,lines=2,queue=O from=pending=9,undealt=2 origin=start origin=pieces=90,lines=50 \
        moves=O000 agent_moves=1 effort=4294967295,1,2,3 race_piece=30 race_line=3 race_help=1 rival=start rival=pieces=4,lost=1";
    fuzz(usual, |settings| {
        let (Ok(_), Ok(mut contest)) = (play::understand(settings), PlaySession::open(settings)) else {
            return false;
        };
        contest.set_racing(true);
        let first_move = |game: &Timeline| Some(game.turn()?.moves().first()?.0);
        let play = first_move(contest.person.timeline());
        contest.play_for(play);
        contest.person.press(Action::HardDrop);
        if let Some(race) = &mut contest.race {
            let play = race.turn_record().and_then(|turn| first_move(&turn.open().unwrap()));
            play.into_iter().for_each(|play| race.choose(play));
            race.tick(100.0, 10.0, &contest.person);
        }
        if let Some(pieces) = contest.person.undo_target() {
            contest.rewind(pieces).unwrap();
        }
        contest.frame();
        let progress = contest.progress();
        let terms = settings
            .iter()
            .copied()
            .filter(|(key, _)| *key != "from" && *key != "moves" && !play::PROGRESS.contains(key));
        let again = PlaySession::open(&Vec::from_iter(terms.chain(borrowed(&progress.0)))).unwrap();
        assert_eq!(again.person.timeline().now().grid, contest.person.timeline().now().grid);
        assert_eq!(again.person.agent_moves(), contest.person.agent_moves());
        true
    });
}

#[test]
fn any_accepted_position_is_posed_and_judged() {
    let usual = "mode=modern mode=cheese garbage=1 rows=4 preview=0 randomizer=bag board=XXXX.XXXXX board=v115@vhAAgH page=1 \
        opening=IOTSZJLI held=T seed=7 move=3 combo=255 b2b=on pending=1000";
    fuzz(usual, |settings| {
        _ = positions::at_end_of(settings);
        _ = PendingAnalysis::new(settings, "beam:width=2").map(|mut work| work.advance(&mut || false));
        positions::pose(settings).is_ok()
    });
}

#[test]
fn any_accepted_plan_starts() {
    let usual = "spec=annealing spec=annealing:goal=dig spec=genetic:population=2 mode=modern mode=cheese pressure=1 \
        garbage=3 rows=5 hold=on seed=2 budget=10 workers=2";
    fuzz(usual, |settings| {
        _ = plan::understand(settings);
        _ = plan::set(settings, "rows", "6");
        _ = plan::set_trainer_key(settings, "goal", "attack");
        plan::start(settings).inspect(|run| _ = plan::on_shorter_board(run)).is_ok()
    });
}

#[test]
fn a_comparison_or_a_tag_is_understood_or_refused() {
    fuzz(
        "agents=mcts;uct agents=beam;random goal=versus goal=score mode=cheese games=2 cap=10 rows=5",
        |settings| {
            compare::form(settings);
            _ = compare::plan_sweep(settings, "c", "1 2");
            compare::plan(settings).is_ok()
        },
    );
    fuzz(
        "agent=beam rival=reader rival=uct mode=versus mode=cheese level=8 pace=3 at=9 moves=O000 speed=max",
        |settings| watch::understand(settings).is_ok() | versus::understand(settings).is_ok(),
    );
}
