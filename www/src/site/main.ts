// The entry of site.js.

import "../register";
import plotStyles from "uplot/dist/uPlot.min.css";
import { CompareView } from "../compare/compare-view";
import { DeviceSpeed } from "../compare/device-speed";
import { PlayView } from "../play/play-view";
import { PositionsView } from "../positions/positions-view";
import { EmbedView } from "../share/embed-view";
import theme from "../theme.css";
import { TrainView } from "../train/train-view";
import { HammingExperiment } from "../watch/hamming-experiment";
import { WatchView } from "../watch/watch-view";
import { Plot } from "./plot";
import { Shell } from "./shell";
import siteStyles from "./site.css";

const sheet = new CSSStyleSheet();
sheet.replaceSync(plotStyles + theme + siteStyles);
document.adoptedStyleSheets = [sheet];

const elements = {
  "stack-plot": Plot,
  "stack-hamming-experiment": HammingExperiment,
  "stack-device-speed": DeviceSpeed,
  "stack-watch": WatchView,
  "stack-train": TrainView,
  "stack-compare": CompareView,
  "stack-play": PlayView,
  "stack-positions": PositionsView,
  "stack-embed": EmbedView,
  "stack-site": Shell,
};
for (const [name, element] of Object.entries(elements)) customElements.define(name, element);
