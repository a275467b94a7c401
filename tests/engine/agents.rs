use stacklab::{
    Seed,
    agents::{AgentSpec, Candidate, Explanation, Player, SearchStatus},
    eval::{Feature, PRESET_NAMES},
    game::{Game, Rules},
};

use crate::support::{analyze, assert_refused, first_turn, play_games, setup};

const AGENTS: [&str; 8] = [
    "random",
    "greedy:lookahead=3",
    "hamming",
    "network",
    "uct:simulations=6",
    "mcts:iterations=12",
    "mcts:iterations=12,evaluator=linear",
    "mcts:preset=textbook,iterations=30",
];
const RULES: [&str; 5] = [
    "rows=20",
    "preview=1&hold=on",
    "randomizer=bag&preview=3&hold=on",
    "randomizer=nes&hold=on",
    "rows=5&clearing=off",
];
const PUZZLE: &str = "rows=10&board=XX......../XXX..X..XX/XXXX.XXXXX&opening=T";

fn every_setup() -> impl Iterator<Item = String> {
    AGENTS.into_iter().flat_map(|agent| RULES.map(|rules| format!("agent={agent}&{rules}&seed=9")))
}

fn visits(explanation: &Explanation) -> Vec<u32> {
    let searched = explanation.candidates.iter().filter(|candidate| candidate.considered);
    searched.map(|candidate| candidate.visits.unwrap()).collect()
}

#[test]
fn pieces_that_are_not_yet_shown_never_change_a_move() {
    for setup in every_setup().map(|settings| setup(&settings)) {
        let mut game = Game::new(setup.rules, setup.seed);
        let mut player = Player::new(&setup.agent, setup.seed);
        for number in 0..25 {
            game.fill_hold_unseen();
            let mut other_future = game.clone();
            other_future.redeal(Seed(1000 + number));
            let play = player.decide(&mut game);
            assert_eq!(Player::new(&setup.agent, setup.seed).decide(&mut other_future), play);
            let Some(play) = play else { break };
            assert!(game.turn().unwrap().moves().iter().any(|&(legal, _)| legal == play));
            game.play(play);
        }
    }
}

#[test]
fn pausing_or_explaining_a_search_changes_nothing() {
    for settings in every_setup() {
        let setup = setup(&format!("{settings}&board=XXX..X..XX/XXXX.XXXXX"));
        let mut game = Game::from_start(setup.rules, setup.seed, &setup.start).unwrap();
        let mut player = Player::new(&setup.agent, setup.seed);
        while player.think(&mut game, &mut || true) == SearchStatus::Paused {
            player.explain(game.turn().unwrap());
        }
        let turn = game.turn().unwrap();
        let explanation = Player::new(&setup.agent, setup.seed).analyze(turn);
        assert_eq!(player.explain(turn), explanation, "{settings}");

        let mut ranks: Vec<_> = explanation.candidates.iter().map(|candidate| candidate.rank).collect();
        assert_eq!(ranks[explanation.choice.unwrap()], 1);
        ranks.sort_unstable();
        assert_eq!(ranks, (1..=turn.moves().len()).collect::<Vec<_>>());
    }
}

#[test]
fn with_no_room_there_is_no_choice_unless_the_held_piece_fits() {
    let full = "rows=4&board=#########./#########./#########./#########.&opening=O";
    for agent in AGENTS {
        assert_eq!(analyze(&format!("agent={agent}&{full}")).choice, None);
        let saved = analyze(&format!("agent={agent}&{full}&held=I"));
        assert!(saved.choice == Some(0) && saved.candidates[0].hold, "{agent}");
    }
}

#[test]
fn c_spreads_the_visits_in_both_searches() {
    for agent in [
        "uct:candidates=4,simulations=25",
        "mcts:candidates=4,iterations=100",
        "mcts:weights=dt10,candidates=4,iterations=100",
    ] {
        let [narrow, wide] = [0, 1000].map(|c| visits(&analyze(&format!("agent={agent},c={c}&{PUZZLE}"))));
        assert_eq!((narrow.iter().sum::<u32>(), wide.iter().sum::<u32>()), (100, 100));
        assert!(narrow.iter().any(|&visits| visits >= 70), "{agent}: {narrow:?}");
        assert!(wide.iter().all(|visits| (24..=26).contains(visits)), "{agent}: {wide:?}");
    }
}

#[test]
fn each_iteration_takes_the_move_with_the_highest_value_plus_bonus() {
    for agent in ["uct:c=0.7", "mcts:c=0.7"] {
        let setup = setup(&format!("agent={agent}&{PUZZLE}"));
        let turn = first_turn(&setup);
        let mut player = Player::new(&setup.agent, setup.seed);
        player.begin(&turn);
        for iteration in 0..60 {
            let before = player.explain(&turn);
            player.resume(&mut || true);
            let selected = player.explain(&turn).search.unwrap().last.selected[0].cells;
            let priority = |one: &Candidate| match (one.value, one.bonus) {
                (Some(value), Some(bonus)) => value + bonus,
                // Flat UCT tries each of its four candidates once before it values them.
                _ if agent.starts_with("uct") && iteration < 4 => f32::INFINITY,
                _ => panic!("{agent}, iteration {iteration}: {one:?} lacks its value or bonus"),
            };
            let searched = || before.candidates.iter().filter(|one| one.considered);
            let highest = searched().map(priority).reduce(f32::max);
            let taken = searched().find(|one| one.cells == selected).expect("a candidate is selected");
            assert_eq!(Some(priority(taken)), highest, "{agent}, iteration {iteration}");
        }
    }
}

