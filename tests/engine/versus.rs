use stacklab::{
    Seed,
    practice::{Action, Handling, HumanMatch},
    record::GameView,
    versus::{
        LADDER, MAX_MATCH_MOVES, Match, MatchOutcome, MatchRecord, MatchSession, MatchView, Players, Side,
        SideView, play_paced_match,
    },
};

use crate::{
    match_links::Fight,
    support::{assert_refused, pairs},
};

fn record(settings: &str) -> MatchRecord {
    MatchRecord::parse(&pairs(settings)).unwrap()
}

fn played_out(settings: &str) -> Match {
    let mut session = MatchSession::open(&record(settings)).unwrap();
    assert!(session.advance(usize::MAX, &mut || false) && session.is_played_out());
    session.state().clone()
}

fn views(state: &Match) -> Vec<MatchView> {
    (0..=state.steps()).map(|step| state.view(step)).collect()
}

fn attack(side: &SideView) -> u64 {
    side.game.modern.as_ref().unwrap().tally.attack
}

fn pending(side: &SideView) -> u64 {
    side.game.modern.as_ref().unwrap().pending.into()
}

#[test]
fn an_attack_cancels_first_and_arrives_after_the_round() {
    let state = played_out("agent=network&rival=network&seed=3");
    let (mut cancelled_in_all, mut most_waiting) = (0, 0);
    // The last round is left out, since a side may have lost before it placed.
    for round in views(&state)[..state.steps()].windows(2) {
        for side in 0..2 {
            let (before, after) = (&round[0].sides[side], &round[1].sides[side]);
            let made = attack(after) - attack(before);
            let cancelled = made.min(pending(before));
            let has_cleared = after.game.state.lines > before.game.state.lines;
            let risen = if has_cleared { 0 } else { pending(before).min(8) };
            let arrived = u64::from(round[1].sides[1 - side].sent);
            assert_eq!(u64::from(after.sent), made - cancelled);
            assert_eq!(pending(after), pending(before) - cancelled - risen + arrived);
            cancelled_in_all += cancelled;
            most_waiting = most_waiting.max(pending(after));
        }
    }
    assert!(cancelled_in_all > 0 && most_waiting > 4, "{cancelled_in_all} {most_waiting}");
    let Some(MatchOutcome::Won(winner)) = state.outcome() else { panic!("someone should win") };
    assert!(
        state.side(winner).ending().is_none()
            && state.side(Side::BOTH[1 - winner as usize]).ending().is_some()
    );
    assert_eq!(state.view(state.steps() - 1).outcome, None);
}

#[test]
fn equal_agents_get_the_same_pieces_but_holes_of_their_own() {
    let state = played_out("agent=greedy&rival=greedy&seed=5");
    let [first, second] = state.view(0).sides;
    assert_eq!((first.game.piece, first.game.preview), (second.game.piece, second.game.preview));
    let [first, second] = state.view(state.steps()).sides;
    assert!(first.game.state.board != second.game.state.board);
}

#[test]
fn pauses_and_the_why_panel_change_no_move() {
    let settings = "agent=beam:width=4,depth=2&rival=mcts:iterations=8&seed=2";
    let [mut straight, mut halting] = [(); 2].map(|()| MatchSession::open(&record(settings)).unwrap());
    straight.advance(30, &mut || false);
    let mut calls = 0;
    while !halting.advance(30, &mut || {
        calls += 1;
        calls % 3 == 0
    }) {}
    assert_eq!(views(halting.state()), views(straight.state()));

    for (side, pieces) in Side::BOTH.into_iter().flat_map(|side| (0..30).map(move |pieces| (side, pieces))) {
        let mut inspection = straight.inspect(side, pieces).unwrap();
        inspection.advance(u64::MAX, &mut || false);
        let explanation = inspection.explanation();
        let played = straight.state().side(side).played(pieces).unwrap().1;
        assert_eq!(explanation.candidates[explanation.choice.unwrap()].play, played, "{side:?} {pieces}");
    }
}

