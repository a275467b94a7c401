//! The data that a search is drawn from.

use stacklab::{
    agents::picture::{MAX_NODES, Picture},
    record::Record,
    session::{SearchReplay, Session},
};

use crate::support::{Folder, pairs};

const UCT_SEARCHES: [&str; 7] = [
    "agent=mcts:preset=textbook,iterations=40&hold=on&preview=1",
    "agent=mcts:iterations=40",
    "agent=mcts:iterations=40,c=3,weights=bcts&hold=on&preview=1",
    "agent=uct:simulations=10",
    "agent=uct:candidates=34,simulations=2,depth=3,c=0.3&rows=6",
    "agent=mcts:iterations=40&mode=modern&pressure=0.5",
    "agent=mcts:iterations=40,c=2,candidates=40&mode=cheese",
];
const BEAMS: [&str; 2] = ["agent=beam:width=6&mode=modern", "agent=beam:width=6&preview=2"];

/// A game that has played move `number`, counted from 0.
fn session(settings: &str, number: u64) -> Session {
    let mut session = Session::open(&Record::parse(&pairs(settings)).unwrap()).unwrap();
    session.trace(None).unwrap();
    session.advance(number + 1, &mut || false);
    session
}

fn study(session: &Session, number: u64) -> SearchReplay {
    SearchReplay::new(session.inspect(number).unwrap())
}

fn picture_at(study: &mut SearchReplay, iterations: u64) -> Picture {
    assert!(study.advance(iterations, &mut || false));
    study.picture(usize::MAX).unwrap()
}

fn finished(settings: &str, number: u64) -> Picture {
    picture_at(&mut study(&session(settings, number), number), u64::MAX)
}

/// Whether the plan is a perfect clear from the solver, which the tree does not hold.
fn is_the_solvers(explanation: &stacklab::agents::Explanation) -> bool {
    explanation.note.as_ref().is_some_and(|note| note.to_string().starts_with("Perfect clear"))
}

