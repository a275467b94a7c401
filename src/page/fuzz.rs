//! Random settings must be refused with a message, or give something that works. The module `page` is private, so
//! `tests/engine/fuzz` cannot reach it.

use std::{cell::Cell, collections::BTreeMap};

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};
use serde::Serialize;
use serde_json::Value;

use super::{
    analysis::PendingAnalysis,
    compare,
    play::{self, PlaySession},
    positions,
    train::plan,
    versus, watch,
};
use crate::{
    Result,
    arena::Job,
    practice::Action,
    record::{Record, Timeline, borrowed, given},
    session::Session,
    versus::{MatchRecord, MatchSession},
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
    let count = Cell::new(0);
    let check = |settings: Vec<_>| {
        // A page's settings are an object, so no key is repeated.
        let settings = Vec::from_iter(BTreeMap::from_iter(settings));
        count.set(count.get() + u32::from(accepts(&settings)));
        Ok(())
    };
    TestRunner::new(config).run(&prop::collection::vec(setting, 1..8), check).unwrap();
    assert!(
        (cases / 20..cases - cases / 20).contains(&count.get()),
        "{} of {cases} were accepted",
        count.get()
    );
}

/// The result as the page gets it, unless it is a refusal, which must have a message.
#[track_caller]
fn accepted(result: Result<impl Serialize>) -> Option<Value> {
    let value = result.inspect_err(|error| assert!(!error.to_string().trim().is_empty())).ok()?;
    Some(serde_json::to_value(value).unwrap())
}

/// The settings in an object that the page was given.
fn settings_in(object: &Value) -> Vec<(&str, &str)> {
    object.as_object().unwrap().iter().map(|(key, text)| (key.as_str(), text.as_str().unwrap())).collect()
}

#[test]
fn any_accepted_game_of_a_person_can_be_played_saved_and_restored() {
    let usual = "mode=modern mode=cheese garbage=2 pressure=4 rows=4 hold=off queue=OI sprint=on level=20 race=on pace=2 \
        coach=survive from=pieces=9,lines=2,queue=O from=pending=9,undealt=2 origin=start origin=pieces=90,lines=50 \
        moves=O000 agent_moves=1 effort=4294967295,1,2,3 race_piece=30 race_line=3 race_help=1 rival=start rival=pieces=4,lost=1";
    fuzz(usual, |settings| {
        let (Some(read), Ok(mut session)) =
            (accepted(play::understand(settings)), PlaySession::open(settings))
        else {
            return false;
        };
        let written = [settings_in(&read["setup"]), settings_in(&read["options"])].concat();
        let read_back = accepted(play::understand(&written)).unwrap();
        assert_eq!((&read_back["setup"], &read_back["goal"]), (&read["setup"], &read["goal"]));

        session.set_racing(true);
        let first_move = |game: &Timeline| Some(game.turn()?.moves().first()?.0);
        let play = first_move(session.person.timeline());
        session.play_for(play);
        session.person.press(Action::HardDrop);
        if let Some(race) = &mut session.race {
            let play = race.turn_record().and_then(|turn| first_move(&turn.open().unwrap()));
            play.into_iter().for_each(|play| race.choose(play));
            race.tick(100.0, 10.0, &session.person);
        }
        if let Some(pieces) = session.person.undo_target() {
            session.rewind(pieces).unwrap();
        }
        assert_eq!(accepted(Ok(session.frame())).unwrap()["race"].is_null(), session.race.is_none());
        let progress = session.progress();
        let setup = settings
            .iter()
            .copied()
            .filter(|(key, _)| *key != "from" && *key != "moves" && !play::PROGRESS.contains(key));
        let again = PlaySession::open(&Vec::from_iter(setup.chain(borrowed(&progress.0)))).unwrap();
        assert_eq!(again.person.timeline().now().grid, session.person.timeline().now().grid);
        assert_eq!(again.person.agent_moves(), session.person.agent_moves());
        true
    });
}

