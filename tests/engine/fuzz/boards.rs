//! Boards in every notation, and fumens.

use proptest::{prelude::*, sample::select};
use serde_json::Value;
use stacklab::{
    Seed,
    agents::AgentSpec,
    formats::{read_position, write_fumen},
    game::{Grid, MAX_BOARD_BYTES, Mode, Piece, Rules, Start},
    solver::{Pattern, SolveRun},
    train::{TrainerSpec, WeightsFile},
};

use super::{accepted, damaged, fuzz};
use crate::support::{assert_refused, random_board, seeded};

/// The texts of the samples in a file of `tests/data`, a little damaged.
fn damaged_samples(samples: &str, field: &str) -> impl Strategy<Value = String> + use<> {
    let samples: Vec<Value> = serde_json::from_str(samples).unwrap();
    let texts = Vec::from_iter(samples.iter().map(|sample| sample[field].as_str().unwrap().to_owned()));
    select(texts).prop_flat_map(damaged)
}

/// Whether a position is read from the text. The plain reader must refuse the text, or find the same board.
fn reads_alike(text: &str, page: Option<usize>) -> bool {
    let reading = read_position(text, page);
    if let (Ok(grid), None) = (text.parse::<Grid>(), page) {
        assert_eq!(reading.as_ref().unwrap().start, Start { grid, ..Start::default() });
    }
    let Some(reading) = accepted(reading) else { return false };
    assert!(reading.pages >= page.unwrap_or(1));
    assert_eq!(reading.start.grid.to_string().parse::<Grid>().unwrap(), reading.start.grid);
    true
}

#[test]
fn any_text_is_read_alike_or_refused() {
    let texts = prop_oneof![
        ".{0,40}",
        "([ |]?[.#_X01t ]{9,11}[ |]?[\r\n/]{1,2}){0,30}",
        "((Title|# v115@vhAAgH|v115@vhAAgH|2|```|[.#G]{10}|[._X]{10})\n){1,4}",
        r#"[\[\]{}()"',;01G#/`>|│é⬛⬜ \t\n]{0,60}"#,
        damaged_samples(include_str!("../../data/boards.json"), "text"),
    ];
    fuzz(texts, |text| {
        _ = (
            text.parse::<AgentSpec>(),
            text.parse::<TrainerSpec>(),
            Piece::parse_queue(&text),
            WeightsFile::parse(&text),
        );
        reads_alike(&text, None)
    });
}

#[test]
fn any_page_of_a_damaged_fumen_is_read_or_refused() {
    let fumens = prop_oneof![
        "[vé%4]{0,2}v115@[A-Za-z0-9+/?%é]{0,60}",
        "v115@vh[A-J][A-Za-z0-9+/]{30}",
        damaged_samples(include_str!("../../data/fumens.json"), "fumen"),
    ];
    fuzz((fumens, prop::option::of(1..10usize)), |(text, page)| reads_alike(&text, page));
}

#[test]
fn any_tetrio_map_is_read_or_refused() {
    let rows = prop::collection::vec("[_#@iotszjl]{9}_", 0..=40);
    let maps = (rows, "(\\?[iotszjlIOT]{0,9}(\\?[iotx]{0,2})?)?")
        .prop_map(|(rows, pieces)| format!("{:_>400}{pieces}", rows.concat()));
    let wrappings = select(vec![["", ""], ["My map\n```\n", "\n```"], ["> \"", "\"\r\n"]]);
    fuzz((maps.prop_flat_map(damaged), wrappings), |(map, [before, after])| {
        reads_alike(&format!("{before}{map}{after}"), None)
    });
    assert_refused(read_position(&"_".repeat(MAX_BOARD_BYTES), None), &["65536 cells", "needs 400"]);
    let longest = format!("{}?{}", "_".repeat(400), "t".repeat(MAX_BOARD_BYTES - 401));
    assert_eq!(read_position(&longest, None).unwrap().start.queue.len(), MAX_BOARD_BYTES - 401);
    assert_refused(read_position(&(longest + "t"), None), &["at most 65536 bytes"]);
}

