//! Ctrl-C, for the commands that have something to save or to print first.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use signal_hook::{consts::SIGINT, flag, low_level};
use stacklab::{Error, Result};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C only sets [`is_requested`].
pub fn catch() -> Result<()> {
    match flag::register(SIGINT, REQUESTED.clone()) {
        Ok(_) => Ok(()),
        Err(cause) => Err(Error::new(format!("cannot listen for Ctrl-C: {cause}"))),
    }
}

#[inline]
pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Ends the program as Ctrl-C would have, if it was pressed. An exit code would not stop a shell's loop.
pub fn exit_if_requested() {
    if is_requested() {
        _ = low_level::emulate_default_handler(SIGINT);
    }
}
