//! The networks that the page stores, and the model files that it opens.

use base64::{Engine, engine::general_purpose::STANDARD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::{prelude::*, sample::select};
use serde_json::Value;
use stacklab::{
    eval::network::{Model, own},
    train::{MAX_FILE_BYTES, risk::NetworkFile},
};

use super::{Edit, accepted, damaged, fuzz, fuzz_slowly};
use crate::support::assert_refused;

const NETWORK_V1: &str = include_str!("../../fixtures/network-v1.json");
const CHECKPOINT_V1: &[u8] = include_bytes!("../../fixtures/risk-checkpoint-v1.model");

/// Whether a file was accepted. If so, it must bear all that the page does with one that it has opened.
fn is_usable(file: stacklab::Result<NetworkFile>) -> bool {
    let Some(mut file) = accepted(file) else { return false };
    assert_eq!(NetworkFile::parse(&file.to_json()).unwrap().to_model_file(), file.to_model_file());
    own::install(&own::name_of(file.model()), &file.model().to_bytes()).unwrap();
    if let Some(run) = file.run_mut() {
        run.rewound().unwrap();
        run.jobs().unwrap();
        assert_eq!(run.is_learning(), run.begin_step().is_some());
    }
    true
}

#[test]
fn an_edited_run_of_a_network_is_refused_or_goes_on() {
    let stored: Value = NETWORK_V1.parse().unwrap();
    fuzz_slowly(Edit::any(), |edit| {
        let mut file = stored.clone();
        edit.apply(&mut file);
        is_usable(NetworkFile::parse(&file.to_string()))
    });
}

#[test]
fn a_damaged_network_is_refused_or_kept() {
    let text = NetworkFile::parse(NETWORK_V1).unwrap().named("Mine").to_json();
    fuzz(damaged(text), |text| accepted(NetworkFile::parse(&text)).is_some());
}

#[test]
fn a_damaged_model_file_is_refused_or_goes_on() {
    let lengths = select(vec![17, Model::BYTES, Model::BYTES, Model::BYTES + 1, CHECKPOINT_V1.len()]);
    let places = prop_oneof![0..20usize, 0..Model::BYTES, 0..CHECKPOINT_V1.len()];
    fuzz_slowly((lengths, places, any::<u8>()), |(length, place, byte)| {
        let mut bytes = CHECKPOINT_V1.to_vec();
        bytes[place] = byte;
        is_usable(NetworkFile::from_model_file(&bytes[..length]))
    });
}

#[test]
fn a_huge_network_is_refused_at_once() {
    assert_refused(NetworkFile::parse(&" ".repeat(MAX_FILE_BYTES + 1)), &["at most 33554432 bytes"]);
    let padded = [&CHECKPOINT_V1[..Model::BYTES], &vec![0; 16 << 20]].concat();
    assert_refused(NetworkFile::from_model_file(&padded), &["damaged"]);
    // A few kilobytes that inflate to far more than a model.
    let mut file: Value = NETWORK_V1.parse().unwrap();
    file["model"] = STANDARD.encode(compress_to_vec_zlib(&padded, 1)).into();
    assert_refused(NetworkFile::parse(&file.to_string()), &["damaged"]);
}
