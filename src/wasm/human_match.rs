//! A person's match. It lives in a worker of its own, and the AI thinks in another.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, read, reply, slice};
use crate::{
    eval::value::Goal,
    game::modern::Spin,
    page::pairs::Pairs,
    practice::{self, Handling, TurnRecord},
    record::Moves,
    versus::{MatchRecord, PendingDecision, Players},
};

/// A [`practice::HumanMatch`]. Whatever changes it returns what to draw.
#[wasm_bindgen]
pub struct HumanMatch(practice::HumanMatch);

#[wasm_bindgen]
impl HumanMatch {
    /// Takes the settings of a [`MatchRecord`].
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Settings) -> Result<Self, JsError> {
        Ok(Self(practice::HumanMatch::open(
            &settings.with_pairs(MatchRecord::parse)?,
            Handling::parse(&[])?,
        )?))
    }

    /// See [`Handling::parse`].
    #[wasm_bindgen(js_name = setHandling)]
    pub fn set_handling(&mut self, settings: &Settings) -> Result<(), JsError> {
        self.0.set_handling(settings.with_pairs(Handling::parse)?);
        Ok(())
    }

    /// See [`practice::HumanMatch::key`].
    #[wasm_bindgen(unchecked_return_type = "Rust.HumanMatchView")]
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Rust.Action")] action: JsValue,
        is_down: bool,
    ) -> Reply {
        self.0.key(read(action)?, is_down);
        reply(&self.0.view())
    }

    /// See [`practice::HumanMatch::flip`].
    #[wasm_bindgen(unchecked_return_type = "Rust.HumanMatchView")]
    pub fn flip(&mut self) -> Reply {
        self.0.flip();
        reply(&self.0.view())
    }

    /// See [`practice::HumanMatch::tick`].
    #[wasm_bindgen(unchecked_return_type = "Rust.HumanMatchView")]
    pub fn tick(&mut self, milliseconds: f64) -> Reply {
        self.0.tick(milliseconds);
        reply(&self.0.view())
    }

    /// Takes what a [`HumanMatchOpponent`] came to.
    #[wasm_bindgen(unchecked_return_type = "Rust.HumanMatchView")]
    pub fn answer(&mut self, question: &str, answer: &str) -> Reply {
        for (play, _) in answer.parse::<Moves>()?.0 {
            self.0.answer(question, play)?;
        }
        reply(&self.0.view())
    }

    /// The person's turns, for a review.
    #[wasm_bindgen(unchecked_return_type = "Rust.TurnRecord[]")]
    pub fn turns(&self) -> Reply {
        reply(&TurnRecord::list(self.0.person().timeline(), Goal::Attack))
    }

    /// The settings that lead here or, given `pieces`, to the person's turn after that many.
    #[wasm_bindgen(unchecked_return_type = "Record<string, string>")]
    pub fn record(&self, pieces: Option<usize>) -> Reply {
        reply(
            &self.0.record_before(pieces.unwrap_or(usize::MAX)).settings().into_iter().collect::<Pairs<_>>(),
        )
    }
}

/// The AI of a bout, with the question that it is working on.
#[wasm_bindgen]
pub struct HumanMatchOpponent {
    record: MatchRecord,
    work: Option<(String, PendingDecision)>,
}

#[wasm_bindgen]
impl HumanMatchOpponent {
    /// Takes the settings of a [`MatchRecord`].
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Settings) -> Result<Self, JsError> {
        let mut record = settings.with_pairs(MatchRecord::parse)?;
        if let Players::Reader { opponent, .. } = &mut record.players {
            opponent.agent = opponent.agent.for_one_game(1);
        }
        Ok(Self { record, work: None })
    }

    /// Thinks for a slice of time, and gives the move once it has one; see [`practice::HumanMatch::deliberate`].
    pub fn think(&mut self, question: String) -> Result<Option<String>, JsError> {
        let mut work = match self.work.take() {
            Some((asked, work)) if asked == question => work,
            _ => practice::HumanMatch::deliberate(&self.record, &question)?,
        };
        if !work.advance(&mut slice()) {
            self.work = Some((question, work));
            return Ok(None);
        }
        let choice = work.choice().map(|play| (play, Spin::None));
        Ok(Some(Moves(choice.into_iter().collect()).to_string()))
    }
}
