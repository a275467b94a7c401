//! Our end of the protocol when one of our agents plays in somebody's front end.

use std::collections::VecDeque;

use super::{BotMove, FromBot, RandomizerState, StartPosition, ToBot};
use crate::{
    Error, Result, Seed,
    agents::{AgentSpec, Player},
    game::{
        Forecast, Hand, Layout, MAX_QUEUE, Piece, Preview, Randomizer, Rules, Ruleset, Turn,
        modern::{Spin, Stack},
    },
    message, refuse,
    versus::referee,
};

/// The piece in hand and the preview. An agent looks no further, however long the queue.
const IN_VIEW: usize = Rules::MAX_PREVIEW as usize + 1;

/// An agent that answers a front end. It thinks only when it is asked, so the same messages get the same answers.
pub struct Bot {
    agent: AgentSpec,
    ruleset: Ruleset,
    seed: Seed,
    player: Player,
    game: Option<FrontendGame>,
}

/// A game as the front end has described it.
struct FrontendGame {
    rules: Rules,
    stack: Stack,
    queue: VecDeque<Piece>,
    held: Option<Piece>,
    /// The pieces gone from the bag that the end of the queue is in, if they come from a bag.
    drawn: Option<Vec<Piece>>,
}

impl Bot {
    /// The default agent.
    pub const USUAL_AGENT: &str = "beam";

    /// A bot for an agent, unless that has a goal that matches lack, or lacks its model. It plays by this rule set until a
    /// `rules` message names another.
    pub fn new(agent: &AgentSpec, ruleset: Ruleset, seed: Seed) -> Result<Self> {
        let agent = agent.in_game(&referee::rules(ruleset))?;
        agent.check_models()?;
        Ok(Self { player: Player::new(&agent, seed), agent, ruleset, seed, game: None })
    }

    /// The message that it begins with.
    pub fn info(&self) -> FromBot {
        FromBot::Info {
            name: format!("Stacklab {}", self.agent),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "Stacklab".into(),
            features: Vec::new(),
        }
    }

    /// Reads a line. One that was meant as a message but cannot be read ends the game, as in [`Self::handle`].
    pub fn read(&mut self, line: &[u8]) -> Result<ToBot> {
        ToBot::parse(line).map_err(|error| if line.contains(&b'{') { self.end_game(error) } else { error })
    }

    /// Takes a message, and gives its answer if it has one. A message that is refused ends the game, because the
    /// front end has gone on to a position that the bot does not know.
    pub fn handle(&mut self, message: ToBot) -> Result<Option<FromBot>> {
        self.answer(message).map_err(|error| self.end_game(error))
    }

    fn answer(&mut self, message: ToBot) -> Result<Option<FromBot>> {
        match (message, &mut self.game) {
            (ToBot::Rules { stacklab: Some(stored), .. }, _) if stored.rules().ruleset != self.ruleset => {
                *self = Self::new(&self.agent, stored.rules().ruleset, self.seed)?;
                return Ok(Some(FromBot::Ready));
            }
            (ToBot::Rules { .. }, _) => return Ok(Some(FromBot::Ready)),
            (ToBot::Suggest { .. }, game) => {
                let moves = game.iter().flat_map(|game| game.ranked_moves(&mut self.player));
                let moves = moves.map(|play| serde_json::json!(play)).collect();
                return Ok(Some(FromBot::Suggestion { moves }));
            }
            (ToBot::Unknown, _) => {}
            (ToBot::Start(start), game) => *game = Some(FrontendGame::new(*start, self.ruleset)?),
            (ToBot::Stop | ToBot::Quit, game) => *game = None,
            (_, None) => refuse!("tbp_no_game", "there is no game; send start first"),
            (ToBot::Play { play }, Some(game)) => game.play(play)?,
            (ToBot::NewPiece { piece }, Some(game)) => game.reveal(piece)?,
        }
        Ok(None)
    }

    fn end_game(&mut self, cause: Error) -> Error {
        match self.game.take() {
            Some(_) => Error::from(message!(
                "tbp_game_dropped",
                "{cause}. There is no game until the next start",
                cause
            )),
            None => cause,
        }
    }
}

