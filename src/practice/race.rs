//! A race between a person and an agent, from one position and on the same pieces.
//!
//! The faster side wins. In a cheese race the rival plays without waiting, and the side with fewer pieces wins.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Practice, TurnRecord, pace::PaceTimer};
use crate::{
    Result,
    game::{Ending, Goal, Mode, Move, Snapshot},
    record::{GameView, Moves, Record, Timeline},
};

/// The lines that win a race.
pub const RACE_LINES: u64 = 40;
/// The rival is never taken back, and only its last move is drawn.
const RIVAL_MOVES_KEPT: usize = 1;

/// How a race ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub enum RaceResult {
    /// The person cleared the lines first, or dug in fewer pieces, and wins.
    PersonFinished,
    /// The rival had no room for a piece, so the person wins.
    RivalToppedOut,
    /// The rival cleared the lines first, or dug in fewer pieces, and wins.
    RivalFinished,
    /// The person had no room for a piece, so the rival wins.
    PersonToppedOut,
    /// The queue ran out, so nobody wins.
    OutOfPieces,
    /// Both dug out with as many pieces.
    Tie,
    /// Neither dug out.
    BothToppedOut,
}

/// How far a race has come. With the person's record, it is enough to take the race up again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RaceProgress {
    /// The pieces placed before the race began.
    pub first_piece: u64,
    /// The lines cleared before it began.
    pub first_line: u64,
    /// The pieces placed before the first that an agent played for the person, if one did.
    pub helped_at: Option<u64>,
    /// The rival's turn, unless it is the game's first.
    pub rival: Option<Snapshot>,
}

/// Everything that the page draws of a [`Race`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RaceView {
    /// The rival's game.
    pub rival: GameView,
    /// The lines that the person has cleared since the race began.
    pub person_lines: u64,
    /// And those of the rival.
    pub rival_lines: u64,
    /// Whether an agent has played any of the person's pieces.
    pub is_helped: bool,
    /// How it ended, if it has.
    pub result: Option<RaceResult>,
}

/// The rival's side of a race. Its time comes from the caller, and so do its decisions, which may be slow.
pub struct Race {
    rival: Timeline,
    /// The cached view of the rival's turn.
    shown: GameView,
    first_piece: u64,
    first_line: u64,
    helped_at: Option<u64>,
    /// The rival's next move, once it has chosen.
    choice: Option<Move>,
    timer: PaceTimer,
}

impl Race {
    /// Begins a race at the person's present turn.
    pub fn begin(person: &Practice) -> Self {
        let now = person.timeline().now();
        let totals = now.game.totals();
        let progress = RaceProgress {
            first_piece: totals.pieces,
            // A sprint and its race end at the same count of lines.
            first_line: totals.lines - if person.is_sprint { person.own_lines() } else { 0 },
            helped_at: None,
            rival: now.snapshot(),
        };
        Self::resume(person, &progress).expect("a game's own snapshot suits its rules")
    }

    /// Continues a race in the person's game.
    pub fn resume(person: &Practice, progress: &RaceProgress) -> Result<Self> {
        let from = progress.rival.clone();
        let record = Record { from, moves: Moves::default(), ..person.timeline().record(0) };
        let rival = Timeline::open(&record, RIVAL_MOVES_KEPT)?;
        let mut race = Self {
            shown: rival.view(rival.pieces())?,
            rival,
            first_piece: progress.first_piece,
            first_line: progress.first_line,
            helped_at: progress.helped_at,
            choice: None,
            timer: PaceTimer::default(),
        };
        race.begin_turn();
        Ok(race)
    }

    /// What [`Self::resume`] needs.
    pub fn progress(&self) -> RaceProgress {
        RaceProgress {
            first_piece: self.first_piece,
            first_line: self.first_line,
            helped_at: self.helped_at,
            rival: self.rival.now().snapshot(),
        }
    }

    /// The rival's turn, for its agent, unless it has chosen already or its game has ended.
    pub fn turn_record(&self) -> Option<TurnRecord> {
        let is_open = self.choice.is_none() && self.rival.ending().is_none();
        is_open.then(|| {
            TurnRecord::new(&self.rival, self.rival.now(), Goal::usual(self.rival.rules().mode), None)
        })
    }

    /// Chooses the rival's next move, if that is legal.
    pub fn choose(&mut self, play: Move) {
        self.choice = Some(play)
            .filter(|play| self.rival.now().game.state().moves().iter().any(|(legal, _)| legal == play));
        if self.is_dig() {
            self.play_choice();
        }
    }

