//! The settings of a run that has not begun. They come from a link, and the form changes them.

use serde::Serialize;

use super::{OpenedFile, describe, network};
use crate::{
    Message, Result, Seed,
    eval::{Feature, Policy},
    game::{MAX_ROWS, MIN_ROWS, Mode, Rules},
    message,
    page::{pairs::Pairs, spec::Description},
    params::{Kind, Param, Parts, Schema},
    quoted,
    record::{borrowed, given},
    train::{
        Run, TRAINERS, TrainerSpec, WeightsFile,
        risk::{self, RunRecord},
    },
};

const MILLION: f64 = 1e6;
/// Every budget that a run takes, in millions. The slider offers only the usual ones.
const ANY_MILLIONS: Kind = Kind::Number { min: 1e-6, max: 1e7 };
/// A board on which even a good player's games end.
const SHORT_BOARD: u8 = 7;
/// As a board height in the form, this trains a network on every height.
const ALL_HEIGHTS: &str = "all";
const GOAL: &str = "goal";
const START: &str = "start";
/// The keys of a trainer whose values suit one mode only.
const KEYS_OF_A_GAME: [&str; 4] = ["features", "cap", "test_rows", "test_cap"];
/// The other keys that say what a run is to do, whatever its method.
const KEYS_OF_ANY_GAME: [&str; 3] = [GOAL, START, "test_games"];

const MILLIONS: Param = Param {
    key: "millions",
    label: "Budget (million pieces)",
    help: "How many pieces training may play in all. 100 million take about a minute on two \
        cores, and far longer in the modern game.",
    kind: Kind::Number { min: 0.1, max: 10_000.0 },
    default: "100",
};
const WORKERS: Param = Param {
    key: "workers",
    label: "Workers",
    help: "How many threads train at once. Fewer leave more of your computer free. The result is \
        the same.",
    kind: Kind::Integer { min: 1.0, max: 256.0 },
    default: "1",
};
const SECOND_SET: Param = Param {
    key: "second_set",
    label: "Tune a second set for high stacks",
    help: "",
    kind: Kind::Switch,
    default: "off",
};
const HIGH_ABOVE: Param = Param {
    key: "high_above",
    label: "Second set above",
    help: "When the stack is higher than this, the AI uses the second set of weights.",
    kind: Kind::Integer { min: 0.0, max: MAX_ROWS as f64 },
    default: "4",
};

/// The form's controls that no trainer declares.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PlanParams {
    millions: Param,
    workers: Param,
    second_set: Param,
    high_above: Param,
}

pub const PARAMS: PlanParams =
    PlanParams { millions: MILLIONS, workers: WORKERS, second_set: SECOND_SET, high_above: HIGH_ABOVE };

/// The run that some settings describe, as the form shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RunPlan {
    /// The settings that were accepted. The other fields are worked out from these alone.
    settings: Pairs<String>,
    /// Why each of the others was refused. No run may start while there are any.
    refusals: Vec<Message>,
    trainer: Description,
    training_rules: Rules,
    held_out_rules: Rules,
    seed: Seed,
    /// The budget.
    millions: f64,
    /// If none is given, there is one for each core.
    workers: Option<usize>,
    /// Warnings about settings that have no effect, or that would keep the run from learning.
    warnings: Vec<Message>,
}

/// Separates the valid settings from the invalid ones, so that the form can show a damaged link and the user can repair
/// it.
pub fn understand(settings: &[(&str, &str)]) -> Result<RunPlan> {
    let mut accepted = Vec::new();
    let mut refusals = Vec::new();
    let mut warnings = Vec::new();
    // Which rules there are depends on the goal and the mode.
    let mut game = Vec::new();
    for key in ["spec", "mode"] {
        game.extend(
            given(settings, key)
                .map(|text| (key, text))
                .filter(|&(_, text)| start(&with(&game, key, text)).is_ok()),
        );
    }
    for &(key, text) in settings {
        if !is_setting(key) {
            warnings.push(message!("idle_in_link", "the link's setting {key} has no effect", quoted(key)));
        } else if let Err(error) = start(&with(&game, key, text)) {
            refusals.push(error.into());
        } else {
            accepted.push((key, text));
        }
    }
    let (trainer, [training_rules, held_out_rules], seed, budget) = match start(&accepted)? {
        PlannedRun::Weights(run) => {
            warnings.extend(run.warnings());
            (describe(run.spec()), [run.rules(), run.test_rules()], run.seed(), run.budget())
        }
        PlannedRun::Network(record) => {
            let trainer = network::describe(&record);
            let boards = risk::RiskSettings::check_spec(&record.spec)?.number(network::BOARDS);
            (trainer, [risk::test_rules(record.rows); 2], record.seed, boards as u64)
        }
    };
    Ok(RunPlan {
        settings: owned(&accepted),
        refusals,
        trainer,
        training_rules,
        held_out_rules,
        seed,
        millions: budget as f64 / MILLION,
        workers: workers(&accepted)?,
        warnings,
    })
}

/// A run before its first step.
pub enum PlannedRun {
    Weights(Box<Run>),
    Network(RunRecord),
}

