//! TETR.IO's rules. The values are those of halp1/triangle's engine.

use serde_json::json;
use stacklab::{
    Seed,
    game::{
        Grid, Mode, Piece, Placement, Rules, Ruleset,
        modern::{Clear, Lock, Spawn, Spin, Stack, placements},
    },
    practice::{Action::*, Handling, Practice},
    record::{Record, borrowed},
    tbp::{Bot, FromBot, Frontend, ToBot},
    versus::{MatchRecord, MatchSession, Side, referee},
};

use crate::{
    practice::tap,
    support::{Folder, assert_refused, pairs, session},
};

const TETRIO: Ruleset = Ruleset::Tetrio;
/// Past the opener.
const LATE: u64 = 100;

fn stack(rows: &str, number: u64) -> Stack {
    Stack { number, ..Stack::from_grid(&rows.parse::<Grid>().unwrap()).unwrap() }
}

fn lock(stack: &mut Stack, piece: Piece, [rotation, x, y]: [u8; 3]) -> Lock {
    let rules = Rules { ruleset: TETRIO, ..Rules::new(Mode::Modern) };
    stack.lock(Placement { piece, rotation, x, y }, Spin::None, &rules)
}

fn tetris(stack: &mut Stack) -> Lock {
    lock(stack, Piece::I, [1, 9, 0])
}

/// Locks a piece on top of the stack, where it clears nothing.
fn idle(stack: &mut Stack) -> Lock {
    lock(stack, Piece::O, [0, 0, stack.field.height()])
}

#[test]
fn a_combo_multiplies_an_attack_and_has_a_floor() {
    let attack = |lines, spin, back_to_back, combo| {
        Clear { lines, spin, back_to_back, combo, ruleset: TETRIO, ..Clear::default() }.attack()
    };
    assert_eq!([0, 1, 2, 3, 4].map(|combo| attack(2, Spin::Full, true, combo)), [5, 6, 7, 8, 10]);
    assert_eq!([1, 2, 3].map(|lines| attack(lines, Spin::Mini, false, 0)), [0, 1, 2]);
    for combo in 0..=u8::MAX {
        let floor = if combo < 2 { 0.0 } else { libm::log(1.0 + 1.25 * f64::from(combo)) };
        assert_eq!(attack(1, Spin::None, false, combo), floor as u8, "{combo}");
    }
}

#[test]
fn a_chain_of_five_or_more_surges_in_three_attacks_when_it_breaks() {
    for (chain, attacks) in [(4, vec![]), (5, vec![1, 1, 2]), (9, vec![3, 3, 2])] {
        let mut stack = Stack { chain, ..stack("#........./######....", LATE) };
        let single = lock(&mut stack, Piece::I, [0, 6, 0]);
        assert_eq!((single.sent_attacks().collect(), stack.chain), (attacks, 0));
    }
}

#[test]
fn a_perfect_clear_adds_five_and_keeps_the_chain() {
    let mut stack = Stack { chain: 7, ..stack("######....", LATE) };
    assert_eq!((lock(&mut stack, Piece::I, [0, 6, 0]).clear.attack(), stack.chain), (6, 8));
}

#[test]
fn a_tetris_that_clears_garbage_adds_one() {
    let attack = |rows: &str| {
        let mut game = session(&format!(
            "mode=modern&ruleset=tetrio&opening=I&hold=off&board=L........./{}",
            rows.repeat(4)
        ));
        let play = game.game().state().moves().into_iter().find(|(play, _)| play.placement.x == 9).unwrap();
        game.play_given(play.0, play.1);
        game.report().tally.unwrap().attack
    };
    assert_eq!([attack("#########./"), attack("LLLLLLLLL./")], [5, 4]);
}

#[test]
fn in_the_first_fourteen_pieces_an_attack_cancels_twice_its_size_unless_it_is_ahead() {
    let left = |number, sent| {
        let mut stack = Stack { pending: 9, ..stack(&"#########./".repeat(5), number) };
        stack.garbage.sent = sent;
        (tetris(&mut stack).sent, stack.pending)
    };
    assert_eq!([left(13, 0), left(13, 10), left(14, 0)], [(0, 1), (0, 5), (0, 5)]);
}

#[test]
fn each_attack_has_one_hole_also_when_it_rises_in_two_parts() {
    let mut moved = 0;
    for garbage_seed in 0..50 {
        let mut stack = Stack { garbage_seed, ..stack("", LATE) };
        [3, 7].into_iter().for_each(|rows| stack.receive(rows, TETRIO));
        let holes: Vec<u8> =
            [idle(&mut stack), idle(&mut stack)].iter().flat_map(|lock| lock.risen.iter()).collect();
        assert_eq!(holes, [[holes[0]; 3].as_slice(), &[holes[3]; 7]].concat());
        moved += usize::from(holes[0] != holes[3]);
    }
    assert!(moved > 35, "{moved}");
}

