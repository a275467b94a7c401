use stacklab::{
    Seed,
    arena::Mean,
    train::{
        Optimiser, Problem, TrainerSpec,
        annealing::accepts,
        genetic::{Coding, Selection, breed},
    },
};

use crate::support::assert_within;

const OPTIMUM: [f64; 3] = [3.0, -2.0, 0.5];
const DRAWS: usize = 100_000;

/// Runs a trainer on a bowl with its top at `OPTIMUM`.
fn optimise(settings: &str, steps: u64) -> Optimiser {
    let spec: TrainerSpec = format!("{settings},features=lines+holes+bumpiness").parse().unwrap();
    let problem = Problem { scale_free: false, ..spec.problem() };
    let mut random = Seed(6).stream();
    let mut optimiser = spec.optimiser(problem, &mut random);
    for step in 0..steps {
        let fitness = |vector: &Vec<f64>| {
            let value = -vector.iter().zip(OPTIMUM).map(|(x, top)| (x - top) * (x - top)).sum::<f64>();
            Mean { value, margin: 0.0 }
        };
        let fitness: Vec<Mean> = optimiser.method().ask(problem).vectors.iter().map(fitness).collect();
        optimiser.method_mut().tell(problem, step, &fitness, &mut random);
    }
    optimiser
}

#[test]
fn each_optimiser_finds_the_top_of_a_bowl() {
    for (settings, steps) in [
        ("annealing:cooling=0.99", 2000),
        ("annealing:preset=textbook,start=none", 5000),
        ("genetic:average=on", 80),
        ("genetic:selection=roulette,average=off,elite_rate=0.5,gray=on", 200),
        ("cross-entropy:noise=0.1", 80),
    ] {
        let champion = optimise(settings, steps).method().champion();
        assert!(
            champion.iter().zip(OPTIMUM).all(|(x, top)| (x - top).abs() < 0.06),
            "{settings}: {champion:?}"
        );
    }
}

#[test]
fn worse_results_are_accepted_at_exp_of_delta_over_t() {
    let mut random = Seed(7).stream();
    let mut share =
        |delta, heat| (0..DRAWS).filter(|_| accepts(delta, heat, &mut random)).count() as f64 / DRAWS as f64;
    assert_within(share(-100.0, 100.0), 0.3679, 0.02, "one temperature worse");
    assert_within(share(-1.0, 0.5), 0.1353, 0.02, "two temperatures worse");
    assert_eq!([share(0.0, 0.0), share(5.0, 1.0), share(-1e-9, 0.0)], [1.0, 1.0, 0.0]);
}

#[test]
fn parents_are_selected_at_their_formulas_frequencies() {
    let shares = |selection: Selection, fitness: [f64; 4]| {
        let chosen = selection.choose(&fitness, DRAWS, &mut Seed(8).stream());
        [0, 1, 2, 3]
            .map(|index| chosen.iter().filter(|&&parent| parent == index).count() as f64 / DRAWS as f64)
    };
    // The k-th worst of n wins a tournament of two with chance (k^2 - (k - 1)^2) / n^2.
    for (actual, expected) in [
        (shares(Selection::Roulette, [1.0, 0.0, 3.0, 6.0]), [0.1, 0.0, 0.3, 0.6]),
        (shares(Selection::Roulette, [0.0; 4]), [0.25; 4]),
        (
            shares(Selection::Tournament(2), [5.0, 1.0, 90.0, 7.0]),
            [3.0, 1.0, 7.0, 5.0].map(|wins| wins / 16.0),
        ),
    ] {
        assert!(
            actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.005),
            "{actual:?} for {expected:?}"
        );
    }
}

#[test]
fn a_child_has_one_cut_and_flips_at_the_mutation_chance() {
    let mut random = Seed(9).stream();
    let parents = ["0000000000", "1111111111"];
    let children: Vec<String> = (0..10_000).map(|_| breed(parents, 0.6, 0.0, &mut random).0).collect();
    assert!(children.iter().all(|child| child.starts_with('0') && !child.contains("10")));
    assert_within(
        children.iter().filter(|child| child.ends_with('1')).count() as f64,
        6000.0,
        0.03,
        "crossovers",
    );
    let flips: usize =
        (0..10_000).map(|_| breed(parents, 0.0, 0.1, &mut random).0.matches('1').count()).sum();
    assert_within(flips as f64, 10_000.0, 0.03, "flips");
}

#[test]
fn the_gap_and_the_elite_rate_choose_the_survivors() {
    let survivors = |settings: &str| {
        let [Optimiser::Genetic(before), Optimiser::Genetic(after)] =
            [0, 1].map(|steps| optimise(settings, steps))
        else {
            unreachable!()
        };
        after.genomes.into_iter().filter(|genome| before.genomes.contains(genome)).collect::<Vec<_>>()
    };
    let [ranked, mixed] =
        [1.0, 0.5].map(|rate| survivors(&format!("genetic:gap=0.8,mutation=0.5,elite_rate={rate}")));
    assert_eq!((ranked.len(), mixed.len()), (20, 20));
    assert!(ranked[..10] == mixed[..10] && ranked[10..] != mixed[10..]);
}

#[test]
fn every_published_genome_decodes_to_its_weights() {
    let coding = Coding { bits: 10, gray: true, min: -10.0, max: 10.0 };
    let rows: Vec<Vec<&str>> =
        include_str!("../data/ga-genomes.csv").lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 100);
    for row in rows {
        let weights = coding.decode(row[0]);
        assert!(
            weights
                .iter()
                .zip(&row[1..5])
                .all(|(ours, text)| (ours - text.parse::<f64>().unwrap()).abs() < 0.00051)
        );
        assert_eq!(coding.encode(&weights), row[0]);
    }
    assert_eq!(Coding { gray: false, ..coding }.decode("1100000000"), [5.0]);
}
