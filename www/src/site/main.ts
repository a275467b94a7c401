// The entry of site.js.

import "../elements/register";
import plotStyles from "uplot/dist/uPlot.min.css";
import figureStyles from "../figures/figures.css";
import { Plot } from "../ui/plot";
import theme from "../ui/theme.css";
import headerStyles from "./header.css";
import { ShareButton } from "./share-button";
import { Shell } from "./shell";
import siteStyles from "./site.css";
import { addSiteStyles } from "./styles";

addSiteStyles(plotStyles + theme + figureStyles + siteStyles + headerStyles);
customElements.define("stack-plot", Plot);
customElements.define("stack-share", ShareButton);
customElements.define("stack-site", Shell);
