//! A game that is being watched.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, inspected::Inspected, reply, slice};
#[cfg(feature = "modern")]
use crate::session::SearchReplay;
use crate::{
    Seed,
    game::Grid,
    page::{spec, watch},
    record::{GameId, Record},
    session::{Session, WatchedView},
};

/// See [`watch::understand`].
#[wasm_bindgen(unchecked_return_type = "Rust.Understanding")]
pub fn understand(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(watch::understand)?)
}

/// See [`watch::needs_modern`].
#[wasm_bindgen(js_name = needsModern)]
pub fn needs_modern(settings: &Settings) -> bool {
    settings.with_pairs(watch::needs_modern)
}

/// See [`shipped::install`](crate::eval::shipped::install).
#[cfg(feature = "modern")]
#[wasm_bindgen(js_name = installModel)]
pub fn install_model(bytes: &[u8]) -> Result<(), JsError> {
    Ok(crate::eval::shipped::install(bytes)?)
}

/// See [`modern_signature`](crate::arena::modern_signature).
#[cfg(feature = "modern")]
#[wasm_bindgen(js_name = modernSignature)]
pub fn modern_signature() -> Result<u32, JsError> {
    Ok(crate::arena::modern_signature()?)
}

/// Why this build cannot read a board, if the part that knows more formats might.
#[wasm_bindgen(js_name = boardProblem)]
pub fn board_problem(board: &str) -> Option<String> {
    let error = board.parse::<Grid>().err().filter(|_| !cfg!(feature = "formats"))?;
    Some(error.within("board").to_string())
}

/// See [`spec::edit`].
#[wasm_bindgen(js_name = editSpec)]
pub fn edit_spec(spec: &str, changes: &Settings) -> Result<String, JsError> {
    Ok(changes.with_pairs(|changes| spec::edit(spec, changes))?)
}

/// A new random seed.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<String, JsError> {
    Ok(Seed::fresh()?.to_string())
}

/// See [`signature`](crate::arena::signature).
#[cfg(any(feature = "lab", not(feature = "modern")))]
#[wasm_bindgen]
pub fn signature() -> u32 {
    crate::arena::signature()
}

/// A [`Session`], and the decision of it that is being looked into.
#[wasm_bindgen]
pub struct Watch {
    session: Session,
    game_id: GameId,
    inspected: Inspected,
    /// The decision that is being drawn. The picture and the why panel each go at their own pace.
    #[cfg(feature = "modern")]
    study: Option<SearchReplay>,
}

impl Watch {
    /// The page makes tags and links of a turn's snapshots, so they name their game.
    fn turn(&self, pieces: Option<f64>) -> crate::Result<WatchedView> {
        let mut view = self.session.view(pieces.map(|pieces| pieces as u64))?;
        for snapshot in [&mut view.game.snapshot, &mut view.handover].into_iter().flatten() {
            self.game_id.add_to(snapshot);
        }
        Ok(view)
    }
}

#[wasm_bindgen]
impl Watch {
    /// Takes the settings of a [`Record`].
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Settings) -> Result<Self, JsError> {
        let record = settings.with_pairs(Record::parse)?;
        Ok(Self {
            session: Session::open(&record)?,
            game_id: record.game_id(),
            inspected: Inspected::default(),
            #[cfg(feature = "modern")]
            study: None,
        })
    }

    /// See [`Session::set_agent`].
    #[wasm_bindgen(js_name = setAgent)]
    pub fn set_agent(&mut self, spec: &str) -> Result<(), JsError> {
        Ok(self.session.set_agent(&spec.parse()?)?)
    }

    /// Plays from the turn after `from` pieces towards `target` pieces, for a slice of time, and returns the
    /// turn reached.
    #[wasm_bindgen(unchecked_return_type = "Rust.WatchedView")]
    pub fn advance(&mut self, from: f64, target: f64) -> Reply {
        if (from as u64) < self.session.game().totals().pieces {
            self.session.rewind(from as u64)?;
        }
        self.session.advance(target as u64, &mut slice());
        self.view(None)
    }

    /// See [`Session::view`].
    #[wasm_bindgen(unchecked_return_type = "Rust.WatchedView")]
    pub fn view(&self, pieces: Option<f64>) -> Reply {
        reply(&self.turn(pieces)?)
    }

    /// See [`Timeline::dangers`](crate::record::Timeline::dangers).
    pub fn dangers(&self, first: f64, last: f64) -> Vec<f32> {
        self.session.timeline().dangers(first as u64, last as u64)
    }

    /// See [`Session::trace`].
    pub fn trace(&mut self, cap: Option<f64>) -> Result<f64, JsError> {
        Ok(self.session.trace(cap.map(|cap| cap as u64))? as f64)
    }

    /// See [`Session::report`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Report")]
    pub fn report(&self) -> Reply {
        reply(&self.session.report())
    }

    /// Starts the present agent's decision on a turn, or on the latest, and returns that turn.
    #[wasm_bindgen(unchecked_return_type = "Rust.WatchedView")]
    pub fn inspect(&mut self, pieces: Option<f64>) -> Reply {
        let view = self.turn(pieces)?;
        self.inspected.begin(self.session.inspect(view.game.state.pieces)?);
        reply(&view)
    }

    /// See [`Inspected::explain`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Insight")]
    pub fn explain(&mut self, limit: f64) -> Reply {
        self.inspected.explain(limit)
    }

    /// See [`Inspected::branches`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Branch[]")]
    pub fn branches(&mut self, #[wasm_bindgen(unchecked_param_type = "number[]")] path: &[usize]) -> Reply {
        self.inspected.branches(path)
    }

    /// See [`Inspected::highlight`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Highlight | null")]
    pub fn highlight(&mut self, candidate: usize, feature: &str) -> Reply {
        self.inspected.highlight(candidate, feature)
    }
}

#[cfg(feature = "modern")]
#[wasm_bindgen]
impl Watch {
    /// Starts the present agent's decision on a turn, or on the latest, in order to draw it. Returns that turn.
    #[wasm_bindgen(js_name = beginStudy, unchecked_return_type = "Rust.WatchedView")]
    pub fn begin_study(&mut self, pieces: Option<f64>) -> Reply {
        let view = self.turn(pieces)?;
        self.study = Some(SearchReplay::new(self.session.inspect(view.game.state.pieces)?));
        reply(&view)
    }

    /// Advances that decision towards `limit` iterations for a slice of time. Returns whether it can go no further.
    #[wasm_bindgen(js_name = advanceStudy)]
    pub fn advance_study(&mut self, limit: f64) -> bool {
        self.study.as_mut().is_none_or(|study| study.advance(limit as u64, &mut slice()))
    }

    /// See [`SearchReplay::picture`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Picture | null")]
    pub fn picture(&mut self) -> Reply {
        reply(&self.study.as_mut().and_then(|study| study.picture(usize::MAX)))
    }
}
