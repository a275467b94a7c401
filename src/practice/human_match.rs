//! A person's match against an AI. It has no rounds: the AI places at its pace, and an attack arrives at once.

use serde::Serialize;

use super::{Action, Effort, Handling, Practice, PracticeView, Rates, pace::PaceTimer};
use crate::{
    Result,
    game::{Cell, Move, Piece, Placement, Snapshot, modern::Spin},
    record::{Moves, Record, Timeline},
    refuse,
    versus::{
        MatchOutcome, MatchRecord, MoveHistory, Opponent, PendingDecision, Players, Side, SideView, referee,
    },
};

const AI: Side = Side::First;
const PERSON: Side = Side::Second;

/// Everything that the page draws of a [`HumanMatch`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct HumanMatchView {
    /// How many moves both sides have played.
    pub step: usize,
    /// The person's turn.
    pub person: PracticeView,
    /// The rows that the person's last lock sent across.
    pub sent: u8,
    /// The AI's turn.
    pub ai: SideView,
    /// The AI's piece as it moves into place, once the AI has chosen.
    pub steered: Option<(Piece, [Cell; 4])>,
    /// The AI's pieces a second and attack a minute, since the match was opened.
    pub ai_rates: Rates,
    /// The snapshot of the AI's turn, if it has yet to think about it; see [`HumanMatch::begin_decision`].
    pub question: Option<String>,
    /// How it has ended, if it has. The AI is the first side.
    pub outcome: Option<MatchOutcome>,
}

/// The AI's next move.
struct PlannedMove {
    play: Move,
    spin: Spin,
    poses: Vec<Placement>,
    /// The turn that it was made for. It stays legal when more rows arrive, but there may then be a better one.
    question: String,
}

/// A person's match. The caller supplies the time and the AI's decisions, so that no key waits for a search.
pub struct HumanMatch {
    record: MatchRecord,
    pace: f64,
    history: MoveHistory,
    person: Practice,
    ai: Timeline,
    /// The cached view of the AI's turn, which is too slow to compute for every frame.
    shown: SideView,
    effort: Effort,
    plan: Option<PlannedMove>,
    timer: PaceTimer,
}

impl HumanMatch {
    /// Continues a match where its record ends.
    pub fn open(record: &MatchRecord, handling: Handling) -> Result<Self> {
        let (opponent, history) = opponent_and_history(record)?;
        let [ai, own] = record.to_match()?.sides;
        let mut person =
            Practice::open(&referee::record(&opponent.agent, record.ruleset, record.seed), handling)?;
        person.timeline = own;
        person.begin_turn();
        Ok(Self {
            record: record.clone(),
            pace: opponent.pace,
            history: history.clone(),
            person,
            shown: SideView::new(&ai, ai.pieces()),
            ai,
            effort: Default::default(),
            plan: None,
            timer: PaceTimer::default(),
        })
    }

    /// Starts the AI's work on a [question](HumanMatchView::question) of the match with this record, on any thread.
    pub fn begin_decision(record: &MatchRecord, question: &str) -> Result<PendingDecision> {
        let (opponent, _) = opponent_and_history(record)?;
        opponent.agent.check_models()?;
        let turn = Record {
            from: Some(question.parse()?),
            ..referee::record(&opponent.agent, record.ruleset, record.seed)
        };
        let Some(work) = opponent.begin_decision(&referee::open_side(&turn, AI, 1)?, AI) else {
            refuse!("answer_without_move", "it has no move")
        };
        Ok(work)
    }

    /// The record so far, or up to the person's turn after `before` pieces, with the garbage that arrived during it.
    /// If that turn has been played, it is the record of a [retry](MoveHistory::is_retry).
    pub fn record(&self, before: Option<usize>) -> MatchRecord {
        let mut record = self.record.clone();
        if let Players::Human { history, .. } = &mut record.players {
            history.clone_from(&self.history);
            history.take_back(PERSON, before.unwrap_or(usize::MAX));
        }
        record
    }

    /// The person's game.
    pub fn person(&self) -> &Practice {
        &self.person
    }

