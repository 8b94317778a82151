// The page that `-o search.html` writes.
import { inflating, unpack } from "./data.js";
import { byId } from "./dom.js";
import { Player } from "./player.js";
import { announce, showOf } from "./shows.js";

const player = new Player();
const page = unpack(await new Response(inflating(byId("data").textContent ?? "")).arrayBuffer());
byId("title").textContent = page.title;
// Why a board is unsolvable takes a long sentence, which the playback has room for.
const isUnsolvable = page.problem.kind === "puzzle" && page.status === "unreachable";
announce(isUnsolvable ? { ...page, verdict: "Unsolvable" } : page);
player.load(showOf(page));
