//! The games that a value network learns from, and the samples that one move of each gives.

use super::shortlist::Ranking;
use crate::{
    Random, Seed,
    agents::planning::{Beam, Child, MoveEvaluator, PlannedLine, find_perfect_clear},
    eval::value::{Inputs, ModelKind, OUTPUT_UNIT},
    game::{
        Mode, Piece, Randomizer, Rules,
        modern::{Lock, Position, Stack},
    },
};

/// A game is begun afresh after about this many pieces.
const MEAN_LENGTH: f64 = 400.0;
const MEAN_CLASSIC_LENGTH: f64 = 800.0;
/// The share of modern games that receive garbage, at a random pressure of up to 1.
const PRESSURE_CHANCE: f64 = 0.35;
/// The share of the others that begin with up to this many garbage rows, as after a visitor's sabotage.
const GARBAGE_CHANCE: f64 = 0.25;
const MAX_FIRST_GARBAGE: usize = 14;
/// Each side of a match also receives garbage at a pressure of up to this. Two small beams would seldom put each other
/// in danger.
const MAX_MATCH_PRESSURE: f64 = 0.6;
/// Races are short, so that their ends are seen often.
const RACE_ROWS: u32 = 60;
/// The research game is learnt with one piece alone, and with hold and this many previews.
const RESEARCH_PREVIEW: u8 = 3;
/// The share of research games with hold. Play with one piece alone is much harder to learn, so it gets most games.
const WITH_HOLD: f64 = 0.2;
/// The chance that a research game has another height than 20, and also the chance that it uses a bag.
const UNUSUAL_RULES: f64 = 0.1;
const LOWEST_BOARD: usize = 8;
const BOARD_HEIGHTS: usize = 17;
/// The chance that the end of a sample's queue is hidden, as it is for the deepest nodes of a real search.
const HIDDEN: f64 = 0.5;
/// How many of a turn's best moves are learnt from when there is no preview.
const RIVALS: usize = 3;

/// A position's inputs, and the output that its search gave it.
pub struct ValueSample {
    pub inputs: Inputs,
    pub output: f32,
}

pub fn fresh_game(model_kind: ModelKind, random: &mut Random) -> Position {
    let mut rules = model_kind.rules();
    let mut stack = Stack { garbage_seed: random.seed().0, ..Stack::default() };
    match rules.mode {
        Mode::Modern if random.chance(PRESSURE_CHANCE) => rules.pressure = random.unit(),
        Mode::Modern if random.chance(GARBAGE_CHANCE) => {
            stack.pending = 1 + random.below(MAX_FIRST_GARBAGE) as u16
        }
        Mode::Modern => {}
        Mode::Versus => rules.pressure = MAX_MATCH_PRESSURE * random.unit(),
        Mode::Cheese => _ = stack.begin_dig(RACE_ROWS),
        Mode::Research => {
            let hold = random.chance(WITH_HOLD);
            rules = Rules { hold, preview: if hold { RESEARCH_PREVIEW } else { 0 }, ..rules };
            if random.chance(UNUSUAL_RULES) {
                rules.rows = (LOWEST_BOARD + random.below(BOARD_HEIGHTS)) as u8;
            }
            if random.chance(UNUSUAL_RULES) {
                rules.randomizer = Randomizer::Bag;
            }
        }
    }
    Position::new(stack, rules)
}

/// Continues games with a network that does not change during the round.
pub struct SelfPlay {
    model_kind: ModelKind,
    beam: Beam,
    /// The samples that a game gives in a round: as many as one move of a full beam does.
    quota: usize,
    random: Random,
    pub samples: Vec<ValueSample>,
    pub rankings: Vec<Ranking>,
    /// The moves played, the reward that they earned, and the games lost.
    pub moves: u32,
    pub reward: f32,
    pub losses: u32,
}

impl SelfPlay {
    /// The beam is `size` wide and `size` deep.
    pub fn new(model_kind: ModelKind, evaluator: MoveEvaluator, size: usize, seed: Seed) -> Self {
        Self {
            model_kind,
            beam: Beam::new(evaluator, size, size),
            quota: 1 + size * (size - 1) / 2,
            random: seed.stream(),
            samples: Vec::new(),
            rankings: Vec::new(),
            moves: 0,
            reward: 0.0,
            losses: 0,
        }
    }

    /// Continues each game. In training for matches, neighbouring games are the two sides of one match.
    pub fn visit_all(&mut self, games: &[Position]) -> Vec<Position> {
        match self.model_kind.purpose().1 {
            Mode::Versus => games.as_chunks().0.iter().flat_map(|&sides| self.play_round(sides)).collect(),
            _ => games.iter().map(|&game| self.visit(game)).collect(),
        }
    }

    /// Continues a game for one move, or for more if its moves give few samples.
    fn visit(&mut self, mut game: Position) -> Position {
        let enough = self.samples.len() + self.quota;
        while self.samples.len() < enough {
            game = self.play_one(game);
        }
        game
    }

