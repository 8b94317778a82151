// Drives a page in headless Chromium. Any console error, or any request for another file, fails the test.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "fewest-page-"));
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

// What the program prints. It may end without an answer, but not with an error.
export function fewest(...words) {
  const env = { ...process.env, FEWEST_CACHE: folder };
  const { status, stdout, stderr } = spawnSync(resolve("build/release/fewest"), words, { env, encoding: "utf8" });
  assert.ok(status <= 1, stderr);
  return stdout;
}

export async function visit(file, check, { hash = "", ...settings } = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...settings });
  const address = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()),
  );
  try {
    await page.goto(address + hash);
    await page.locator("#sentence:not(:empty)").waitFor();
    await check(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

// Waits until an element has these words.
export async function says(page, selector, words) {
  const found = page.locator(selector).filter({ hasText: words, visible: true });
  await found
    .first()
    .waitFor()
    .catch(async () => assert.fail(`${selector} lacks ${words}: ${await page.locator(selector).allTextContents()}`));
}

export const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
export const timeOn = async (page) => Number(await page.inputValue("#position"));

export const goTo = (page, share) =>
  page.evaluate((share) => {
    const position = document.getElementById("position");
    position.value = Math.round(position.max * share);
    position.dispatchEvent(new Event("input"));
  }, share);

// The pixel of each cell of a maze that is shown whole, from where its first start and goal are drawn.
export async function pixelsOf(page, start, goal) {
  await nextFrame(page);
  const marks = await page.evaluate(() => {
    const canvas = document.querySelector("#view canvas");
    const { left, top } = canvas.getBoundingClientRect();
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(data.buffer);
    return [0xff739e00, 0xffb27200].map((colour) => {
      const places = [...pixels.keys()].filter((i) => pixels[i] === colour);
      const mean = (of) => places.reduce((sum, i) => sum + of(i), 0) / places.length / devicePixelRatio;
      return [left + mean((i) => i % width), top + mean((i) => Math.floor(i / width))];
    });
  });
  const side = (marks[1][0] - marks[0][0]) / (goal[1] - start[1]);
  return (row, col) => [marks[0][0] + (col - start[1]) * side, marks[0][1] + (row - start[0]) * side];
}

export const screens = {
  phone: [360, 640],
  "phone on its side": [667, 375],
  tablet: [768, 1024],
  "small laptop": [1024, 768],
  laptop: [1280, 720],
  projector: [1920, 1080],
};

// At each size and in both themes: nothing is wider than the window, spills from its panel, or covers another. On a
// laptop or a projector nothing is below the window either. On a phone, the first screen has all of a step.
export async function assertFits(page) {
  for (const [name, [width, height]] of Object.entries(screens)) {
    await page.setViewportSize({ width, height });
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await nextFrame(page);
      const faults = await page.evaluate((isDark) => {
        const faults = [];
        const shown = (selector) =>
          [...document.querySelectorAll(selector)].filter((part) => part.getClientRects().length > 0);
        const nameOf = (part) => part.id || part.className || part.tagName;
        const root = document.documentElement;
        if (root.classList.contains("dark") !== isDark) faults.push("the theme");
        if (root.scrollWidth > innerWidth) faults.push("the page is too wide");
        const isPhone = Math.min(innerWidth, innerHeight) <= 480;
        if (!isPhone && root.scrollHeight > innerHeight) faults.push("the page is too tall");
        for (const part of shown("section, #sentence, #sets figure, header, nav, dialog, .under")) {
          const scrolls = getComputedStyle(part).overflowY === "auto" && part.id !== "sentence";
          if (part.scrollWidth > part.clientWidth + 1 || (!scrolls && part.scrollHeight > part.clientHeight + 1))
            faults.push(`${nameOf(part)} spills`);
        }
        for (const table of isPhone ? [] : shown(".scrolls"))
          if (table.scrollWidth > table.clientWidth + 1) faults.push("the frontier is too wide");
        const boxes = shown("section").map((part) => [part, part.getBoundingClientRect()]);
        for (const [one, a] of boxes)
          for (const [other, b] of boxes)
            if (
              one !== other &&
              a.left < b.right - 1 &&
              b.left < a.right - 1 &&
              a.top < b.bottom - 1 &&
              b.top < a.bottom - 1
            )
              faults.push(`${nameOf(one)} covers ${nameOf(other)}`);
        for (const part of shown("#view, #lanes, #board, #moves .goal, #sentence, #line, #play"))
          if (part.getBoundingClientRect().bottom + scrollY > innerHeight)
            faults.push(`${nameOf(part)} is below the first screen`);
        return faults;
      }, colorScheme === "dark");
      assert.deepEqual(faults, [], `${name}, ${colorScheme}`);
    }
  }
  await page.setViewportSize({ width: 1280, height: 720 });
}