#[test]
fn there_is_no_lock_out_and_a_blocked_piece_spawns_higher_after_a_clear() {
    let mut tower = stack(&"...####.../".repeat(23), LATE);
    assert_eq!(tower.field.spawn(Piece::T, TETRIO, Spawn::Usual), None);
    assert_eq!(tower.field.spawn(Piece::T, TETRIO, Spawn::AfterClear).unwrap().placement().y, 23);
    assert!(!lock(&mut tower, Piece::O, [0, 4, 23]).is_lost);
}

#[test]
fn any_piece_that_cannot_move_after_a_turn_has_spun() {
    let field = stack("#####..###/####..####", LATE).field;
    let spin = |ruleset| {
        let slot = Placement { piece: Piece::S, rotation: 0, x: 4, y: 0 };
        placements(&field, Piece::S, ruleset).into_iter().find(|&(placement, _)| placement == slot).unwrap().1
    };
    assert_eq!([spin(Ruleset::Guideline), spin(TETRIO)], [Spin::None, Spin::Mini]);
}

#[test]
fn a_half_turn_on_the_floor_kicks_up() {
    let record = Record::parse(&pairs("mode=modern&ruleset=tetrio&opening=T")).unwrap();
    let mut practice =
        Practice::open(&record, Handling::parse(&pairs("level=0&soft_drop=0")).unwrap()).unwrap();
    tap(&mut practice, &[SoftDrop, Flip]);
    assert_eq!(practice.view().cells, Some([[3, 1], [4, 0], [4, 1], [5, 1]]));
}

#[test]
fn a_snapshot_whose_garbage_cannot_be_is_refused() {
    for field in ["garbage=1", "hole=3", "pending=2,hole=11", "pending=2,ends=2"] {
        let settings = format!("mode=modern&ruleset=tetrio&from=pieces=3,queue=T,{field}");
        let record = Record::parse(&pairs(&settings)).unwrap();
        assert_refused(stacklab::session::Session::open(&record), &["does not fit"]);
    }
}

#[test]
fn the_planners_spin_every_piece_and_surge() {
    let folder = Folder::new("tetrio-game");
    let game = folder.json("play --mode modern --ruleset tetrio --agent beam --pieces 400 --trace");
    let moves = game["moves"].as_array().unwrap();
    assert!(game["attack"].as_u64() > Some(400), "{}", game["attack"]);
    assert!(moves.iter().any(|play| play["inputs"].as_array().unwrap().contains(&json!("180"))));
    for piece in ["S", "Z", "J", "L"] {
        assert!(
            moves.iter().any(|play| play["piece"] == piece && play["spin"] == "mini" && play["lines"] != 0),
            "{piece}"
        );
    }
}

#[test]
fn b2b_gives_the_length_of_the_chain() {
    let folder = Folder::new("tetrio-b2b");
    folder.write("board", "L.........\nLLLLLL....");
    let most = |flags: &str| {
        let moves =
            folder.json(&format!("analyze --mode modern --board board --piece I --agent greedy {flags}"));
        moves["candidates"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|play| play["attack"].as_u64())
            .max()
            .unwrap()
    };
    assert_eq!(["--ruleset tetrio --b2b", "--ruleset tetrio --b2b=8", "--b2b=8"].map(most), [0, 7, 0]);
}

#[test]
fn a_match_keeps_its_rule_set_in_its_link_and_plays_by_it() {
    let record = MatchRecord::parse(&pairs("ruleset=TETRIO&agent=beam:width=2&rival=greedy&seed=3")).unwrap();
    let linked = MatchRecord::parse(&borrowed(&record.settings())).unwrap();
    let mut game = MatchSession::open(&linked).unwrap();
    game.advance(usize::MAX, &mut || false);
    assert_eq!(Side::BOTH.map(|side| game.state().side(side).rules().ruleset), [TETRIO; 2]);

    let folder = Folder::new("tetrio-match");
    let attack = |flags: &str| {
        folder.json(&format!("versus --agent beam:width=2 greedy --games 2 {flags}"))["players"][0]["attack_per_piece"].take()
    };
    assert_ne!(attack("--ruleset tetrio"), attack(""));
}

#[test]
fn our_bot_follows_the_rule_set_and_the_chain_that_it_is_told() {
    let settings =
        "mode=modern&ruleset=tetrio&from=pieces=30,b2b=9,queue=SITOLJ,board=L........./LLLLL..LLL/LLLL..LLLL";
    let game = stacklab::record::Timeline::open(&Record::parse(&pairs(settings)).unwrap(), 1).unwrap();
    let mut bot = Bot::new(&"network".parse().unwrap(), Ruleset::Guideline, Seed(1)).unwrap();
    let messages =
        [vec![Frontend::rules(referee::rules(TETRIO))], Frontend::default().catch_up(&game)].concat();
    assert_eq!(json!(messages[1])["back_to_back_chain"], 9);
    for message in messages {
        bot.handle(ToBot::parse(json!(message).to_string().as_bytes()).unwrap()).unwrap();
    }
    let Some(FromBot::Suggestion { moves }) = bot.handle(ToBot::Suggest { candidates: None }).unwrap() else {
        panic!()
    };
    assert!(moves.iter().any(|play| play["location"]["type"] == "S" && play["spin"] == "mini"));
}
