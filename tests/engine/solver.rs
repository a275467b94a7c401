//! The solver of perfect clears, and the agents and the coach that use it.

use std::collections::HashSet;

use proptest::prelude::*;
use stacklab::{
    Seed,
    game::{
        Goal, Grid, Mode, Piece, Rules, Ruleset, Trouble,
        modern::{Field, Position, Stack},
    },
    practice::coach::{Coach, Grade},
    solver::{Answer, MAX_SOLUTIONS, Pattern, SolveRun},
};

use crate::{
    coach::last_critique,
    practice::open,
    support::{Folder, assert_refused, first_note, seeded, session, setup},
};

const OPENER: &str = "XXXXX...../XXXXXX..../XXXXXXX.../XXXXXX....";

fn start(board: &str, pattern: &str, lines: u8, rules: &Rules) -> stacklab::Result<SolveRun> {
    SolveRun::new(&board.parse()?, &pattern.parse()?, lines, rules)
}

fn solve(board: &str, pattern: &str, lines: u8, rules: &Rules) -> Answer {
    let mut run = start(board, pattern, lines, rules).unwrap();
    run.advance(&mut || false);
    run.answer()
}

/// The counts are those in the manual and the tests of knewjade/solution-finder.
#[test]
fn patterns_give_the_published_counts() {
    for (board, pattern, counts) in [
        (OPENER, "I,*p4", [711, 840]),
        ("XXXXX....X/XXXXXX...X/XXXXXXX..X/XXXXXX...X", "*p4", [514, 840]),
        ("XXXXXX..../XXXXXX..../XXXXXX.X../XXXXXXXXX.", "*p4", [312, 840]),
        ("X........./XXXX....../XXXXX...../XXXXXX....", "*p7", [4636, 5040]),
        ("XX......../XXX......X/XXX.....XX/XXXX.....X", "*p7", [5008, 5040]),
        (".........X/....X...XX/....XXXXXX/....XXXXXX", "*!", [5028, 5040]),
        ("", "S,[TZ]p2,*p7", [10_080, 10_080]),
    ] {
        let answer = solve(board, pattern, 4, &Rules::new(Mode::Modern));
        assert_eq!([answer.solved, answer.queues], counts, "{board}");
    }
    let no_hold = Rules { hold: false, ..Rules::new(Mode::Modern) };
    assert_eq!(solve(".......X../......XX../....XXXXXX/...XXXXXXX", "*p6", 4, &no_hold).solved, 744);
}

/// Tries every legal move, with no shortcut but a list of the positions seen.
fn can_clear(position: &Position, lines: u8, seen: &mut HashSet<(u64, u8)>) -> bool {
    seen.insert((position.key(), lines))
        && position.moves().into_iter().filter(|(play, _)| play.placement.top() <= lines).any(
            |(play, spin)| {
                let mut after = *position;
                let clear = after.play(play, spin).clear;
                clear.perfect || can_clear(&after, lines - clear.lines, seen)
            },
        )
}

#[test]
fn it_agrees_with_trying_every_move() {
    let solved = std::cell::Cell::new(0);
    proptest!(ProptestConfig { cases: 600, ..seeded() }, |(seed: u64, hold: bool, is_tetrio: bool)| {
        let mut random = Seed(seed).stream();
        let ruleset = if is_tetrio { Ruleset::Tetrio } else { Ruleset::Guideline };
        let rules = Rules { hold, ruleset, ..Rules::new(Mode::Modern) };
        // Sixteen empty cells near each other, with an overhang or a split row now and then.
        let mut field = Field { columns: [15; 10] };
        let left = random.below(6);
        while field.columns.iter().map(|column| column.count_ones()).sum::<u32>() > 24 || field.full_rows() != 0 {
            let column = &mut field.columns[left + random.below(5)];
            *column = if random.chance(0.9) { *column >> 1 } else { *column & !(1 << random.below(4)) };
        }
        let queue = [(); 5].map(|()| Piece::ALL[random.below(7)]);
        let mut position = Position::new(Stack { field, ..Stack::default() }, rules);
        queue.into_iter().for_each(|piece| position.queue.push(piece));
        let mut run = SolveRun::new(&field.grid(), &Piece::letters(&queue).parse().unwrap(), 4, &rules).unwrap();
        run.advance(&mut || false);
        prop_assert_eq!(run.answer().solved == 1, can_clear(&position, 4, &mut HashSet::new()));
        for solution in run.solutions() {
            prop_assert!(solution.moves.iter().all(|(game, play, spin)| game.state().moves().contains(&(*play, *spin))));
            let (mut game, play, _) = solution.moves.last().unwrap().clone();
            prop_assert!(game.play(play).clear.perfect);
        }
        solved.set(solved.get() + run.answer().solved);
    });
    assert!((50..550).contains(&solved.get()), "{solved:?}");
}

#[test]
fn a_pattern_counts_what_its_queues_give_one_by_one() {
    for hold in [true, false] {
        let rules = Rules { hold, ..Rules::new(Mode::Modern) };
        let pattern = "[IT],[^I]p2,*,[JL]";
        let is_solved = |queue: &Vec<Piece>| solve(OPENER, &Piece::letters(queue), 4, &rules).solved;
        let one_by_one: usize = pattern.parse::<Pattern>().unwrap().queues().iter().map(is_solved).sum();
        assert!(one_by_one > 0);
        assert_eq!(solve(OPENER, pattern, 4, &rules).solved, one_by_one);
    }
}

