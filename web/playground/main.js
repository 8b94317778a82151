// The playground: the viewer, with tools that change its problem and an engine that solves it again.
import notices from "NOTICES.txt";
import { byId, element } from "../viewer/dom.js";
import { Player } from "../viewer/player.js";
import { History } from "./history.js";
import { Keeper } from "./keeper.js";
import { linkOf, longestLink } from "./link.js";
import { MazeMode } from "./maze_mode.js";
import { firstState } from "./problems.js";
import { PuzzleMode } from "./puzzle_mode.js";
import { download, say } from "./status.js";
import { cancelLongWork } from "./workers.js";

const player = new Player();
/** @type {{maze: MazeMode, puzzle: PuzzleMode}} */
const modes = { maze: new MazeMode(player, () => states), puzzle: new PuzzleMode(player, () => states) };
const forms = { maze: modes.maze.form, puzzle: modes.puzzle.form };
const states = new History(firstState(forms.maze.defaults, forms.puzzle.defaults), show);
const keeper = new Keeper(states, forms);
const mode = () => modes[states.state.kind];

function show() {
  for (const kind of ["maze", "puzzle"]) {
    byId(`${kind}-tab`).ariaPressed = String(kind === states.state.kind);
    byId(`${kind}-tools`).hidden = kind !== states.state.kind;
  }
  byId("undo").toggleAttribute("disabled", states.past.length === 0);
  byId("redo").toggleAttribute("disabled", states.future.length === 0);
  say("");
  mode().show();
  keeper.keepSoon();
}

async function offerToSave() {
  const field = /** @type {HTMLInputElement} */ (byId("link"));
  const link = location.href.split("#")[0] + (await linkOf(states.state, forms));
  const fits = link.length <= longestLink;
  field.value = fits ? link : "";
  byId("copy-link").toggleAttribute("disabled", !fits);
  byId("link-note").textContent = fits ? "" : "This maze is too large for a link. Save it as text.";
  /** @type {HTMLDialogElement} */ (byId("save-dialog")).showModal();
}

async function copyLink() {
  const field = /** @type {HTMLInputElement} */ (byId("link"));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("link-note").textContent = "It is copied.";
  } catch {
    byId("link-note").textContent = "The browser does not let this page copy, so copy the selected link yourself.";
  }
}

/** @param {DragEvent | ClipboardEvent} event */
function openWhatCame(event) {
  const data = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=range]), textarea");
  const text = data?.getData("text/plain");
  // A spreadsheet copies its cells both as text and as a picture of them. A dropped file may bring its path as text.
  const source = event instanceof DragEvent ? (data?.files[0] ?? text) : text || data?.files[0];
  if (!source || (isTyping && typeof source === "string")) return;
  event.preventDefault();
  const isPicture = typeof source !== "string" && source.type.startsWith("image/");
  (isPicture ? modes.maze : mode()).dialogs.open(source);
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.closest("dialog, input[type=number]");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) states.redo();
  else states.undo();
}

const actions = {
  "maze-tab": () => states.amend({ kind: "maze" }),
  "puzzle-tab": () => states.amend({ kind: "puzzle" }),
  undo: () => states.undo(),
  redo: () => states.redo(),
  open: () => mode().dialogs.show(),
  save: offerToSave,
  "copy-link": copyLink,
  "save-text"() {
    const [name, text] = mode().text();
    download(name, new Blob([text], { type: "text/plain" }));
  },
  "save-picture": () =>
    mode()
      .picture()
      .toBlob((png) => png && download(`${states.state.kind}.png`, png)),
  cancel() {
    cancelLongWork();
    mode().giveUp();
  },
  dismiss: () => say(""),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", undoByKey);
addEventListener("paste", openWhatCame);
addEventListener("drop", openWhatCame);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("hashchange", ({ newURL }) => keeper.follow(newURL));

byId("title").textContent = "fewest";
byId("title").after(byId("tabs"));
byId("corner").before(byId("files"));
const keys = /** @type {HTMLElement} */ (byId("keys").querySelector("dl"));
keys.append(/** @type {HTMLTemplateElement} */ (byId("more-keys")).content);
keys.after(element("details", "", element("summary", "", "Licences"), element("pre", "", notices)));
show();
await keeper.restore();
