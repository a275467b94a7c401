//! Measures each level of the ladder: its attack a minute against itself, and its matches against the one below.

use stacklab::{
    Purpose, Seed,
    game::Ruleset,
    map_in_order,
    versus::{LADDER, MatchOutcome, Side, play_paced_match},
};

const MATCHES: usize = 10;
/// The best levels hardly ever beat their equals, so a match is stopped after this many seconds.
const LIMIT: f64 = 180.0;

fn main() {
    [Ruleset::Guideline, Ruleset::Tetrio].into_iter().for_each(measure);
}

fn measure(ruleset: Ruleset) {
    println!("\n{}", ruleset.name());
    let seed = |index| Seed(2026).derive(Purpose::HeldOut, index as u64);
    println!("level       pieces/s  attack/min  won-lost of {MATCHES} against the level below, in {LIMIT} s");
    for (index, level) in LADDER.iter().enumerate() {
        let [own, below] = [index, index.saturating_sub(1)].map(|index| LADDER[index].opponent(ruleset));
        let play = |rival| {
            map_in_order(MATCHES, |index| {
                play_paced_match([&own, rival], ruleset, seed(index), LIMIT).expect("levels can play")
            })
        };
        let (mut attack, mut seconds) = (0, 0.0);
        for (state, length) in play(&own) {
            attack += state.side(Side::First).now().game.tally().map_or(0, |tally| tally.attack);
            seconds += length;
        }
        let matches = play(&below);
        let [won, lost] = Side::BOTH.map(|side| {
            matches.iter().filter(|(state, _)| state.outcome() == Some(MatchOutcome::Won(side))).count()
        });
        let rate = 60.0 * attack as f64 / seconds;
        println!("{:<11} {:>8.1}  {rate:>10.1}  {won}-{lost}", (level.name)(), level.pace);
    }
}
