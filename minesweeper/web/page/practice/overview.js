// The patterns to choose from, and how the player is doing at each.

import { thumbnail } from "../board/thumbnail.js";
import { byId, capital, counted, element, fill } from "../dom.js";
import { inPercent } from "../history/names.js";
import { plot } from "../history/plot.js";
import { icon } from "../icons.js";
import { figureList } from "../play/cards.js";
import { attempts, isRight, recentFigures } from "./attempts.js";
import { attemptsAt, MISTAKES, sourcesOfMistakes } from "./course.js";

export const addressOfTopic = (topic, key = "pattern") =>
  `#practice&${key}=${encodeURIComponent(topic)}`;

const inSeconds = (seconds) => (seconds === null ? "–" : `${seconds.toFixed(1)} s`);

/** A pattern that has never been tried begins with its lesson. */
export async function showOverview(lessons) {
  const [all, sources] = await Promise.all([attempts(), sourcesOfMistakes()]);
  const mistakes = sources.reduce((sum, { tally }) => sum + (tally?.mistakes ?? 0), 0);
  const card = (topic, face, gist) => {
    const tried = attemptsAt(topic, all);
    const { accuracy, seconds } = recentFigures(tried);
    const figures = [`${inPercent(accuracy)} right`, seconds !== null && inSeconds(seconds)];
    const href = addressOfTopic(topic, tried.length || topic === MISTAKES ? "pattern" : "lesson");
    const link = element(
      "a",
      { href },
      element("span", { class: "face" }, face),
      element("strong", {}, capital(topic)),
      element("span", {}, gist),
      tried.length > 0 && element("b", {}, figures.filter(Boolean).join(", ")),
    );
    return element("li", {}, link);
  };
  const ofLesson = ({ pattern, board, marks, gist }) =>
    card(pattern, thumbnail({ board, marks }, Math.min(28, Math.floor(150 / board.cols))), gist);
  const own = mistakes ? `${counted(mistakes, "mistake")} in` : "From";
  fill(
    byId("topics"),
    lessons.map(ofLesson),
    card(
      MISTAKES,
      element("span", { class: "emblem" }, icon("lost")),
      `${own} your games and reviews`,
    ),
  );
}

export function progressCard(tried) {
  if (!tried.length) return [];
  const { accuracy, seconds } = recentFigures(tried);
  return [
    element("h2", {}, "Your progress"),
    figureList({
      Drills: String(tried.length),
      "Right lately": inPercent(accuracy),
      "Usual time": inSeconds(seconds),
    }),
    plot("Right, in %", tried, (attempt) => 100 * isRight(attempt)),
    plot("Seconds", tried.filter(isRight), (attempt) => attempt.seconds, "None was right yet."),
  ];
}
