// A share over time, from 0 to 100%. Checks that raised an alarm are marked.

import { h, svg } from "./dom.js";
import { moment, percent } from "./format.js";

export const MEASURES = {
  yield: { name: "Yield", meaning: "Listed pages that gave a record", of: (figures) => figures.yield },
  complete: { name: "Fields found", meaning: "For the field most often missing", of: completeness },
  confidence: { name: "Confidence", meaning: "In an article's least sure field", of: (figures) => figures.confidence },
  template: { name: "Template", meaning: "Records that a template read", of: (figures) => figures.template },
  agreement: { name: "Agreement", meaning: "Of the template with the ranker", of: (figures) => figures.agreement },
};

function completeness({ missing }) {
  const shares = Object.values(missing).filter((share) => share !== null);
  return shares.length ? 1 - Math.max(...shares) : null;
}

/** `history` is oldest first. */
export function chart(name, history, measure) {
  const [first, last] = [history[0], history.at(-1)].map((check) => Date.parse(check.checked_at));
  const points = history
    .map((check) => ({ check, share: measure.of(check.figures) }))
    .filter(({ share }) => share !== null)
    .map((point) => ({
      ...point,
      x: last > first ? (100 * (Date.parse(point.check.checked_at) - first)) / (last - first) : 100,
      y: 100 * (1 - point.share),
    }));
  const shares = points.map(({ share }) => share);
  const summary = points.length
    ? `${measure.name}: between ${percent(Math.min(...shares))} and ${percent(Math.max(...shares))} over ${points.length} checks`
    : `${measure.name}: no figure`;
  const line = svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  const dots = points.map(({ check, share, x, y }) =>
    svg(
      "circle",
      { cx: `${x}%`, cy: `${y}%`, "data-alarm": check.alarms.length > 0 },
      svg("title", {}, `${moment(check.checked_at)}: ${percent(share)}`),
    ),
  );
  const stretched = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line);
  return h(name, {}, svg("svg", { role: "img", "aria-label": summary }, stretched, dots));
}
