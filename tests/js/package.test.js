// The package as a user meets it: its size, its types, a worker, and the examples in the manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { load } from "fewest";

test("the package and the playground are within their sizes", () => {
  const tarball = readdirSync("build/dist").find((name) => name.endsWith(".tgz"));
  assert.ok(statSync(`build/dist/${tarball}`).size <= 1e6);
  assert.ok(statSync("build/dist/playground.html").size <= 3e6);
});

test("it loads once, and has the project's version", async () => {
  assert.equal(await load(), await load());
  assert.ok(readFileSync("CMakeLists.txt", "utf8").includes(`VERSION ${(await load()).version} `));
});

test("a worker can solve, and post its answer", async () => {
  const script = `import("fewest").then(({ load }) => load()).then((fewest) =>
    require("node:worker_threads").parentPort.postMessage(fewest.route([0, 0], [0, 2], { rows: 1, cols: 3 })))`;
  const [route] = await once(new Worker(script, { eval: true }), "message");
  assert.deepEqual(
    [route.found, route.waypoints],
    [
      true,
      [
        [0, 0],
        [0, 2],
      ],
    ],
  );
});

// A page's examples run in turn, as one program. A comment after console.log() is what it prints.
test("the manual's examples pass the type checker, and print what they say", () => {
  mkdirSync("build/examples", { recursive: true });
  const programs = ["README.md", "docs/guides/web.md", "bindings/js/README.md"].map((page, number) => {
    const code = [...readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, block]) => block).join("\n");
    const file = `build/examples/page${number}.mjs`;
    writeFileSync(file, code);
    const said = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    assert.ok(said.length > 0, page);
    assert.equal(execFileSync("node", [file], { encoding: "utf8" }), said.join(""));
    return file;
  });
  writeFileSync(
    "build/examples/wrong.mjs",
    `import { load } from "fewest";
    // @ts-expect-error
    (await load()).route([0, 0], [0, 1], { diagonals: true });`,
  );
  const settings = ["--checkJs", "--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];
  execFileSync("node_modules/.bin/tsc", [...settings, ...programs, "build/examples/wrong.mjs"], { stdio: "inherit" });
});