impl PlannedRun {
    pub fn opened(self) -> Result<OpenedFile> {
        Ok(match self {
            Self::Weights(run) => OpenedFile::of(&WeightsFile::of_run(&run, None)),
            Self::Network(record) => network::opened(&network::start(record)?),
        })
    }
}

/// The run that the settings give: `spec`, `seed`, `budget`, `workers` and the rules.
pub fn start(settings: &[(&str, &str)]) -> Result<PlannedRun> {
    workers(settings)?;
    let spec = spec_text(settings);
    let names: Vec<_> = schemas().map(|schema| schema.name).collect();
    Parts::split(spec)?.find(message!("trainer", "trainer"), &names)?;
    Ok(match network::is_named_by(spec) {
        true => PlannedRun::Network(network::plan(spec, &terms(settings))?),
        false => PlannedRun::Weights(Box::new(start_weights(settings)?)),
    })
}

/// The declaration of every method.
pub fn schemas() -> impl Iterator<Item = &'static Schema> {
    TRAINERS.iter().map(|trainer| &trainer.schema).chain([&risk::SCHEMA])
}

/// The same as [`start`], for a trainer of weights.
pub fn start_weights(settings: &[(&str, &str)]) -> Result<Run> {
    Run::new(spec_text(settings).parse()?, &terms(settings))
}

fn terms<'a>(settings: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    settings.iter().copied().filter(|&(key, _)| key != "spec" && key != WORKERS.key).collect()
}

/// The settings after a control has set one of them, or `millions`.
pub fn set(settings: &[(&str, &str)], key: &str, text: &str) -> Result<Pairs<String>> {
    let is_network = network::is_named_by(spec_text(settings));
    if key == MILLIONS.key {
        let name = message!("budget_in_millions", "the budget in millions");
        let count = (ANY_MILLIONS.parse_named(&name, text)?.number() * MILLION).round().to_string();
        return if is_network {
            set_trainer_key(settings, network::BOARDS, &count)
        } else {
            set(settings, "budget", &count)
        };
    }
    if key == "spec" && is_network != network::is_named_by(text) {
        // A network and a trainer of weights have nothing else in common.
        let mut kept = settings.to_vec();
        kept.retain(|&(key, _)| key == "seed" || key == WORKERS.key);
        kept.extend(if is_network { vec![(key, text)] } else { network::USUAL_PLAN.to_vec() });
        return checked(&kept);
    }
    if is_network {
        let mut changed = with(settings, key, text.trim());
        changed.retain(|&setting| setting != ("rows", ALL_HEIGHTS));
        return checked(&changed);
    }
    workers(&with(settings, key, text))?;
    let run = start_weights(settings)?;
    let text = if key == "spec" { with_task_of(run.spec(), text)? } else { text.trim().to_owned() };
    testing_on(run.test_rules().rows, &with(settings, key, &text))
}

/// The spec of another method. It keeps the old spec's features, starting weights, goal and tests, unless `method` or
/// its preset sets them.
fn with_task_of(old: &TrainerSpec, method: &str) -> Result<String> {
    let new: TrainerSpec = method.parse()?;
    let preset = new.schema().textbook.filter(|_| new.settings().is_textbook()).unwrap_or_default();
    let (preset, old_text) = (format!(":{preset}"), old.to_string());
    let preset = Parts::split(&preset)?;
    let mut parts = Parts::split(method)?;
    for (key, value) in Parts::split(&old_text)?.pairs {
        let is_kept = if Policy::takes(key) {
            preset.get(START).is_none()
        } else {
            let mut task_keys = KEYS_OF_A_GAME.iter().chain(&KEYS_OF_ANY_GAME);
            task_keys.any(|known| known.eq_ignore_ascii_case(key)) && preset.get(key).is_none()
        };
        if is_kept && parts.get(key).is_none() {
            parts.set(key, value);
        }
    }
    if old.mode() != Mode::Research {
        // A preset's goal would change the game.
        parts.set(GOAL, old.settings().word(GOAL));
    }
    Ok(parts.to_string())
}

/// The settings after a control has set a key of the trainer's spec, or `second_set`.
pub fn set_trainer_key(settings: &[(&str, &str)], key: &str, text: &str) -> Result<Pairs<String>> {
    let mut parts = Parts::split(spec_text(settings))?;
    let mut settings = settings.to_vec();
    if parts.is(risk::SCHEMA.name) {
        // The value is checked alone first, as in `check_alone`.
        risk::SCHEMA.param(key).map(|param| param.kind.parse(key, text)).transpose()?;
        settings.retain(|&(setting, _)| key != network::BOARDS || setting != "budget");
        parts.set(key, text.trim());
    } else if key != SECOND_SET.key {
        check_alone(&spec_text(&settings).parse()?, key, text)?;
        if key == START {
            // Another preset replaces the weights that were changed by hand.
            parts.pairs.retain(|(key, _)| !Policy::takes(key) || key.eq_ignore_ascii_case(HIGH_ABOVE.key));
        }
        if key == GOAL && mode_of(text)? != start_weights(&settings)?.spec().mode() {
            // Another game has its own rules, features and lengths.
            settings.retain(|(key, _)| Rules::param(key).is_none());
            parts.pairs.retain(|(key, _)| !Feature::named(key).is_some_and(Feature::is_modern));
            KEYS_OF_A_GAME.iter().for_each(|key| _ = parts.remove(key));
        }
        parts.set(key, text.trim());
    } else if SECOND_SET.kind.parse(key, text)?.is_on() {
        parts.set(HIGH_ABOVE.key, HIGH_ABOVE.default);
    } else {
        parts.pairs.retain(|(key, _)| !key.to_ascii_lowercase().starts_with("high_"));
    }
    checked(&with(&settings, "spec", &parts.to_string()))
}