#[test]
fn any_accepted_position_starts_a_game_and_has_only_legal_moves_ranked() {
    let usual = "mode=modern mode=cheese garbage=1 rows=4 preview=0 randomizer=bag board=XXXX.XXXXX board=v115@vhAAgH page=1 \
        opening=IOTSZJLI held=T seed=7 move=3 combo=255 b2b=on pending=1000";
    fuzz(usual, |settings| {
        if let Some(end) = accepted(positions::at_end_of(settings)) {
            positions::pose(&settings_in(&end)).unwrap();
        }
        if let Ok(mut pending) = PendingAnalysis::new(settings, "beam:width=2") {
            let legal = pending.inspection.turn().moves();
            let analysis = pending.advance(&mut || false).unwrap();
            assert!(analysis.moves.is_sorted_by_key(|ranked| ranked.candidate.rank));
            for ranked in analysis.moves {
                assert!(legal.iter().any(|&(play, _)| play == ranked.candidate.play));
            }
        }
        let Some(position) = accepted(positions::pose(settings)) else { return false };
        if position["obstacle"].is_null() {
            watch::understand(&settings_in(&position["game"])).unwrap();
        }
        true
    });
}

#[test]
fn any_accepted_plan_starts_and_so_does_any_change_to_it() {
    let usual = "spec=annealing spec=annealing:goal=dig spec=genetic:population=2 spec=network spec=network:rate=0.1 mode=modern mode=cheese pressure=1 \
        garbage=3 rows=5 hold=on seed=2 budget=10 workers=2";
    fuzz(usual, |settings| {
        if let Some(form) = accepted(plan::understand(settings)) {
            plan::start(&settings_in(&form["settings"])).unwrap();
        }
        if let Some(changed) = accepted(plan::set(settings, "rows", "6")) {
            assert_eq!(given(&settings_in(&changed), "rows"), Some("6"));
            plan::start(&settings_in(&changed)).unwrap();
        }
        if let Some(changed) = accepted(plan::set_trainer_key(settings, "goal", "attack")) {
            assert!(plan::start_weights(&settings_in(&changed)).unwrap().rules().is_modern());
        }
        let Ok(plan::PlannedRun::Weights(run)) = plan::start(settings) else { return false };
        if let Some(shorter) = accepted(plan::on_shorter_board(&run)) {
            assert_eq!(plan::start_weights(&settings_in(&shorter)).unwrap().seed(), run.seed());
        }
        true
    });
}

#[test]
fn every_job_of_an_accepted_comparison_starts() {
    let usual = "agents=mcts;uct agents=beam;random goal=versus goal=score mode=cheese games=2 cap=10 rows=5";
    let start = |job: &Value| serde_json::from_value::<Job>(job.clone()).unwrap().start().map(drop).unwrap();
    fuzz(usual, |settings| {
        let form = accepted(Ok(compare::form(settings))).unwrap();
        if let Some(sweep) = accepted(compare::plan_sweep(settings, "c", "1 2")) {
            let jobs = sweep["jobs"].as_array().unwrap();
            assert_eq!(jobs.len(), 2);
            jobs.iter().for_each(start);
        }
        let Some(plan) = accepted(compare::plan(settings)) else { return false };
        let players = plan["players"].as_array().unwrap();
        assert!(
            given(settings, "agents").is_none() || players.len() == form["agents"].as_array().unwrap().len()
        );
        for player in players {
            assert_ne!(player["job"].is_null(), player["obstacle"].is_null());
            if player["obstacle"].is_null() {
                start(&player["job"]);
            }
        }
        true
    });
}

#[test]
fn any_accepted_tag_starts_and_its_record_reads_back_the_same() {
    let usual =
        "agent=beam rival=reader rival=uct mode=versus mode=cheese level=8 pace=3 at=9 moves=O000 speed=max";
    fuzz(usual, |settings| {
        let game = accepted(watch::understand(settings)).inspect(|game| {
            let record = settings_in(&game["record"]);
            Session::open(&Record::parse(&record).unwrap()).unwrap();
            assert_eq!(accepted(watch::understand(&record)).unwrap()["record"], game["record"]);
        });
        let duel = accepted(versus::understand(settings)).inspect(|duel| {
            let record = settings_in(&duel["record"]);
            MatchSession::open(&MatchRecord::parse(&record).unwrap()).unwrap();
            assert_eq!(accepted(versus::understand(&record)).unwrap()["record"], duel["record"]);
        });
        game.is_some() || duel.is_some()
    });
}
