//! TETR.IO's maps, fumen quizzes as queues, and weights as tutorials write them.

use serde_json::json;
use stacklab::{formats::read_position, game::Piece, record::Record, train::WeightsFile};

use crate::support::{Folder, assert_refused};

const MAP: &str = include_str!("../data/tetrio-map.txt");
const FLAT_WEIGHTS: &str = include_str!("../data/weights-flat.json");
const OTHER_NAMES: &str = include_str!("../data/weights-other-names.json");

/// The board, the queue and the held piece.
#[track_caller]
fn position(text: &str) -> [String; 3] {
    let start = read_position(text, None).unwrap_or_else(|error| panic!("{text}: {error}")).start;
    [start.grid.compact(), Piece::letters(&start.queue), Piece::letters(start.held.as_slice())]
}

fn weights(text: &str) -> stacklab::Result<String> {
    WeightsFile::parse(text).map(|(file, _)| file.policy.settings())
}

#[test]
fn a_tetrio_map_gives_its_board_queue_and_held_piece() {
    let expected = position(MAP);
    assert_eq!(
        read_position(MAP, None).unwrap().start.grid.lines(),
        ["L.........", "L....SS...", "LL..SS.###"]
    );
    assert_eq!(expected[1..], ["TIOLJ", "Z"]);
    let map = MAP.trim();
    let wrapped =
        |width| Vec::from_iter(map.as_bytes().chunks(width).map(String::from_utf8_lossy)).join("\r\n");
    for text in [
        map.to_uppercase(),
        map.replace('#', "@"),
        format!("\u{feff}\"{map}\""),
        format!("Try this one:\n```\n{map}\n```\n"),
        wrapped(10),
        wrapped(76),
    ] {
        assert_eq!(position(&text), expected, "{text}");
    }
    let cells = &map[..400];
    for (ending, pieces) in [("", ["", ""]), ("?tio", ["TIO", ""]), ("?t?", ["T", ""]), ("??z", ["", "Z"])] {
        assert_eq!(position(&format!("{cells}{ending}")), [expected[0].as_str(), pieces[0], pieces[1]]);
    }
    for (text, cause) in [
        (map[20..].to_owned(), "has 380 cells, and it needs 400"),
        (map.replace('#', "%"), "\"%\" is not a cell of a TETR.IO map"),
        (format!("{cells}?tv"), "the map's queue: \"v\" is not a piece"),
        (format!("{cells}?t?zs"), "the map's held piece: \"zs\" is not a piece"),
    ] {
        assert_refused(read_position(&text, None), &[cause]);
    }
}

#[test]
fn a_quiz_gives_a_queue_and_its_held_piece() {
    let read = |settings: &[(&str, &str)]| Record::parse(settings).map(|record| record.settings());
    let same = |given: &[(&str, &str)], plain: &[(&str, &str)]| {
        assert_eq!(read(given).unwrap(), read(plain).unwrap())
    };
    same(&[("queue", "#Q=[T](I)OLJ")], &[("queue", "IOLJ"), ("held", "T")]);
    same(&[("opening", " #q=[](i)o, l ")], &[("opening", "IOL")]);
    same(&[("opening", "#Q=[T](I)O"), ("held", "S")], &[("opening", "IO"), ("held", "S")]);
    same(&[("opening", "#Q=[](I)O"), ("board", MAP)], &[("opening", "IO"), ("board", &position(MAP)[0])]);
    assert_refused(read(&[("queue", "#Q=[TT](I)O")]), &["queue", "a quiz looks like"]);
    let remarked = Record::parse(&[("queue", "#Q=[T](I)O for a perfect clear")]).unwrap();
    assert_eq!(remarked.warnings, ["the text after the quiz's pieces is left out"]);
}

#[test]
fn weights_may_be_a_bare_object_with_names_in_any_style() {
    let expected = "weights=none,lines=0.75,holes=-0.35,aggregate_height=-0.5,bumpiness=-0.2";
    for text in [
        FLAT_WEIGHTS.to_owned(),
        format!("{{\"weights\": {FLAT_WEIGHTS}}}"),
        format!("{{\"version\": 1, \"weights\": {FLAT_WEIGHTS}}}"),
        FLAT_WEIGHTS.replace('{', "{\"name\": \"Mine\", "),
        FLAT_WEIGHTS.replace("aggregateHeight", "Aggregate height"),
        FLAT_WEIGHTS.replace("aggregateHeight", "AGGREGATE-HEIGHT"),
    ] {
        assert_eq!(weights(&text).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(weights(r#"{"tSlot": 2}"#), weights(r#"{"version": 1, "weights": {"t_slot": 2}}"#));
    let (_, warnings) = WeightsFile::parse(r#"{"maxHeight": 1, "max_height": 2}"#).unwrap();
    assert_eq!(warnings, ["max_height is given more than once; only its last weight, 2, counts"]);
    for (text, cause) in [
        ("{}", "it has no weights"),
        (r#"{"scripts": {}}"#, "it has no weights"),
        (r#"{"holes": "-4"}"#, "the weight of holes must be a number, not the text \"-4\""),
        ("{'holes': -4}", "not valid JSON"),
    ] {
        assert_refused(weights(text), &[cause]);
    }
}

#[test]
fn each_unknown_feature_is_listed_with_the_nearest_known_one() {
    let refusal = weights(OTHER_NAMES).unwrap_err().to_string();
    let listed = r#"unknown features "cumulative_height" (the nearest is aggregate_height), "completeLines" (the nearest is lines);"#;
    assert!(refusal.starts_with(listed), "{refusal}");
    for (name, nearest) in [
        ("heightWeight", "aggregate_height"),
        ("maximumHeight", "max_height"),
        ("linesCleared", "lines"),
        ("numHoles", "holes"),
        ("roughness", "bumpiness"),
        ("bumpyness", "bumpiness"),
        ("colTransitions", "column_transitions"),
    ] {
        assert_refused(weights(&json!({ name: 1 }).to_string()), &[&format!("(the nearest is {nearest})")]);
    }
}

#[test]
fn the_command_line_reads_them_all() {
    let folder = Folder::new("foreign-inputs");
    folder.write("map.txt", MAP);
    folder.write("board.txt", &position(MAP)[0]);
    let analyze = |flags: &str| folder.json(&format!("analyze --agent greedy {flags}"));
    let expected = analyze("--board board.txt --piece T --next IOLJ --held Z");
    for flags in ["--board map.txt", &format!("--board {MAP}"), "--board board.txt --next #Q=[Z](T)IOLJ"] {
        assert_eq!(analyze(flags), expected, "{flags}");
    }

    let moves = folder.json("play --agent greedy:lookahead=0 --queue #Q=[I](S)ZS --trace")["moves"].take();
    assert_eq!((&moves[0]["piece"], moves.as_array().unwrap().len()), (&json!("I"), 4));

    folder.write("flat.json", FLAT_WEIGHTS);
    let play = |weights: &str| folder.json(&format!("play --agent greedy:weights={weights} --pieces 30"));
    assert_eq!(play("flat.json"), play("none,aggregate_height=-0.5,lines=0.75,holes=-0.35,bumpiness=-0.2"));
}
