// The script of every article: the Share button, an article's own experiment, and each live figure's copy button.

import { ShareButton } from "../../src/site/share-button";
import { setUpExperiment } from "../scripts/hamming-experiment.js";

customElements.define("stack-share", ShareButton);
for (const figure of document.querySelectorAll("#hamming-experiment")) setUpExperiment(figure);

const COPIED_FOR_MS = 1500;
// A post must keep working when the site moves on, so it gets the script that has a version in its name.
const script = new URL(document.getElementById("stacklab").dataset.lasting, location.href);

// The build has put each figure's tags beside its button.
for (const box of document.querySelectorAll("figure .copy")) {
  const [button, code] = box.children;
  const label = button.textContent;
  code.prepend(`<script src="${script}" defer></script>\n`);
  box.hidden = false;
  button.addEventListener("click", async () => {
    code.hidden = false;
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // Without a secure origin there is no clipboard, and the selection is the next best thing.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => Object.assign(button, { textContent: label }), COPIED_FOR_MS);
  });
}
