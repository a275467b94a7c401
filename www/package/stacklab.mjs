// Importing this defines <stack-lab> in a browser, and does nothing on a server.
import "./stacklab.js";

function engine() {
  if (!globalThis.Stacklab) throw new Error("Stacklab plays only in a browser");
  return globalThis.Stacklab;
}

export const Stacklab = {
  get version() {
    return engine().version;
  },
  play: async (options) => engine().play(options),
  signature: async () => engine().signature(),
};

export default Stacklab;
