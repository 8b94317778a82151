import { unpack } from "./data.js";
import { byId, figure } from "./dom.js";
import { Player } from "./player.js";
import { lesson, playback, race } from "./shows.js";

document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
const { problem, traces } = await unpack(byId("data").textContent ?? "");
document.body.style.setProperty("--rows", String(problem.rows));
document.body.style.setProperty("--cols", String(problem.cols));
byId("title").textContent = problem.title;

if (traces.length === 1) {
  const [trace] = traces;
  byId("verdict").textContent = trace.verdict;
  byId("notice").hidden = !trace.cut;
  byId("notice").textContent =
    `The trace is cut short after ${figure(trace.kinds.length)} events. The answer is whole.`;
  new Player(lesson(problem, trace));
} else if (traces.length === 0 && problem.kind === "puzzle") {
  byId("verdict").textContent = problem.verdict;
  new Player(playback(problem));
} else {
  new Player(race(problem, traces));
}
