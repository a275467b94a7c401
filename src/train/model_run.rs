//! What the trainers of the risk network and of the value networks have in common.

use crate::Result;

/// The training of a network, which goes in rounds and can be saved between any two.
pub trait ModelRun: Sized {
    /// Runs one round.
    fn step(&mut self);
    /// The positions learnt from so far, and the number at which the run ends.
    fn progress(&self) -> (u64, u64);
    /// The mean error over recent rounds: in log risk, or in reward.
    fn error(&self) -> f32;
    /// Whether two runs were started in the same way.
    fn has_settings_of(&self, other: &Self) -> bool;
    /// A model file. Until the run ends, all that is needed to resume it follows the weights.
    fn to_bytes(&self) -> Vec<u8>;
    /// Resumes the run that wrote a file.
    fn from_bytes(bytes: &[u8]) -> Result<Self>;

    /// Refuses a run that has diverged. Such a run must not be saved.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whether the run has ended.
    fn is_finished(&self) -> bool {
        let (done, end) = self.progress();
        done >= end
    }
}
