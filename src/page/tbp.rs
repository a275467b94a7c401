//! One of our agents as a bot, for `stacklab-tbp.js`.

use crate::{Seed, game::Rules, tbp::Bot};

export! {
    /// Messages cross as JSON text, so that they are read exactly as the command line reads them.
    class TbpBot(Bot);
    new(agent: Option<String>, ruleset: Option<String>) = {
        let ruleset = Rules::parse_ruleset(ruleset.as_deref())?;
        Bot::new(&agent.as_deref().unwrap_or(Bot::USUAL_AGENT).parse()?, ruleset, Seed::default())?
    };
    fn info(&self) -> String = serde_json::to_string(&self.0.info())?;
    /// The answer to a message, if it has one.
    fn handle(&mut self, line: &str) -> Option<String> = {
        let message = self.0.read(line.as_bytes())?;
        self.0.handle(message)?.as_ref().map(serde_json::to_string).transpose()?
    };
}
