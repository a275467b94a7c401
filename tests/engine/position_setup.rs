//! Modern positions that are set up by hand.

use serde_json::Value;
use stacklab::{
    record::{Record, Timeline},
    session::PositionSetup,
};

use crate::support::{Folder, pairs};

const T_SLOT: &str = "XX......../X...XXXXXX/XX.XXXXXXX";

fn position(settings: &str) -> PositionSetup {
    PositionSetup::new(Record::parse(&pairs(settings)).unwrap().setup)
}

#[test]
fn analyze_counts_the_combo_and_back_to_back_into_a_spin() {
    let folder = Folder::new("analyze-modern");
    folder.write("slot", T_SLOT.replace('/', "\n"));
    for (flags, attack) in [("", 4), ("--b2b", 5), ("--b2b --combo 4 --pending 3", 7)] {
        let report =
            folder.json(&format!("analyze --mode modern --board slot --piece T --agent greedy {flags}"));
        let candidates = report["candidates"].as_array().unwrap();
        let doubles: Vec<&Value> = candidates.iter().filter(|candidate| candidate["lines"] == 2).collect();
        assert_eq!(doubles.len(), 1);
        assert_eq!((&doubles[0]["spin"], &doubles[0]["attack"]), (&"full".into(), &attack.into()), "{flags}");
        let last_key = doubles[0]["inputs"].as_array().unwrap().last().unwrap();
        assert!(last_key == "cw" || last_key == "ccw", "{last_key}");
    }
    folder.write("tall", "X.........\n".repeat(41));
    folder.assert_refuses("analyze --mode modern --board tall --piece T", "40");
    folder.write("tall", "X.........\n".repeat(30));
    folder.assert_refuses("analyze --board tall --piece T", "30 rows high");
    assert!(folder.json("analyze --mode modern --board tall --piece T --agent greedy")["choice"].is_number());
}

#[test]
fn a_game_from_a_position_keeps_what_its_board_does_not_show() {
    let settings = format!("mode=modern&board={T_SLOT}&opening=TS");
    let mut posed = position(&settings);
    assert_eq!(posed.snapshot().unwrap(), None);
    posed.combo = 2;
    posed.chain = 1;
    posed.pending = 3;
    let from = posed.snapshot().unwrap().unwrap();
    let timeline =
        Timeline::open(&Record::parse(&pairs(&format!("{settings}&from={from}"))).unwrap(), 1).unwrap();
    assert_eq!(timeline.now().game.stack(), posed.turn().unwrap().stack());
    assert_eq!(timeline.record(0).from, Some(from));
}

#[test]
fn a_row_that_the_player_built_is_no_garbage() {
    let garbage = |board| {
        position(&format!("mode=cheese&board={board}&opening=T")).turn().unwrap().stack().unwrap().cheese.rows
    };
    assert_eq!([garbage("XXXX.XXXXX/X.XXXXXXXX"), garbage("IIII.LLLOO/X.XXXXXXXX")], [2, 1]);
}
