//! What stands around the rows: fences, comments, rulers, borders and a height.

use super::{Line, row};
use crate::game::{MAX_ROWS, WIDTH, notation};

const FENCES: [&str; 2] = ["```", "~~~"];
const PLAIN_BORDER: &str = "----------";
const PLAIN_EMPTY_ROW: &str = "..........";

/// The lines that may be rows, titles or plain borders.
pub fn strip(text: &str) -> Vec<Line<'_>> {
    // A lone line keeps its tabs, which may be cells.
    let is_one_row = !text.trim().contains(['\n', '\r', '/']);
    let parts = if is_one_row { text.split(['\n', '\r']).collect() } else { notation::split_lines(text) };
    let mut lines: Vec<Line> = (1..).zip(parts.into_iter().map(unquoted)).collect();
    strip_fences(&mut lines);
    lines.retain(|&(_, line)| !(is_comment(line) || is_ruler(line) || is_rule_between_cells(line)));
    strip_blank_cells(&mut lines);
    let first_row = lines.iter().position(|(_, line)| row::is_meant_as_row(line)).unwrap_or(0);
    if let Some(height) = lines[..first_row].iter().rposition(|(_, line)| is_height(line)) {
        lines.remove(height);
    }
    for (_, line) in lines.iter_mut().filter(|(_, line)| is_border(line)) {
        *line = PLAIN_BORDER;
    }
    lines
}

/// A line such as `# my opening` or `// v115@…`. A `#` before nothing but cells is a cell itself.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_word = |word: &str| {
        word.len() > 1 && word.chars().any(|letter| letter.is_alphabetic() && row::cell(letter).is_none())
    };
    let remark = line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    line.starts_with("//") || remark.is_some_and(|remark| remark.split_whitespace().any(is_word))
}

/// A line that numbers or letters the columns.
pub fn is_ruler(line: &str) -> bool {
    const RULERS: [&str; 4] = ["0123456789", "1234567890", "12345678910", "abcdefghij"];
    let labels: String = line.chars().filter(|symbol| symbol.is_alphanumeric()).collect();
    RULERS.iter().any(|ruler| ruler.eq_ignore_ascii_case(&labels))
}

/// The line without the `>` of a quoted message.
fn unquoted(line: &str) -> &str {
    line.strip_prefix('>').map_or(line, |rest| rest.trim_start_matches(['>', ' ']))
}

/// Removes code fences, and the message around them.
fn strip_fences(lines: &mut Vec<Line>) {
    let fences = |line: &str| FENCES.iter().map(|fence| line.matches(fence).count()).sum::<usize>();
    let is_fenced = lines.iter().map(|(_, line)| fences(line)).sum::<usize>() >= 2;
    let mut is_inside = !is_fenced;
    let mut has_closed = false;
    lines.retain_mut(|(_, line)| {
        let is_fence = fences(line) > 0;
        if is_fence {
            has_closed |= is_fenced && is_inside;
            is_inside = !is_fenced || !is_inside;
        }
        if line.contains('`') || is_fence {
            *line = line.trim().trim_matches(['`', '~']);
        }
        // A second code block is a second board. A border keeps it from being read as more rows of the first.
        if is_fence && has_closed && !row::is_meant_as_row(line) {
            *line = PLAIN_BORDER;
            return true;
        }
        (is_inside && !is_fence) || row::is_meant_as_row(line)
    });
}

/// Removes a spreadsheet's blank lines. One that lies between rows whose empty cells are blank is an empty row, and
/// stays.
fn strip_blank_cells(lines: &mut Vec<Line>) {
    let is_blank = |line: &str| line.chars().all(|symbol| symbol.is_whitespace() || ",;\"".contains(symbol));
    let last = lines.iter().rposition(|(_, line)| !is_blank(line)).map_or(0, |index| lines[index].0);
    let mut blanks_are_cells = false;
    lines.retain_mut(|(number, line)| {
        if !is_blank(line) {
            blanks_are_cells |= row::has_blank_cells(line);
            return true;
        }
        let is_row = blanks_are_cells && *number < last && line.len() >= WIDTH - 1;
        *line = PLAIN_EMPTY_ROW;
        is_row
    });
}

/// The number of rows, with which solution-finder's files start.
fn is_height(line: &str) -> bool {
    line.trim().parse().is_ok_and(|height: u8| height <= MAX_ROWS) && line.trim().len() <= 2
}

/// A line such as `|---|---|` or `├─┼─┤`, which a table may have between any two rows.
fn is_rule_between_cells(line: &str) -> bool {
    let is_rule = line.chars().all(|symbol| "-─:|+├┼┤ ".contains(symbol));
    is_rule && line.contains(['-', '─']) && line.matches(['|', '+', '┼']).count() >= WIDTH - 1
}

/// A border in any style, such as `╰────╯`, `<!====!>` or `\/\/\/`.
fn is_border(line: &str) -> bool {
    const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
    let is_stroke = |symbol: char| "=─━═▀▔\\/".contains(symbol);
    let is_part =
        |symbol: char| is_stroke(symbol) || BOX_DRAWING.contains(&symbol) || "<!>+| ".contains(symbol);
    line.matches(is_stroke).count() >= WIDTH && line.trim().chars().all(is_part)
}
