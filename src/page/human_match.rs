//! A person's match against an AI. The match runs in one worker, and the AI thinks in another.

use super::pairs::Pairs;
use crate::{
    Result,
    game::{Goal, modern::Spin},
    practice::{self, Handling},
    record::Moves,
    versus::{MatchRecord, PendingDecision, Players},
};

export! {
    /// Each method that changes the match returns what to draw.
    class HumanMatch(practice::HumanMatch);
    new(record: &Settings) = practice::HumanMatch::open(&record.with(MatchRecord::parse)?, Handling::parse(&[])?)?;
    fn setHandling(&mut self, settings: &Settings) -> () = self.0.set_handling(settings.with(Handling::parse)?);
    fn key(&mut self, action: Json as "Rust.Action", is_down: bool) -> Json as "Rust.HumanMatchView" = {
        self.0.key(from_js(action)?, is_down);
        self.0.view()
    };
    fn tick(&mut self, milliseconds: f64) -> Json as "Rust.HumanMatchView" = {
        self.0.tick(milliseconds);
        self.0.view()
    };
    /// Takes the move that `HumanMatchOpponent` found.
    fn answer(&mut self, question: &str, answer: &str) -> Json as "Rust.HumanMatchView" = {
        for (play, _) in answer.parse::<Moves>()?.0 {
            self.0.answer(question, play)?;
        }
        self.0.view()
    };
    /// The person's turns, for a review.
    fn turns(&self) -> Json as "Rust.TurnRecord[]" = self.0.person().own_turns(Goal::Attack);
    /// The settings of the match so far, or up to the person's turn after `pieces` pieces.
    fn record(&self, pieces: Option<usize>) -> Json as "Record<string, string>" =
        Pairs::from_iter(self.0.record(pieces).settings());
}

struct OpponentWorker {
    record: MatchRecord,
    /// The snapshot of the turn that the AI is deciding, and its search so far.
    pending: Option<(String, PendingDecision)>,
}

impl OpponentWorker {
    fn new(settings: &[(&str, &str)]) -> Result<Self> {
        let mut record = MatchRecord::parse(settings)?;
        if let Players::Human { opponent, .. } = &mut record.players {
            opponent.agent = opponent.agent.for_one_game(1);
        }
        Ok(Self { record, pending: None })
    }

    /// Searches until `pause` says so, and returns the move once there is one.
    fn think(&mut self, question: String, pause: &mut impl FnMut() -> bool) -> Result<Option<String>> {
        let mut decision = match self.pending.take() {
            Some((asked, decision)) if asked == question => decision,
            _ => practice::HumanMatch::begin_decision(&self.record, &question)?,
        };
        if !decision.advance(pause) {
            self.pending = Some((question, decision));
            return Ok(None);
        }
        let choice = decision.choice().map(|play| (play, Spin::None));
        Ok(Some(Moves(choice.into_iter().collect()).to_string()))
    }
}

export! {
    class HumanMatchOpponent(OpponentWorker);
    new(record: &Settings) = record.with(OpponentWorker::new)?;
    fn think(&mut self, question: String) -> Option<String> = self.0.think(question, &mut slice())?;
}
