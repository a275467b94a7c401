//! The Positions view: its settings, and the import of boards.

use serde::Serialize;

use super::pairs::Pairs;
use crate::{
    Message, Result, formats,
    game::{Grid, MAX_ROWS, Mode, Piece, Rules, Ruleset, Start, snapshot::COUNT},
    message,
    params::{Kind, Param, Setting, Value},
    quoted,
    record::{Record, Timeline, borrowed, given, mode_in, plain_settings},
    refuse,
    session::PositionSetup,
};

/// The position that the view opens on.
const USUAL_BOARD: &str = "XX......../XXX..X..XX/XXXX.XXXXX";
const USUAL_RESEARCH: [(&str, &str); 2] = [("opening", "TSI"), ("preview", "2")];
const USUAL_MODERN: [(&str, &str); 1] = [("opening", "TSILJO")];
const START_KEYS: [&str; 5] = ["board", "page", "opening", "held", "seed"];

/// What a modern turn has that its board does not show.
const HIDDEN_STATE: [Param; 3] = [
    Param {
        key: "combo",
        label: "Combo",
        help: "How many pieces in a row have each cleared a line.",
        kind: Kind::Integer { min: 0.0, max: u8::MAX as f64 },
        default: "0",
    },
    Param {
        key: "b2b",
        label: "Back-to-back",
        help: "The last clear was a spin or a tetris.",
        kind: Kind::Switch,
        default: "off",
    },
    Param {
        key: "pending",
        label: "Waiting rows",
        help: "Garbage rows that will rise after the next piece that clears no line.",
        kind: Kind::Integer { min: 0.0, max: PositionSetup::MAX_PENDING as f64 },
        default: "0",
    },
];

/// Where a chain's length counts, this takes the place of the switch.
const CHAIN: Param = Param {
    help: "How many clears in a row were spins or tetrises.",
    kind: Kind::Integer { min: 0.0, max: u8::MAX as f64 },
    default: "0",
    ..HIDDEN_STATE[1]
};

/// The checked settings of a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PositionSettings {
    rules: Rules,
    /// The rows to show, which in a modern game grow with the stack.
    rows: u8,
    /// In a modern game, the fields for combo, back-to-back and waiting rows, each with its value.
    hidden_state: Vec<(Param, String)>,
    board: Grid,
    pieces: Vec<Piece>,
    held: Option<Piece>,
    /// The settings of a game from here, in the plain notation.
    game: Pairs<String>,
    /// Why no game can start from here, if none can.
    obstacle: Option<Message>,
    /// The position as a fumen, if it fits one.
    fumen: Option<String>,
    /// Why there is no fumen.
    fumen_obstacle: Option<Message>,
    /// How many pages the `board` setting has, and which is shown.
    pages: usize,
    page: usize,
    warnings: Vec<Message>,
}

/// Reads the rules, `board`, `page`, `opening` and `held`; `combo`, `b2b` and `pending`; and `seed` and `move`,
/// which repeat a decision as they do for `stacklab analyze`. Also returns the warnings.
pub fn read(settings: &[(&str, &str)]) -> Result<(PositionSetup, Vec<Message>)> {
    let given = |key| given(settings, key);
    let (mut game, others): (Vec<(&str, &str)>, Vec<_>) = settings
        .iter()
        .partition(|setting| START_KEYS.contains(&setting.0) || Rules::param(setting.0).is_some());
    game.retain(|&setting| setting != ("held", ""));
    game.push(("board", given("board").unwrap_or(USUAL_BOARD)));
    let plain = plain_settings(&game)?;
    let is_modern = mode_in(settings)? != Mode::Research;
    let usual = if is_modern { &USUAL_MODERN[..] } else { &USUAL_RESEARCH };
    let mut record = Record::parse(&[usual, &borrowed(&plain.settings)].concat())?;
    if !is_modern {
        let fitting = rows_for(&record.setup.start.grid, record.setup.rules.rows)?;
        if given("rows").is_none() {
            record.setup.rules.rows = fitting;
        }
    }

    let mut warnings = [plain.warnings, record.warnings.clone()].concat();
    let mut posed = PositionSetup::new(record.setup);
    for (key, text) in others {
        let value = HIDDEN_STATE.iter().find(|param| param.key == key).map(|param| match key {
            "b2b" => parse_chain(text, posed.setup.rules.ruleset),
            _ => param.kind.parse(key, text),
        });
        match (key, value.transpose()?) {
            ("move", _) => posed.number = COUNT.parse(key, text)?.number() as u64,
            (_, None) => {
                warnings.push(message!("idle_in_position", "{key} has no effect on a position", quoted(key)))
            }
            _ if !is_modern => warnings.push(message!(
                "idle_in_mode",
                "{key} has no effect in mode={mode}",
                key,
                Mode::Research.name()
            )),
            ("combo", Some(value)) => posed.combo = value.number() as u8,
            ("b2b", Some(value)) => posed.chain = value.number() as u8,
            (_, Some(value)) => posed.pending = value.number() as u16,
        }
    }
    Ok((posed, warnings))
}

/// Both a count and a switch are read under every rule set, so that changing the rule set refuses nothing.
fn parse_chain(text: &str, ruleset: Ruleset) -> Result<Value> {
    let switch =
        Kind::Switch.parse(CHAIN.key, text).map(|value| Value::Number(u8::from(value.is_on()).into()));
    let count = CHAIN.kind.parse(CHAIN.key, text);
    if ruleset.longest_chain() > 1 { switch.or(count) } else { count.or(switch) }
}