impl FrontendGame {
    fn new(start: StartPosition, ruleset: Ruleset) -> Result<Self> {
        check_queue(start.queue.len())?;
        let drawn = match &start.randomizer {
            RandomizerState::SevenBag { bag_state } => {
                Some(Piece::ALL.into_iter().filter(|piece| !bag_state.contains(piece)).collect())
            }
            RandomizerState::Uniform | RandomizerState::Unknown => None,
        };
        let mut rules = referee::rules(ruleset);
        rules.randomizer = if drawn.is_some() { Randomizer::Bag } else { Randomizer::Uniform };
        let chain = start.back_to_back_chain.max(start.back_to_back.into()).min(ruleset.longest_chain());
        let mut stack = Stack { combo: start.combo, chain, ..Stack::from_grid(&start.board)? };
        stack.set_garbage_rows(start.board.garbage_rows(), ruleset);
        Ok(Self { rules, stack, queue: start.queue.into(), held: start.hold, drawn })
    }

    fn reveal(&mut self, piece: Piece) -> Result<()> {
        check_queue(self.queue.len() + 1)?;
        self.queue.push_back(piece);
        if let Some(drawn) = &mut self.drawn {
            // A repeat can only come from a new bag.
            if drawn.contains(&piece) {
                drawn.clear();
            }
            drawn.push(piece);
        }
        Ok(())
    }

    /// Any empty cells will do, since the front end's rules may reach places that ours do not.
    fn play(&mut self, play: BotMove) -> Result<()> {
        let Self { stack, rules, .. } = self;
        let is_free = |[x, y]: [u8; 2]| stack.field.columns[usize::from(x)] >> y & 1 == 0;
        let Some(placement) = play.placement().filter(|placement| placement.cells().into_iter().all(is_free))
        else {
            refuse!("tbp_cells_filled", "the piece that was played is not in empty cells of the field");
        };
        let in_hand = self.queue.front().copied();
        if in_hand != Some(placement.piece) {
            if self.held.or(self.queue.get(1).copied()) != Some(placement.piece) {
                refuse!(
                    "tbp_piece_not_in_hand",
                    "{piece} was played, but is not in hand, nor would a hold bring it",
                    placement.piece.to_string()
                );
            }
            if std::mem::replace(&mut self.held, in_hand).is_none() {
                self.queue.pop_front();
            }
        }
        self.queue.pop_front();
        // The protocol may call any piece's lock a spin. In our rules only a T's can be a full one.
        let most = match placement.piece {
            Piece::T => Spin::Full,
            _ if rules.ruleset.has_all_spins() => Spin::Mini,
            _ => Spin::None,
        };
        let spin = play.spin.unwrap_or_default().min(most);
        stack.lock(placement, spin, rules);
        Ok(())
    }

    /// Every legal move in the agent's order, so that a front end with other rules still finds one.
    fn ranked_moves(&self, player: &mut Player) -> Vec<BotMove> {
        let Some(turn) = self.turn() else { return Vec::new() };
        let candidates = player.analyze(&turn).candidates;
        let rank = |play| {
            candidates
                .iter()
                .find(|candidate| candidate.play == play)
                .map_or(usize::MAX, |candidate| candidate.rank)
        };
        let mut ranked = turn.moves();
        ranked.sort_by_cached_key(|&(play, _)| rank(play));
        let mut moves = Vec::new();
        for play in ranked.into_iter().map(|(play, spin)| BotMove::new(play.placement, spin)) {
            // A hold that brings the same piece is spelled as no hold is.
            if !moves.contains(&play) {
                moves.push(play);
            }
        }
        moves
    }

    /// The turn, unless there is no piece.
    fn turn(&self) -> Option<Turn> {
        let mut preview = Preview::default();
        self.queue.iter().take(IN_VIEW).skip(1).for_each(|&piece| preview.push(piece));
        let piece = *self.queue.front()?;
        let hand = Hand { piece, preview, held: self.held, hold_used: false, forecast: self.forecast() };
        Some(Turn { rules: self.rules, number: self.stack.number, hand, layout: Layout::Stack(self.stack) })
    }

    /// The odds of the piece after the preview. Queued pieces beyond the preview count as still in the bag.
    fn forecast(&self) -> Forecast {
        let mut drawn = self.drawn.clone().unwrap_or_default();
        for hidden in self.queue.iter().skip(IN_VIEW).rev() {
            if drawn.is_empty() {
                drawn = Piece::ALL.into();
            }
            drawn.retain(|piece| piece != hidden);
        }
        let mut forecast = Forecast::new(self.rules.randomizer);
        drawn.into_iter().for_each(|piece| forecast.observe(piece));
        forecast
    }
}

fn check_queue(length: usize) -> Result<()> {
    if length > MAX_QUEUE {
        refuse!("queue_too_long", "a queue may hold at most {max} pieces", MAX_QUEUE);
    }
    Ok(())
}
