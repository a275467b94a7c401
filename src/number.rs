//! Numbers as people type them: `−4`, `1,000,000`, `1e3`, `0,5` and the full-width `１２．５`.
//!
//! Rust's routines for reading and printing fractions would be a tenth of the embed, so in a browser
//! JavaScript's are used. Both round correctly, so they agree.

/// What may stand between groups of thousands.
const GROUP_MARKS: [char; 7] = [',', '_', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
/// How far the full-width forms lie above their ASCII symbols.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
const GROUP_DIGITS: usize = 3;

/// The number that text spells, with a decimal point or comma. See [`is_ambiguous`] for what is left out.
pub fn parse(text: &str) -> Option<f64> {
    if is_ambiguous(text) {
        return None;
    }
    parse_grouped(text).or_else(|| parse_plain(&ascii(text, |symbol| (symbol == ',').then_some("."))))
}

/// The number that text spells, where a comma can only group thousands.
pub fn parse_grouped(text: &str) -> Option<f64> {
    parse_plain(&ungrouped(text)?)
}

/// Whether the comma could group thousands or start the decimals, as in `1,414`. Nobody writes 1 as `1,000`.
pub fn is_ambiguous(text: &str) -> bool {
    let has_one_group =
        in_ascii(text).split_once(',').is_some_and(|(_, rest)| rest.len() == GROUP_DIGITS && rest != "000");
    has_one_group && parse_grouped(text).is_some()
}

/// The whole number that text spells, exactly.
///
/// ```
/// # use stacklab::params::whole_number;
/// assert_eq!(whole_number("1,000,000"), Some(1_000_000));
/// assert_eq!(whole_number("2.5e3"), Some(2500));
/// assert_eq!(whole_number("2.5"), None);
/// ```
pub fn whole_number(text: &str) -> Option<u64> {
    let text = ungrouped(text.trim())?;
    let text = text.strip_prefix('+').unwrap_or(&text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // In much of Europe, 1.000 is a thousand.
    let may_be_grouped = fraction.len() == GROUP_DIGITS && mantissa == text;
    if may_be_grouped || whole.len() + fraction.len() == 0 {
        return None;
    }
    let whole_digits = whole.len() as i64 + i64::from(exponent.parse::<i16>().ok()?);
    let mut digits = whole.chars().chain(fraction.chars());
    let mut number: u64 = 0;
    for _ in 0..whole_digits {
        let digit = digits.next().unwrap_or('0').to_digit(10)?;
        number = number.checked_mul(10)?.checked_add(digit.into())?;
    }
    digits.all(|digit| digit == '0').then_some(number)
}

/// The shortest text that reads back as the number.
pub fn text(number: f64) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default();
    #[cfg(not(target_arch = "wasm32"))]
    number.to_string()
}

/// The text without the marks between its thousands, unless one stands anywhere else.
fn ungrouped(text: &str) -> Option<String> {
    let marked = ascii(text, |symbol| GROUP_MARKS.contains(&symbol).then_some(","));
    let unsigned = marked.trim_start_matches(['+', '-']);
    if let Some((first, rest)) = unsigned.split_once(',') {
        let is_digits = |group: &str| group.bytes().all(|symbol| symbol.is_ascii_digit());
        let (groups, fraction) = rest.split_once('.').unwrap_or((rest, ""));
        let leads = (1..=GROUP_DIGITS).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
        let follow = groups.split(',').all(|group| group.len() == GROUP_DIGITS && is_digits(group));
        if !(leads && follow && is_digits(fraction)) {
            return None;
        }
    }
    Some(ascii(&marked, |symbol| (symbol == ',').then_some("")))
}

/// The ASCII symbol that one stands for in a number. Word processors put a dash for a minus sign, and Chinese and Japanese
/// keyboards type full-width forms and their own punctuation.
#[inline(never)] // One copy keeps the embed small.
pub fn ascii_symbol(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((symbol as u32 - FULL_WIDTH_OFFSET) as u8),
        '−' | '–' | 'ー' => '-',
        '。' => '.',
        '、' => ',',
        '\u{3000}' => ' ',
        _ => symbol,
    }
}

/// The text after [`ascii_symbol`].
pub fn in_ascii(text: &str) -> String {
    ascii(text, |_| None)
}

/// The same, with the symbols that `replace` names replaced.
#[inline(never)] // One copy keeps the embed small.
fn ascii(text: &str, replace: fn(char) -> Option<&'static str>) -> String {
    let mut ascii = String::new();
    for symbol in text.chars().map(ascii_symbol) {
        match replace(symbol) {
            Some(replacement) => ascii.push_str(replacement),
            None => ascii.push(symbol),
        }
    }
    ascii
}

fn parse_plain(text: &str) -> Option<f64> {
    if text.is_empty() || !text.bytes().all(|symbol| b"0123456789+-.eE".contains(&symbol)) {
        return None;
    }
    #[cfg(target_arch = "wasm32")]
    return Some(wasm_bindgen::JsValue::from(text).unchecked_into_f64()).filter(|number| !number.is_nan());
    #[cfg(not(target_arch = "wasm32"))]
    text.parse().ok()
}