/// The position, for the view. It is no error if no game can start from it, since the user may still be painting.
pub fn pose(settings: &[(&str, &str)]) -> Result<PositionSettings> {
    let (posed, warnings) = read(settings)?;
    let rules = posed.setup.rules;
    let start = &posed.setup.start;
    let snapshot = posed.check_garbage().and_then(|()| posed.snapshot());
    let mut game = rules.settings();
    game.extend(start_settings(start));
    game.extend(given(settings, "seed").map(|_| ("seed", posed.setup.seed.to_string())));
    game.extend(snapshot.iter().flatten().map(|snapshot| ("from", snapshot.to_string())));
    let height = start.grid.stack().len() as u8;
    let hidden_state = hidden_state(&posed).into_iter();
    let fumen = formats::write_fumen(start);
    Ok(PositionSettings {
        rules,
        rows: if rules.is_modern() { rules.rows.max(height) } else { rules.rows },
        hidden_state: hidden_state.filter(|_| rules.is_modern()).collect(),
        game: game.into_iter().filter(|(_, text)| !text.is_empty()).collect(),
        obstacle: snapshot.err().map(Message::from),
        fumen: fumen.clone().ok(),
        fumen_obstacle: fumen.err().map(Message::from),
        pages: formats::read_position(given(settings, "board").unwrap_or(USUAL_BOARD), None)?.pages,
        page: given(settings, "page").and_then(crate::params::whole_number).unwrap_or(1) as usize,
        board: start.grid,
        pieces: start.queue.clone(),
        held: start.held,
        warnings,
    })
}

/// The settings of the position at which a record ends.
pub fn at_end_of(settings: &[(&str, &str)]) -> Result<Pairs<String>> {
    let record = Record::parse(settings)?;
    let timeline = Timeline::open(&record, 1)?;
    let now = timeline.now();
    let turn = now.game.snapshot(now.grid);
    let mut rules = record.setup.rules;
    let mut position = Vec::from(start_settings(&Start {
        grid: turn.grid,
        held: turn.held,
        queue: turn.queue,
        stop_after_queue: false,
    }));
    position.retain(|(key, text)| *key != "held" || !text.is_empty());
    if let Some(stack) = now.game.stack() {
        rules.garbage = stack.cheese.left().max(1);
        position.extend([("seed", record.setup.seed.to_string()), ("move", timeline.pieces().to_string())]);
        let mut posed = PositionSetup::new(record.setup);
        posed.combo = stack.combo;
        posed.chain = stack.chain;
        posed.pending = stack.pending.min(PositionSetup::MAX_PENDING);
        let hidden_state = hidden_state(&posed).into_iter();
        position.extend(
            hidden_state.filter(|(param, text)| param.default != text).map(|(param, text)| (param.key, text)),
        );
    }
    Ok(rules.settings().into_iter().chain(position).collect())
}

/// Each field of [`HIDDEN_STATE`], with its value.
fn hidden_state(posed: &PositionSetup) -> [(Param, String); 3] {
    let [combo, switch, pending] = HIDDEN_STATE;
    let chain = match posed.setup.rules.ruleset.longest_chain() {
        1 => (switch, if posed.chain > 0 { "on" } else { "off" }.into()),
        _ => (CHAIN, posed.chain.to_string()),
    };
    [(combo, posed.combo.to_string()), chain, (pending, posed.pending.to_string())]
}

/// A position that was pasted or opened.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Import {
    /// The settings that it changes. Pieces are among them only if it has some.
    changes: Pairs<String>,
    pages: usize,
    warnings: Vec<Message>,
}

/// Reads a position in any format. A research game's board is `rows` high, and grows if the stack needs it to.
pub fn import(text: &str, page: Option<usize>, rows: Option<u8>) -> Result<Import> {
    if text.trim().is_empty() {
        refuse!(
            "nothing_to_import",
            "there is nothing to import; give rows of cells, a TETR.IO map, or a fumen or its link"
        );
    }
    let formats::ParsedPosition { start, pages, warnings } = formats::read_position(text, page)?;
    let has_pieces = !start.queue.is_empty() || start.held.is_some();
    let mut changes = Vec::from(start_settings(&start));
    changes.retain(|(key, _)| has_pieces || *key == "board");
    if let Some(rows) = rows {
        let fitting = rows_for(&start.grid, rows)?;
        changes.extend((fitting > rows).then(|| ("rows", fitting.to_string())));
    }
    Ok(Import { changes: changes.into_iter().collect(), pages, warnings })
}

fn rows_for(grid: &Grid, rows: u8) -> Result<u8> {
    let height = grid.stack().len() as u8;
    if height > MAX_ROWS {
        refuse!(
            "stack_too_high_for_research",
            "the stack is {height} rows high, but mode=research has at most {max}; use mode=modern",
            height,
            MAX_ROWS
        );
    }
    Ok(rows.max(height))
}

fn start_settings(start: &Start) -> [Setting; 3] {
    [
        ("board", start.grid.compact()),
        ("opening", Piece::letters(&start.queue)),
        ("held", Piece::letters(start.held.as_slice())),
    ]
}

export! {
    fn posePosition(settings: &Settings) -> Json as "Rust.PositionSettings" = settings.with(pose)?;
    fn positionOf(record: &Settings) -> Json as "Record<string, string>" = record.with(at_end_of)?;
    fn importPosition(text: &str, rows: Option<u8>, page: Option<usize>) -> Json as "Rust.Import" =
        import(text, page, rows)?;
}
