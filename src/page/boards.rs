//! Boards in other programs' formats. The embed loads a build with only this export, on demand.

use super::pairs::Pairs;
use crate::record::plain_settings;

export! {
    fn plainSettings(settings: &Settings) -> Json as "[settings: Rust.Pairs<string>, warnings: Rust.Message[]]" =
        settings.with(plain_settings).map(|plain| (Pairs(plain.settings), plain.warnings))?;
}
