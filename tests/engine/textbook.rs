//! `mcts:preset=textbook`, and the positions with which C is taught.

use stacklab::{
    agents::{AgentSpec, Branch, Player},
    game::{Cell, Mode, Rules},
};

use crate::support::{analyze, first_turn, play_games, setup};

const TEXTBOOK: &str = "mcts:preset=textbook";
/// The first future is a hard one for the best move here.
const BAD_START: &str = "rows=8&board=..XX....../XXXXX..XX./XXXXX...XX&opening=T";
const GAP: &str = "rows=8&board=X...XX..../X...XXXX.X/X...XXXXXX&opening=O";

/// Every node, as its path and what its parent says of it.
fn nodes(player: &mut Player, path: &[usize]) -> Vec<(Vec<usize>, Branch)> {
    let branches = player.branches(path);
    let with_descendants = |branch: Branch| {
        let path = [path, &[branch.index]].concat();
        [nodes(player, &path), vec![(path, branch)]].concat()
    };
    branches.into_iter().flat_map(with_descendants).collect()
}

#[test]
fn an_iteration_follows_ucb1_adds_one_node_and_adds_its_reward_to_each_mean_on_the_way() {
    let setup = setup(&format!("agent={TEXTBOOK}&{BAD_START}"));
    let turn = first_turn(&setup);
    let mut player = Player::new(&setup.agent, setup.seed);
    player.begin(&turn);
    let mut weighed_below_the_root = 0;
    for _ in 0..200 {
        let before = nodes(&mut player, &[]);
        player.resume(&mut || true);
        let after = nodes(&mut player, &[]);
        let last = player.explain(&turn).search.unwrap().last;
        assert_eq!((after.len(), last.expanded), (before.len() + 1, 1));
        assert!((0.0..=1.0).contains(&last.result));
        assert!(last.selected.len() + last.simulated.len() == 6 || last.result == 0.0);

        let mut passed = 0;
        for (path, node) in &after {
            let old = before.iter().find(|(old_path, _)| old_path == path).map(|(_, old)| old);
            let (visits, value) = old.map_or((0, 0.0), |old| (old.visits, old.value));
            if node.visits == visits {
                assert_eq!(node.value, value);
                continue;
            }
            passed += 1;
            let mean = (value * visits as f32 + last.result) / (visits + 1) as f32;
            assert!(node.visits == visits + 1 && (node.value - mean).abs() < 1e-5);
            assert_eq!(node.step, last.selected[path.len() - 1]);

            let Some(old) = old else { continue };
            let is_rival = |(other, rival): &&(Vec<usize>, Branch)| {
                other[..other.len() - 1] == path[..path.len() - 1] && rival.dealt == node.dealt
            };
            let rivals: Vec<_> = before.iter().filter(is_rival).map(|(_, rival)| rival).collect();
            let log_visits = libm::logf(rivals.iter().map(|rival| rival.visits as f32).sum());
            let ucb1 = |node: &Branch| node.value + 1.41 * (log_visits / node.visits as f32).sqrt();
            assert_eq!(rivals.len(), if path.len() == 1 { 6 } else { 2 }, "untried moves go first");
            assert!(rivals.iter().all(|rival| ucb1(rival) <= ucb1(old) + 1e-5));
            weighed_below_the_root += usize::from(path.len() > 1);
        }
        assert_eq!(passed, last.selected.len());
    }
    assert!(weighed_below_the_root > 50, "{weighed_below_the_root}");
}

#[test]
fn a_future_that_is_lost_earns_nothing() {
    let doomed = "rows=4&board=XXXX..XXX./XXXX..XXX./.XXXXXXXXX/XXXXXXXX.X&opening=OO&preview=1";
    let explanation = analyze(&format!("agent={TEXTBOOK}&{doomed}"));
    let search = explanation.search.unwrap();
    assert_eq!((search.iterations, search.nodes), (200, 2));
    assert_eq!(explanation.candidates[explanation.choice.unwrap()].value, Some(0.0));
}

#[test]
fn c_changes_the_move_in_the_positions_that_teach_it() {
    let choice = |agent: &str, position: &str| -> [Cell; 4] {
        let explanation = analyze(&format!("agent={agent}&{position}"));
        explanation.candidates[explanation.choice.unwrap()].cells
    };
    for (usual, position, at_zero, at_usual) in [
        ("mcts:preset=textbook,", BAD_START, "[[5,1],[6,0],[6,1],[6,2]]", "[[8,2],[9,1],[9,2],[9,3]]"),
        ("mcts:preset=textbook,", GAP, "[[6,2],[6,3],[7,2],[7,3]]", "[[1,0],[1,1],[2,0],[2,1]]"),
        ("mcts:", GAP, "[[2,0],[2,1],[3,0],[3,1]]", "[[1,0],[1,1],[2,0],[2,1]]"),
    ] {
        let played = [&format!("{usual}c=0"), usual].map(|agent| choice(agent, position));
        assert_eq!(played.map(|cells| serde_json::to_string(&cells).unwrap()), [at_zero, at_usual]);
    }
}

#[test]
fn it_outplays_the_greedy_player_of_its_rollouts() {
    let lines = |agent, games| play_games(agent, Rules::with_rows(6), games).mean_lines;
    let textbook = lines("mcts:preset=textbook,weights=uct-rollout", 10);
    let greedy = lines("greedy:weights=uct-rollout", 200);
    assert!(textbook > 2.0 * greedy, "{textbook} against {greedy}");
}

#[test]
fn it_plays_straight_drops_whatever_its_goal() {
    let in_mode = |keys: &str, mode| {
        format!("{TEXTBOOK}{keys}").parse::<AgentSpec>().unwrap().in_game(&Rules::new(mode)).unwrap()
    };
    assert_eq!(in_mode(",c=0", Mode::Research).title(), "MCTS, textbook, C = 0");
    for (keys, mode) in
        [("", Mode::Modern), (",evaluator=network", Mode::Cheese), (",goal=score", Mode::Research)]
    {
        let agent = in_mode(keys, mode);
        assert!(!agent.abilities().steers && !agent.has_value_network(), "{keys}");
    }
}
