use stacklab::{
    formats::{read_position, write_fumen},
    game::{Grid, MAX_BOARD_BYTES, Piece, Start},
};

use crate::support::{Folder, assert_refused};

const ROWS: [&str; 2] = ["..#.......", "####..####"];

fn read(text: &str) -> stacklab::Result<Vec<String>> {
    Ok(read_position(text, None)?.start.grid.lines())
}

#[test]
fn boards_are_read_as_people_type_them() {
    for text in [
        "..#.......\n####..####",
        "\u{feff}..#.......\r\n####..####\r\n",
        "..#.......\r####..####\r",
        "\n\n    ..#.......  \n\n\t####..####\t\n\n",
        "..........\n..x.......\nXXxx..XXXX",
        "0010000000\n1111001111",
        "__________\n__X_______\nXXXX__XXXX\n----------",
        "|  #       |\n|####  ####|\n+----------+",
        "+----------+\n|          |\n|  #       |\n|####  ####|\n|__________|",
        "My opening, move 12:\n\n..#.......\n####..####\n==========",
        "# Position 3\nStacklab12\n..#.......\n####..####\n__________",
        ". . # . . . . . . .\n# # # # . . # # # #",
        "..#......./####..####",
        "[\n  \"..#.......\",\n  \"####..####\"\n]",
    ] {
        assert_eq!(read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")), ROWS, "{text:?}");
    }
    assert_eq!(read("iotszjl...").unwrap(), ["IOTSZJL..."]);
    assert_eq!(read(" \n").unwrap(), [""; 0]);
}

#[test]
fn utf16_is_read_in_either_order_by_its_mark() {
    let folder = Folder::new("utf16");
    let analyze = "analyze --agent greedy --piece T --board board.txt";
    let encoded = |mark: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{}\r\n⬛{}\r\n", "🟥".repeat(9) + "⬛", "🟥".repeat(9))
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    folder.write("board.txt", "#########.\n.#########");
    let ranking = |folder: &Folder| folder.json(analyze)["candidates"].clone();
    let expected = ranking(&folder);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        folder.write("board.txt", encoded("\u{feff}", order));
        assert_eq!(ranking(&folder), expected);
    }
    let unmarked = encoded("", u16::to_le_bytes);
    for damaged in [&b"\xff\xfe."[..], b"\xff\xfe\x3d\xd8", b"caf\xe9", b"#\0.\0", &unmarked] {
        folder.write("board.txt", damaged);
        folder.assert_refuses(analyze, "save it as UTF-8");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_line() {
    for (text, words) in [
        ("..........\n\n#####.#####", ["line 3", "row 2: it has 11 cells"]),
        ("####.####", ["line 1", "9 cells"]),
        ("####  ####", ["line 1", "between | walls"]),
        ("|####..####", ["line 1", "both ends"]),
        ("####q.####\n#########.", ["line 1", "\"q\" is not a cell"]),
        ("#########.\nthe end", ["line 2", "not a cell"]),
        ("hello world", ["line 1", "not a cell"]),
        ("#########.\n----------\n#########.", ["line 3", "after the floor"]),
        ("XXXX__XXXX\n__________", ["line 2", "a floor or an empty row"]),
    ] {
        assert_refused(read(text), &words);
    }
    assert_refused(read(&"#.........\n".repeat(41)), &["41 rows", "40"]);
    assert_refused(" ".repeat(MAX_BOARD_BYTES + 1).parse::<Grid>(), &["at most"]);
}

#[test]
fn a_fumen_keeps_colours_queue_and_hold_and_is_found_in_a_link() {
    let grid = "..T......./#TTT.IIII./ZZ#SSJJLOO".parse().unwrap();
    let start =
        Start { grid, held: Some(Piece::L), queue: Piece::parse_queue("SZI").unwrap(), ..Start::default() };
    let fumen = write_fumen(&start).unwrap();
    let escaped = fumen.replace('@', "%40").replace('+', "%2B").replace('/', "%2F");
    for text in [
        fumen.clone(),
        format!("https://example.org/?{fumen}#english.js"),
        format!("a.html#?d={escaped}&p=1"),
    ] {
        assert_eq!(read_position(&text, None).unwrap().start, start);
    }
    assert_eq!(write_fumen(&Start::default()).unwrap(), "v115@vhAAgH");
    for length in 5..fumen.len() {
        assert_refused(read(&fumen[..length]), &["cut off"]);
    }
    assert_refused(read("v110@7eAA4G"), &["version 110"]);
    assert_refused(read("v115@AAAAAAA"), &["damaged"]);
}