    fn play_one(&mut self, mut game: Position) -> Position {
        let mean_length =
            if self.model_kind == ModelKind::Classic { MEAN_CLASSIC_LENGTH } else { MEAN_LENGTH };
        let is_lost = self.take_turn(&mut game, false).is_none();
        self.losses += u32::from(is_lost);
        let is_over = is_lost || game.is_dug() || self.random.chance(1.0 / mean_length);
        if is_over { fresh_game(self.model_kind, &mut self.random) } else { game }
    }

    /// Plays one round of a match. When a side loses, both start again. The second side cannot see its incoming
    /// garbage, like a bot that uses the Tetris Bot Protocol.
    fn play_round(&mut self, mut sides: [Position; 2]) -> [Position; 2] {
        let [first, second] = &mut sides;
        let locks = [(first, false), (second, true)].map(|(side, is_blind)| self.take_turn(side, is_blind));
        let [Some(by_first), Some(by_second)] = locks else {
            self.losses += 1;
            return sides.map(|_| fresh_game(self.model_kind, &mut self.random));
        };
        for (side, lock) in sides.iter_mut().zip([by_second, by_first]) {
            lock.sent_attacks().for_each(|rows| side.stack.receive(rows, side.rules.ruleset));
        }
        sides
    }

    /// Searches, takes the samples, and plays the move. Returns its lock, unless the game is lost.
    fn take_turn(&mut self, game: &mut Position, is_blind: bool) -> Option<Lock> {
        while game.queue.len() <= game.rules.preview.into() {
            game.queue.push(self.draw(game));
        }
        // The search must not foresee the game's own holes. It adds no garbage, since the evaluator charges for attacks.
        let mut seen = *game;
        seen.stack.garbage_seed = self.random.seed().0;
        seen.stack.has_no_new_garbage = true;
        if is_blind {
            seen.stack.cancel(u16::MAX);
        }
        self.beam.plant(&seen);
        self.beam.step();
        self.rankings.push(Ranking::new(&seen, self.beam.children(), &self.beam.evaluator));
        while self.beam.step() {}
        let next = (game.rules.preview == 0).then(|| self.draw(game));
        let mut values = self.beam.backed_up();
        let perfect_clear = self.perfect_clear(&seen).filter(|&(_, value)| Some(value) > values[0]);
        values[0] = perfect_clear.map(|(_, value)| value).or(values[0]);
        match next {
            Some(piece) => self.sample_rivals(piece),
            None => self.take_samples(values),
        }

        let child = perfect_clear.map(|(first, _)| first).or(self.beam.choice())?;
        let lock = game.play(child.play, child.spin);
        next.into_iter().for_each(|piece| game.queue.push(piece));
        self.moves += 1;
        self.reward += child.reward;
        (!lock.is_lost && !game.is_blocked()).then_some(lock)
    }

    /// The first move of a perfect clear, and the value of its line.
    fn perfect_clear(&mut self, position: &Position) -> Option<(Child, f32)> {
        let evaluator = &mut self.beam.evaluator;
        let is_wanted = matches!(position.rules.mode, Mode::Modern | Mode::Versus);
        let line = is_wanted.then(|| find_perfect_clear(evaluator, position, None, usize::MAX))??;
        Some((line[0], PlannedLine::new(position, &line, evaluator.discount).value()))
    }

    /// The piece that comes into view next.
    fn draw(&mut self, game: &Position) -> Piece {
        let odds = Piece::ALL.map(|piece| f64::from(game.queue.bag >> piece as u8 & 1));
        Piece::ALL[self.random.weighted(&odds)]
    }

    /// With no preview the beam is one move deep, so its best moves are tried on the next piece. They all get
    /// the same piece, whose luck then cancels when they are compared.
    fn sample_rivals(&mut self, next: Piece) {
        let mut replies = Vec::new();
        for index in 1..self.beam.nodes().len().min(1 + RIVALS) {
            let mut position = self.beam.nodes()[index].position;
            let inputs = Inputs::of(&position);
            position.queue.push(next);
            let evaluator = &mut self.beam.evaluator;
            evaluator.expand(&position, &mut replies);
            let worths = replies.iter().map(|reply| evaluator.worth(reply.reward, reply.value));
            let value = worths.reduce(f32::max).unwrap_or(evaluator.loss);
            self.samples.push(ValueSample { inputs, output: value / OUTPUT_UNIT });
        }
    }

    fn take_samples(&mut self, values: Vec<Option<f32>>) {
        for (node, value) in self.beam.nodes().iter().zip(values) {
            let Some(value) = value.filter(|_| !node.position.queue.is_empty()) else { continue };
            // In a line that loses anyway, the charges for attacks can add up to more than the penalty for losing.
            let value = value.max(self.beam.evaluator.loss);
            let mut position = node.position;
            if self.random.chance(HIDDEN) {
                position.queue.truncate(self.random.below(position.queue.len()));
            }
            self.samples.push(ValueSample { inputs: Inputs::of(&position), output: value / OUTPUT_UNIT });
        }
    }
}
