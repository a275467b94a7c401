// The script of every article: the Share button, an article's own experiment, and each live figure's buttons.

import { ShareButton } from "../../src/site/share-button";
import { setUpExperiment } from "../scripts/hamming-experiment.js";
import { setUpLiveFigure } from "./live-figure.js";

customElements.define("stack-share", ShareButton);
for (const figure of document.querySelectorAll("#hamming-experiment")) setUpExperiment(figure);
for (const box of document.querySelectorAll("figure .copy")) setUpLiveFigure(box.closest("figure"));
