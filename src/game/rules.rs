//! Every rule of a game, in any mode.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{MAX_ROWS, MIN_ROWS, Mode, Randomizer, Ruleset};
use crate::{
    Result,
    error::quoted,
    number,
    params::{Kind, Param, Setting, Value, for_forms},
    refuse,
};

/// How cleared lines become points.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Scoring {
    /// 100 x lines squared.
    #[default]
    Squared,
    /// 40, 120, 300 and 1200. The console gives 100 for a double, and multiplies by the level plus one.
    Classic,
}

impl Scoring {
    /// The points for clearing this many lines with one piece.
    #[inline]
    pub fn points(self, lines: u32) -> u64 {
        match self {
            Self::Squared => u64::from(100 * lines * lines),
            Self::Classic => [0, 40, 120, 300, 1200][lines.min(4) as usize],
        }
    }
}

/// The rules of a game. The defaults are those of the research literature. Not every mode [has](Self::has) every rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Rules {
    /// Which game is played.
    pub mode: Mode,
    /// How pieces kick, what counts as a spin, and what a clear is worth.
    pub ruleset: Ruleset,
    /// The board's height.
    pub rows: u8,
    /// How pieces are drawn.
    pub randomizer: Randomizer,
    /// How many upcoming pieces are shown.
    pub preview: u8,
    /// Whether a piece can be set aside.
    pub hold: bool,
    /// How lines become points.
    pub scoring: Scoring,
    /// Whether full rows are removed.
    pub clearing: bool,
    /// In the modern game, the garbage rows that arrive for each piece, on average.
    pub pressure: f64,
    /// In a cheese race, the rows to dig.
    pub garbage: u32,
}

/// A field of [`Rules`], in the order of [`Rules::PARAMS`].
#[derive(Clone, Copy, VariantArray)]
enum Rule {
    Mode,
    Ruleset,
    Pressure,
    Garbage,
    Rows,
    Randomizer,
    Preview,
    Hold,
    Scoring,
    Clearing,
}

impl Rule {
    fn named(key: &str) -> Option<Self> {
        Rule::VARIANTS.iter().copied().find(|rule| rule.param().key.eq_ignore_ascii_case(key))
    }

    fn param(self) -> &'static Param {
        &Rules::PARAMS[self as usize]
    }

    fn parse(self, text: &str) -> Result<Value> {
        self.param().kind.parse(self.param().key, text)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Mode::Research)
    }
}

impl Rules {
    /// The longest preview.
    pub const MAX_PREVIEW: u8 = 5;

    /// The declaration of each rule.
    pub const PARAMS: [Param; 10] = [
        Param {
            key: "mode",
            label: "Game",
            help: for_forms(
                "In the research game, pieces drop straight down. The modern game has tucks, spins and \
                 attack. A cheese race is about clearing garbage rows.",
            ),
            kind: Kind::Choice { options: &["research", "modern", "cheese"] },
            default: "research",
        },
        Param {
            key: "ruleset",
            label: "Rule set",
            help: for_forms(
                "Decides the wall kicks, what counts as a spin, and what a line clear earns. The \
                 research game does not use it.",
            ),
            kind: Kind::Choice { options: <Ruleset as VariantNames>::VARIANTS },
            default: "guideline",
        },
        Param {
            key: "pressure",
            label: "Pressure",
            help: for_forms("In the modern game, the average number of garbage rows that arrive per piece."),
            kind: Kind::Number { min: 0.0, max: 4.0 },
            default: "0",
        },
        Param {
            key: "garbage",
            label: "Rows to dig",
            help: for_forms("In a cheese race, how many garbage rows there are in all."),
            kind: Kind::Integer { min: 1.0, max: 1_000_000.0 },
            default: "100",
        },
        Param {
            key: "rows",
            label: "Board height",
            help: for_forms(
                "On a low board, games end sooner, so it is easier to see which player is better.",
            ),
            kind: Kind::Integer { min: MIN_ROWS as f64, max: MAX_ROWS as f64 },
            default: "20",
        },
        Param {
            key: "randomizer",
            label: "Randomizer",
            help: for_forms(
                "How the next piece is chosen. Uniform: any piece, at random. Bag: all seven pieces in \
                 a random order. NES: few repeats, nearly as on the console. SZ: only S and Z. Worst: \
                 always the most dangerous piece, with no preview.",
            ),
            kind: Kind::Choice { options: Randomizer::VARIANTS },
            default: "uniform",
        },
        Param {
            key: "preview",
            label: "Preview",
            help: for_forms("How many upcoming pieces the player sees."),
            kind: Kind::Integer { min: 0.0, max: Self::MAX_PREVIEW as f64 },
            default: "0",
        },
        Param {
            key: "hold",
            label: "Hold",
            help: for_forms(
                "Lets the player keep one piece for later, and swap it with the current piece once per move.",
            ),
            kind: Kind::Switch,
            default: "off",
        },
        Param {
            key: "scoring",
            label: "Scoring",
            help: for_forms(
                "Points for clearing 1 to 4 lines. Squared: 100, 400, 900 and 1600. Classic: 40, 120, \
                 300 and 1200 (the console gives 100 for 2 lines).",
            ),
            kind: Kind::Choice { options: Scoring::VARIANTS },
            default: "squared",
        },
        Param {
            key: "clearing",
            label: "Clear full rows",
            help: for_forms("When off, full rows stay and the board fills up."),
            kind: Kind::Switch,
            default: "on",
        },
    ];

