//! A game played by hand.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, read, reply};
use crate::{
    game::{Move, Snapshot},
    page::play::{self, PACE, PlaySession},
    practice::{Handling, Practice, Race, TurnRecord},
    record::Moves,
};

/// A [`PlaySession`]. It lives on the page's own thread, so that no key waits for a worker.
#[wasm_bindgen]
pub struct PracticeGame(PlaySession);

#[wasm_bindgen]
impl PracticeGame {
    /// See [`PlaySession::open`].
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Settings) -> Result<Self, JsError> {
        Ok(Self(settings.with_pairs(PlaySession::open)?))
    }

    /// See [`Handling::parse`].
    #[wasm_bindgen(js_name = setHandling)]
    pub fn set_handling(&mut self, settings: &Settings) -> Result<(), JsError> {
        self.0.person.set_handling(settings.with_pairs(Handling::parse)?);
        Ok(())
    }

    /// See [`PlaySession::set_racing`].
    #[wasm_bindgen(js_name = setRacing)]
    pub fn set_racing(&mut self, is_racing: bool) {
        self.0.set_racing(is_racing);
    }

    /// A key goes down or comes up.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Rust.Action")] action: JsValue,
        is_down: bool,
    ) -> Result<(), JsError> {
        let act = if is_down { Practice::press } else { Practice::release };
        act(&mut self.0.person, read(action)?);
        Ok(())
    }

    /// See [`Practice::flip`].
    pub fn flip(&mut self) {
        self.0.person.flip();
    }

    /// See [`Practice::note_help`].
    #[wasm_bindgen(js_name = noteHelp)]
    pub fn note_help(&mut self) {
        self.0.person.note_help();
    }

    /// See [`Practice::wait`].
    pub fn wait(&mut self, milliseconds: f64) {
        self.0.person.wait(milliseconds);
    }

    /// See [`Practice::tick`].
    pub fn tick(&mut self, milliseconds: f64) {
        self.0.person.tick(milliseconds);
    }

    /// See [`Race::tick`].
    #[wasm_bindgen(js_name = tickRival)]
    pub fn tick_rival(&mut self, milliseconds: f64, pace: f64) {
        if let Some(race) = &mut self.0.race {
            race.tick(milliseconds, pace, &self.0.person);
        }
    }

    /// See [`PlaySession::play_for`].
    #[wasm_bindgen(js_name = playFor)]
    pub fn play_for(&mut self, play: Option<String>) -> Result<(), JsError> {
        self.0.play_for(first_move(&play.unwrap_or_default())?);
        Ok(())
    }

    /// See [`Race::choose`].
    #[wasm_bindgen(js_name = chooseForRival)]
    pub fn choose_for_rival(&mut self, play: &str) -> Result<(), JsError> {
        if let Some((race, play)) = self.0.race.as_mut().zip(first_move(play)?) {
            race.choose(play);
        }
        Ok(())
    }

    /// See [`PlaySession::rewind`].
    pub fn rewind(&mut self, pieces: f64) -> Result<(), JsError> {
        Ok(self.0.rewind(pieces as u64)?)
    }

    /// See [`Practice::turn_record`].
    #[wasm_bindgen(unchecked_return_type = "Rust.TurnRecord | null")]
    pub fn turn(&self, goal: &str) -> Reply {
        reply(&self.0.person.turn_record(goal.parse()?))
    }

    /// See [`TurnRecord::of_move`].
    #[wasm_bindgen(js_name = turnOfMove, unchecked_return_type = "Rust.TurnRecord | null")]
    pub fn turn_of_move(&self, pieces: f64, goal: &str) -> Reply {
        reply(&TurnRecord::of_move(self.0.person.timeline(), pieces as u64, goal.parse()?))
    }

    /// Whether an agent played the move after `pieces` pieces.
    #[wasm_bindgen(js_name = isAgentMove)]
    pub fn is_agent_move(&self, pieces: f64) -> bool {
        self.0.person.agent_moves().contains(pieces as u64)
    }

    /// See [`Practice::own_turns`].
    #[wasm_bindgen(unchecked_return_type = "Rust.TurnRecord[]")]
    pub fn turns(&self, goal: &str) -> Reply {
        reply(&self.0.person.own_turns(goal.parse()?))
    }

    /// See [`Race::turn_record`].
    #[wasm_bindgen(js_name = rivalTurn, unchecked_return_type = "Rust.TurnRecord | null")]
    pub fn rival_turn(&self) -> Reply {
        reply(&self.0.race.as_ref().and_then(Race::turn_record))
    }

    /// The danger of every turn that is kept, oldest first.
    pub fn dangers(&self) -> Vec<f32> {
        self.0.person.timeline().dangers(0, u64::MAX)
    }

    /// The `from` setting that starts the game where the person took it over, unless that is its first turn.
    pub fn origin(&self) -> Option<String> {
        self.0.person.origin().map(Snapshot::to_string)
    }

    /// See [`PlaySession::progress`].
    #[wasm_bindgen(unchecked_return_type = "Record<string, string>")]
    pub fn progress(&self) -> Reply {
        reply(&self.0.progress())
    }

    /// What to draw.
    #[wasm_bindgen(unchecked_return_type = "Rust.PlayFrame")]
    pub fn frame(&self) -> Reply {
        reply(&self.0.frame())
    }
}

/// See [`play::understand`].
#[wasm_bindgen(js_name = understandPlay, unchecked_return_type = "Rust.PlaySettings")]
pub fn understand_play(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(play::understand)?)
}

/// The declaration of the player's own settings.
#[wasm_bindgen(unchecked_return_type = "Rust.Param[]")]
pub fn handling() -> Reply {
    reply(&Handling::SCHEMA.params)
}

/// Refuses what [`Handling::parse`] does.
#[wasm_bindgen(js_name = checkHandling)]
pub fn check_handling(settings: &Settings) -> Result<(), JsError> {
    settings.with_pairs(Handling::parse)?;
    Ok(())
}

/// The declaration of the rival's pace.
#[wasm_bindgen(js_name = paceParam, unchecked_return_type = "Rust.Param")]
pub fn pace_param() -> Reply {
    reply(&PACE)
}

/// A pace that was typed, if it is in that range.
#[wasm_bindgen(js_name = readPace)]
pub fn read_pace(text: &str) -> Result<f64, JsError> {
    Ok(PACE.kind.parse(PACE.key, text)?.number())
}

/// Reads an agent's [`Answer::play`](crate::page::play::Answer::play).
fn first_move(text: &str) -> crate::Result<Option<Move>> {
    Ok(text.parse::<Moves>()?.0.first().map(|&(play, _)| play))
}
