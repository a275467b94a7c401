//! A game that is being watched.

use super::why::WhyPanel;
#[cfg(feature = "modern")]
use crate::session::SearchReplay;
use crate::{
    Result,
    record::{GameId, Record, Sabotage},
    session::{Inspection, Session, WatchedView},
};

struct WatchedGame {
    session: Session,
    game_id: GameId,
    why: WhyPanel,
    /// The search that is being drawn. It is separate from the why panel's, since each goes at its own pace.
    #[cfg(feature = "modern")]
    replay: Option<SearchReplay>,
}

impl WatchedGame {
    fn open(settings: &[(&str, &str)]) -> Result<Self> {
        let record = Record::parse(settings)?;
        Ok(Self {
            session: Session::open(&record)?,
            game_id: record.game_id(),
            why: WhyPanel::default(),
            #[cfg(feature = "modern")]
            replay: None,
        })
    }

    /// The turn after `pieces` pieces, or the latest. Its snapshots name their game, since links are made of them.
    fn view(&self, pieces: Option<f64>) -> Result<WatchedView> {
        let mut view = self.session.view(pieces.map(|pieces| pieces as u64))?;
        for snapshot in [&mut view.game.snapshot, &mut view.handover].into_iter().flatten() {
            self.game_id.add_to(snapshot);
        }
        #[cfg(feature = "modern")]
        view.attempt.replay_from.iter_mut().for_each(|snapshot| self.game_id.add_to(snapshot));
        Ok(view)
    }

    /// Plays from the turn after `from` pieces towards `target` pieces, and returns the turn reached.
    fn advance(&mut self, from: u64, target: u64, pause: &mut impl FnMut() -> bool) -> Result<WatchedView> {
        if from < self.session.game().totals().pieces {
            self.session.rewind(from)?;
        }
        self.session.advance(target, pause);
        self.view(None)
    }

    /// Starts the present agent's decision on a turn, and hands it to `keep`. Returns that turn.
    fn inspect(&mut self, pieces: Option<f64>, keep: fn(&mut Self, Inspection)) -> Result<WatchedView> {
        let view = self.view(pieces)?;
        let inspection = self.session.inspect(view.game.state.pieces)?;
        keep(self, inspection);
        Ok(view)
    }
}

export! {
    class Watch(WatchedGame);
    new(record: &Settings) = record.with(WatchedGame::open)?;
    fn setAgent(&mut self, spec: &str) -> () = self.0.session.set_agent(&spec.parse()?)?;
    fn advance(&mut self, from: f64, target: f64) -> Json as "Rust.WatchedView" =
        self.0.advance(from as u64, target as u64, &mut slice())?;
    fn view(&self, pieces: Option<f64>) -> Json as "Rust.WatchedView" = self.0.view(pieces)?;
    /// Makes changes that are written as in the `sabotage` setting. Returns the turn that they leave.
    fn sabotage(&mut self, changes: &str) -> Json as "Rust.WatchedView" = {
        for &(pieces, trouble) in changes.parse::<Sabotage>()?.all() {
            self.0.session.sabotage(pieces, trouble)?;
        }
        self.0.view(None)?
    };
    /// The same within the rations. Returns nothing if the tool is used up.
    #[cfg(feature = "modern")]
    fn sabotageOnRations(&mut self, change: &str) -> Json as "Rust.WatchedView | null" = match change.parse::<Sabotage>()?.all() {
        &[(pieces, trouble)] if self.0.session.sabotage_on_rations(pieces, trouble)? => Some(self.0.view(None)?),
        _ => None,
    };
    fn dangers(&self, first: f64, last: f64) -> Vec<f32> =
        self.0.session.timeline().dangers(first as u64, last as u64);
    fn trace(&mut self, cap: Option<f64>) -> f64 = self.0.session.trace(cap.map(|cap| cap as u64))? as f64;
    fn report(&self) -> Json as "Rust.Report" = self.0.session.report();

    fn inspect(&mut self, pieces: Option<f64>) -> Json as "Rust.WatchedView" =
        self.0.inspect(pieces, |game, inspection| game.why.select(inspection))?;
    fn explain(&mut self, limit: f64) -> Json as "Rust.ExplainedDecision" = self.0.why.explain(limit as u64, &mut slice())?;
    fn branches(&mut self, path: &[usize] as "number[]") -> Json as "Rust.Branch[]" =
        self.0.why.inspection()?.branches(path);
    fn highlight(&mut self, candidate: usize, feature: &str) -> Json as "Rust.Highlight | null" =
        self.0.why.highlight(candidate, feature)?;

    #[cfg(feature = "modern")]
    fn beginReplay(&mut self, pieces: Option<f64>) -> Json as "Rust.WatchedView" =
        self.0.inspect(pieces, |game, inspection| game.replay = Some(SearchReplay::new(inspection)))?;
    /// Searches towards `limit` iterations. Returns whether the search can go no further.
    #[cfg(feature = "modern")]
    fn advanceReplay(&mut self, limit: f64) -> bool =
        self.0.replay.as_mut().is_none_or(|replay| replay.advance(limit as u64, &mut slice()));
    #[cfg(feature = "modern")]
    fn picture(&mut self) -> Json as "Rust.Picture | null" =
        self.0.replay.as_mut().and_then(|replay| replay.picture(usize::MAX));
}

#[cfg(feature = "modern")]
export! {
    class Par(crate::session::ParRun);
    new(record: &Settings) = crate::session::ParRun::start(&record.with(Record::parse)?)?;
    /// Plays for a slice of time. Returns whether the game is over.
    fn advance(&mut self) -> bool = self.0.advance(&mut slice())?;
    fn par(&self) -> Option<f64> = self.0.par().map(|pieces| pieces as f64);
}
