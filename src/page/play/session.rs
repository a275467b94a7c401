//! A person's game and its race, read from a link and written back to one.

use serde::Serialize;

use super::{AGENT_MOVES, GameKind, WASTED_KEYS, read_handling, read_kind, read_record, starting_at};
use crate::{
    Result,
    game::{Move, Snapshot, snapshot::COUNT},
    page::pairs::Pairs,
    practice::{Handling, Practice, PracticeView, Race, RaceProgress, RaceView},
    record::{Moves, Record, Timeline, given},
};

/// The most moves in a link. Each takes four to six characters.
const LINKED_MOVES: usize = 300;
/// The `origin` of a game that was the person's from the start.
const FIRST_TURN: &str = "start";

/// What the page draws of a person's game and its race.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PlayFrame {
    person: PracticeView,
    race: Option<RaceView>,
}

/// The person's game, and the race if there is one.
pub struct PlaySession {
    pub person: Practice,
    pub race: Option<Race>,
}

impl PlaySession {
    /// Restores the game from its settings, and the race if one has begun.
    pub fn open(settings: &[(&str, &str)]) -> Result<Self> {
        let record = read_record(settings)?;
        let mut person = Practice::open(&record, read_handling(settings)?)?;
        let snapshot = |key| -> Result<Option<Snapshot>> {
            let Some(text) = given(settings, key).filter(|&text| text != FIRST_TURN) else { return Ok(None) };
            let start = |from| Timeline::open(&starting_at(&record, Some(from)), 1);
            let timeline = text.parse().and_then(start).map_err(|error| error.within(key))?;
            Ok(timeline.now().snapshot())
        };
        let count = |key| {
            given(settings, key)
                .map(|text| COUNT.parse(key, text).map(|count| count.number() as u64))
                .transpose()
        };
        if given(settings, "origin").is_some() {
            person.set_origin(snapshot("origin")?);
        }
        if read_kind(settings, record.setup.rules)? == GameKind::Sprint {
            person.make_sprint();
        }
        if let Some(text) = given(settings, "effort") {
            person.resume_effort(text.parse()?);
        }
        if let Some(text) = given(settings, AGENT_MOVES) {
            person.set_agent_moves(text).map_err(|error| error.within(AGENT_MOVES))?;
        }
        if let Some(text) = given(settings, WASTED_KEYS) {
            person.set_wasted_keys(text).map_err(|error| error.within(WASTED_KEYS))?;
        }
        let progress = RaceProgress {
            first_piece: count("race_piece")?.unwrap_or(0),
            first_line: count("race_line")?.unwrap_or(0),
            helped_at: count("race_help")?,
            rival: snapshot("rival")?,
        };
        let race = given(settings, "rival").map(|_| Race::resume(&person, &progress)).transpose()?;
        Ok(Self { person, race })
    }

    /// What has happened, as settings. With those of the setup, they give this game again.
    pub fn progress(&self) -> Pairs<String> {
        let spell = |turn: Option<&Snapshot>| turn.map_or(FIRST_TURN.to_owned(), Snapshot::to_string);
        let Record { from, moves, .. } = self.person.timeline().record(LINKED_MOVES);
        let first_linked = from.as_ref().map_or(0, |from| from.totals.pieces);
        let agent_moves = self.person.agent_moves().text_from(first_linked);
        let mut settings = Vec::new();
        if from.as_ref() != self.person.origin() {
            settings.push(("origin", spell(self.person.origin())));
        }
        settings.extend(from.map(|from| ("from", from.to_string())));
        // Even with no moves, so that the page can tell a game in progress from a new one.
        settings.push(("moves", moves.to_string()));
        settings.extend((!agent_moves.is_empty()).then_some((AGENT_MOVES, agent_moves)));
        let wasted_keys = self.person.wasted_keys().text_from(first_linked);
        settings.extend((!wasted_keys.is_empty()).then_some((WASTED_KEYS, wasted_keys)));
        let effort = self.person.effort();
        if self.person.timeline().rules().is_modern() && effort != Default::default() {
            settings.push(("effort", effort.to_string()));
        }
        if let Some(race) = self.race.as_ref().map(Race::progress) {
            let counts = [("race_piece", race.first_piece), ("race_line", race.first_line)];
            let counts = counts.into_iter().filter(|&(_, count)| count > 0);
            let counts = counts.chain(race.helped_at.map(|number| ("race_help", number)));
            settings.extend(counts.map(|(key, count)| (key, count.to_string())));
            settings.push(("rival", spell(race.rival.as_ref())));
        }
        settings.into_iter().collect()
    }

