//! Our end of the protocol when somebody's bot plays: what it must be told, and which of its moves is played.

use serde::Deserialize;
use serde_json::Value;

use super::{BotMove, RandomizerState, StartPosition, ToBot};
use crate::{
    Error, Result, Seed,
    game::{
        Move, Piece, Randomizer, Rules, StoredRules,
        modern::{Position, Spin, route},
    },
    record::Timeline,
    refuse,
};

/// What one bot has been told of its game.
#[derive(Clone, Debug, Default)]
pub struct Frontend {
    has_position: bool,
    /// Its last move, and the position that it will take to follow.
    played: Option<(BotMove, Position)>,
}

impl Frontend {
    /// The `rules` message.
    pub fn rules(rules: Rules) -> ToBot {
        ToBot::Rules {
            randomizer: randomizer_state(rules.randomizer, 0).name().into(),
            stacklab: Some(StoredRules::in_full(rules)),
        }
    }

    /// The messages that bring the bot to the present turn. Only a new `start` can tell it of garbage.
    pub fn catch_up(&mut self, game: &Timeline) -> Vec<ToBot> {
        let Some(now) = game.turn().map(|turn| turn.position(Seed::default())) else { return Vec::new() };
        let queue = pieces(&now);
        if let Some((play, expected)) = self.played.take()
            && (expected.stack.field, expected.held) == (now.stack.field, now.held)
            && let Some(new) = queue.strip_prefix(pieces(&expected).as_slice())
        {
            let new = new.iter().map(|&piece| ToBot::NewPiece { piece });
            return [ToBot::Play { play }].into_iter().chain(new).collect();
        }
        let start = StartPosition {
            hold: now.held.filter(|_| !now.hold_used),
            queue,
            combo: now.stack.combo,
            back_to_back: now.stack.chain > 0,
            back_to_back_chain: now.stack.chain,
            board: game.now().grid,
            randomizer: randomizer_state(now.rules.randomizer, now.queue.bag),
        };
        let stop = self.stop();
        self.has_position = true;
        stop.into_iter().chain([ToBot::Start(start.into())]).collect()
    }

    /// The first legal move of a suggestion, which the caller is to play. If there is none, the error says why.
    pub fn choose(&mut self, game: &Timeline, suggested: &[Value]) -> Result<(Move, Spin)> {
        let Some(mut position) = game.turn().map(|turn| turn.position(Seed::default())) else {
            refuse!("tbp_queue_empty", "the queue has run out")
        };
        let legal = position.moves();
        let mut checked = suggested.iter().map(|play| legal_move(&position, &legal, play));
        let Some(first) = checked.next() else { refuse!("tbp_no_suggestion", "it suggested no move") };
        let (spelled, play, spin) = first
            .or_else(|error| checked.find_map(Result::ok).ok_or(error))
            .map_err(|error| error.within("it suggested no legal move. The first"))?;

        // A hold that was spent before the turn was hidden from it, so it must start afresh.
        if !position.hold_used {
            position.stack.cancel(u16::MAX);
            position.stack.cheese.undealt = 0;
            // A bot takes full rows away, whatever our rules do.
            position.rules.clearing = true;
            position.play(play, spin);
            self.played = Some((BotMove { spin: Some(spin), ..spelled }, position));
        }
        Ok((play, spin))
    }

    /// The message that ends its game, if it has one.
    pub fn stop(&mut self) -> Option<ToBot> {
        std::mem::take(self).has_position.then_some(ToBot::Stop)
    }
}

fn pieces(position: &Position) -> Vec<Piece> {
    position.queue.pieces().collect()
}

fn randomizer_state(randomizer: Randomizer, bag: u8) -> RandomizerState {
    match randomizer {
        Randomizer::Uniform => RandomizerState::Uniform,
        Randomizer::Bag => {
            let bag_state = Piece::ALL.into_iter().filter(|&piece| bag >> piece as u8 & 1 == 1).collect();
            RandomizerState::SevenBag { bag_state }
        }
        Randomizer::Nes | Randomizer::Sz | Randomizer::Worst => RandomizerState::Unknown,
    }
}

/// A suggested move as the rules know it, unless it is none of the `legal` ones.
fn legal_move(
    position: &Position,
    legal: &[(Move, Spin)],
    suggested: &Value,
) -> Result<(BotMove, Move, Spin)> {
    let Ok(spelled) = BotMove::deserialize(suggested) else {
        refuse!(
            "a move must be {{location: {{type, orientation, x, y}}, spin}}, not {}",
            crate::quoted(&suggested.to_string())
        );
    };
    let piece = spelled.location.piece;
    let illegal = |why: &str| {
        let orientation = format!("{:?}", spelled.location.orientation).to_lowercase();
        Error::new(format!(
            "{piece} facing {orientation} at x={}, y={} {why}",
            spelled.location.x, spelled.location.y
        ))
    };
    if !legal.iter().any(|(play, _)| play.placement.piece == piece) && position.queue.get(0) != Some(piece) {
        return Err(illegal(match position.rules.hold {
            true => "is not the piece in hand, nor one that a hold can bring",
            false => "is not the piece in hand, and this game has no hold",
        }));
    }
    let placement = spelled.placement().ok_or_else(|| illegal("is outside the field"))?;
    let is_modern = position.rules.is_modern();
    let found = legal.iter().find(|(play, _)| play.placement == placement);
    let &(play, best) = found.ok_or_else(|| match is_modern {
        true => illegal("is no place that it can be steered to and rest in"),
        false => illegal("is no place that a straight drop ends in"),
    })?;
    // Bots have their own ideas of what a spin is. Where the piece cannot arrive as claimed, our rules decide.
    let can_arrive = |&spin: &Spin| {
        let stack = &position.stack;
        let spawned = stack.field.spawn(piece, position.rules.ruleset, stack.spawn());
        spin < best && spawned.is_some_and(|spawned| route(&stack.field, spawned, placement, spin).is_some())
    };
    Ok((spelled, play, spelled.spin.filter(can_arrive).unwrap_or(best)))
}
