// The three things that the page can be: a lesson on one search, a race of several, or a playback.
import { byId } from "./dom.js";
import { lesson } from "./lesson.js";
import { MazeView } from "./maze/view.js";
import { playback } from "./puzzle/playback.js";
import { PuzzleView } from "./puzzle/view.js";
import { race } from "./race.js";

/** @import { Page } from "./data.js" */

/** Puts the outcome at the top, and makes it stand out if there is no answer. @param {{status: string, verdict: string}} outcome */
export function announce({ status, verdict }) {
  byId("verdict").textContent = byId("verdict").title = verdict;
  byId("verdict").classList.toggle("bad", status !== "found");
}

/** @param {Page} page */
export function showOf({ problem, searches, trials, status, verdict }) {
  if (trials.length > 0) return race(problem, searches, trials);
  if (problem.kind === "maze") return lesson(problem, searches[0], new MazeView(problem));
  if (searches.length > 0) return lesson(problem, searches[0], new PuzzleView(problem));
  return playback(problem, status === "found" || problem.moves ? {} : { opening: verdict });
}
