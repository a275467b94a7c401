//! Near the end of a cheese race, no explanation promises more rows than are left.

use crate::support::Folder;

const BOARD: &str = "L......SS./LLL.OOSSJJ/XXXXXX.XXX/XX.XXXXXXX/XXXXXXXX.X/X.XXXXXXXX/XXXXX.XXXX";
const ANALYZE: &str = "analyze --mode cheese --board board --piece J --next TIZSO";

#[test]
fn a_value_is_the_rows_that_are_left_at_most_and_a_bonus() {
    let folder = Folder::new("short-race");
    folder.write("board", BOARD);
    for agent in ["network", "beam:width=4", "mcts:iterations=12"] {
        for (garbage, has_bonus) in [(1, true), (5, true), (100, false)] {
            let analysis = folder.json(&format!("{ANALYZE} --garbage {garbage} --agent {agent}"));
            for candidate in analysis["candidates"].as_array().unwrap() {
                let part = |name: &str| candidate[name].as_f64().unwrap();
                let rows = part("reward") + part("planned") + part("beyond");
                assert!(rows <= f64::from(garbage) + 1e-4, "{agent}: {candidate}");
                if candidate["rank"] == 1 {
                    let value = candidate["value"].as_f64().unwrap_or(part("score"));
                    assert!((rows + part("finish_bonus") - value).abs() < 1e-3, "{agent}: {candidate}");
                    assert_eq!(part("finish_bonus") > 0.0, has_bonus, "{agent}, {garbage}");
                }
            }
        }
    }
    let search = format!("{ANALYZE} --garbage 5 --agent mcts:iterations=12 --tree 1");
    assert!(folder.run(&search).contains("is a bonus for finishing the race soon"));
    assert!(
        folder.json(&search)["tree"]["formula"]["value_is"].as_str().unwrap().contains("bonus for finishing")
    );
}