#[test]
fn a_record_names_what_is_wrong_and_what_is_idle() {
    let parse = |settings: &str| MatchRecord::parse(&pairs(settings)).and_then(|record| record.to_match());
    assert_refused(parse("mode=cheese"), &["mode=versus", "cheese"]);
    assert_refused(parse("rival=beam:goal=dig"), &["rival", "goal=dig"]);
    assert_refused(parse("rival=reader&level=9"), &["level", "8"]);
    assert_refused(parse("rival=reader&agent=beam&pace=0"), &["pace"]);
    assert_refused(parse("rival=reader&moves=-O999"), &["moves"]);
    assert_refused(parse(&format!("rival=reader&moves={}", "O000".repeat(MAX_MATCH_MOVES + 1))), &["4000"]);
    assert_eq!(record("rows=8&pace=2").warnings.len(), 2);
    assert_eq!(
        record("rival=reader&level=2&agent=beam").warnings,
        ["agent has no effect against a level of the ladder"]
    );
}

/// Lets the AI answer the question that is open, if there is one.
fn think(human_match: &mut HumanMatch) {
    let Some(question) = human_match.view().question else { return };
    let mut work = HumanMatch::begin_decision(&human_match.record(None), &question).unwrap();
    work.advance(&mut || false);
    human_match.answer(&question, work.choice().unwrap()).unwrap();
}

fn human_match(settings: &str) -> HumanMatch {
    HumanMatch::open(&record(settings), Handling::parse(&[]).unwrap()).unwrap()
}

fn tap(human_match: &mut HumanMatch, action: Action) {
    human_match.key(action, true);
    human_match.key(action, false);
}

/// The rest of a past turn's view takes in the rows that arrived later in that turn.
fn drawn(game: &GameView) -> impl PartialEq {
    (&game.state, game.ending, game.piece, &game.preview, game.held, &game.modern)
}

#[test]
fn a_bout_is_replayed_and_resumed_from_its_record() {
    let mut live = human_match("rival=reader&agent=network&pace=4&seed=4");
    let mut random = Seed(1).stream();
    let mut seen = vec![live.view()];
    while live.outcome().is_none() {
        think(&mut live);
        match random.below(40) {
            0 => tap(&mut live, Action::HardDrop),
            1..=8 => tap(&mut live, [Action::Left, Action::Right, Action::Clockwise][random.below(3)]),
            _ => live.tick(50.0),
        }
        seen.extend(Some(live.view()).filter(|view| view.step == seen.len()));
    }
    assert_eq!(live.outcome(), Some(MatchOutcome::Won(Side::First)));
    assert!(attack(&live.view().ai) > 0);

    let settings = live.record(None).settings();
    let linked: Vec<_> = settings.iter().map(|(key, text)| (*key, text.as_str())).collect();
    let replay = MatchRecord::parse(&linked).unwrap().to_match().unwrap();
    assert_eq!((replay.steps() + 1, replay.outcome()), (seen.len(), live.outcome()));
    for (view, replayed) in seen.iter().zip(views(&replay)) {
        let [ai, person] = &replayed.sides;
        assert!(drawn(&view.ai.game) == drawn(&ai.game), "step {}", view.step);
        assert!(drawn(&view.person.game) == drawn(&person.game), "step {}", view.step);
        assert_eq!((view.ai.sent, view.sent), (ai.sent, person.sent));
    }

    let resumed = HumanMatch::open(&live.record(Some(3)), Handling::parse(&[]).unwrap()).unwrap().view();
    assert_eq!((resumed.person.game.state.pieces, resumed.outcome), (3, None));
    assert_eq!(resumed.person.game, seen[resumed.step].person.game);

    // A turn that is tried again stays a retry through its link, however it is played on.
    let moves_of =
        |record: MatchRecord| record.settings().into_iter().find(|(key, _)| *key == "moves").unwrap().1;
    let is_retry = |moves: &str| match record(&format!("rival=reader&seed=4&moves={moves}")).players {
        Players::Human { history, .. } => history.is_retry,
        Players::Agents(_) => unreachable!(),
    };
    assert!(!is_retry(&moves_of(live.record(None))));
    for pieces in [0, 3] {
        let mut retry =
            human_match(&format!("rival=reader&seed=4&moves={}", moves_of(live.record(Some(pieces)))));
        tap(&mut retry, Action::HardDrop);
        assert!(is_retry(&moves_of(retry.record(None))));
    }
}

