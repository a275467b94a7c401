// Makes a tag fill the window, with no scroll bar. It uses a transform, since Firefox 113 has no `zoom`.

import styles from "./fill-window.css";
import { type Fit, largestFit } from "./largest-fit";

/** The tag goes back to its own size when `signal` is aborted. Nothing outside its shadow root is changed. */
export function fillWindow(tag: HTMLElement, signal: AbortSignal): void {
  const root = tag.shadowRoot as ShadowRoot;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:host {} :host .frame {} ${styles}`);
  const [outer, inner] = [0, 1].map((index) => (sheet.cssRules[index] as CSSStyleRule).style) as [
    CSSStyleDeclaration,
    CSSStyleDeclaration,
  ];
  let frame: HTMLElement | null = null;
  /** The sizes that the last fit gave. */
  let fitted = "";
  let request = 0;

  const fit = () => {
    // A duel replaces its style sheets when it becomes a match.
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    const { offsetWidth: width, offsetHeight: height } = tag;
    const content = frame;
    const sizes = () => `${width} ${height}: ${content?.offsetHeight}`;
    if (!content || width === 0 || height === 0 || sizes() === fitted) return;
    // Dozens of unfolded settings would make everything tiny, so the reader scrolls through those.
    const scrolls = fitted.startsWith(`${width} ${height}:`) && root.querySelector(".settings details[open]") !== null;
    outer.setProperty("overflow-y", scrolls ? "auto" : "hidden", "important");
    if (!scrolls) {
      const heightAt = ({ scale, boardHeight }: Fit) => {
        inner.width = `${width / scale}px`;
        inner.setProperty("--stacklab-board-height", `${boardHeight}px`);
        // Enlarging must not push anything out at the side.
        const layout = content.querySelector(".layout");
        return scale > 1 && layout && layout.scrollWidth > layout.clientWidth + 1 ? Infinity : content.offsetHeight;
      };
      const best = largestFit(width, height, heightAt);
      inner.top = `${Math.max(0, Math.floor((height - heightAt(best) * best.scale) / 2))}px`;
      inner.transform = `scale(${best.scale})`;
    }
    fitted = sizes();
  };
  const resizes = new ResizeObserver(() => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(fit);
  });
  const followFrame = () => {
    const now = root.querySelector<HTMLElement>(".frame");
    if (now === frame) return;
    if (frame) resizes.unobserve(frame);
    if (now) resizes.observe(now);
    frame = now;
    fitted = "";
    fit();
  };
  const changes = new MutationObserver(followFrame);

  fit();
  followFrame();
  resizes.observe(tag);
  changes.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    changes.disconnect();
    cancelAnimationFrame(request);
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  });
}