/// Games are pinned elsewhere. This pins what is shown of each search, at every iteration.
#[test]
fn pictures_and_explanations_stay_the_same() {
    let checksum = |settings: &&str| {
        let mut study = study(&session(settings, 3), 3);
        let mut json = String::new();
        for iterations in 0..=70 {
            json += &serde_json::to_string(&picture_at(&mut study, iterations)).unwrap();
        }
        let mut inspection = session(settings, 3).inspect(3).unwrap();
        for iterations in [0, 1, 2, 9, 70] {
            inspection.advance(iterations, &mut || false);
            let branches = [&[][..], &[0], &[0, 1], &[99]].map(|path| inspection.branches(path));
            json += &serde_json::to_string(&(inspection.explanation(), branches)).unwrap();
        }
        json.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let checksums: Vec<u32> = UCT_SEARCHES.iter().chain(&BEAMS).map(checksum).collect();
    let recorded = [
        1753769154, 1034293878, 1339330350, 4262389390, 2626137319, 1285256007, 2592302998, 3843874121,
        183962977,
    ];
    assert_eq!(checksums, recorded);
}

#[test]
fn the_longest_bar_is_the_next_pick_and_follows_the_stated_formula() {
    for settings in UCT_SEARCHES {
        let mut study = study(&session(settings, 3), 3);
        let mut before = picture_at(&mut study, 0);
        while before.iterations < before.budget {
            let formula = before.formula.as_ref().unwrap();
            let lengths = formula.bars.iter().map(|bar| bar.value + bar.bonus.unwrap_or(f64::INFINITY));
            let lengths: Vec<f64> = lengths.collect();
            let next = before.next.unwrap();
            assert!(lengths.iter().all(|&length| length <= lengths[next] + 1e-5), "{settings}");
            for (bar, node) in formula.bars.iter().zip(&before.nodes) {
                let [all, own] =
                    [formula.visits, bar.visits].map(|visits| f64::from(visits + formula.head_start));
                let stated = (own > 0.0).then(|| formula.scale * formula.c * (libm::log(all) / own).sqrt());
                assert_eq!((stated.is_some(), bar.visits), (bar.bonus.is_some(), node.visits), "{settings}");
                assert!((stated.unwrap_or(0.0) - bar.bonus.unwrap_or(0.0)).abs() < 1e-4, "{settings}");
            }

            let after = picture_at(&mut study, u64::from(before.iterations) + 1);
            let picked = &after.formula.as_ref().unwrap().bars[after.trail[0]];
            let longest = &formula.bars[next];
            assert_eq!((picked.play, picked.visits), (longest.play, longest.visits + 1), "{settings}");
            before = after;
        }
    }
}

#[test]
fn drawing_every_iteration_changes_no_move() {
    for settings in UCT_SEARCHES.iter().chain(&BEAMS) {
        let session = session(settings, 3);
        let mut drawn = study(&session, 3);
        let last = picture_at(&mut study(&session, 3), u64::MAX);
        let pictures = (0..=last.iterations).map(|iterations| picture_at(&mut drawn, iterations.into()));
        assert_eq!(pictures.last().as_ref(), Some(&last), "{settings}");
        let played = session.report().moves.unwrap()[3].cells;
        let explanation = drawn.into_inspection().explanation();
        assert_eq!(explanation.candidates[explanation.choice.unwrap()].cells, played, "{settings}");
        if !is_the_solvers(&explanation) {
            assert_eq!(last.nodes[last.chosen[0]].step.as_ref().unwrap().cells, played, "{settings}");
        }
    }
}

#[test]
fn a_plan_lies_on_the_board_where_the_why_panel_has_it() {
    for settings in ["mode=modern&pressure=0.6&agent=mcts:iterations=8", "mode=cheese&agent=beam:width=3"] {
        let session = session(settings, 24);
        let mut moved = 0;
        for number in 0..24 {
            let mut study = study(&session, number);
            let picture = picture_at(&mut study, u64::MAX);
            let mut inspection = study.into_inspection();
            let explanation = inspection.explanation();
            if is_the_solvers(&explanation) {
                continue;
            }
            let choice = explanation.choice.unwrap();
            let plan = inspection.planned_lines().swap_remove(choice).plan;
            for (&place, planned) in picture.chosen[1..].iter().zip(plan) {
                let node = &picture.nodes[place];
                assert!(node.ghost.is_none_or(|ghost| ghost == planned.cells), "{settings}, move {number}");
                moved +=
                    usize::from(node.ghost.is_some_and(|ghost| ghost != node.step.as_ref().unwrap().cells));
            }
        }
        assert!(moved > 10, "{settings}: {moved}");
    }
}

#[test]
fn the_growth_of_a_tree_adds_up_to_its_visits() {
    for settings in UCT_SEARCHES {
        let Picture { nodes, growth, .. } = finished(settings, 3);
        let mut visits = vec![0; nodes.len()];
        for end in growth {
            std::iter::successors(Some(end), |&place| nodes[place].parent)
                .for_each(|place| visits[place] += 1);
        }
        assert_eq!(visits, nodes.iter().map(|node| node.visits).collect::<Vec<_>>(), "{settings}");
    }
}

#[test]
fn a_large_c_turns_a_spike_into_a_bush() {
    let lines = |c| {
        let Picture { nodes, .. } = finished(&format!("mode=modern&agent=mcts:c={c}"), 2);
        let is_end = |place| !nodes.iter().any(|node| node.visits > 0 && node.parent == Some(place));
        (0..nodes.len()).filter(|&place| nodes[place].visits > 0 && is_end(place)).count()
    };
    let (spike, bush) = (lines(0), lines(50));
    assert!(bush > 60 && bush > 3 * spike, "{spike} and {bush}");
}

#[test]
fn a_huge_tree_is_summarised_and_says_what_is_left_out() {
    let Picture { nodes, left_out, growth, chosen, size, .. } =
        finished("agent=mcts:iterations=3000,weights=bcts,c=2", 0);
    assert!(nodes.len() == MAX_NODES && size > 10 * MAX_NODES && left_out > 0 && chosen.len() > 2);
    assert!((128..256).contains(&growth.len()));
    for (place, node) in nodes.iter().enumerate().filter(|(_, node)| node.visits > 0) {
        // A node's first visit ends there, and every other goes on to a child.
        let listed: u32 =
            nodes.iter().filter(|child| child.parent == Some(place)).map(|child| child.visits).sum();
        assert_eq!(node.left_out == 0, listed + 1 == node.visits);
        assert!(node.parent < Some(place) && (node.ghost.is_some() || node.step.is_some()));
    }
}

#[test]
fn analyze_adds_the_tree_to_a_depth() {
    let folder = Folder::new("tree");
    let mut whole = folder.json("analyze --piece T --tree 1000");
    let tree = whole.as_object_mut().unwrap().remove("tree").unwrap();
    assert_eq!(whole, folder.json("analyze --piece T"));
    let drawn = serde_json::to_string(&finished("opening=T", 0)).unwrap();
    assert_eq!(tree, serde_json::from_str::<serde_json::Value>(&drawn).unwrap());

    let top = &folder.json("analyze --piece T --tree 1")["tree"];
    assert!(top["nodes"].as_array().unwrap().len() == 8 && top["left_out"].as_u64() > Some(0));
    assert!(folder.run("analyze --piece T --tree 2").contains("\n  * if "));
    assert!(folder.json("analyze --piece T --agent greedy --tree 2").get("tree").is_none());
    folder.assert_refuses("analyze --piece T --tree 0", "--tree");
}
