//! One match between agents or bots, with the time that each side had.

use std::{
    thread,
    time::{Duration, Instant},
};

use stacklab::{
    Error, Result, Seed,
    agents::{AgentSpec, Player, SearchStatus},
    game::Ruleset,
    record::Timeline,
    versus::{referee, series::MatchResult},
};

use crate::{
    bots::{self, BotError, Program, RunningBot},
    interrupt, processor,
};

/// A player, as the command line names it.
pub enum PlayerSpec {
    Agent(Box<AgentSpec>),
    Bot(Program),
}

/// A running player. Each thread has its own.
pub enum Participant<'a> {
    Agent(&'a AgentSpec, Player),
    Bot(Box<RunningBot<'a>>),
}

/// The moves and the time that one side used in a match.
#[derive(Default)]
pub struct SideUsage {
    pub moves: u64,
    pub processor: Duration,
    pub wall: Duration,
    /// How it failed, if it is a bot that did.
    pub forfeit: Option<Error>,
}

pub struct PlayedMatch {
    pub result: MatchResult,
    pub sides: [SideUsage; 2],
}

/// Plays a match, unless Ctrl-C cuts it short.
pub fn play(
    participants: &mut [Participant; 2],
    ruleset: Ruleset,
    seed: Seed,
) -> Result<Option<PlayedMatch>> {
    let mut games = referee::open_sides(&participants.each_ref().map(Participant::agent), ruleset, seed, 0)?;
    let mut sides: [SideUsage; 2] = Default::default();
    let has_bot = participants.iter().any(|participant| matches!(participant, Participant::Bot(_)));
    participants.iter_mut().for_each(|participant| participant.begin_game(seed));
    let result = loop {
        if let Some(result) = MatchResult::of(games.each_ref()) {
            break result;
        }
        let [first, second] = participants.each_mut();
        let [first_game, second_game] = games.each_mut();
        let [first_usage, second_usage] = sides.each_mut();
        let mut first = || first.take_turn(first_game, first_usage, has_bot);
        let mut second = || second.take_turn(second_game, second_usage, has_bot);
        // A bot thinks on through the other side's turn, so taking turns would give it more than its time.
        let turns = if has_bot { in_parallel(first, second) } else { [first(), second()] };
        turns.into_iter().collect::<Result<()>>()?;
        if interrupt::is_requested() {
            return Ok(None);
        }
        referee::end_round(games.each_mut());
    };
    for (participant, usage) in participants.iter_mut().zip(&mut sides) {
        if let Participant::Bot(bot) = participant {
            usage.processor = bot.end_game();
        }
    }
    Ok(Some(PlayedMatch { result, sides }))
}

fn in_parallel<T: Send>(first: impl FnOnce() -> T, second: impl FnOnce() -> T + Send) -> [T; 2] {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        [first(), second.join().expect("a turn does not panic")]
    })
}

impl<'a> Participant<'a> {
    pub fn new(player_spec: &'a PlayerSpec) -> Self {
        match player_spec {
            PlayerSpec::Agent(agent) => Self::Agent(agent, Player::new(agent, Seed::default())),
            PlayerSpec::Bot(program) => Self::Bot(RunningBot::new(program).into()),
        }
    }

    fn agent(&self) -> AgentSpec {
        if let Self::Agent(agent, _) = self { AgentSpec::clone(agent) } else { bots::placeholder_agent() }
    }

    fn begin_game(&mut self, seed: Seed) {
        if let Self::Agent(_, player) = self {
            player.reset(seed);
        }
    }

    /// Locks a piece or loses, unless Ctrl-C is pressed. No bot can be told of waiting garbage, so in a match with
    /// one, no agent is.
    fn take_turn(&mut self, game: &mut Timeline, usage: &mut SideUsage, has_bot: bool) -> Result<()> {
        let began = Instant::now();
        match self {
            Self::Agent(_, player) => {
                let spent = || processor::of_this_thread().unwrap_or_default();
                let before = spent();
                let status = match has_bot {
                    true => referee::ask_without_pending(game, player, &mut interrupt::is_requested),
                    false => game.ask(player, &mut interrupt::is_requested),
                };
                usage.processor += spent() - before;
                if let SearchStatus::Play(play) = status { game.play(play) } else { game.lose() }
            }
            Self::Bot(bot) => match bot.decide(game) {
                Ok(Some((play, spin))) => game.play_by_hand(play, spin),
                Ok(None) | Err(BotError::Interrupted) => game.lose(),
                Err(BotError::Unrunnable(cause)) => return Err(cause),
                Err(BotError::Failed(cause)) => {
                    usage.forfeit = Some(cause);
                    game.lose();
                }
            },
        }
        usage.moves += 1;
        usage.wall += began.elapsed();
        Ok(())
    }
}
