//! The JSON file in which the page keeps a network, and the run that made it. `docs/formats.md` has the format.

use base64::{Engine, engine::general_purpose::STANDARD};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::{RiskRun, RunRecord, TestedRun, checkpoint};
use crate::{
    Result,
    eval::{network::Model, value::ValueModel},
    game::{MAX_ROWS, MIN_ROWS},
    refuse,
    train::{
        MAX_COUNTER, ModelRun,
        file::{check_name, check_version_in, damaged, format_of, without_mark},
    },
};

const FORMAT: &str = "stacklab-network";
const VERSION: u64 = 1;
/// From 0 to 10. A run is saved every second, so this is the quickest level that packs well.
const COMPRESSION: u8 = 3;

/// A model as a text carries it: its file, deflated and in base64.
pub fn packed(model: &Model) -> String {
    STANDARD.encode(compress_to_vec_zlib(&model.to_bytes(), COMPRESSION))
}

fn unpacked(text: &str) -> Result<Model> {
    let deflated = STANDARD.decode(text).ok();
    match deflated.and_then(|bytes| decompress_to_vec_zlib_with_limit(&bytes, Model::BYTES).ok()) {
        Some(bytes) => Model::from_bytes(&bytes),
        None => refuse!("network_weights_damaged", "the weights of this network are damaged or cut off"),
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    // These two are checked before the rest is read.
    #[serde(skip_deserializing)]
    format: String,
    #[serde(skip_deserializing)]
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<RunRecord>,
    model: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checkpoint: Option<String>,
}

/// A network, with or without its run.
pub struct NetworkFile {
    /// What the user called it.
    pub name: Option<String>,
    kept: Kept,
}

enum Kept {
    /// A model, and the one board height that it has learnt, if that is known.
    Model(Model, Option<u8>),
    Run(Box<TestedRun>),
}

impl NetworkFile {
    /// A run, with no name.
    pub fn of_run(run: TestedRun) -> Self {
        Self { name: None, kept: Kept::Run(Box::new(run)) }
    }

    /// Its model alone, under a name.
    pub fn named(&self, name: &str) -> Self {
        Self { name: Some(name.into()), kept: Kept::Model(self.model().clone(), self.rows()) }
    }

    /// The weights.
    pub fn model(&self) -> &Model {
        match &self.kept {
            Kept::Model(model, _) => model,
            Kept::Run(run) => &run.model,
        }
    }

    /// The one board height that the network has learnt, if there is one and it is known.
    pub fn rows(&self) -> Option<u8> {
        match &self.kept {
            Kept::Model(_, rows) => *rows,
            Kept::Run(run) => run.record.rows,
        }
    }

    /// The run that made the network.
    pub fn run(&self) -> Option<&TestedRun> {
        if let Kept::Run(run) = &self.kept { Some(run) } else { None }
    }

    /// The same, to go on with.
    pub fn run_mut(&mut self) -> Option<&mut TestedRun> {
        if let Kept::Run(run) = &mut self.kept { Some(run) } else { None }
    }

    /// Whether a text is meant to be such a file. It may still be damaged.
    pub fn is_one(text: &str) -> bool {
        format_of(text).is_some_and(|format| format == FORMAT)
    }

    /// Reads a file, or says why it is damaged or too new.
    pub fn parse(text: &str) -> Result<Self> {
        let text = without_mark(text)?;
        check_version_in(text, VERSION)?;
        let Contents { name, rows, run, model, best, checkpoint, .. } =
            serde_json::from_str(text).map_err(damaged)?;
        check_name(name.as_deref())?;
        let model = unpacked(&model)?;
        let rows = run.as_ref().map_or(rows, |record| record.rows);
        if rows.is_some_and(|rows| !(MIN_ROWS..=MAX_ROWS).contains(&rows)) {
            refuse!("run_state_mismatch", "the run's state does not fit its settings");
        }
        let Some(record) = run else { return Ok(Self { name, kept: Kept::Model(model, rows) }) };
        let state = |text: String| checkpoint::read(&STANDARD.decode(text).unwrap_or_default());
        let learning = checkpoint.map(state).transpose()?;
        let settings = record.settings()?;
        let has_ended = record.verdict.is_some() || record.has_diverged;
        let fits = match &learning {
            Some(learning) => {
                learning.settings == settings && learning.progress().0 == record.boards && !has_ended
            }
            None => record.step > 0 && (record.boards == settings.boards() || record.has_diverged),
        };
        if !fits || record.step >= MAX_COUNTER {
            refuse!("run_state_mismatch", "the run's state does not fit its settings");
        }
        let best = best.as_deref().map(unpacked).transpose()?;
        Ok(Self { name, ..Self::of_run(TestedRun::from_parts(record, model, best, learning)) })
    }

    /// Reads a model file of the command line. One with a checkpoint becomes a run that can go on.
    pub fn from_model_file(bytes: &[u8]) -> Result<Self> {
        if ValueModel::is_one(bytes) {
            refuse!(
                "value_model_in_page",
                "this model was made for {made}; the page opens only models for goal=survive",
                ValueModel::from_bytes(bytes)?.model_kind.in_words()
            );
        }
        let model = Model::from_bytes(bytes)?;
        if bytes.len() == Model::BYTES {
            return Ok(Self { name: None, kept: Kept::Model(model, None) });
        }
        Ok(Self::of_run(TestedRun::from_checkpoint(RiskRun::from_bytes(bytes)?)))
    }

    /// The file that the command line would have written: the model and, until the run ends, its checkpoint.
    pub fn to_model_file(&self) -> Vec<u8> {
        self.learning().map_or_else(|| self.model().to_bytes(), RiskRun::to_bytes)
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let contents = Contents {
            format: FORMAT.into(),
            version: VERSION,
            name: self.name.clone(),
            rows: self.rows().filter(|_| self.run().is_none()),
            run: self.run().map(|run| run.record.clone()),
            model: packed(self.model()),
            best: self.run().and_then(|run| run.best.as_ref()).map(packed),
            checkpoint: self.learning().map(|learning| STANDARD.encode(checkpoint::write(learning))),
        };
        serde_json::to_string(&contents).expect("a run is plain data") + "\n"
    }

    fn learning(&self) -> Option<&RiskRun> {
        self.run()?.learning.as_ref()
    }
}