fn checked(settings: &[(&str, &str)]) -> Result<Pairs<String>> {
    start(settings).map(|_| owned(settings))
}

fn mode_of(goal: &str) -> Result<Mode> {
    Ok(format!("{}:{GOAL}={goal}", TRAINERS[0].schema.name).parse::<TrainerSpec>()?.mode())
}

/// The settings that repeat a run on a shorter board.
pub fn on_shorter_board(run: &Run) -> Result<Pairs<String>> {
    let rules = run.rules();
    let rows = if rules.rows > SHORT_BOARD { SHORT_BOARD } else { MIN_ROWS };
    let mut settings = vec![
        ("spec", run.spec().to_string()),
        ("seed", run.seed().to_string()),
        ("budget", run.budget().to_string()),
    ];
    settings.extend(Rules { rows, ..rules }.board_settings());
    let settings: Pairs<String> = settings.into_iter().collect();
    testing_on(run.test_rules().rows, &borrowed(&settings.0))
}

/// A run that is given `rows` is also tested on that board, so its result could not be compared with the last run's. To
/// keep the test board, this adds `test_rows` to the spec where needed.
fn testing_on(test_rows: u8, settings: &[(&str, &str)]) -> Result<Pairs<String>> {
    let has_moved = start_weights(settings)?.test_rules().rows != test_rows;
    if has_moved && given(settings, "rows").is_some() {
        return set_trainer_key(settings, "test_rows", &test_rows.to_string());
    }
    Ok(owned(settings))
}

/// Checks a value before it goes into a spec. There, an empty value or a comma would give a confusing error, or set a
/// second key.
fn check_alone(spec: &TrainerSpec, key: &str, text: &str) -> Result<()> {
    match spec.schema().param(key) {
        Some(param) => _ = param.kind.parse(key, text)?,
        None => _ = Policy::new("none", spec.mode(), &[(HIGH_ABOVE.key, "0"), (key, text)])?,
    }
    Ok(())
}

fn is_setting(key: &str) -> bool {
    ["spec", "seed", "budget", WORKERS.key].contains(&key) || Rules::param(key).is_some()
}

fn workers(settings: &[(&str, &str)]) -> Result<Option<usize>> {
    let parse = |text| Ok(WORKERS.kind.parse(WORKERS.key, text)?.number() as usize);
    given(settings, WORKERS.key).map(parse).transpose()
}

fn spec_text<'a>(settings: &[(&str, &'a str)]) -> &'a str {
    given(settings, "spec").unwrap_or(TRAINERS[0].schema.name)
}

fn with<'a>(settings: &[(&'a str, &'a str)], key: &'a str, text: &'a str) -> Vec<(&'a str, &'a str)> {
    settings.iter().copied().filter(|setting| setting.0 != key).chain([(key, text)]).collect()
}

fn owned(settings: &[(&str, &str)]) -> Pairs<String> {
    settings.iter().map(|&(key, text)| (key, text.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec_after(spec: &str, method: &str) -> String {
        let settings = set(&[("spec", spec)], "spec", method).unwrap();
        spec_text(&borrowed(&settings.0)).to_owned()
    }

    #[test]
    fn another_method_keeps_all_but_the_last_ones_own_settings() {
        let task = "goal=score,features=holes+lines,start=dt10,holes=-2,high_above=5,high_holes=-3,cap=70,\
                    test_rows=6,test_games=9,test_cap=80";
        for method in TRAINERS.iter().map(|trainer| trainer.schema.name) {
            assert_eq!(
                spec_after(&format!("genetic:bits=4,{task},games=3"), method),
                format!("{method}:{task}")
            );
        }
        assert_eq!(spec_after("genetic:goal=dig,cap=70", "annealing"), "annealing:goal=dig,cap=70");
        assert_eq!(spec_after("genetic:preset=textbook", "annealing"), "annealing");
    }

    #[test]
    fn a_textbook_preset_replaces_only_what_it_sets() {
        let chosen = "features=holes,holes=-2,cap=70,test_games=9";
        assert_eq!(
            spec_after(&format!("genetic:{chosen}"), "genetic:preset=textbook"),
            "genetic:preset=textbook,holes=-2,cap=70,test_games=9"
        );
        assert_eq!(
            spec_after(&format!("annealing:{chosen}"), "annealing:preset=textbook"),
            "annealing:preset=textbook,test_games=9"
        );
    }
}
