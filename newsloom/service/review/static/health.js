// What a site's last health check says. A `history` of checks is oldest first.

import { h } from "./dom.js";
import { withCode } from "./format.js";

export function alarmsOf(history) {
  return history.at(-1)?.alarms ?? [];
}

export function alarmList(history) {
  const items = alarmsOf(history).map((alarm) => h("li", {}, withCode(alarm)));
  return items.length > 0 && h("ul.alarms", {}, items);
}

export function stateBadge(history) {
  if (alarmsOf(history).length) return h("span.badge.bad", {}, "Alarm");
  return history.at(-1)?.figures.crawled_at ? h("span.badge.good", {}, "Healthy") : h("span.badge", {}, "Not crawled");
}