    /// Lets time pass for a rival that plays `pace` pieces a second. A rival that is late does not catch up.
    pub fn tick(&mut self, milliseconds: f64, pace: f64, person: &Practice) {
        if self.result(person).is_some() {
            return;
        }
        self.timer.pass(milliseconds, pace);
        if self.choice.is_some() && self.timer.end_if_due() {
            self.play_choice();
        }
    }

    /// Takes note that an agent is about to play the person's piece.
    pub fn note_help(&mut self, person: &Practice) {
        if self.result(person).is_none() {
            self.helped_at.get_or_insert(person.timeline().pieces());
        }
    }

    /// Takes note that the person has gone back. The rival does not, unless that was to before the race began.
    pub fn note_undo(&mut self, person: &Practice) {
        let pieces = person.timeline().pieces();
        if pieces < self.first_piece {
            *self = Self::begin(person);
        }
        // A rival's finish or top-out stands, and so does the help that the person had until then.
        if self.is_dig() || self.rival_result().is_none() {
            self.helped_at.take_if(|&mut number| number >= pieces);
        }
    }

    /// How the race ended. The rival stops as soon as there is a result, so if its game has ended, that happened first.
    pub fn result(&self, person: &Practice) -> Option<RaceResult> {
        if self.is_dig() {
            return self.dig_result(person.timeline());
        }
        let own = || self.ending(person.timeline(), RaceResult::PersonFinished, RaceResult::PersonToppedOut);
        self.rival_result().or_else(own)
    }

    /// What to draw.
    pub fn view(&self, person: &Practice) -> RaceView {
        RaceView {
            rival: self.shown.clone(),
            person_lines: self.lines(person.timeline()),
            rival_lines: self.lines(&self.rival),
            is_helped: self.helped_at.is_some(),
            result: self.result(person),
        }
    }

    fn is_dig(&self) -> bool {
        self.rival.rules().mode == Mode::Cheese
    }

    /// A dig is decided as soon as one side has dug out and the other has used as many pieces. The rival is always
    /// ahead, so its top-out counts only if the person then digs out.
    fn dig_result(&self, person: &Timeline) -> Option<RaceResult> {
        match (person.ending(), self.rival.ending(), person.pieces().cmp(&self.rival.pieces())) {
            (Some(Ending::Dug), Some(Ending::Dug), Ordering::Equal) => Some(RaceResult::Tie),
            (_, Some(Ending::Dug), Ordering::Equal | Ordering::Greater) => Some(RaceResult::RivalFinished),
            (Some(Ending::Dug), Some(Ending::Lost), _) => Some(RaceResult::RivalToppedOut),
            (Some(Ending::Dug), None, Ordering::Greater) => None,
            (Some(Ending::Dug), ..) => Some(RaceResult::PersonFinished),
            (Some(Ending::Lost), Some(Ending::Lost), _) => Some(RaceResult::BothToppedOut),
            (Some(Ending::Lost), Some(Ending::Dug), _) => Some(RaceResult::PersonToppedOut),
            (Some(_), Some(_), _) => Some(RaceResult::OutOfPieces),
            _ => None,
        }
    }

    fn play_choice(&mut self) {
        if let Some(play) = self.choice.take() {
            self.rival.play(play);
            self.begin_turn();
        }
    }

    fn rival_result(&self) -> Option<RaceResult> {
        self.ending(&self.rival, RaceResult::RivalFinished, RaceResult::RivalToppedOut)
    }

    fn ending(&self, side: &Timeline, finished: RaceResult, topped_out: RaceResult) -> Option<RaceResult> {
        if self.lines(side) >= RACE_LINES {
            return Some(finished);
        }
        side.ending().map(|ending| match ending {
            Ending::Lost => topped_out,
            Ending::OutOfPieces => RaceResult::OutOfPieces,
            Ending::Dug => finished,
        })
    }

    fn lines(&self, side: &Timeline) -> u64 {
        side.now().game.totals().lines.saturating_sub(self.first_line)
    }

    fn begin_turn(&mut self) {
        self.rival.now.game.fill_hold_unseen();
        if self.rival.has_no_room() {
            self.rival.lose();
        }
        self.shown = self.rival.view(self.rival.pieces()).expect("the present turn is kept");
    }
}
