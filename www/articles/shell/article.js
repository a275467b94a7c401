// The script of every article: the header's buttons, an article's own experiment, and each live figure's buttons.

import { loadLanguage, useLanguageOf } from "../../src/engine/language";
import { LanguageSwitch } from "../../src/site/language-switch";
import { ShareButton } from "../../src/site/share-button";
import { setUpExperiment } from "../scripts/hamming-experiment.js";
import { setUpLiveFigure } from "./live-figure.js";

async function start(page) {
  await loadLanguage(page.lang);
  useLanguageOf(page);
  customElements.define("stack-share", ShareButton);
  customElements.define("stack-language", LanguageSwitch);
  document.querySelector("stack-language").choose = (code) =>
    location.assign(document.querySelector(`link[hreflang="${code}"]`).getAttribute("href") + location.hash);
  for (const figure of document.querySelectorAll("#hamming-experiment")) setUpExperiment(figure);
  for (const box of document.querySelectorAll("figure .copy")) setUpLiveFigure(box.closest("figure"));
}

start(document.documentElement);