    /// See [`Practice::set_handling`].
    pub fn set_handling(&mut self, handling: Handling) {
        self.person.set_handling(handling);
    }

    /// How it has ended, if it has.
    pub fn outcome(&self) -> Option<MatchOutcome> {
        referee::outcome_after_move([&self.ai, &self.person.timeline])
    }

    /// A key goes down or comes up.
    pub fn key(&mut self, action: Action, is_down: bool) {
        self.act(|person| person.key(action, is_down));
    }

    /// Lets time pass for both. An AI that is late with its choice loses that time.
    pub fn tick(&mut self, milliseconds: f64) {
        self.act(|person| person.tick(milliseconds));
        if self.outcome().is_some() {
            return;
        }
        self.effort.pass(milliseconds);
        self.timer.pass(milliseconds, self.pace);
        if let Some(PlannedMove { play, spin, .. }) = self.plan.take_if(|_| self.timer.end_if_due()) {
            self.ai.play_by_hand(play, spin);
            self.effort.count_piece(self.ai.now().game.last_lock().clear.attack(), 0);
            referee::pass_attack(&mut self.ai, &mut self.person.timeline);
            self.record_move(AI);
        }
    }

    /// Takes the AI's answer to a question. One about a piece that it has already placed is dropped.
    pub fn answer(&mut self, question: &str, play: Move) -> Result<()> {
        let is_current = question.parse::<Snapshot>()?.totals.pieces == self.ai.pieces();
        let Some(turn) = self.ai.turn().filter(|_| is_current) else { return Ok(()) };
        let spin = turn.best_spin(play.placement);
        if !self.ai.allows(play, spin) {
            refuse!(
                "move_not_playable",
                "{move} cannot be played in this turn",
                Moves(vec![(play, spin)]).to_string()
            );
        }
        let poses = turn.route(play.placement, spin).map_or(Vec::new(), |route| route.poses);
        self.plan = Some(PlannedMove { play, spin, poses, question: question.into() });
        Ok(())
    }

    /// What to draw.
    pub fn view(&self) -> HumanMatchView {
        let outcome = self.outcome();
        let first_turn = || self.ai.now().game.snapshot(self.ai.now().grid).to_string();
        let turn = self.shown.game.snapshot.clone().unwrap_or_else(first_turn);
        let is_open = outcome.is_none() && self.plan.as_ref().is_none_or(|plan| plan.question != turn);
        let pose = |plan: &PlannedMove| {
            let index = (self.timer.share_passed() * plan.poses.len() as f64) as usize;
            let pose = plan.poses.get(index).or(plan.poses.last())?;
            Some((pose.piece, pose.cells()))
        };
        HumanMatchView {
            step: self.history.moves().len(),
            person: self.person.view(),
            sent: self.person.game.last_lock().sent,
            ai: self.shown.clone(),
            steered: self.plan.as_ref().filter(|_| outcome.is_none()).and_then(pose),
            ai_rates: self.effort.rates(),
            question: is_open.then_some(turn),
            outcome,
        }
    }

    /// Does something in the person's game, which may lock a piece.
    fn act(&mut self, action: impl FnOnce(&mut Practice)) {
        if self.outcome().is_some() {
            return;
        }
        let pieces = self.person.timeline.pieces();
        action(&mut self.person);
        if self.person.timeline.pieces() > pieces {
            referee::pass_attack(&mut self.person.timeline, &mut self.ai);
            self.record_move(PERSON);
        }
    }

    fn record_move(&mut self, side: Side) {
        self.history.push_last_move(side, if side == AI { &self.ai } else { &self.person.timeline });
        self.shown = SideView::new(&self.ai, self.ai.pieces());
        self.person.shown = SideView::new(&self.person.timeline, self.person.timeline.pieces()).game;
    }
}

fn opponent_and_history(record: &MatchRecord) -> Result<(&Opponent, &MoveHistory)> {
    match &record.players {
        Players::Human { opponent, history, .. } => Ok((opponent, history)),
        Players::Agents(_) => refuse!("person_needs_reader", "a person plays only with rival=reader"),
    }
}
