// How values are worded and shown.

import { h } from "./dom.js";

export const FIELDS = { title: "Title", authors: "Authors", published: "Published", body: "Body" };

const UNSURE = 0.5;
const SURE = 0.85;
const UNITS = { day: 86400, hour: 3600, minute: 60 };

export function percent(share) {
  return share == null ? "–" : `${Math.round(share * 100)}%`;
}

export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

export function confidence(share) {
  const level = share < UNSURE ? "low" : share < SURE ? "middling" : "high";
  const bar = h("span.bar", {});
  bar.style.setProperty("--share", share);
  return h("span.confidence", { "data-level": level }, bar, h("span.unseen", {}, "confidence "), percent(share));
}

/** In the page's own zone, and with no more precision than the page gave. */
export function publishedTime(iso) {
  const [, day, clock, zone] = iso.match(/^(\d{4}-\d\d-\d\d)(?:T([\d:.]+))?(.*)$/) ?? [];
  if (!day) return iso;
  const date = new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return [clock ? `${date}, ${clock}` : date, zone].join(" ").trim();
}

export function moment(time, options = { dateStyle: "medium", timeStyle: "short" }) {
  return new Date(time).toLocaleString("en-GB", options);
}

export function ago(time) {
  const seconds = (Date.now() - new Date(time)) / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= length) ?? [];
  const words = unit ? `${counted(Math.floor(seconds / length), unit)} ago` : "just now";
  return h("time", { datetime: time, title: moment(time) }, words);
}

/** The host is left as it is sent, so that look-alike letters cannot pass for another site's. */
export function readablePath(url) {
  const path = url.replace(/^\w+:\/\/[^/]*/, "") || "/";
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** A message whose `backticks` mark code. */
export function withCode(message) {
  return capitalised(message)
    .split("`")
    .map((part, place) => (place % 2 ? h("code", {}, part) : part));
}

export function outsideLink(name, url, label) {
  return /^https?:\/\//.test(url) && h(name, { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}
