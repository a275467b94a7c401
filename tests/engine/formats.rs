//! Boards and fumens as other programs write them.

use serde::Deserialize;
use stacklab::{
    formats::{ParsedPosition, read_position},
    game::{Grid, Piece},
};

use crate::support::assert_refused;

const ROWS: [&str; 2] = ["##........", "####.#####"];
/// Four rows with a gap on the right.
const FUMEN: &str = "v115@9gF8DeF8DeF8DeF8NeAgH";

#[track_caller]
fn read(text: &str) -> ParsedPosition {
    read_position(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn filled(grid: &Grid) -> Vec<String> {
    grid.lines().iter().map(|row| row.replace(|cell| cell != '.', "#")).collect()
}

fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

#[track_caller]
fn assert_warns(reading: &ParsedPosition, words: &str) {
    assert!(
        matches!(&reading.warnings[..], [only] if only.to_string().contains(words)),
        "{:?}",
        reading.warnings
    );
}

/// The plain reader, which the embed tries first, may refuse a text but must never read it otherwise.
#[track_caller]
fn assert_reads(text: &str, rows: &[impl AsRef<str>]) {
    let reading = read(text);
    assert_eq!(filled(&reading.start.grid), Vec::from_iter(rows.iter().map(AsRef::as_ref)), "{text:?}");
    assert_eq!(reading.warnings, [""; 0], "{text:?}");
    assert_eq!(text.parse().unwrap_or(reading.start.grid), reading.start.grid, "{text:?}");
}

#[track_caller]
fn assert_both_refuse(text: &str, words: &[&str]) {
    assert!(text.parse::<Grid>().is_err() && read_position(text, None).is_err(), "{text:?}");
    assert_refused(read_position(text, None), words);
}

#[test]
fn every_sample_board_is_read_with_any_line_ending() {
    #[derive(Deserialize)]
    struct Sample {
        text: String,
        filled: Option<Vec<String>>,
        refused_naming_line: Option<usize>,
    }
    let samples: Vec<Sample> = serde_json::from_str(include_str!("../data/boards.json")).unwrap();
    assert_eq!(samples.len(), 11);
    for sample in samples {
        for ending in ["\n", "\r\n", "\r"] {
            let text = sample.text.replace("\r\n", "\n").replace('\n', ending);
            match &sample.filled {
                Some(rows) => assert_reads(&text, rows),
                None => {
                    assert_both_refuse(&text, &[&format!("line {},", sample.refused_naming_line.unwrap())])
                }
            }
        }
    }
}

#[test]
fn boards_are_read_from_code() {
    for text in [
        "[[1,1,0,0,0,0,0,0,0,0],[1,1,1,1,0,1,1,1,1,1]]",
        "board = [\n  [3,3,0,0,0,0,0,0,0,0],  # top\n  [8,8,8,8,0,8,2,2,2,2,],\n]",
        "array([[1., 1., 0., 0., 0., 0., 0., 0., 0., 0.],\n       [1., 1., 1., 1., 0., 1., 1., 1., \
         1., 1.]], dtype=float32)",
        "[[ True  True False False False False False False False\n  False]\n [True True True True \
         False True True True True True]]",
        "int b[2][10] = {{1,1,0,0,0,0,0,0,0,0}, {1,1,1,1,0,1,1,1,1,1}};",
        "[1, 1, 0, 0, 0, 0, 0, 0, 0, 0]\n[1, 1, 1, 1, 0, 1, 1, 1, 1, 1]",
        "['G', 'G', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' '],\n['I', 'I', 'I', 'I', ' ', 'G', 'G', 'G', 'G', 'G'],",
        "['XX        ', 'XXXX XXXXX',]",
        "{\"board\": [\"GG........\", \"GGGG.GGGGG\"]}",
        "   0  1  2  3  4  5  6  7  8  9\n0  1  1  0  0  0  0  0  0  0  0\n1  1  1  1  1  0  1  1  1  1  1",
        "1.0e+00 1.0e+00 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0\n1 1 1 1 0 1 1 1 1 1",
        "3300000000\n8888082222",
    ] {
        assert_reads(text, &ROWS);
    }
}

#[test]
fn boards_are_read_from_spreadsheets() {
    for text in [
        "sep=;\n1,0;1,0;0;0;0;0;0;0;0;0\n1;1;1;1;0;1;1;1;1;1\n;;;;;;;;;",
        "My board,,,,,,,,,\n,,,,,,,,,\nx,x,,,,,,,,\nx,x,x,x,,x,x,x,x,x",
        "X\tX\t\t\t\t\t\t\t\t\nX\tX\tX\tX\t\tX\tX\tX\tX\tX\n",
        "c0,c1,c2,c3,c4,c5,c6,c7,c8,c9\n\"1\",\"1\",\"0\",\"0\",\"0\",\"0\",\"0\",\"0\",\"0\",\
         \"0\"\n1,1,1,1,0,1,1,1,1,1",
        ",0,1,2,3,4,5,6,7,8,9\n0,1,1,0,0,0,0,0,0,0,0\n1,1,1,1,1,0,1,1,1,1,1",
        ",1,1,0,0,0,0,0,0,0,0,,\n,1,1,1,1,0,1,1,1,1,1,,",
        "|A|B|C|D|E|F|G|H|I|J|\n|-|-|-|-|-|-|-|-|-|-|\n|X|X| | | | | | | | |\n|X|X|X|X| |X|X|X|X|X|",
    ] {
        assert_reads(text, &ROWS);
    }
    assert_reads("\t\t\t\t\t\t\t\t\tX", &[".........#"]);
    assert_reads("X,,,,,,,,,\n,,,,,,,,,\n,X,,,,,,,,", &["#.........", "..........", ".#........"]);
}

#[test]
fn boards_are_read_from_chats_and_terminals() {
    for text in [
        "Where does the T go?\n```text\nXX........\nXXXX.XXXXX\n```\nThanks!",
        "```XX........\nXXXX.XXXXX```",
        "`XX........`\n`XXXX.XXXXX`",
        "> XX--------\n> XXXX-XXXXX",
        "GG......../GGGG.GGGGG",
        "// https://a.b.example.org/x.html?v115@vhAAgH\nXX........\n# the floor\nXXXX.XXXXX",
        "🟥🟥⬜️⬜️⬜️⬜️⬜️⬜️⬜️⬜️\n🟦🟦🟦🟦⬜️🟥🟥🟩🟩🟩",
        "⬛⬛⬛⬛⬛⬛⬛⬛⬛⬛\n🟨🟨⬛⬛⬛⬛⬛⬛⬛⬛\n⬜⬜⬜⬜⬛⬜⬜⬜⬜⬜",
        "ＸＸ＿＿＿＿＿＿＿＿\n＃＃＃＃．＃＃＃＃＃",
        "■■□□□□□□□□\n■■■■□■■■■■",
        "╭────────────────────╮\n┃████                ┃\n┃████████  ██████████┃\n╰────────────────────╯",
        "<![][] . . . . . . . .!>\n<![][][][] .[][][][][]!>\n<!====================!>\n  \
         \\/\\/\\/\\/\\/\\/\\/\\/\\/\\/",
        " . . . . . . . . . .\n[][] . . . . . . . .\n[][][][] .[][][][][]",
        "| X X                 |\n| X X X X   X X X X X |",
        " 2 |XX        |\n 1 |XXXX XXXXX|\n   +----------+\n    0123456789",
    ] {
        assert_reads(text, &ROWS);
    }
    assert_reads(&format!(":red_square:{}", ":black_large_square:".repeat(9)), &["#........."]);
}

#[test]
fn a_list_that_ends_in_empty_rows_starts_at_the_floor() {
    let row = |cells: &str| Vec::from_iter(cells.chars().map(|cell| (cell == '#').then_some("G")));
    let mut board = vec![row(ROWS[1]), row(ROWS[0])];
    board.resize(40, row(".........."));
    let reading = read(&serde_json::to_string_pretty(&board).unwrap());
    assert_eq!(filled(&reading.start.grid), ROWS);
    assert_warns(&reading, "from the floor up");
    let message = serde_json::json!({"board": board, "queue": ["T"]});
    assert!(read(&message.to_string()).warnings[0].to_string().contains("only the board"));
}

#[test]
fn a_blank_text_is_an_empty_board_with_a_warning() {
    assert_eq!(read(" \n").start.grid, Grid::default());
    assert_warns(&read(" \n"), "no rows");
}

#[test]
fn a_top_row_is_never_taken_for_a_title() {
    for top in ["GGGGGGGGG.", "GGG0000000", "G G G G 0 G G G G G", "gggg0ggggg"] {
        assert!(format!("{top}\nXXXX.XXXXX").parse::<Grid>().is_err(), "{top}");
        assert_eq!(read(&format!("{top}\nXXXX.XXXXX")).start.grid.stack().len(), 2, "{top}");
    }
    for top in [
        "xxxxxxccc.",
        "RRGGBB.YYP",
        "X.XCVBXNXM",
        "CCCC CCCCC",
        "1111011111 is the top row",
        "1,1,q,0,0,0,0,0,0,0",
    ] {
        assert_both_refuse(&format!("{top}\nXXXX.XXXXX"), &["line 1,"]);
    }
    for title in [
        "Stacklab12",
        "board_0001",
        "Level III",
        "Bookkeeper",
        "Seed 1000000",
        "=== Board ===",
        "開幕テンプレ",
    ] {
        assert_eq!(
            format!("{title}\nXX........\nXXXX.XXXXX").parse::<Grid>().unwrap().lines(),
            ROWS,
            "{title}"
        );
    }
}

#[test]
fn a_faulty_foreign_board_is_refused_with_its_cause() {
    for (text, words) in [
        ("[[1,1,0,0,0,0,0,0,0,0],\n [1,1,1,1,0,1,1,1,1]]", &["line 2,", "9 cells"][..]),
        ("[[True,Flase,True,True,True,True,True,True,True,True]]", &["\"Flase\" is not a cell"]),
        ("[[1 1 0 0 0 0 0 0 0 0]\n ...\n [1 1 1 1 0 1 1 1 1 1]]", &["line 1,"]),
        ("[[1,1,0,0,0,0,0,0,0,0]]\n[[1,1,1,1,0,1,1,1,1,1]]", &["one board"]),
        ("0,1,1,0,0,0,0,0,0,0,0\n1,1,1,1,1,0,1,1,1,1,1", &["11 cells"]),
        ("0.5,1,0,0,0,0,0,0,0,0", &["\"0.5\" is not a cell"]),
        ("1,NaN,0,0,0,0,0,0,0,0", &["cell 2 has no value"]),
        (",1,0,0,0,0,0,0,0,0", &["cell 1 has no value"]),
        ("XX........XXXX..XXXX", &["20 cells"]),
        ("⬜⬜⬛⬛⬛⬛⬛⬛⬛⬛", &["empty row on top"]),
        ("⬛⬛........", &["not a square"]),
        ("```\nXX........\n```\n```\nXXXX.XXXXX\n```", &["after the floor"]),
        ("# only a comment", &["line 1,"]),
        (&format!("# {FUMEN}\nXX.......\nXXXX.XXXXX"), &["line 2,", "9 cells"]),
    ] {
        assert_both_refuse(text, words);
    }
}

/// The `tetris-fumen` package wrote these and read them back as `[board, held, queue]`. Between them they lock
/// every piece in every rotation, clear, mirror, raise garbage, and play quizzes with and without hold.
#[test]
fn every_page_of_a_fumen_is_what_the_reference_library_shows() {
    #[derive(Deserialize)]
    struct Sample {
        fumen: String,
        pages: Vec<[String; 3]>,
    }
    let samples: Vec<Sample> = serde_json::from_str(include_str!("../data/fumens.json")).unwrap();
    assert!(samples.len() >= 8);
    for Sample { fumen, pages } in samples {
        for (number, expected) in (1..).zip(&pages) {
            let ParsedPosition { start, pages: count, .. } = read_position(&fumen, Some(number)).unwrap();
            let found = [start.grid.lines().join("/"), letters(start.held.as_slice()), letters(&start.queue)];
            assert_eq!((&found, count), (expected, pages.len()), "page {number} of {fumen}");
        }
    }
}

#[test]
fn pages_are_counted_and_chosen() {
    let three_pages = "v115@vhCRQJUGJAgH";
    assert_warns(&read(three_pages), "has 3 pages");
    assert_eq!(read_position(three_pages, Some(1)).unwrap().warnings, [""; 0]);
    assert_eq!(read(three_pages).start, read_position(three_pages, Some(1)).unwrap().start);
    assert_refused(read_position(three_pages, Some(4)), &["no page 4", "3 pages"]);
    assert_refused(read_position(three_pages, Some(0)), &["no page 0"]);
    assert_refused(read_position(ROWS[0], Some(2)), &["no page 2", "1 page,"]);

    let cut = &three_pages[..three_pages.len() - 1];
    assert_warns(&read_position(cut, Some(2)).unwrap(), "after page 2");
    assert_refused(read_position(cut, Some(3)), &["page 3", "cut off"]);
}

#[test]
fn text_around_a_fumen_passes() {
    for text in [
        format!("Try {FUMEN} and tell me"),
        format!("# {FUMEN}"),
        format!("From david123@example.org:\n[this](https://example.org/?{FUMEN})."),
        format!("```\n{FUMEN}\n```\nWhat now?"),
        format!("https://example.org/?{FUMEN}?utm_source=chat"),
    ] {
        let reading = read(&text);
        assert_eq!(reading.start.grid.lines(), ["######...."; 4], "{text}");
        assert_eq!((reading.pages, reading.warnings.len()), (1, 0), "{text}");
    }
    assert_warns(&read(&format!("{FUMEN}\n{FUMEN}")), "several fumens");
    assert_warns(&read(&format!("{FUMEN}\nXX........")), "the board is used");
    assert_warns(&read(&format!("XX........\n{FUMEN}")), "the fumen is used");
    assert_refused(read_position("v110@7eAA4G", None), &["v110 is unsupported"]);
}

#[test]
fn a_comment_that_only_looks_like_a_quiz_passes() {
    // `#Q=[?](which)`, on a page whose piece is T.
    let reading = read("v115@vhAVQYbAFLDmClcJSAVDUABGYP6BFbemEoeY1DFr4AA");
    assert_eq!(letters(&reading.start.queue), "T");
    assert_warns(&reading, "gives no pieces");
    // `#Q=[L](T)SZ good luck`
    let start = read("v115@vhAVQYlAFLDmClcJSAVzbSAVG88AYe88A5s7SASIINEP388AQCJlDLBAAA").start;
    assert_eq!((start.held, letters(&start.queue).as_str()), (Some(Piece::L), "TSZ"));
}
