// A figure of each game as a dot, in the order of play, under the line of its running mean.

import { element, svgElement } from "../dom.js";
import { dateOf } from "./games.js";

const MOST_DOTS = 400;
const LEAST_AVERAGED = 5;

const mean = (values) => values.reduce((sum, each) => sum + each, 0) / values.length;
const short = (value) => String(Number(value.toPrecision(3)));
const dayOf = (game) => dateOf(game).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** `figureOf` gives a game's value. `wanted` says what an empty plot waits for. */
export function plot(title, games, figureOf, wanted) {
  const values = games.map(figureOf);
  const caption = (...more) => element("figcaption", {}, element("h3", {}, title), ...more);
  if (!games.length)
    return element("figure", { class: "plot" }, caption(), element("p", { class: "area" }, wanted));

  const span = Math.max(LEAST_AVERAGED, Math.round(values.length / 10));
  const means = values.map((_, place) =>
    mean(values.slice(Math.max(place - span + 1, 0), place + 1)),
  );
  const top = roundAbove(values.reduce((most, each) => Math.max(most, each)));
  const x = (place) => (values.length > 1 ? (100 * place) / (values.length - 1) : 50);
  const y = (value) => 100 - (100 * value) / top;
  const stride = Math.ceil(values.length / MOST_DOTS);
  const isDrawn = (_, place) => (values.length - 1 - place) % stride === 0;
  const points = (all) => all.map((value, place) => `M${x(place)} ${y(value)}`).filter(isDrawn);

  const trend =
    values.length > span
      ? `${short(means[span - 1])} at first, ${short(means.at(-1))} lately`
      : `${short(means.at(-1))} on average`;
  const picture = svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svgElement("path", { class: "grid", d: "M0 0h100M0 50h100M0 100h100" }),
    svgElement("path", { class: "dots", d: `${points(values).join("h.001")}h.001` }),
    svgElement("path", {
      class: "mean",
      d: points(means)
        .join("")
        .replace(/(?!^)M/g, "L"),
    }),
  );
  const labels = (name, texts) =>
    element(
      "div",
      { class: name, "aria-hidden": "true" },
      texts.map((text) => element("span", {}, text)),
    );
  return element(
    "figure",
    { class: "plot" },
    caption(element("p", {}, trend)),
    labels("scale", [top, top / 2, 0].map(short)),
    picture,
    labels("days", [...new Set([games[0], games.at(-1)].map(dayOf))]),
  );
}

function roundAbove(value) {
  if (!value) return 2;
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 2, 4, 6, 8, 10].find((step) => step * unit >= value * 0.999);
}
