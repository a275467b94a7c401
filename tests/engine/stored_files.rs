//! Files that earlier versions wrote still open, and give what they gave then.

use serde_json::{Value, json};

use stacklab::{
    eval::network::Model,
    train::{ModelRun, risk::RiskRun},
};

use crate::{network_training::games_of, support::Folder};

#[test]
fn a_modern_part_joins_a_newer_one() {
    let folder = Folder::new("stored-part");
    let study = "arena --agent greedy random --mode modern --pressure 0.3 --pieces 40 --games 4";
    folder.write("old", include_bytes!("../fixtures/part-v2.json"));
    folder.write("new", folder.run(&format!("{study} --range 2..4 --json")));
    let merged = folder.json("arena --merge old new");
    assert_eq!(merged, folder.json(study));
    assert_eq!(merged["results"][0]["mean_score"], 3437.5);
}

#[test]
fn a_modern_run_goes_on() {
    let folder = Folder::new("stored-run");
    folder.write("run", include_bytes!("../fixtures/modern-run-v1.json"));
    folder.run("train annealing:iterations=6 --resume run --out run");
    let run: Value = serde_json::from_slice(&folder.read("run")).unwrap();
    assert_eq!([&run["weights"]["holes"], &run["run"]["pieces"]], [&json!(-9.224374), &json!(1955)]);
}

#[test]
fn a_value_model_plays_its_game() {
    let folder = Folder::new("stored-value-model");
    folder.write("dig", include_bytes!("../fixtures/value-v1.model"));
    let game = folder.json("play --agent network:model=dig --mode cheese --garbage 3 --pieces 30");
    assert_eq!(game["board"], json!(["I.........", "IJJ..Z....", "IJ..ZZ...."]));
}

#[test]
fn a_checkpoint_of_version_1_goes_on_learning_from_its_own_weights() {
    let stored = include_bytes!("../fixtures/risk-checkpoint-v1.model");
    let model = Model::from_bytes(stored).unwrap();
    assert!(RiskRun::from_bytes(stored).unwrap().model() == model);
    let folder = Folder::new("stored-checkpoint");
    folder.write("model", stored);
    let ended = folder.json("train network:boards=200000 --rows 6 --resume model --out model");
    assert_eq!(ended["boards"], 200_704);
    assert_eq!(folder.printed("cksum < model").trim(), "239402781 85297");
    let [before, after] =
        [model, Model::from_bytes(&folder.read("model")).unwrap()].map(|model| games_of(&model, 6, 300));
    assert!(after.ci95[0] > before.ci95[1], "{before:?}, then {after:?}");
}

#[test]
fn a_network_of_the_page_ends_as_the_unbroken_run_did() {
    // It holds a checkpoint of version 2.
    let folder = Folder::new("stored-network");
    folder.write("run.json", include_bytes!("../fixtures/network-v1.json"));
    folder.run("train network --resume run.json --out resumed.model");
    assert_eq!(folder.printed("cksum < resumed.model").trim(), "4200000258 85297");
}

#[test]
fn a_checkpoint_of_a_value_network_goes_on_to_its_end() {
    let folder = Folder::new("stored-value-checkpoint");
    folder.write("model", include_bytes!("../fixtures/value-checkpoint-v1.model"));
    let ended = folder.json("train network:goal=dig,boards=60000 --resume model --out model");
    assert!(ended["boards"].as_u64() >= Some(60_000), "{ended}");
    assert_eq!(folder.json("play --agent network:model=model --mode cheese --pieces 5")["pieces"], 5);
}

#[test]
fn the_first_models_play_the_matches_that_old_links_point_to() {
    let folder = Folder::new("stored-matches");
    let played = |agent: &str, games: u32| {
        let series = folder
            .json(&format!("versus --agent {agent},model=first network:model=first --games {games} --trace"));
        Value::from_iter(
            series["matches"].as_array().unwrap().iter().map(|game| json!([game["pieces"], game["attack"]])),
        )
    };
    assert_eq!(played("beam:width=6", 2), json!([[[223, 223], [168, 115]], [[55, 55], [51, 27]]]));
    assert_eq!(played("mcts:iterations=8,goal=score", 1), json!([[[109, 109], [81, 49]]]));
}

#[test]
fn a_part_of_a_planner_whose_network_has_changed_opens_but_joins_no_newer_one() {
    let folder = Folder::new("stored-planner-part");
    let halves = include_str!("../fixtures/part-planner-v2.json");
    folder.write("both", halves);
    assert_eq!(folder.json("arena --merge both")["results"][0]["games"], 4);
    folder.write("old", halves.lines().next().unwrap());
    folder.write(
        "new",
        folder.run("arena --agent network --mode modern --pieces 20 --games 4 --range 2..4 --json"),
    );
    folder.assert_refuses("arena --merge old new", "files or networks");
}
