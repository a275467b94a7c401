use proptest::prelude::*;
use stacklab::{
    Seed,
    game::{Goal, Grid, Piece, modern::Key},
    practice::{
        Action::{self, *},
        Handling, HumanMatch, Practice, Press, TurnRecord,
        coach::{Coach, CoachFeedback, Grade, Hint, MoveReview},
    },
    record::{Moves, Record, Timeline},
    versus::MatchRecord,
};

use crate::{
    practice::tap,
    support::{assert_refused, pairs, random_board, seeded},
};

/// A T that points down fills the two lowest rows. Its slot has a roof on the left.
const SLOT: &str = "mode=modern&board=####....../###...####/####.#####";
/// Four rows wait for an I on the right.
const WELL: &str = "board=#########./#########./#########./#########.";

fn by_hand(settings: &str) -> Practice {
    let handling = Handling::parse(&pairs("level=0&soft_drop=0")).unwrap();
    Practice::open(&Record::parse(&pairs(settings)).unwrap(), handling).unwrap()
}

fn appraise(turn: &TurnRecord) -> CoachFeedback {
    Coach::new(turn).unwrap().advance(&mut || false).unwrap()
}

fn hint(practice: &Practice, goal: Goal) -> Hint {
    appraise(&practice.turn_record(goal).unwrap()).hint.unwrap()
}

pub fn last_critique(practice: &Practice, goal: Goal) -> MoveReview {
    appraise(TurnRecord::list(practice.timeline(), goal).last().unwrap()).critique.unwrap()
}

fn critiques(practice: &Practice, goal: Goal) -> Vec<MoveReview> {
    TurnRecord::list(practice.timeline(), goal).iter().map(|turn| appraise(turn).critique.unwrap()).collect()
}

/// Presses a hint's keys, and checks that they lock its piece in its cells.
fn follow(practice: &mut Practice, hint: &Hint) {
    let action = |key| match key {
        Key::Cw => Clockwise,
        Key::Ccw => Anticlockwise,
        Key::Flip => Flip,
        Key::Left => Left,
        Key::Right => Right,
        Key::Down => SoftDrop,
    };
    // Each soft drop is then of one row.
    practice.set_handling(Handling::parse(&pairs("level=0")).unwrap());
    tap(practice, &[Hold][..usize::from(hint.line[0].hold)]);
    for &press in hint.presses.as_ref().unwrap() {
        match press {
            Press::Tap(key) => tap(practice, &[action(key)]),
            Press::Long(key) => tap(practice, &[action(key); 40]),
            Press::Flip => panic!("a hint has no half turn"),
        }
    }
    assert_eq!(practice.view().ghost, Some(hint.line[0].step.cells));
    tap(practice, &[HardDrop]);
}

fn remark(critique: &MoveReview) -> String {
    critique.remark.as_ref().unwrap().to_string()
}

#[test]
fn a_clean_game_of_four_tetrises_is_not_faulted() {
    // Flat stacking beside an open right column, by a rule of thumb that knows nothing of the networks.
    let moves = "J000Z001I050S030O071hT221S151hL063O033L003hI190hZ040hT260I052O000Z011hJ212L242J102T024J373\
        I190S140O060hS011T101hZ003Z023J062hL342S163hT035L373I190hO001hT121J232L062Z053O003hI190hS030";
    let games = [
        ("mode=modern", Goal::Score),
        ("mode=modern", Goal::Attack),
        ("mode=modern", Goal::Survive),
        ("randomizer=bag&preview=3&hold=on", Goal::Score),
    ];
    for (rules, goal) in games {
        let critiques = critiques(&by_hand(&format!("{rules}&seed=1&moves={moves}")), goal);
        let said: Vec<_> = critiques.iter().filter(|critique| critique.remark.is_some()).collect();
        let is_praise =
            |critique: &&MoveReview| critique.grade <= Grade::Good && remark(critique).contains("tetris");
        assert!(critiques.len() == 42 && said.len() == 4 && said.iter().all(is_praise), "{goal:?}");
    }
}

