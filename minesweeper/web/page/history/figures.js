// Best times and win rates.

import { kindOf, LEVELS, levelOf } from "./names.js";

/** Of the finished games among these. Those that took help are only counted. */
export function figuresOf(games) {
  const finished = games.filter(({ facts }) => facts.result);
  const unaided = finished.filter(({ facts }) => !facts.help.length);
  const wins = unaided.filter(({ facts }) => facts.result === "won");
  const helped = finished.filter(({ facts }) => facts.help.length);
  const best = wins.reduce(
    (quickest, game) => (game.facts.seconds < quickest.facts.seconds ? game : quickest),
    wins[0],
  );
  const helpedWins = helped.filter(({ facts }) => facts.result === "won");
  return { unaided, wins, best, helped, helpedWins };
}

/** The figures of each `kind` of which a game was finished, with the levels in their order. */
export function figuresByKind(games) {
  const kinds = new Map();
  for (const game of games.filter(({ facts }) => facts.result)) {
    if (!kinds.has(kindOf(game))) kinds.set(kindOf(game), []);
    kinds.get(kindOf(game)).push(game);
  }
  const rank = ([kind, [{ facts }]]) => {
    const level = levelOf(facts.size);
    return kind.startsWith(level) && level in LEVELS ? Object.keys(LEVELS).indexOf(level) : 9;
  };
  return [...kinds]
    .sort((one, other) => rank(one) - rank(other) || one[0].localeCompare(other[0]))
    .map(([kind, all]) => ({ kind, ...figuresOf(all) }));
}
