// The entry of site.js.

import "../elements/register";
import plotStyles from "uplot/dist/uPlot.min.css";
import { loadCode, loadPart, partFile } from "../engine/files";
import { ownBuild } from "../engine/launch";
import figureStyles from "../figures/figures.css";
import { Plot } from "../ui/plot";
import theme from "../ui/theme.css";
import { engineBytes } from "./engine-file";
import headerStyles from "./header.css";
import { LanguageSwitch } from "./language-switch";
import { ShareButton } from "./share-button";
import { Shell } from "./shell";
import siteStyles from "./site.css";
import { addSiteStyles } from "./styles";

ownBuild.bytes = engineBytes();
// The front door's game needs these, and they can arrive beside the engine. Its tag reports any failure.
if (!location.hash && !location.search) {
  Promise.allSettled([loadPart("attack"), loadCode(partFile("search")), loadCode(partFile("sabotage"))]);
}

addSiteStyles(plotStyles + theme + figureStyles + siteStyles + headerStyles);
customElements.define("stack-plot", Plot);
customElements.define("stack-language", LanguageSwitch);
customElements.define("stack-share", ShareButton);
customElements.define("stack-site", Shell);
