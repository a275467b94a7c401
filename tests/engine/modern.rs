//! The modern game's rules and its move generator.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use serde_json::{Value, json};
use stacklab::{
    Seed,
    game::{
        Cell, Grid, Mode, Piece, Placement, Rules, Ruleset,
        modern::{Field, Key, Lock, Spawn, Spin, Stack, Steered, perft, placements, route},
    },
};

fn field(rows: &str) -> Field {
    Field::from(&rows.parse::<Grid>().unwrap())
}

fn stack(rows: &str) -> Stack {
    Stack { field: field(rows), ..Stack::default() }
}

fn lock(stack: &mut Stack, piece: Piece, [rotation, x, y]: [u8; 3], spin: Spin) -> Lock {
    stack.lock(Placement { piece, rotation, x, y }, spin, &Rules::new(Mode::Modern))
}

/// Every pose that the keys reach, one key at a time.
fn by_keys(field: &Field, piece: Piece, ruleset: Ruleset) -> BTreeMap<[Cell; 4], Spin> {
    let mut waiting: Vec<Steered> =
        field.spawn(piece, ruleset, Spawn::Usual).map(Steered::new).into_iter().collect();
    let mut seen = HashSet::new();
    let mut found = BTreeMap::new();
    while let Some(steered) = waiting.pop() {
        if seen.insert((steered.falling.pose(), steered.spin as u8)) {
            let locked = steered.dropped(field);
            let best = found.entry(locked.falling.placement().cells()).or_insert(locked.spin);
            *best = locked.spin.max(*best);
            waiting.extend(Key::of_agents(ruleset).iter().filter_map(|&key| steered.pressed(key, field)));
        }
    }
    found
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = [
        ("I", 17),
        ("IO", 153),
        ("IOL", 5266),
        ("IOLJ", 188_374),
        ("IOLJS", 3_497_187),
        ("IOLJSZ", 67_002_200),
        ("IIIIII", 33_325_345),
    ];
    for (queue, leaves) in counts {
        assert_eq!(
            perft(&Field::default(), &Piece::parse_queue(queue).unwrap(), Ruleset::Guideline),
            leaves,
            "{queue}"
        );
    }
}

#[test]
fn placements_spins_and_attack_are_those_of_an_independent_model() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/modern.json")).unwrap();
    assert_eq!(cases.len(), 54);
    for case in cases {
        let start = stack(&case["board"].to_string());
        let describe = |(placement, spin): (Placement, Spin)| {
            let clear = { start }.lock(placement, spin, &Rules::new(Mode::Modern)).clear;
            json!({ "cells": placement.cells(), "spin": spin, "lines": clear.lines, "attack": clear.attack() })
        };
        let mut found =
            placements(&start.field, case["piece"].as_str().unwrap().parse().unwrap(), Ruleset::Guideline);
        found.sort_by_key(|(placement, _)| placement.cells());
        assert_eq!(Value::from_iter(found.into_iter().map(describe)), case["moves"], "{}", case["board"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(12), cases: 2500, ..ProptestConfig::default() })]

    #[test]
    fn the_flood_finds_what_the_keys_reach(seed: u64, height in prop_oneof![0..=40u32, 0..=40u32, 5..=14u32], density in 0.2..0.8f64, piece in 0..7usize, is_tetrio: bool) {
        let ruleset = if is_tetrio { Ruleset::Tetrio } else { Ruleset::Guideline };
        let mut random = Seed(seed).stream();
        let mut field = Field::default();
        for column in &mut field.columns {
            let top = height.saturating_sub(random.below(6) as u32);
            *column = (0..top).fold(0, |cells, y| cells | u64::from(random.chance(density)) << y);
        }
        let found = placements(&field, Piece::ALL[piece], ruleset);
        let by_cells: BTreeMap<_, _> = found.iter().map(|(placement, spin)| (placement.cells(), *spin)).collect();
        prop_assert_eq!(by_cells.len(), found.len());
        prop_assert_eq!(by_cells, by_keys(&field, Piece::ALL[piece], ruleset));

        // Perft counts its last piece on a path of its own.
        if height < 15 {
            let after = |&(first, _): &(Placement, Spin)| {
                let mut next = field;
                next.add(first);
                next.remove(next.full_rows());
                placements(&next, Piece::ALL[piece], ruleset).len() as u64
            };
            let lines = placements(&field, Piece::O, ruleset).iter().map(after).sum::<u64>();
            prop_assert_eq!(perft(&field, &[Piece::O, Piece::ALL[piece]], ruleset), lines);
        }

        for &(placement, spin) in found.iter().filter(|(_, spin)| *spin != Spin::None).chain(found.first()) {
            let spawned = Steered::new(field.spawn(placement.piece, ruleset, Spawn::Usual).unwrap());
            let keys = route(&field, spawned.falling, placement, spin).unwrap().keys;
            let locked = keys.iter().fold(spawned, |piece, &key| piece.pressed(key, &field).unwrap()).dropped(&field);
            prop_assert_eq!((locked.falling.placement(), locked.spin), (placement, spin));
        }
    }
}

