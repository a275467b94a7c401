// Makes the Share button work, and each live figure's copy button. The build has put the figure's tags beside it.

import { ShareButton } from "../../src/site/share-button";

customElements.define("stack-share", ShareButton);

const COPIED_FOR_MS = 1500;
// A post must keep working when the site moves on, so it gets the script that has a version in its name.
const script = new URL(document.getElementById("stacklab").dataset.lasting, location.href);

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
