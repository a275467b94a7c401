//! A bot's games with no opponent, for `play` and `arena`. A bot that fails is an error here.

use indicatif::ProgressBar;
use stacklab::{
    Result,
    arena::{GameResult, Job},
    record::Record,
    session::Session,
};

use super::{BotError, Program, RunningBot};
use crate::games;

/// Plays until `cap` pieces are placed or the game ends, and returns true; or until Ctrl-C, and returns false.
pub fn play_out(
    bot: &mut RunningBot,
    session: &mut Session,
    cap: Option<u64>,
    bar: &ProgressBar,
) -> Result<bool> {
    match play_moves(bot, session, cap, bar) {
        Ok(()) => Ok(true),
        Err(BotError::Interrupted) => Ok(false),
        Err(BotError::Unrunnable(cause) | BotError::Failed(cause)) => Err(cause),
    }
}

fn play_moves(
    bot: &mut RunningBot,
    session: &mut Session,
    cap: Option<u64>,
    bar: &ProgressBar,
) -> std::result::Result<(), BotError> {
    // A bot that cannot start is an error, even if the game needs no move.
    bot.prepare(session.timeline().rules())?;
    while session.timeline().ending().is_none() && cap.is_none_or(|cap| session.timeline().pieces() < cap) {
        match bot.decide(session.timeline())? {
            Some((play, spin)) => session.play_given(play, spin),
            None => session.lose(),
        }
        bar.set_position(session.timeline().pieces());
    }
    bot.end_game();
    Ok(())
}

/// Plays a job's games in place of its agent, on all threads.
pub fn play_job(program: &Program, job: &Job, bar: &ProgressBar) -> Result<Vec<GameResult>> {
    let play = |bot: &mut RunningBot, index| {
        let record = Record::new(job.rules, job.agent.clone(), job.game_seed(index));
        let mut session = Session::open(&record)?;
        let named = |error: stacklab::Error| error.within(format!("with --seed {}", record.setup.seed));
        let has_ended = play_out(bot, &mut session, job.cap, &ProgressBar::hidden()).map_err(named)?;
        let game = session.timeline();
        Ok(has_ended.then(|| GameResult::new(&game.now().game, game.ending().is_none())))
    };
    games::play_with_players(job.games as usize, bar, || RunningBot::new(program), play)
}