#[test]
fn combos_back_to_back_and_perfect_clears_add_as_the_tables_say() {
    let mut tower = stack(&"#########./".repeat(13));
    let tetrises: Vec<_> = (0..3).map(|_| lock(&mut tower, Piece::I, [1, 9, 0], Spin::None).clear).collect();
    assert_eq!(
        tetrises.iter().map(|clear| (clear.attack(), clear.points())).collect::<Vec<_>>(),
        [(4, 800), (5, 1250), (6, 1300)]
    );
    // A lock that clears nothing ends the combo, but only a plain clear ends back-to-back.
    lock(&mut tower, Piece::O, [0, 0, 1], Spin::None);
    assert_eq!((tower.combo, tower.chain), (0, 1));
    assert_eq!(lock(&mut tower, Piece::I, [1, 9, 0], Spin::None).clear.points(), 100);
    assert_eq!(tower.chain, 0);

    let mut stairs = stack(&"######..../".repeat(14));
    let combo: Vec<_> =
        (0..13).map(|_| lock(&mut stairs, Piece::I, [0, 6, 0], Spin::None).clear.attack()).collect();
    assert_eq!(combo, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]);
    let last = lock(&mut stairs, Piece::I, [0, 6, 0], Spin::None).clear;
    assert_eq!((last.attack(), last.points()), (10, 100 + 13 * 50 + 800));

    let slot = "##......../#...######/##.#######";
    let double = lock(&mut stack(slot), Piece::T, [2, 1, 0], Spin::Full).clear;
    assert_eq!((double.attack(), double.points()), (4, 1200));
    assert_eq!(lock(&mut stack(""), Piece::T, [0, 0, 0], Spin::Mini).clear.points(), 100);
}

#[test]
fn attack_cancels_waiting_rows_and_the_rest_rise_eight_at_a_time() {
    let mut stack = stack(&"#########./".repeat(5));
    stack.pending = 15;
    assert_eq!(lock(&mut stack, Piece::I, [1, 9, 0], Spin::None).risen.iter().count(), 0);
    assert_eq!(stack.pending, 11);
    assert_eq!(lock(&mut stack, Piece::O, [0, 0, 1], Spin::None).risen.iter().count(), 8);
    assert_eq!((stack.pending, stack.field.height()), (3, 11));

    assert!(lock(&mut stack, Piece::O, [0, 0, 20], Spin::None).is_lost);
    let mut tall = self::stack(&"#........./".repeat(39));
    tall.pending = 2;
    assert!(lock(&mut tall, Piece::O, [0, 5, 0], Spin::None).is_lost);
}

#[test]
fn pressure_and_holes_come_at_their_stated_rates() {
    let mut rules = Rules::new(Mode::Modern);
    rules.pressure = 0.5;
    let mut stack = Stack::default();
    let (mut rows, mut neighbours, mut changes) = (0, 0, 0);
    for _ in 0..100_000 {
        stack.field = Field::default();
        let placement = Placement { piece: Piece::O, rotation: 0, x: 0, y: 0 };
        let holes: Vec<u8> = stack.lock(placement, Spin::None, &rules).risen.iter().collect();
        rows += holes.len();
        neighbours += holes.windows(2).count();
        changes += holes.windows(2).filter(|pair| pair[0] != pair[1]).count();
    }
    assert!((rows as f64 / 100_000.0 - 0.5).abs() < 0.02, "{rows}");
    // A hole that is drawn again stays where it was one time in ten.
    assert!((changes as f64 / neighbours as f64 - 0.27).abs() < 0.01, "{changes} of {neighbours}");
}

#[test]
fn cheese_is_topped_up_to_nine_rows_or_four_and_no_hole_is_under_another() {
    let rules = Rules::new(Mode::Cheese);
    let mut stack = Stack::default();
    let mut holes: Vec<u8> = stack.begin_dig(500).risen.iter().collect();
    assert_eq!(holes.len(), 9);
    while stack.cheese.left() > 0 {
        // Only the garbage is kept, and an upright I then clears its top row.
        let rows = stack.cheese.rows;
        stack.field.columns = stack.field.columns.map(|column| column & ((1 << rows) - 1));
        let x = stack.field.columns.iter().position(|column| column >> (rows - 1) == 0).unwrap() as u8;
        let lock = stack.lock(Placement { piece: Piece::I, rotation: 1, x, y: rows - 1 }, Spin::None, &rules);
        assert_eq!(lock.dug, 1);
        assert_eq!(u32::from(stack.cheese.rows), u32::from((rows - 1).max(4)).min(stack.cheese.left()));
        holes.extend(lock.risen.iter());
    }
    assert_eq!(holes.len(), 500);
    assert!(holes.windows(2).all(|pair| pair[0] != pair[1]));
}
