//! `stacklab analyze`: every move of one position, ranked.

use clap::Args;
use serde_json::Value;
use stacklab::{
    Result,
    agents::{Candidate, Explanation, picture::Picture, planning::PlannedLine},
    counted,
    formats::is_quiz,
    game::{Grid, Piece, Rules, Start, modern::Spin},
    record::MoveEffect,
    refuse,
    session::{Inspection, PositionSetup, SearchReplay},
};

use crate::{boards::BoardOptions, options::Common, output, specs, values};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    board: BoardOptions,
    /// The piece in hand, unless a fumen, map or quiz names one
    #[arg(long)]
    piece: Option<Piece>,
    /// Who decides
    #[arg(long, value_name = "SPEC", default_value = "mcts")]
    agent: String,
    /// The upcoming pieces in view, such as SZ. A fumen quiz also gives the held piece and the piece in hand
    #[arg(long, value_name = "PIECES")]
    next: Option<String>,
    /// The held piece, which implies --hold
    #[arg(long, value_name = "PIECE")]
    held: Option<String>,
    /// The pieces placed before this one. With --seed, it repeats a decision of that game
    #[arg(long = "move", value_name = "N", default_value_t = 0)]
    #[arg(allow_negative_numbers = true, value_parser = values::count())]
    number: u64,
    /// In a modern game, how many locks in a row have cleared [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::whole::<u8>(0..=255))]
    combo: Option<u8>,
    /// In a modern game, how many clears in a row were spins or four lines. Alone it means 1 [default: 0]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    #[arg(allow_negative_numbers = true, value_parser = values::whole::<u8>(0..=255))]
    b2b: Option<u8>,
    /// In a modern game, the garbage rows that wait to rise [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::whole::<u16>(0..=PositionSetup::MAX_PENDING.into()))]
    pending: Option<u16>,
    /// Adds the search's tree, this many moves deep. Of a huge one it lists the busiest nodes
    #[arg(long, value_name = "DEPTH", allow_negative_numbers = true, value_parser = values::whole::<usize>(1..=1000))]
    tree: Option<usize>,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let record = common.record(&[("opening", options.next.as_deref()), ("held", options.held.as_deref())])?;
    record.warnings.iter().for_each(output::warn);
    let mut position = PositionSetup::new(record.setup);
    let setup = &mut position.setup;
    let preview = if common.preview.is_some() { setup.rules.preview } else { Rules::MAX_PREVIEW }.into();
    let has_quiz = options.next.as_deref().is_some_and(is_quiz);
    if setup.start.queue.len() > preview && !has_quiz {
        refuse!(
            "--next shows {}, but the preview holds {preview}",
            counted(setup.start.queue.len(), "piece")
        );
    }
    // What the flags say overrides what a fumen says.
    let mut given = options.board.read()?;
    if has_quiz {
        given = Start { grid: given.grid, ..setup.start.clone() };
    }
    let Some(piece) = options.piece.or(given.queue.first().copied()) else {
        refuse!("--piece is needed, as in --piece T")
    };
    if options.next.is_none() || has_quiz {
        let upcoming = given.queue.len().saturating_sub(1);
        if upcoming > preview {
            output::warn(format!(
                "the position shows {}, but the preview holds {preview}",
                counted(upcoming, "next piece")
            ));
        }
        setup.start.queue = given.queue.into_iter().skip(1).take(preview).collect();
    }
    setup.start.queue.insert(0, piece);
    setup.start.grid = given.grid;
    setup.start.held = setup.start.held.or(given.held);
    setup.rules.hold |= setup.start.held.is_some();

    let grid = setup.start.grid;
    position.number = options.number;
    position.combo = options.combo.unwrap_or(0);
    position.chain = options.b2b.unwrap_or(0);
    position.pending = options.pending.unwrap_or(0);
    let mut rules = position.setup.rules;
    if !rules.is_modern() && (options.combo.is_some() || options.b2b.is_some() || options.pending.is_some()) {
        output::warn("--combo, --b2b and --pending have no effect in mode=research");
    }
    rules.preview = position.setup.start.queue.len() as u8 - 1;
    let inspection = position.inspect(&specs::load(&options.agent, rules)?.agent)?;
    let turn = *inspection.turn();
    if let Err(lack) = position.check_garbage() {
        output::warn(lack.to_string());
    }
    let bar = output::progress(None, "iterations");
    let mut replay = SearchReplay::new(inspection);
    replay.advance(u64::MAX, &mut || {
        bar.inc(1);
        false
    });
    let tree = options.tree.and_then(|depth| replay.picture(depth));
    if options.tree.is_some() && tree.is_none() {
        output::warn("--tree has no effect on an agent that does not search");
    }
    let mut inspection = replay.into_inspection();
    let explanation = inspection.explanation();
    let effect = |candidate: &Candidate| {
        MoveEffect::new(&turn, candidate.play, turn.best_spin(candidate.play.placement))
    };
    let effects: Vec<_> = explanation.candidates.iter().filter_map(effect).collect();
    Ok(match common.json {
        true => json(&explanation, &effects, &mut inspection, tree.as_ref()),
        false => {
            let tree = tree.as_ref().map(outline).unwrap_or_default();
            describe(&explanation, &effects, grid)
                + &tree
                + &explain_bonus(&explanation, &inspection.planned_lines())
        }
    })
}