#[test]
fn no_notation_loses_a_row_to_either_reader() {
    // What opens a row, an empty cell, a filled one, what stands between them, and what closes the row.
    const NOTATIONS: [[&str; 5]; 9] = [
        ["", ".", "G", "", ""],
        ["", "0", "G", " ", ""],
        ["", "-", "x", "", ""],
        ["[", "None", "'G'", ", ", "],"],
        ["", "", "x", ",", ""],
        ["", "FALSE", "TRUE", "\t", ""],
        ["", "⬛", "🟩", "", ""],
        ["│", "  ", "██", "", "│"],
        ["<!", " .", "[]", "", "!>"],
    ];
    let rows = prop::collection::vec("[.#]{4}#[.#]{4}\\.", 1..5);
    fuzz(
        (rows, select(&NOTATIONS), any::<bool>()),
        |(rows, [open, empty, filled, between, close], is_short)| {
            let mut lines = Vec::new();
            for row in &rows {
                let skipped = usize::from(is_short && lines.is_empty());
                let cells = row.chars().skip(skipped).map(|cell| if cell == '#' { filled } else { empty });
                lines.push(format!("{open}{}{close}", Vec::from_iter(cells).join(between)));
            }
            let text = lines.join("\n");
            let reading = read_position(&text, None).ok();
            assert_eq!(
                reading.map(|reading| reading.start.grid.lines()),
                (!is_short).then_some(rows),
                "{text}"
            );
            reads_alike(&text, None)
        },
    );
}

/// A reader that took quadratic time would need minutes for some of these.
#[test]
fn the_longest_texts_are_read_or_refused_at_once() {
    for start in ["", "[", "v115@vh/"] {
        for unit in [
            "[",
            "[[],",
            "'",
            "\n",
            "/",
            ",",
            "```\n",
            "# a\n",
            "⬛",
            "v115@",
            "?",
            "AgH",
            "vh/AgH",
            "..........\n",
        ] {
            let text = format!("{start}{}", unit.repeat((MAX_BOARD_BYTES - start.len()) / unit.len()));
            reads_alike(&text, None);
        }
    }
    assert_refused(read_position(&" ".repeat(MAX_BOARD_BYTES + 1), None), &["at most 65536 bytes"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_board_survives_a_fumen(rows in 4..=23u8, seed: u64, queue in "[IOTSZJL]{0,9}") {
        let grid = Grid::from(&random_board(rows, &mut Seed(seed).stream()));
        let start = Start { grid, queue: Piece::parse_queue(&queue).unwrap(), ..Start::default() };
        prop_assert_eq!(read_position(&write_fumen(&start).unwrap(), None).unwrap().start, start);
    }
}

#[test]
fn any_pattern_is_refused_or_solved() {
    let grid: Grid = "XXXXXX..../XXXXXX....".parse().unwrap();
    fuzz(prop_oneof![r"([IOTSZJLt*, ]|\[\^?[IOTSZ]{0,3}\]|\*p[0-3]|\[SZ\]!){0,4}", ".{0,8}"], |text| {
        let Some(pattern) = accepted(text.parse::<Pattern>()) else { return false };
        let rules = Rules::new(Mode::Modern);
        let mut run = SolveRun::new(&grid, &pattern, 2, &rules).unwrap();
        assert!(run.advance(&mut || false) && run.answer().solved <= run.answer().queues);
        true
    });
}

#[test]
fn a_huge_pattern_is_refused_at_once() {
    for (start, unit, cause) in [
        ("", "I", "at most 21 pieces"),
        ("", "*!", "at most 250000 queues"),
        ("", ", ", "no pieces"),
        ("[", "T", "twice"),
        ("*p", "9", "from 1 to 7"),
    ] {
        let pattern = format!("{start}{}", unit.repeat(1_000_000)).parse::<Pattern>();
        assert_refused(pattern.clone(), &[cause]);
        accepted(pattern);
    }
}
