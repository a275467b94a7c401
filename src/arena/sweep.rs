//! One agent, with each of several values of one of its parameters.

use super::comparison::with_setting;
use crate::{
    Message, Result,
    agents::AgentSpec,
    eval::{Feature, WEIGHT},
    message, number,
    params::{Kind, MAX_SPEC_LENGTH},
    quoted, refuse,
};

/// The agents that differ in one parameter.
///
/// ```
/// # use stacklab::arena::Sweep;
/// let sweep = Sweep::parse(&"mcts:iterations=8".parse()?, "c", "1,5 0,5")?;
/// assert_eq!(sweep.values, [0.5, 1.5]);
/// assert_eq!(sweep.agents[0].to_string(), "mcts:iterations=8,c=0.5");
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The parameter.
    pub key: &'static str,
    /// Its values, from the least up.
    pub values: Vec<f64>,
    /// The agent for each value.
    pub agents: Vec<AgentSpec>,
    /// Warnings about values that have no effect.
    pub warnings: Vec<Message>,
}

impl Sweep {
    /// The most values in a sweep.
    const MAX_VALUES: usize = 16;

    /// The keys of an agent that hold a number: its parameters, then its weights.
    pub fn keys(agent: &AgentSpec) -> Vec<&'static str> {
        let schema = agent.schema();
        let holds_number = |kind| matches!(kind, Kind::Number { .. } | Kind::Integer { .. });
        let params = schema.params.iter().filter(|param| holds_number(param.kind)).map(|param| param.key);
        let weights =
            Feature::RESEARCH.map(Feature::name).into_iter().filter(|_| schema.param("weights").is_some());
        params.chain(weights).collect()
    }

    /// Reads the values of one of [`Self::keys`], which have spaces, semicolons or commas between them.
    /// Where there are spaces or semicolons, a lone comma between digits is part of its number.
    pub fn parse(agent: &AgentSpec, key: &str, list: &str) -> Result<Self> {
        let Some(key) = Self::keys(agent).into_iter().find(|known| known.eq_ignore_ascii_case(key)) else {
            refuse!(
                "nothing_to_sweep",
                "{agent} has no number called {key} to sweep",
                agent.schema().name,
                quoted(key)
            );
        };
        if list.len() > MAX_SPEC_LENGTH {
            refuse!(
                "sweep_too_long",
                "a sweep's values may be at most {max} bytes long, not {length}",
                MAX_SPEC_LENGTH,
                list.len()
            );
        }
        let kind = agent.schema().param(key).map_or(WEIGHT, |param| param.kind);
        let mut sweep = Self { key, values: Vec::new(), agents: Vec::new(), warnings: Vec::new() };
        for text in split_values(&number::in_ascii(list))? {
            // Adding zero makes one value of 0 and -0.
            let value = kind.parse(key, text)?.number() + 0.0;
            if sweep.values.contains(&value) {
                sweep.warnings.push(message!(
                    "sweep_value_repeated",
                    "{text} is given again, and is played once",
                    text
                ));
            } else {
                sweep.values.push(value);
            }
        }
        if !(2..=Self::MAX_VALUES).contains(&sweep.values.len()) {
            refuse!(
                "sweep_count",
                "a sweep needs 2 to {max} different numbers, such as 1 3 10",
                Self::MAX_VALUES
            );
        }
        sweep.values.sort_by(f64::total_cmp);
        sweep.agents = sweep
            .values
            .iter()
            .map(|&value| with_setting(agent, key, &number::text(value)))
            .collect::<Result<_>>()?;
        Ok(sweep)
    }
}

/// The text of each number in a list, unless its commas could be read in two ways.
fn split_values(list: &str) -> Result<Vec<&str>> {
    let words = list.split(|symbol: char| symbol.is_whitespace() || symbol == ';');
    let words: Vec<&str> = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();
    let mut values = Vec::new();
    let mut is_ambiguous = false;
    for &word in &words {
        let is_grouped = number::parse_grouped(word).is_some();
        let has_decimal_comma = !is_grouped && number::parse(word).is_some();
        // A sweep has several values, so a word that stands alone is a list.
        if words.len() > 1 && (is_grouped || has_decimal_comma) {
            is_ambiguous |= has_decimal_comma && list.contains('.');
            values.push(word);
        } else {
            let parts: Vec<&str> = word.split(',').filter(|part| !part.is_empty()).collect();
            // Decimal commas in a list, as in 0,5,1,5, show as a repeated value.
            is_ambiguous |=
                !word.contains('.') && (1..parts.len()).any(|at| parts[..at].contains(&parts[at]));
            values.extend(parts);
        }
    }
    if is_ambiguous || values.iter().copied().any(is_tail_of_a_number) {
        refuse!(
            "sweep_ambiguous",
            "{text} could be split into numbers in more than one way; \
             put spaces between the values and none inside them, as in 0.5 1.5 1000",
            quoted(list)
        );
    }
    Ok(values)
}

/// Whether the text starts with a needless zero, as the `000` of `1 000` and the `05` of `0,05` do.
fn is_tail_of_a_number(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}
