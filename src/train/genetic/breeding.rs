//! Selection, crossover and mutation.

use crate::Random;

/// How a parent is chosen.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// In proportion to fitness. Negative values are first shifted up to start from 0.
    Roulette,
    /// The fittest of this many, drawn with replacement.
    Tournament(usize),
}

impl Selection {
    /// The indices of `count` parents.
    pub fn choose(self, fitness: &[f64], count: usize, random: &mut Random) -> Vec<usize> {
        let floor = fitness.iter().copied().fold(0.0, f64::min);
        let mut edges: Vec<f64> = fitness.iter().map(|value| value - floor).collect();
        (1..edges.len()).for_each(|index| edges[index] += edges[index - 1]);
        let total = edges.last().copied().unwrap_or(0.0);
        let choose_one = |_| match self {
            Self::Roulette if total > 0.0 => {
                let ball = random.unit() * total;
                edges.partition_point(|&edge| edge <= ball).min(edges.len() - 1)
            }
            Self::Roulette => random.below(fitness.len()),
            Self::Tournament(size) => {
                let entrants = (0..size).map(|_| random.below(fitness.len()));
                entrants
                    .reduce(|best, next| if fitness[next] > fitness[best] { next } else { best })
                    .unwrap_or(0)
            }
        };
        (0..count).map(choose_one).collect()
    }
}

/// A child of two genomes: one-point crossover with the first chance, then a flip of each bit with the second.
/// Also returns the number of bits that came from the mother.
pub fn breed(
    [mother, father]: [&str; 2],
    crossover: f64,
    mutation: f64,
    random: &mut Random,
) -> (String, usize) {
    let cut = if random.chance(crossover) { 1 + random.below(mother.len() - 1) } else { mother.len() };
    let digits = mother[..cut].chars().chain(father[cut..].chars());
    let child = digits.map(|digit| if (digit == '1') != random.chance(mutation) { '1' } else { '0' });
    (child.collect(), cut)
}