    /// A mode's usual rules.
    pub fn new(mode: Mode) -> Self {
        let is_modern = mode != Mode::Research;
        Self {
            mode,
            ruleset: Ruleset::default(),
            rows: 20,
            randomizer: if is_modern { Randomizer::Bag } else { Randomizer::Uniform },
            preview: if is_modern { Self::MAX_PREVIEW } else { 0 },
            hold: is_modern,
            scoring: Scoring::default(),
            clearing: true,
            pressure: 0.0,
            garbage: 100,
        }
    }

    /// The research game on a board of another height.
    pub fn with_rows(rows: u8) -> Self {
        Self { rows, ..Self::default() }
    }

    /// Whether pieces are steered, as they are in every mode but the research game.
    #[inline]
    pub fn is_modern(&self) -> bool {
        cfg!(feature = "modern") && self.mode != Mode::Research
    }

    /// Whether the rule named `key` means anything in this mode.
    pub fn has(&self, key: &str) -> bool {
        match key {
            "ruleset" => self.mode != Mode::Research,
            "pressure" => self.mode == Mode::Modern,
            "garbage" => self.mode == Mode::Cheese,
            "rows" | "scoring" | "clearing" => self.mode == Mode::Research,
            _ => true,
        }
    }

    /// Reads the text of a `mode` setting.
    pub fn parse_mode(text: &str) -> Result<Mode> {
        Ok(Rule::Mode.parse(text)?.choice())
    }

    /// Reads the text of a `ruleset` setting, if there is one.
    pub fn parse_ruleset(text: Option<&str>) -> Result<Ruleset> {
        text.map_or(Ok(Ruleset::default()), |text| Ok(Rule::Ruleset.parse(text)?.choice()))
    }

    /// The declaration of the rule named `key`, whatever its case.
    pub fn param(key: &str) -> Option<&'static Param> {
        Rule::named(key).map(Rule::param)
    }

    /// Changes the rule named `key`, whatever its case, to the value that `text` spells.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let Some(rule) = Rule::named(key) else {
            refuse!(
                "unknown_rule",
                "unknown rule {key}; the rules are {rules}",
                quoted(key),
                Self::PARAMS.map(|p| p.key).as_slice()
            );
        };
        let value = rule.parse(text)?;
        match rule {
            Rule::Mode => self.mode = value.choice(),
            Rule::Ruleset => self.ruleset = value.choice(),
            Rule::Pressure => self.pressure = value.number(),
            Rule::Garbage => self.garbage = value.number() as u32,
            Rule::Rows => self.rows = value.number() as u8,
            Rule::Randomizer => self.randomizer = value.choice(),
            Rule::Preview => self.preview = value.number() as u8,
            Rule::Hold => self.hold = value.is_on(),
            Rule::Scoring => self.scoring = value.choice(),
            Rule::Clearing => self.clearing = value.is_on(),
        }
        if self.randomizer == Randomizer::Worst {
            self.preview = 0;
        }
        Ok(())
    }

    /// Every rule as a setting, in the order of [`Self::PARAMS`].
    pub fn all_settings(&self) -> Vec<Setting> {
        let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let text = |rule| match rule {
            Rule::Mode => self.mode.name().into(),
            Rule::Ruleset => <&str>::from(self.ruleset).into(),
            Rule::Pressure => number::text(self.pressure),
            Rule::Garbage => self.garbage.to_string(),
            Rule::Rows => self.rows.to_string(),
            Rule::Randomizer => <&str>::from(self.randomizer).into(),
            Rule::Preview => self.preview.to_string(),
            Rule::Hold => switch(self.hold),
            Rule::Scoring => <&str>::from(self.scoring).into(),
            Rule::Clearing => switch(self.clearing),
        };
        Rule::VARIANTS.iter().map(|&rule| (rule.param().key, text(rule))).collect()
    }

    /// Those from `rows` on, which are not about the mode.
    pub fn board_settings(&self) -> Vec<Setting> {
        self.all_settings().split_off(Rule::Rows as usize)
    }

    /// The settings of the rules that this mode has. The mode and the rule set are named only if they are not the defaults.
    pub fn settings(&self) -> Vec<Setting> {
        let is_implied = |setting: &Setting| {
            [Rule::Mode, Rule::Ruleset]
                .iter()
                .any(|rule| (rule.param().key, rule.param().default) == (setting.0, &setting.1))
        };
        self.all_settings()
            .into_iter()
            .filter(|setting| self.has(setting.0) && !is_implied(setting))
            .collect()
    }

    /// The fewest settings that give these rules.
    pub fn shortest_settings(&self) -> Vec<Setting> {
        let preview = if self.randomizer == Randomizer::Worst { 0 } else { Self::new(self.mode).preview };
        let usual = Self { mode: Mode::Research, preview, ..Self::new(self.mode) }.all_settings();
        self.all_settings().into_iter().filter(|setting| !usual.contains(setting)).collect()
    }

    /// Refuses rules, built by hand or read from a file, that are out of range.
    pub fn check(&self) -> Result<()> {
        if self.mode != Mode::Research && !self.is_modern() {
            refuse!("only_research_mode", "this build plays only mode=research");
        }
        Rule::Pressure.parse(&number::text(self.pressure))?;
        Rule::Garbage.parse(&self.garbage.to_string())?;
        Rule::Rows.parse(&self.rows.to_string())?;
        Rule::Preview.parse(&self.preview.to_string())?;
        Ok(())
    }
}