#[test]
fn a_run_gives_the_same_answer_in_slices_and_its_progress_never_falls() {
    let rules = Rules::new(Mode::Modern);
    let mut run = start(OPENER, "*!", 4, &rules).unwrap();
    let mut shares = vec![];
    while !run.advance(&mut || true) {
        shares.push(run.progress());
    }
    assert!(shares.len() > 100 && shares.is_sorted() && shares[0] < 0.1, "{shares:?}");
    assert_eq!((run.answer(), run.progress()), (solve(OPENER, "*!", 4, &rules), 1.0));
}

#[test]
fn solutions_are_listed_from_the_fewest_lines_up_to_a_limit() {
    let answer = solve("", "OOOOOIIJLIT", 4, &Rules::new(Mode::Modern));
    assert_eq!((answer.solved, answer.solutions.len(), answer.has_more), (1, MAX_SOLUTIONS, true));
    assert_eq!(answer.solutions[0], "OOOOOOOOOO/OOOOOOOOOO".parse::<Grid>().unwrap());
}

#[test]
fn what_is_no_pattern_or_past_a_limit_is_refused() {
    for (board, pattern, lines, words) in [
        ("", " , ", 4, "no pieces"),
        ("", "IX", 4, "\"X\" is not a piece"),
        ("", "Ip2", 4, "\"p\" is not a piece"),
        ("", "[SZ", 4, "has no ]"),
        ("", "[SS]", 4, "S twice"),
        ("", "[^IOTSZJL]", 4, "has no pieces"),
        ("", "[SZ]p3", 4, "from 1 to 2"),
        ("", "*p99999999999999999999999", 4, "from 1 to 7"),
        ("", "*!,*!", 4, "at most 250000 queues"),
        ("", &"I".repeat(22), 4, "at most 21 pieces"),
        ("", &"I".repeat(20), 8, "at most 15 pieces"),
        ("", "I", 9, "from 1 to 8"),
        (OPENER, "I", 3, "4 rows high"),
    ] {
        assert_refused(start(board, pattern, lines, &Rules::new(Mode::Modern)), &[words]);
    }
    assert_eq!("i, [s z]P2 *".parse::<Pattern>().unwrap().queues().len(), 14);
}

#[test]
fn the_command_line_gives_counts_and_moves() {
    let folder = Folder::new("solve");
    folder.write("board", OPENER);
    let chance = folder.json("solve --board board --queue I,*p4");
    assert_eq!([&chance["solved"], &chance["queues"]], [711, 840]);
    assert!(chance.get("moves").is_none());
    assert!(folder.json("solve --board board --queue I,*p4 --hold=off")["solved"].as_u64() < Some(400));
    let moves = folder.json("solve --board board --queue SIJTZ")["moves"].take();
    assert_eq!(moves.as_array().unwrap().iter().map(|play| play["lines"].as_u64().unwrap()).sum::<u64>(), 4);
    assert_eq!(folder.json("solve --board board --queue SSSSS")["moves"], serde_json::json!([]));
    folder.assert_refuses("solve --queue I --lines 9", "--lines");
    folder.assert_refuses("solve --board board", "--queue is needed");
    folder.assert_refuses("solve --queue I --mode research", "leave out --mode");
}

fn from_opener(agent: &str, queue: &str) -> String {
    format!("mode=modern&agent={agent}&board={OPENER}&held=I&opening={queue}")
}

#[test]
fn the_planners_take_the_perfect_clears_of_the_opener() {
    let queues = "*p4".parse::<Pattern>().unwrap().queues();
    for agent in ["beam", "mcts"] {
        let takes_it = |queue: &&Vec<Piece>| {
            let mut game = session(&from_opener(agent, &Piece::letters(queue)));
            game.advance(4, &mut || false);
            game.report().board == Grid::default()
        };
        let taken = queues.iter().filter(takes_it).count();
        assert!((700..=711).contains(&taken), "{agent}: {taken}");
    }
}

#[test]
fn a_view_shows_what_is_left_of_a_perfect_clear_until_it_is_spoilt() {
    let mut game = session(&from_opener("mcts", "SJTZ"));
    let left = |game: &stacklab::session::Session| {
        let modern = game.view(None).unwrap().game.modern.unwrap();
        (modern.arrival.unwrap().perfect_clear.len(), modern.perfect_clear.len())
    };
    for (pieces, expected) in [(1, (4, 3)), (2, (3, 2)), (4, (1, 0))] {
        game.advance(pieces, &mut || false);
        assert_eq!(left(&game), expected);
    }
    game.rewind(1).unwrap();
    game.sabotage(1, Trouble::Garbage(1)).unwrap();
    assert_eq!(left(&game), (4, 0));
    let note = first_note(&from_opener("beam", "SJTZ")).unwrap();
    assert!(note.starts_with("Perfect clear in 4 pieces."), "{note}");
}

#[test]
fn the_coach_hints_at_a_perfect_clear_and_does_not_fault_its_moves() {
    let mut practice = open(&setup(&from_opener("beam", "SJTZ")).into());
    for pieces in [4, 3, 2] {
        let turn = practice.turn_record(Goal::Attack).unwrap();
        let hint = Coach::new(&turn).unwrap().advance(&mut || false).unwrap().hint.unwrap();
        assert!(
            hint.reason.to_string().starts_with(&format!("Perfect clear in {pieces} pieces.")),
            "{}",
            hint.reason
        );
        assert_eq!(hint.plan.len(), pieces - 1);
        let moves = practice.game().state().moves().into_iter().map(|(play, _)| play);
        practice.play_for(moves.into_iter().find(|play| play.placement.cells() == hint.line[0].step.cells));
        let review = last_critique(&practice, Goal::Attack);
        assert_eq!((review.grade, review.fault), (Grade::Best, None));
    }
}
