//! Shorthands that the tests share.

use std::{
    fmt::Debug,
    path::PathBuf,
    process::{Command, Output},
};

use fearless_simd::{Level, Simd};
use proptest::test_runner::{Config, RngSeed};
use stacklab::{
    Random, Result, Seed,
    agents::{Explanation, Player},
    arena::{Conditions, GameResult, GameSample, Job, Summary},
    game::{Afterstate, Board, Grid, Observation, Piece, Rules, Turn},
    map_in_order,
    record::{Record, Setup},
    session::{PositionSetup, Session},
};

/// The same cases on every run, unless `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer fuzzing run.
pub fn seeded() -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random { Config { rng_seed: RngSeed::Fixed(1), ..config } } else { config }
}

pub fn board(rows: u8, picture: &str) -> Board {
    picture.parse::<Grid>().unwrap().board(rows)
}

/// Settings in the form of a link's fragment.
pub fn setup(settings: &str) -> Setup {
    Record::parse(&pairs(settings)).unwrap().setup
}

pub fn pairs(settings: &str) -> Vec<(&str, &str)> {
    settings.split('&').filter_map(|pair| pair.split_once('=')).collect()
}

pub fn analyze(settings: &str) -> Explanation {
    let setup = setup(settings);
    Player::new(&setup.agent, setup.seed).analyze(&first_turn(&setup))
}

/// The turn in which the opening's first piece is in hand, and the rest are the preview.
pub fn first_turn(setup: &Setup) -> Turn {
    PositionSetup::new(setup.clone()).turn().unwrap()
}

pub fn session(settings: &str) -> Session {
    Session::open(&setup(settings).into()).unwrap()
}

/// The note of a game's first decision.
pub fn first_note(settings: &str) -> Option<String> {
    let mut inspection = session(settings).inspect(0).unwrap();
    inspection.advance(u64::MAX, &mut || false);
    inspection.explanation().note.map(|note| note.to_string())
}

pub fn turn(board: Board, piece: Piece, clearing: bool) -> Observation {
    Afterstate::new(Rules { clearing, ..Rules::with_rows(board.rows()) }, board).deal(piece)
}

/// A board of any roughness, often with rows that are about to clear, and with no full row.
pub fn random_board(rows: u8, random: &mut Random) -> Board {
    let (stack, density, roughness) =
        (random.below(usize::from(rows) + 1), 0.5 + random.unit() * 0.6, 1 + random.below(6));
    let mut columns = [(); 10].map(|()| {
        let height = stack.saturating_sub(random.below(roughness));
        (0..height).fold(0, |column, y| column | u32::from(random.chance(density)) << y)
    });
    let full = columns.iter().fold(u32::MAX, |all, column| all & column);
    columns[random.below(10)] &= !full;
    Board::from_columns(rows, columns)
}

/// Every SIMD level that this machine can run.
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(best.as_avx2().map(Simd::level));
    #[cfg(target_arch = "aarch64")]
    levels.extend(best.as_neon().map(Simd::level));
    levels
}

pub fn play_games(agent: &str, rules: Rules, games: u32) -> Summary {
    let job = Job { rules, agent: agent.parse().unwrap(), seed: Seed(2026), first: 0, games, cap: None };
    summary(&run_jobs(&job.split(5).collect::<Vec<_>>()))
}

/// Games with no cap, and with luck in them.
pub fn sample(games: &[GameResult]) -> GameSample<'_> {
    GameSample { games, conditions: Conditions::default() }
}

pub fn summary(games: &[GameResult]) -> Summary {
    Summary::new(String::new(), sample(games))
}

pub fn run_jobs(jobs: &[Job]) -> Vec<GameResult> {
    map_in_order(jobs.len(), |index| jobs[index].run().unwrap()).concat()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &[&str]) {
    let message = result.err().expect("this should be refused").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} should be in: {message}");
}

#[track_caller]
pub fn assert_within(actual: f64, expected: f64, share: f64, what: impl Debug) {
    assert!(
        (actual / expected - 1.0).abs() <= share,
        "{what:?}: {actual} is not within {share} of {expected}"
    );
}

/// An empty folder, in which the command line can be run.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = std::fs::remove_dir_all(&path);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.join(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stacklab"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_refuses(&self, arguments: &str, words: &str) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(
            status.code() == Some(2) && stdout.is_empty() && message.contains(words),
            "{arguments}: {message}"
        );
    }
}