    /// Begins a race at the present turn unless there is one, or cancels it. No race begins in a game that has ended.
    pub fn set_racing(&mut self, is_racing: bool) {
        if !is_racing {
            self.race = None;
        } else if self.race.is_none() && !self.person.has_ended() {
            self.race = Some(Race::begin(&self.person));
        }
    }

    /// See [`Practice::play_for`].
    pub fn play_for(&mut self, play: Option<Move>) {
        if let Some(race) = &mut self.race {
            race.note_help(&self.person);
        }
        self.person.play_for(play);
    }

    /// See [`Practice::rewind`].
    pub fn rewind(&mut self, pieces: u64) -> Result<()> {
        self.person.rewind(pieces)?;
        if let Some(race) = &mut self.race {
            race.note_undo(&self.person);
        }
        Ok(())
    }

    pub fn frame(&self) -> PlayFrame {
        PlayFrame { person: self.person.view(), race: self.race.as_ref().map(|race| race.view(&self.person)) }
    }
}

/// Reads the move of an agent's answer.
fn first_move(text: &str) -> Result<Option<Move>> {
    Ok(text.parse::<Moves>()?.0.first().map(|&(play, _)| play))
}

export! {
    /// It runs on the page's own thread, so that no key waits for a worker.
    class PracticeGame(PlaySession);
    new(settings: &Settings) = settings.with(PlaySession::open)?;
    fn frame(&self) -> Json as "Rust.PlayFrame" = self.0.frame();
    fn progress(&self) -> Json as "Record<string, string>" = self.0.progress();
    fn origin(&self) -> Option<String> = self.0.person.origin().map(Snapshot::to_string);
    fn dangers(&self) -> Vec<f32> = self.0.person.timeline().dangers(0, u64::MAX);

    fn setHandling(&mut self, settings: &Settings) -> () = self.0.person.set_handling(settings.with(Handling::parse)?);
    fn key(&mut self, action: Json as "Rust.Action", is_down: bool) -> () = self.0.person.key(from_js(action)?, is_down);
    fn tick(&mut self, milliseconds: f64) -> () = self.0.person.tick(milliseconds);
    fn wait(&mut self, milliseconds: f64) -> () = self.0.person.wait(milliseconds);
    fn rewind(&mut self, pieces: f64) -> () = self.0.rewind(pieces as u64)?;
    fn noteHelp(&mut self) -> () = self.0.person.note_help();
    fn playFor(&mut self, play: Option<String>) -> () = self.0.play_for(first_move(&play.unwrap_or_default())?);

    fn turn(&self, goal: &str) -> Json as "Rust.TurnRecord | null" = self.0.person.turn_record(goal.parse()?);
    fn turnOfMove(&self, pieces: f64, goal: &str) -> Json as "Rust.TurnRecord | null" =
        self.0.person.turn_of_move(pieces as u64, goal.parse()?);
    fn turns(&self, goal: &str) -> Json as "Rust.TurnRecord[]" = self.0.person.own_turns(goal.parse()?);
    fn isAgentMove(&self, pieces: f64) -> bool = self.0.person.agent_moves().contains(pieces as u64);

    fn setRacing(&mut self, is_racing: bool) -> () = self.0.set_racing(is_racing);
    fn rivalTurn(&self) -> Json as "Rust.TurnRecord | null" = self.0.race.as_ref().and_then(Race::turn_record);
    fn tickRival(&mut self, milliseconds: f64, pace: f64) -> () = if let Some(race) = &mut self.0.race {
        race.tick(milliseconds, pace, &self.0.person);
    };
    fn chooseForRival(&mut self, play: &str) -> () =
        if let Some((race, play)) = self.0.race.as_mut().zip(first_move(play)?) {
            race.choose(play);
        };
}
