// Drives the pages of real puzzles in Chromium. `.ci/page` builds the programs, and runs this file.
// The expected costs can be counted by hand on the small boards.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Tab */

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
const folder = mkdtempSync(join(tmpdir(), "pages-"));
const pageFile = join(folder, "page.html");
/** Errors in a page's script, and whatever it tried to load. @type {string[]} */
const faults = [];

afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Opens the page of a case.
 * @param {string} program
 * @param {string} input
 * @param {{options?: string[], name?: string, width?: number}} settings
 */
async function open(program, input, { options = [], name = "case.in", width = 1200 } = {}) {
  writeFileSync(join(folder, name), input);
  const command = ["explain", name, "--format", "html", ...options];
  const run = spawnSync(join(process.env.PROGRAMS ?? "", program), command, { cwd: folder, maxBuffer: 1 << 26 });
  assert.ok(run.stdout?.length, `${run.error ?? run.stderr}`);
  writeFileSync(pageFile, run.stdout);

  const tab = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
  const address = pathToFileURL(pageFile).href;
  tab.on("pageerror", (error) => faults.push(`${error}`));
  tab.on("console", (message) => faults.push(message.text()));
  tab.on("request", (request) => request.url() === address || faults.push(request.url()));
  await tab.goto(address);
  return tab;
}

/** @type {(tab: Tab, name: string) => Promise<void>} */
const view = (tab, name) => tab.getByRole("tab", { name }).click();

/**
 * @param {Tab} tab
 * @param {RegExp[]} patterns
 */
async function shows(tab, ...patterns) {
  const text = (await tab.innerText("body")).replace(/\s+/g, " ");
  for (const pattern of patterns) assert.match(text, pattern);
}

/** @param {Tab} tab */
const pixels = (tab) => tab.evaluate(() => document.querySelector("canvas")?.toDataURL());
/** @param {Tab} tab */
const marks = (tab) => tab.locator(".moves .mark").allInnerTexts();

// East, east, a right turn and south: 1,003.
const MAZE = "#####\n#S..#\n#.#E#\n#####\n";
// Two pushes to the right win. A push to the left or up is a detour, and a push down is a trap.
const LEVEL = "#########\n#       #\n#       #\n#  @$ . #\n#       #\n#########\n";

test("Solution steps by buttons, keys, the slider and play", async () => {
  const tab = await open("examples/maze", MAZE);
  await shows(tab, /Step 0 of 4/, /Action Start Cost so far 0/);
  const start = await pixels(tab);
  await tab.getByRole("button", { name: "Next" }).click();
  await shows(tab, /Step 1 of 4/, /Cost so far 1 /);
  assert.notEqual(await pixels(tab), start);
  await tab.keyboard.press("End");
  await shows(tab, /Step 4 of 4/, /Cost so far 1,003/);
  await tab.getByRole("slider").fill("3");
  await shows(tab, /Action 'R' Cost so far 1,002/);
  await tab.getByRole("button", { name: "Play" }).click();
  await tab.getByText("Step 4 of 4").waitFor();
  await tab.keyboard.press("Home");
  assert.equal(await pixels(tab), start);
});

test("Search replays a map, and shows the costs of a selected cell", async () => {
  const tab = await open("examples/maze", MAZE);
  await view(tab, "Search");
  const end = await pixels(tab);
  await tab.locator("canvas").focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await tab.keyboard.press(key);
  await shows(tab, /Cell \[1, 3\]/, /\(\[1, 3\], Right\) expansion 3, on the route 2 – –/, /States expanded at each/);
  await tab.getByRole("slider").fill("1");
  await shows(tab, /Expanded 1 In the frontier 3/, /The search has not been here/);
  const side = ((await tab.locator("canvas").boundingBox())?.width ?? 0) / 5;
  await tab.locator("canvas").click({ position: { x: 2.5 * side, y: 1.5 * side } });
  await shows(tab, /Cell \[1, 2\]/, /frontier, on the route 1/);
  assert.notEqual(await pixels(tab), end);
});

test("Search shows two algorithms side by side, with g, h and f", async () => {
  const tab = await open("examples/sokoban", LEVEL);
  await view(tab, "Search");
  assert.deepEqual(await tab.locator("h2").allInnerTexts(), ["astar", "bfs"]);
  await tab.getByRole("slider").fill("2");
  await tab.getByRole("group", { name: "Last expanded" }).first().getByRole("button").last().click();
  await shows(tab, /Selected state .* expansion 1, on the route 0 2 2/);
});