#[test]
fn the_ai_keeps_its_pace_and_a_late_one_holds_up_only_itself() {
    let mut human_match = human_match("rival=reader&agent=greedy&pace=2");
    for _ in 0..101 {
        think(&mut human_match);
        human_match.tick(50.0);
    }
    assert_eq!(human_match.view().ai.game.state.pieces, 10);

    let question = human_match.view().question.unwrap();
    (0..40).for_each(|_| human_match.tick(50.0));
    tap(&mut human_match, Action::HardDrop);
    let view = human_match.view();
    assert_eq!((view.ai.game.state.pieces, view.person.game.state.pieces), (10, 1));

    // It does not make up for the time in a burst, and an answer about a placed piece is dropped.
    let mut late = HumanMatch::begin_decision(&human_match.record(None), &question).unwrap();
    late.advance(&mut || false);
    for _ in 0..5 {
        human_match.answer(&question, late.choice().unwrap()).unwrap();
        think(&mut human_match);
        human_match.tick(50.0);
    }
    assert_eq!(human_match.view().ai.game.state.pieces, 11);
}

#[test]
fn the_first_level_loses_to_anyone_who_stays_alive() {
    for seed in 1..=5 {
        let Players::Human { opponent, .. } = record("rival=reader&level=1").players else { unreachable!() };
        let mut state =
            Match::new(&[opponent.agent.clone(), opponent.agent.clone()], Default::default(), Seed(seed))
                .unwrap();
        while let Some(mut work) = opponent.begin_decision(state.side(Side::First), Side::First) {
            work.advance(&mut || false);
            let play = work.choice().unwrap();
            let spin = state.side(Side::First).now().game.state().best_spin(play.placement);
            assert!(!play.hold);
            state.play_move(Side::First, play, spin).unwrap();
        }
        // It is no random player, which loses in some 25 pieces and clears nothing.
        let end = &state.view(state.steps()).sides[0];
        assert!(state.steps() < 200 && end.game.state.lines >= 3, "{:?}", end.game.state);
    }
}

#[test]
fn each_level_is_faster_and_fiercer_and_beats_the_one_two_below() {
    for pair in LADDER.windows(2) {
        assert!(pair[0].pace < pair[1].pace && pair[0].attack_per_minute < pair[1].attack_per_minute);
        assert!(pair[0].tetrio_attack_per_minute < pair[1].tetrio_attack_per_minute);
    }
    for (weaker, stronger) in LADDER.iter().zip(&LADDER[2..]) {
        let (state, _) = play_paced_match(
            [&weaker.opponent(Default::default()), &stronger.opponent(Default::default())],
            Default::default(),
            Seed(1),
            600.0,
        )
        .unwrap();
        assert_eq!(state.outcome(), Some(MatchOutcome::Won(Side::Second)), "{}", (stronger.name)());
    }
}

#[test]
fn a_persons_gravity_does_not_grow_in_a_match() {
    let mut fight = Fight::new("rival=reader");
    while fight.state.view(fight.state.steps()).sides[1].game.state.lines < 10 {
        fight.play(Side::Second, &LADDER[4].opponent(Default::default()));
    }
    assert_eq!(human_match(&format!("rival=reader&moves={}", fight.history)).view().person.level, 1);
}
