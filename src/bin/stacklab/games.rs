//! Plays games on all threads, with progress, until they end or Ctrl-C is pressed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use indicatif::ProgressBar;
use stacklab::{
    Result,
    arena::{GameResult, Job},
    map_in_order,
};

use crate::{interrupt, output};

/// Plays the jobs, and moves the bar on by one for each game.
///
/// After Ctrl-C it returns the games before the first that has not ended. Later ones that have ended are the short
/// ones, and would pull a mean down.
pub fn play(jobs: &[Job], bar: &ProgressBar) -> Result<Vec<GameResult>> {
    let play = |_: &mut (), index: usize| play_one(&jobs[index], bar).map(Some);
    let results = play_with_players(jobs.len(), &ProgressBar::hidden(), || (), play)?;
    let mut games = Vec::new();
    for (job, ended) in jobs.iter().zip(results) {
        games.extend(&ended);
        if ended.len() < job.games as usize {
            break;
        }
    }
    Ok(games)
}

/// Plays games 0 to `count`, on threads that each keep the players that `new_players` makes from one game to the next.
///
/// `play` gives `None` if Ctrl-C cut its game short, and only the games before that one are returned. The first error
/// stops the rest.
pub fn play_with_players<Players, T: Send>(
    count: usize,
    bar: &ProgressBar,
    new_players: impl Fn() -> Players + Sync,
    play: impl Fn(&mut Players, usize) -> Result<Option<T>> + Sync,
) -> Result<Vec<T>> {
    // Games begin in order, so that Ctrl-C leaves the first games of a series instead of scattered ones.
    let next = AtomicUsize::new(0);
    let has_failed = AtomicBool::new(false);
    let work = |_| {
        let mut players = new_players();
        let mut played = Vec::new();
        while !has_failed.load(Ordering::Relaxed) && !interrupt::is_requested() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                break;
            }
            let game = play(&mut players, index);
            has_failed.fetch_or(game.is_err(), Ordering::Relaxed);
            played.push((index, game));
            bar.inc(1);
        }
        played
    };
    let by_thread = map_in_order(rayon::current_num_threads().min(count), work);
    let mut games: Vec<_> = by_thread.into_iter().flatten().collect();
    games.sort_unstable_by_key(|&(index, _)| index);
    let games: Vec<Option<T>> = games.into_iter().map(|(_, game)| game).collect::<Result<_>>()?;
    Ok(games.into_iter().map_while(|game| game).collect())
}

fn play_one(job: &Job, bar: &ProgressBar) -> Result<Vec<GameResult>> {
    let mut run = job.start()?;
    let mut periodic_pause = output::periodic_pause();
    loop {
        let before = run.results().len();
        let is_done = run.advance(&mut || periodic_pause() || interrupt::is_requested());
        bar.inc((run.results().len() - before) as u64);
        if is_done || interrupt::is_requested() {
            return Ok(run.results().to_vec());
        }
    }
}