test("Play marks each move, and can undo it", async () => {
  const tab = await open("examples/sokoban", LEVEL);
  await view(tab, "Play");
  const move = (/** @type {string} */ name) => tab.getByRole("button", { name });
  assert.match(await move("push right").innerText(), /1 left\s+✓ optimal/);
  assert.match(await move("push left").innerText(), /3 left\s+↻ detour/);
  assert.match(await move("push down").innerText(), /no way to win\s+✗ trap/);
  await move("push up").click();
  await shows(tab, /Moves made 1 Cost that remains 3/);
  await tab.keyboard.press("u");
  await move("push right").click();
  await move("push right").click();
  await shows(tab, /Solved, at the least cost/);
  await move("Restart").click();
  await shows(tab, /Moves made 0 Cost that remains 2/);
});

test("Play marks a trap, with the keyboard alone", async () => {
  // The `I` to the left leads nowhere.
  const tab = await open("marcus", "1\n2 5\n#AVOH\nXI@IE\n");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await tab.keyboard.press(key);
  assert.deepEqual(await marks(tab), ["✗ trap", "✓ optimal"]);
  await tab.keyboard.press("ArrowLeft");
  await shows(tab, /There is no move from here/, /Cost that remains no way to win/);
  for (const key of ["Backspace", "2"]) await tab.keyboard.press(key);
  await shows(tab, /Cost that remains 6/);
});

test("each kind of case says what it is, in every view and at a phone's width", async () => {
  /** @type {[string, string, string[], RegExp][]} */
  const cases = [
    ["examples/sokoban", LEVEL, ["--max-states", "1"], /Stopped .* A limit stopped this case/],
    ["examples/sokoban", "#.@$#", [], /Unsolvable .* This case has no solution/],
    ["examples/sokoban", "#@*#", [], /The start is already a goal/],
    ["examples/maze", MAZE, [], /The answer has two parts. The case made 2 searches/],
    ["minotaur", "A:CB;B:D;C:E. A F 1", [], /Solved A C \/E .* own picture/],
  ];
  for (const [program, input, options, pattern] of cases) {
    const tab = await open(program, input, { options, width: 340 });
    for (const name of ["Solution", "Search", "Play"]) {
      await view(tab, name);
      await shows(tab, pattern);
      assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), 340, `${program}: ${name}`);
    }
  }
});

test("states with no look are text, and no text becomes markup", async () => {
  const name = "<img src=x>&amp;.in";
  const tab = await open("examples/words", "1\n\ncat\ncot\ncog\n</script><!--<b>\n*\ncat cog\ncot cog\n", { name });
  await shows(tab, /<img src=x>&amp;\.in/, /2 searches/, /Step 0 of 2/);
  assert.match((await tab.textContent("details pre")) ?? "", /<\/script><!--<b>/);
  await tab.getByRole("combobox").selectOption({ index: 1 });
  await shows(tab, /Step 0 of 1/);
  assert.equal(await tab.locator("img, b").count(), 0);
});

test("the boards follow the theme", async () => {
  const tab = await open("examples/maze", MAZE);
  const light = await pixels(tab);
  await tab.emulateMedia({ colorScheme: "dark" });
  await tab.waitForFunction((old) => document.querySelector("canvas")?.toDataURL() !== old, light);
});

test("a page holds 100,000 expansions, and a smaller one says what it left out", async () => {
  // A wall hides the end, so the search expands each of the 160 × 160 × 4 states.
  const field = (/** @type {number} */ side) =>
    `S${`${".".repeat(side)}#E\n`.repeat(side).slice(1)}`.replace(/E(?!\n$)/g, "#");
  const tab = await open("examples/maze", field(160), { options: ["--part", "1"] });
  assert.ok(statSync(pageFile).size <= 10e6);
  await shows(tab, /Expansion 102,400 of 102,400/);

  const small = await open("examples/maze", field(40), { options: ["--part", "1", "--max-page-size", "300KB"] });
  assert.ok(statSync(pageFile).size <= 300e3);
  await shows(small, /replays only the first [\d,]+ of [\d,]+ expansions/);
  await view(small, "Play");
  await shows(small, /This page has only the \d+ states nearest/);
});
