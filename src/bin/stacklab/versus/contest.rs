//! One match between agents or bots, with the time that each side had.

use std::{
    thread,
    time::{Duration, Instant},
};

use stacklab::{
    Error, Result, Seed,
    agents::{AgentSpec, Player, SearchStatus},
    record::Timeline,
    versus::{referee, series::MatchResult},
};

use crate::{
    bots::{self, Halt, Program, RunningBot},
    interrupt, processor,
};

/// Who is to play.
pub enum Entrant {
    Agent(Box<AgentSpec>),
    Bot(Program),
}

/// An entrant at one thread's table.
pub enum Contestant<'a> {
    Agent(&'a AgentSpec, Player),
    Bot(Box<RunningBot<'a>>),
}

/// What one side's moves of a match took.
#[derive(Default)]
pub struct Effort {
    pub moves: u64,
    pub processor: Duration,
    pub wall: Duration,
    /// How it failed, if it is a bot that did.
    pub forfeit: Option<Error>,
}

pub struct Played {
    pub result: MatchResult,
    pub sides: [Effort; 2],
}

/// Plays a match, unless Ctrl-C cuts it short.
pub fn play(contestants: &mut [Contestant; 2], seed: Seed) -> Result<Option<Played>> {
    let mut games = referee::seat_both(&contestants.each_ref().map(Contestant::agent), seed, 0)?;
    let mut sides: [Effort; 2] = Default::default();
    let has_bot = contestants.iter().any(|contestant| matches!(contestant, Contestant::Bot(_)));
    contestants.iter_mut().for_each(|contestant| contestant.begin_game(seed));
    let result = loop {
        if let Some(result) = MatchResult::of(games.each_ref()) {
            break result;
        }
        let [first, second] = contestants.each_mut();
        let [first_game, second_game] = games.each_mut();
        let [first_effort, second_effort] = sides.each_mut();
        let mut first = || first.take_turn(first_game, first_effort, has_bot);
        let mut second = || second.take_turn(second_game, second_effort, has_bot);
        // A bot thinks on through the other side's turn, so taking turns would give it more than its time.
        let turns = if has_bot { at_once(first, second) } else { [first(), second()] };
        turns.into_iter().collect::<Result<()>>()?;
        if interrupt::is_requested() {
            return Ok(None);
        }
        referee::end_round(games.each_mut());
    };
    for (contestant, effort) in contestants.iter_mut().zip(&mut sides) {
        if let Contestant::Bot(seat) = contestant {
            effort.processor = seat.end_game();
        }
    }
    Ok(Some(Played { result, sides }))
}

fn at_once<T: Send>(first: impl FnOnce() -> T, second: impl FnOnce() -> T + Send) -> [T; 2] {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        [first(), second.join().expect("a turn does not panic")]
    })
}

impl<'a> Contestant<'a> {
    pub fn new(entrant: &'a Entrant) -> Self {
        match entrant {
            Entrant::Agent(agent) => Self::Agent(agent, Player::new(agent, Seed::default())),
            Entrant::Bot(program) => Self::Bot(RunningBot::new(program).into()),
        }
    }

    fn agent(&self) -> AgentSpec {
        if let Self::Agent(agent, _) = self { AgentSpec::clone(agent) } else { bots::stand_in() }
    }

    fn begin_game(&mut self, seed: Seed) {
        if let Self::Agent(_, player) = self {
            player.reset(seed);
        }
    }

    /// Locks a piece or loses, unless Ctrl-C is pressed. No bot can be told of waiting garbage, so in a match with
    /// one, no agent is.
    fn take_turn(&mut self, game: &mut Timeline, effort: &mut Effort, has_bot: bool) -> Result<()> {
        let began = Instant::now();
        match self {
            Self::Agent(_, player) => {
                let spent = || processor::of_this_thread().unwrap_or_default();
                let before = spent();
                let thought = match has_bot {
                    true => referee::ask_blind(game, player, &mut interrupt::is_requested),
                    false => game.ask(player, &mut interrupt::is_requested),
                };
                effort.processor += spent() - before;
                if let SearchStatus::Play(play) = thought { game.play(play) } else { game.lose() }
            }
            Self::Bot(seat) => match seat.decide(game) {
                Ok(Some((play, spin))) => game.play_by_hand(play, spin),
                Ok(None) | Err(Halt::Interrupted) => game.lose(),
                Err(Halt::Unrunnable(cause)) => return Err(cause),
                Err(Halt::Failed(cause)) => {
                    effort.forfeit = Some(cause);
                    game.lose();
                }
            },
        }
        effort.moves += 1;
        effort.wall += began.elapsed();
        Ok(())
    }
}