#[test]
fn the_tree_branches_only_on_pieces_that_can_come() {
    let replies = |rules: &str| {
        let setup = setup(&format!("agent=mcts:c=100&{rules}"));
        let mut player = Player::new(&setup.agent, setup.seed);
        player.analyze(&first_turn(&setup));
        let mut pieces: Vec<_> = player.branches(&[0]).iter().map(|branch| branch.dealt.letter()).collect();
        pieces.dedup();
        String::from_iter(pieces)
    };
    assert_eq!(replies("opening=T"), "IOTSZJL");
    assert_eq!(replies("opening=TZ"), "Z");
    assert_eq!(replies("opening=T&randomizer=bag"), "IOSZJL");
    assert_eq!(replies("opening=S&randomizer=sz"), "Z");
}

#[test]
fn the_tree_stops_growing_at_its_cap() {
    let search =
        analyze("agent=mcts:weights=dt10,iterations=9000,replies=68,c=100&opening=T").search.unwrap();
    assert_eq!(search.iterations, 9000);
    assert!((1_000_000..1_000_500).contains(&search.nodes), "{}", search.nodes);
}

#[test]
fn the_textbook_uct_tries_every_placement_200_times_over() {
    let explanation = analyze("agent=uct:preset=textbook&opening=O");
    assert_eq!((visits(&explanation).len(), visits(&explanation).iter().sum::<u32>()), (9, 1800));
    assert_eq!(explanation.search.unwrap().line.len(), 51);
}

#[test]
fn only_lines_rewarded_puts_the_i_in_the_well() {
    let well = "board=#########./#########./#########./#########.&opening=I";
    let explanation = analyze(&format!("agent=greedy:weights=none,lines=1&{well}"));
    let choice = &explanation.candidates[explanation.choice.unwrap()];
    assert_eq!(choice.cells, [[9, 0], [9, 1], [9, 2], [9, 3]]);
    assert_eq!(choice.features[Feature::AggregateHeight], 0.0);
    assert_eq!(
        analyze("agent=greedy:weights=none&opening=T").choice,
        Some(0),
        "ties go to the first placement"
    );
}

#[test]
fn the_second_weights_take_over_above_their_height() {
    let cells = |above| {
        let agent = format!("greedy:weights=none,landing_height=-1,high_above={above},high_landing_height=1");
        let explanation = analyze(&format!("agent={agent}&board=##......../##........&opening=O"));
        explanation.candidates[explanation.choice.unwrap()].cells[0]
    };
    assert_eq!((cells(2), cells(1)), ([2, 0], [0, 2]));
}

#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
fn previews_and_hold_are_put_to_use() {
    let short = Rules::with_rows(4);
    for agent in ["greedy", "uct:simulations=4", "mcts:iterations=12", "mcts:iterations=12,weights=dt10"] {
        let lines = |rules| play_games(agent, rules, 200).mean_lines;
        let plain = lines(short);
        let preview = lines(Rules { preview: 1, ..short });
        let hold = lines(Rules { hold: true, ..short });
        assert!(preview > 1.4 * plain && hold > 1.4 * plain, "{agent}: {plain}, {preview}, {hold}");
    }
    let blind = play_games("greedy:lookahead=0", Rules { preview: 2, ..short }, 20);
    assert_eq!(blind.pieces, play_games("greedy", short, 20).pieces);
}

#[test]
fn keys_override_presets_and_weights_imply_the_linear_evaluator() {
    let spec = |text: &str| text.parse::<AgentSpec>().unwrap();
    let textbook = spec("uct:depth=3, preset = textbook,holes=-2");
    assert_eq!((textbook.settings().count("depth"), textbook.settings().count("simulations")), (3, 200));
    assert_eq!(
        (textbook.policy().weights[Feature::Holes], textbook.policy().weights[Feature::Lines]),
        (-2.0, 10.0)
    );
    let evaluators =
        ["mcts", "mcts:weights=dt20", "mcts:holes=-1"].map(|text| spec(text).settings().word("evaluator"));
    assert_eq!(evaluators, ["network", "linear", "linear"]);
    for preset in PRESET_NAMES {
        let original = spec(&format!("greedy:weights={preset},high_above=3,high_holes=0"));
        assert_eq!(spec(&format!("greedy:{}", original.policy().settings())).policy(), original.policy());
    }
}

#[test]
fn bad_specs_are_refused_with_what_is_allowed() {
    for (spec, words) in [
        ("alphago", ["alphago", "mcts, uct"]),
        ("", ["unknown agent", "random"]),
        ("uct:k=2", ["\"k\"", "simulations"]),
        ("random:holes=1", ["holes", "none"]),
        ("mcts:c=-1", ["c must", "0 to 1000"]),
        ("mcts:c=NaN", ["c must", "NaN"]),
        ("greedy:holes=inf", ["holes must", "inf"]),
        ("mcts:iterations=1e12", ["iterations", "1 to 1000000"]),
        ("mcts:c", ["\"c\"", "key=value"]),
        ("mcts:c=1,c=2", ["\"c\"", "twice"]),
        ("greedy:weights=best", ["best", "dt10"]),
        ("greedy:high_holes=1", ["high_holes", "high_above"]),
        ("uct:preset=fast", ["fast", "textbook"]),
        ("mcts:evaluator=network,weights=dt10", ["weights", "linear"]),
        ("hamming:epsilon=0.05", ["epsilon", "0.001 to 0.03"]),
        (&"x".repeat(5000), ["at most", "4096"]),
    ] {
        assert_refused(spec.parse::<AgentSpec>(), &words);
    }
}
