//! `greedy` in the modern game, and its features there.

use stacklab::{
    Seed,
    agents::AgentSpec,
    eval::{Feature, ModernScorer, MoveResult},
    game::{Game, Mode, Piece, Rules, Start, modern::Position},
    record::Record,
    session::Session,
};

use crate::support::{assert_refused, pairs, simd_levels};

/// The modern features that are not 0, after a piece has locked with its box's corner at `[x, y]`.
fn counts(mode: Mode, board: &str, pending: u16, piece: Piece, rotation: u8, [x, y]: [u8; 2]) -> String {
    let rules = Rules::new(mode);
    let start = Start { grid: board.parse().unwrap(), ..Start::default() };
    let mut position =
        Position::new(*Game::on_exact_board(rules, Seed(1), &start).unwrap().stack().unwrap(), rules);
    position.stack.pending = pending;
    position.queue.push(piece);
    let mut moves = position.moves().into_iter();
    let (play, spin) = moves
        .find(|(play, _)| (play.placement.rotation, play.placement.x, play.placement.y) == (rotation, x, y))
        .unwrap();
    let move_result = MoveResult::new(&position, play, spin);
    let counted = Feature::MODERN.iter().filter(|&&feature| move_result.measure(feature) != 0.0);
    counted
        .map(|&feature| format!("{}={}", feature.name(), move_result.measure(feature)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn in_mode(spec: &str, mode: Mode) -> AgentSpec {
    spec.parse::<AgentSpec>().unwrap().in_game(&Rules::new(mode)).unwrap()
}

#[test]
fn the_features_of_attack_count_what_they_say() {
    let slot = "##......../#...######/##.#######";
    let after = |pending, piece, rotation, place| counts(Mode::Modern, slot, pending, piece, rotation, place);
    assert_eq!(after(0, Piece::O, 0, [8, 2]), "t_slot=1 slot_lines=2 ready_rows=1");
    assert_eq!(
        after(9, Piece::T, 0, [7, 2]),
        "wasted_t=1 t_slot=1 slot_lines=2 ready_rows=1 excess_height=3"
    );
    // The spin cancels 4 of the waiting rows.
    assert_eq!(after(15, Piece::T, 2, [1, 0]), "attack=4 back_to_back=1 excess_height=2");
    // A second roof shuts the slot, and one over the notch covers the row.
    assert_eq!(after(0, Piece::O, 0, [3, 2]), "ready_rows=1");
    assert_eq!(after(0, Piece::I, 0, [2, 2]), "");
    assert_eq!(counts(Mode::Modern, &"#########./".repeat(6), 0, Piece::O, 0, [0, 6]), "ready_rows=4");
}

#[test]
fn the_features_of_digging_count_what_they_say() {
    let buried = ".##......./.#####..../#.########/##.#######/#####.####";
    assert_eq!(
        counts(Mode::Cheese, buried, 0, Piece::O, 0, [8, 3]),
        "garbage_cover=2 next_cover=3 cover_gaps=9"
    );
    assert_eq!(
        counts(Mode::Cheese, "#########./#.########", 0, Piece::I, 1, [9, 1]),
        "burnt_lines=1 ready_rows=1 dug=1"
    );
}

#[test]
fn a_score_is_the_sum_of_its_terms_on_every_simd_level_and_marks_add_up() {
    let names = Feature::NAMES.iter();
    let weights: Vec<_> = names.zip(1..).map(|(name, index)| format!("{name}=-0.{index}")).collect();
    // These weights lose, so the stack passes through every height.
    let agent = format!("greedy:{},high_above=9,high_holes=9,high_max_height=9", weights.join(","));
    for game in ["mode=modern&pressure=2", "mode=cheese"] {
        let mut session =
            Session::open(&Record::parse(&pairs(&format!("{game}&agent={agent}"))).unwrap()).unwrap();
        session.advance(40, &mut || false);
        assert!(session.report().pieces > 5 && session.report().over);
        for pieces in 0..session.report().pieces {
            let mut inspection = session.inspect(pieces).unwrap();
            let candidates = inspection.explanation().candidates;
            for (index, (candidate, terms)) in candidates.iter().zip(inspection.modern_terms()).enumerate() {
                let modern: f32 = terms.modern_contributions.iter().sum();
                let sum = modern + candidate.contributions.unwrap().0.iter().sum::<f32>();
                assert!((sum - candidate.score).abs() < 0.01, "{game}: {sum} is not {}", candidate.score);
                for (feature, value) in Feature::MODERN.into_iter().zip(terms.modern_features) {
                    let Some(highlight) = inspection.highlight(index, feature) else { continue };
                    let marked: f32 = highlight.marks.iter().map(|mark| mark.amount).sum();
                    assert_eq!(marked, value, "{feature:?}");
                }
            }

            let turn_state = session.timeline().turn_state(pieces).unwrap();
            let position = turn_state.game.state().position(Seed(1));
            let mut scorer = ModernScorer::new(turn_state.agent.policy());
            for level in simd_levels() {
                scorer.level = level;
                let scores = scorer.score(&position).map(|(_, score)| score);
                assert!(scores.eq(candidates.iter().map(|candidate| candidate.score)), "{level:?}");
            }
        }
    }
}

#[test]
fn greedy_holds_a_t_that_it_would_waste() {
    let record =
        Record::parse(&pairs("mode=modern&opening=TO&agent=greedy:weights=none,wasted_t=-1")).unwrap();
    let explanation = Session::open(&record).unwrap().inspect(0).unwrap().explanation();
    let chosen = &explanation.candidates[explanation.choice.unwrap()];
    assert_eq!((chosen.hold, chosen.piece), (true, Piece::O));
}

#[test]
fn each_mode_has_its_own_default_weights_and_an_idle_weight_is_warned_of() {
    for mode in [Mode::Research, Mode::Modern, Mode::Cheese] {
        let usual = in_mode("greedy", mode);
        assert_eq!(usual.policy().mode(), mode);
        assert_eq!(usual.title(), "Greedy");
        assert_eq!(usual.policy(), in_mode("greedy:weights=tuned", mode).policy());
        assert_eq!(in_mode("greedy:weights=dt10", mode).policy(), in_mode("greedy", Mode::Research).policy());
    }
    let warnings = |mode| in_mode("greedy:Attack=1,dug=2", mode).warnings(&Rules::new(mode));
    assert_eq!(warnings(Mode::Research).len(), 2);
    assert_eq!(warnings(Mode::Modern), ["dug=2 has no effect in mode=modern; use mode=cheese"]);
    assert_eq!(warnings(Mode::Cheese), [""; 0]);
    assert_refused("greedy:attack=lots".parse::<AgentSpec>(), &["attack must be a number"]);
    assert_refused("uct:attack=1".parse::<AgentSpec>(), &["uct has no key"]);
}