/// Near the end of a race a value is more than the rows that are left, and this says why.
fn explain_bonus(explanation: &Explanation, planned_lines: &[PlannedLine]) -> String {
    match explanation.choice.and_then(|choice| planned_lines.get(choice)) {
        Some(best) if best.finish_bonus > 0.0 => format!(
            "\n\nMove 1 expects to dig {:.1} rows. The rest of its value, {:.1}, is a bonus for finishing the race soon.",
            best.value() - best.finish_bonus,
            best.finish_bonus
        ),
        _ => String::new(),
    }
}

/// The explanation, with each candidate's effect, planned line and modern terms among its own fields, and the tree.
fn json(
    explanation: &Explanation,
    effects: &[MoveEffect],
    inspection: &mut Inspection,
    tree: Option<&Picture>,
) -> String {
    let planned_lines = inspection.planned_lines();
    if effects.is_empty() && planned_lines.is_empty() && tree.is_none() {
        return output::json(explanation);
    }
    // Through text, so that each number keeps the shortest form of its own precision.
    let value = |text: String| serde_json::from_str::<Value>(&text).expect("it was written as JSON");
    let mut whole = value(output::json(explanation));
    for extras in
        [output::json(&effects), output::json(&planned_lines), output::json(&inspection.modern_terms())]
            .map(value)
    {
        for (index, fields) in extras.as_array().into_iter().flatten().enumerate() {
            for (name, field) in fields.as_object().into_iter().flatten() {
                whole["candidates"][index][name] = field.clone();
            }
        }
    }
    if let Some(tree) = tree {
        whole["tree"] = value(output::json(tree));
    }
    output::json(&whole)
}

fn describe(explanation: &Explanation, effects: &[MoveEffect], mut grid: Grid) -> String {
    let Some(choice) = explanation.choice else { return "No placement is legal: the game is lost.".into() };
    grid.place(explanation.candidates[choice].play.placement, 0);
    let mut ranked: Vec<(usize, &Candidate)> = explanation.candidates.iter().enumerate().collect();
    ranked.sort_by_key(|(_, candidate)| candidate.rank);
    let row = |(index, candidate): (usize, &Candidate)| {
        let Candidate { rank, piece, cells, score, .. } = candidate;
        let spin = match effects.get(index).map(|effect| effect.spin) {
            Some(Spin::Mini) if *piece == Piece::T => ", mini T-spin".into(),
            Some(Spin::Mini | Spin::Full) => format!(", {piece}-spin"),
            _ => String::new(),
        };
        let hold = if candidate.hold { " after hold" } else { "" };
        let mut row = vec![format!("{rank:>2}. {piece} {cells:?}{hold}{spin}"), format!("{score:.3}")];
        row.extend(
            effects
                .get(index)
                .into_iter()
                .flat_map(|effect| [effect.lines, effect.attack])
                .map(|count| count.to_string()),
        );
        row.extend(candidate.visits.map(|visits| visits.to_string()));
        row.extend(candidate.value.map(|value| format!("{value:.3}")));
        row
    };
    let mut header = vec!["move", "score"];
    if !effects.is_empty() {
        header.extend(["lines", "attack"]);
    }
    if explanation.search.is_some() {
        header.extend(["visits", "value"]);
    }
    let note = explanation.note.as_ref().map(|note| format!("{note}\n\n")).unwrap_or_default();
    format!("{grid}\n\n{note}{}", output::table(&header, ranked.into_iter().map(row)))
}

/// The visited nodes of a tree, each indented under its parent.
fn outline(tree: &Picture) -> String {
    let children = |parent| {
        let nodes = tree.nodes.iter().enumerate().rev();
        nodes.filter(move |(_, node)| node.parent == parent && node.visits > 0).map(|(place, _)| place)
    };
    let mut waiting: Vec<(usize, usize)> = children(None).map(|place| (place, 0)).collect();
    let mut rows = Vec::new();
    while let Some((place, depth)) = waiting.pop() {
        let node = &tree.nodes[place];
        let mark = if tree.chosen.contains(&place) { '*' } else { '-' };
        let condition = if node.chance < 1.0 { format!("if {}: ", node.dealt) } else { String::new() };
        let cells =
            node.ghost.or(node.step.as_ref().map(|step| step.cells)).expect("a node has one or the other");
        let name =
            format!("{}{mark} {condition}{} from column {}", "  ".repeat(depth), node.piece, cells[0][0]);
        rows.push(vec![name, node.visits.to_string(), format!("{:.3}", node.value)]);
        waiting.extend(children(Some(place)).map(|child| (child, depth + 1)));
    }
    let table = output::table(&["tree, with * on the chosen line", "visits", "value"], rows);
    match tree.left_out {
        0 => format!("\n\n{table}"),
        branches => format!("\n\n{table}\nVisited branches left out: {}", output::whole(branches.into())),
    }
}