#[test]
fn with_a_slot_ready_the_hint_is_the_spin() {
    for seed in 1..=8 {
        for (goal, reason) in [
            (Goal::Attack, "A T-spin double for 4 rows of attack."),
            (Goal::Score, "A T-spin double for 1200 points."),
        ] {
            let mut practice = by_hand(&format!("{SLOT}&opening=T&seed={seed}"));
            let hint = hint(&practice, goal);
            assert!(hint.reason.to_string().starts_with(reason), "{seed}: {}", hint.reason);
            assert_eq!((hint.line.len(), hint.plan.len()), (5, 4));
            follow(&mut practice, &hint);
            assert_eq!(practice.timeline().record(1).moves.to_string(), "T230s");
            let critique = last_critique(&practice, goal);
            assert_eq!(
                (critique.grade, critique.remark.unwrap().to_string().as_str()),
                (Grade::Best, reason)
            );
        }
    }
}

#[test]
fn the_research_game_is_hinted_its_spins_and_tucks_too() {
    let triple = "board=##......../#........./#.########/#..#######/#.########&opening=T&rows=10";
    let roofed = "board=###......./##........&opening=L";
    for (settings, way, lines) in [
        (triple, "Rotate the piece into place.", 3),
        (roofed, "Soft drop the piece, then slide it into place.", 0),
    ] {
        let mut practice = by_hand(settings);
        let hint = hint(&practice, Goal::Survive);
        assert!(hint.reason.to_string().starts_with(way), "{}", hint.reason);
        follow(&mut practice, &hint);
        assert_eq!(practice.view().game.state.lines, lines);
    }
}

#[test]
fn a_mistake_is_named_in_the_words_of_the_game() {
    let cheese = "mode=cheese&garbage=4&board=####.#####/#.########/#######.##/##.#######";
    let cases = [
        (
            format!("{SLOT}&opening=OT&hold=off&moves=O052"),
            Goal::Attack,
            "This move spoiled the T-slot in column 5.",
        ),
        (
            format!("{SLOT}&opening=T&moves=T072"),
            Goal::Attack,
            "This move missed a T-spin double for 4 rows of attack.",
        ),
        (
            format!("mode=modern&{WELL}&opening=OI&hold=off&moves=O084"),
            Goal::Score,
            "This move blocked the well in column 10.",
        ),
        (
            format!("{cheese}&opening=OI&moves=O044"),
            Goal::Dig,
            "This move covered the next garbage hole, in column 5.",
        ),
        ("board=#..#......&opening=I&moves=I001".into(), Goal::Survive, "This move made 2 holes."),
    ];
    for (settings, goal, remark) in cases {
        let critique = last_critique(&by_hand(&settings), goal);
        assert_eq!(critique.remark.unwrap(), remark, "{:?}", (critique.fault, critique.cost));
        assert!(critique.grade >= Grade::Mistake && critique.price.is_some());
    }
}

#[test]
fn a_persons_move_is_searched_as_deeply_as_the_coachs() {
    for moves in ["O082", "O052", "hT072"] {
        let practice = by_hand(&format!("{SLOT}&opening=OT&moves={moves}"));
        let CoachFeedback { hint, critique, .. } =
            appraise(&TurnRecord::list(practice.timeline(), Goal::Attack)[0]);
        assert_eq!([critique.unwrap().line.len(), hint.unwrap().line.len()], [5, 5]);
    }
}

#[test]
fn whoever_follows_the_hints_is_never_faulted() {
    let games = [
        ("mode=modern&pressure=0.5", Goal::Attack),
        ("mode=modern&hold=off&preview=1", Goal::Score),
        ("mode=modern", Goal::Survive),
        ("mode=cheese&garbage=30", Goal::Dig),
        ("hold=on&preview=3&randomizer=bag", Goal::Score),
    ];
    for (settings, goal) in games {
        let mut practice = by_hand(settings);
        for _ in 0..25 {
            let hint = hint(&practice, goal);
            follow(&mut practice, &hint);
        }
        let grades: Vec<Grade> = critiques(&practice, goal).iter().map(|critique| critique.grade).collect();
        assert_eq!(grades, [Grade::Best; 25], "{settings}");
    }
}

#[test]
fn a_ragged_stack_is_cleaned_up_before_it_is_built_on() {
    let board =
        "...####.../..##.###../.###..###./##.###.##./#.##.###.#/###..##.##/.####.###./##.##.####/#.####..##";
    for goal in [Goal::Attack, Goal::Score] {
        let mut practice = by_hand(&format!("mode=modern&board={board}"));
        assert!(hint(&practice, goal).reason.to_string().starts_with("Make the stack safe first."));
        let is_clean = (0..40).any(|_| {
            let hint = hint(&practice, goal);
            follow(&mut practice, &hint);
            !hint.reason.to_string().starts_with("Make the stack safe first.")
        });
        assert!(is_clean && practice.timeline().now().grid.stack().len() < 9, "{goal:?}");
    }
    let garbage = by_hand(&format!("mode=modern&board={}", "###.######/######.###/".repeat(5)));
    assert!(!hint(&garbage, Goal::Attack).reason.to_string().starts_with("Make the stack safe first."));
}

#[test]
fn a_move_is_reviewed_with_the_rows_that_waited() {
    let mut timeline =
        Timeline::open(&Record::parse(&pairs(&format!("{SLOT}&opening=T"))).unwrap(), 9).unwrap();
    timeline.receive(5);
    let (play, spin) = "T230s".parse::<Moves>().unwrap().0[0];
    timeline.play_by_hand(play, spin);
    let critique = appraise(&TurnRecord::list(&timeline, Goal::Attack)[0]).critique.unwrap();
    assert_eq!(remark(&critique), "A T-spin double that cancels 4 waiting rows.");
}

#[test]
fn a_persons_side_of_a_match_is_reviewed_to_its_last_move() {
    let record = MatchRecord::parse(&pairs("rival=reader&agent=greedy")).unwrap();
    let mut human_match = HumanMatch::open(&record, Handling::parse(&[]).unwrap()).unwrap();
    while human_match.outcome().is_none() {
        human_match.key(HardDrop, true);
    }
    let critiques = critiques(human_match.person(), Goal::Attack);
    assert_eq!(critiques.len() as u64, human_match.person().timeline().pieces());
    assert_eq!(remark(critiques.last().unwrap()), "This move lost the game.");
}

#[test]
fn pauses_change_no_answer() {
    let turn =
        &TurnRecord::list(by_hand(&format!("{SLOT}&opening=OT&moves=O052")).timeline(), Goal::Score)[0];
    let mut coach_at_work = Coach::new(turn).unwrap();
    let mut slices = std::iter::repeat_with(|| coach_at_work.advance(&mut || true));
    assert_eq!(slices.next(), Some(None));
    assert_eq!(slices.flatten().next(), Some(appraise(turn)));
}

#[test]
fn a_turn_that_cannot_be_is_refused() {
    let turn = by_hand(&format!("{SLOT}&opening=T")).turn_record(Goal::Attack).unwrap();
    for (goal, played, words) in [
        ("win", "T072", "is no goal"),
        ("dig", "T072", "mode=cheese"),
        ("attack", "O052", "is not one move that can be played"),
        ("attack", "T072T002", "is not one move that can be played"),
    ] {
        let mut turn = turn.clone();
        (turn.goal, turn.played) = (goal.into(), Some(played.into()));
        assert_refused(Coach::new(&turn), &[words]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 4, ..seeded() })]

    #[test]
    fn any_move_on_any_board_is_judged(keys in prop::collection::vec(0..7usize, 0..40), seed: u16, kind in 0..5usize) {
        const ACTIONS: [Action; 7] = [Left, Right, SoftDrop, HardDrop, Clockwise, Anticlockwise, Hold];
        let rows = if kind < 2 { 4 + (seed % 21) as u8 } else { 20 };
        let (rules, goal) = [
            (format!("rows={rows}"), Goal::Survive),
            (format!("rows={rows}"), Goal::Score),
            ("mode=modern&pressure=1".into(), Goal::Attack),
            ("mode=modern".into(), Goal::Survive),
            ("mode=cheese&garbage=5".into(), Goal::Dig),
        ][kind].clone();
        let board = Grid::from(&random_board(rows, &mut Seed(seed.into()).stream())).compact();
        let queue = if seed % 5 == 0 { Piece::letters(&Piece::ALL[..3]) } else { "TSZIOLJTSZ".into() };
        let mut practice = by_hand(&format!("{rules}&board={board}&hold=on&preview={}&queue={queue}", seed % 3));
        keys.iter().for_each(|&key| tap(&mut practice, &[ACTIONS[key]]));
        for critique in critiques(&practice, goal) {
            prop_assert!(critique.cost >= 0.0 && critique.cost.is_finite());
            prop_assert!(critique.grade <= Grade::Good || critique.remark.is_some());
        }
        if let Some(hint) = practice.turn_record(goal).and_then(|turn| appraise(&turn).hint) {
            let mut fresh = Practice::open(&practice.timeline().record(0), Handling::parse(&[]).unwrap()).unwrap();
            tap(&mut fresh, &[Hold][..usize::from(practice.view().hold_used)]);
            follow(&mut fresh, &hint);
        }
    }
}
