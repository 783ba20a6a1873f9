import { readFileSync } from "node:fs";
import {
  CUBE,
  MISTYPED,
  SCRAMBLE,
  SOLVED,
  click,
  coloursOf,
  drawnAt,
  expect,
  expectNet,
  expectVerdict,
  netColours,
  paste,
  sticker,
  test,
} from "./fixtures.js";

const NAMES = { W: "white", R: "red", G: "green", Y: "yellow", O: "orange", B: "blue" };
const brush = (page, colour) => page.locator(".brush", { hasText: NAMES[colour] });

test("a painted cube is solved, and plays to the end", async ({ page }) => {
  await page.goto("");
  await expectVerdict(page, "48 stickers to go");
  for (const colour in NAMES) {
    await brush(page, colour).click();
    for (const [index, wanted] of [...CUBE].entries()) {
      if (wanted === colour && index % 9 !== 4) await sticker(page, index).click({ force: true });
    }
  }
  await expectNet(page, CUBE);
  await page.locator("#short").click();
  await expect(page.locator("#play-title")).toHaveText("Solved in 6 moves");
  await expect(page.locator("#cube")).not.toHaveAccessibleName("The cube, solved");
  await page.getByLabel("Speed").selectOption("4");
  await click(page, "Play");
  await expect(page.getByText("You solved it!")).toBeVisible();
  await expect(page.locator("#cube")).toHaveAccessibleName("The cube, solved");
});

test("the keyboard paints, forced stickers follow, and undo takes both back", async ({ page }) => {
  await page.goto("");
  await sticker(page, 8).focus();
  await page.keyboard.press("w");
  await sticker(page, 9).focus();
  await page.keyboard.press("r");
  await expect(sticker(page, 10)).toBeFocused();
  await expect(sticker(page, 20)).toHaveAccessibleName(/green, filled in for you/);
  await expect(page.getByRole("radio", { name: "green, 7 left" })).toBeAttached();
  await page.keyboard.press("Control+z");
  await expect(sticker(page, 20)).toHaveAccessibleName(/not painted/);
  await click(page, "Redo");
  await expect(sticker(page, 20)).toHaveAccessibleName(/green/);
  await page.reload();
  await expectVerdict(page, "45 stickers to go");
});

test("the 3D cube is painted by a tap, and turned round by a drag", async ({ page }) => {
  await page.goto("");
  await brush(page, "R").click();
  const { x, y, width, height } = await page.locator("#cube").boundingBox();
  const [spotX, spotY] = [x + width / 2 - 0.29 * height, y + 0.35 * height];
  await page.mouse.click(spotX, spotY);
  await expect(sticker(page, 18)).toHaveAttribute("data-colour", "R");
  const [red, green] = await drawnAt(page, -0.29, -0.15);
  expect(red).toBeGreaterThan(3 * green);

  const painted = await netColours(page);
  await page.mouse.down();
  await page.mouse.move(spotX + 380, spotY, { steps: 3 });
  await page.mouse.up();
  const [, , blue] = await drawnAt(page, -0.1, 0.1);
  expect(blue).toBeGreaterThan(180);
  expect(await netColours(page)).toBe(painted);
});

test("turns by button, key and swipe agree with the program", async ({ page }) => {
  await page.goto("");
  await page.getByRole("tab", { name: "Turn" }).click();
  await expectNet(page, SOLVED);
  await page.getByRole("button", { name: "R", exact: true }).click();
  for (const key of ["u", "Shift+F", "d", "d", "l", "b", "x", "Shift+Y", "z"]) await page.keyboard.press(key);
  await expectNet(page, coloursOf(`${SCRAMBLE} x y' z`));

  await page.locator("#from-solved").click();
  await expect(page.locator("#cube")).toHaveAccessibleName("The cube, solved");
  await page.reload();
  await expectNet(page, SOLVED);
  await page.getByRole("tab", { name: "Turn" }).click();
  const { x, y, width, height } = await page.locator("#cube").boundingBox();
  await page.mouse.move(x + width / 2 + 0.03 * height, y + 0.68 * height);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 0.03 * height, y + 0.5 * height, { steps: 3 });
  await page.mouse.up();
  await expectNet(page, coloursOf("R"));
});

test("centres are locked until asked for, and then any scheme is solved", async ({ page }) => {
  await page.goto("");
  await brush(page, "B").click();
  await sticker(page, 31).click();
  await expect(page.getByText("Centres never move.")).toBeVisible();
  await page.getByLabel("Paint the centres").check();
  await sticker(page, 31).click();
  await expect(sticker(page, 49)).toHaveAttribute("data-colour", "Y");

  const japanese = CUBE.replace(/[YB]/g, (colour) => (colour === "Y" ? "B" : "Y"));
  await paste(page, japanese);
  await expectNet(page, japanese);
  await click(page, "Teach me");
  await expect(page.locator("#stages")).toContainText("Blue cross");
});

test("a wrong sticker is ringed, explained and repaired", async ({ page }) => {
  await page.goto("");
  await paste(page, MISTYPED);
  await expectVerdict(page, "This cube cannot be solved");
  await expect(page.locator("#faults")).toContainText("white has 10");
  await expect(sticker(page, 53)).toHaveAccessibleName(/check this one/);
  await expect(page.locator("#teach")).toBeHidden();
  await click(page, /from white to orange/);
  await expectVerdict(page, "This cube can be solved");
  await expectNet(page, CUBE);
});

test("text that is no cube loses nothing, solves nothing and stays text", async ({ page }) => {
  const markup = `R U <img/src=x><b>bold</b>`;
  await page.goto(`#cube=${CUBE}`);
  await paste(page, markup);
  await expectVerdict(page, "This text is not a cube");
  await expect(page.locator("#text-report")).toContainText("<");
  await expect(page.locator("#short")).toBeHidden();
  await expectNet(page, CUBE);
  await expect(page.locator("main img, #text-report b")).toHaveCount(0);

  await page.goto("about:blank");
  await page.goto(`#${new URLSearchParams({ cube: markup })}`);
  await expect(page.getByRole("textbox")).toHaveValue(markup);
  await expectVerdict(page, "This text is not a cube");
  await expect(page.locator("main img, #text-report b")).toHaveCount(0);
});

test("a random cube comes with its scramble", async ({ page }) => {
  await page.goto("");
  await click(page, "Random");
  await expectVerdict(page, "This cube can be solved");
  await expectNet(page, coloursOf(await page.getByRole("textbox").inputValue()));
});

for (const [kind, colours] of Object.entries({
  whole: CUBE,
  unfinished: SOLVED.replace(/(.)\1{8}/g, "????$1????").replace("?", "G"),
})) {
  test(`a saved ${kind} cube opens again`, async ({ page }) => {
    await page.goto(`#cube=${colours.replaceAll("?", "_")}`);
    await click(page, "Share");
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save the cube")]);
    await page.goto("");
    await expectVerdict(page, "48 stickers to go");
    await page
      .locator("#file")
      .setInputFiles({ name: "cube.txt", mimeType: "text/plain", buffer: readFileSync(await download.path()) });
    await expectNet(page, colours);
  });
}

test("a 2×2×2 is entered and solved", async ({ page }) => {
  await page.goto("");
  await page.getByText("2×2").click();
  await expectVerdict(page, "24 stickers to go");
  await paste(page, "R U F'");
  await expectVerdict(page, "This cube can be solved");
  expect(await netColours(page)).toHaveLength(24);
  await click(page, "Shortest");
  await expect(page.locator("#play-title")).toHaveText("Solved in 3 moves");
  await click(page, "To the end");
  await expect(page.locator("#cube")).toHaveAccessibleName("The cube, solved");
});

test("stickers can be typed one by one, though the first 24 pass for a 2×2×2", async ({ page }) => {
  await page.goto("");
  await paste(page, CUBE.slice(0, 24));
  await expectNet(page, CUBE.slice(0, 24));
  await paste(page, CUBE);
  await expectNet(page, CUBE);
});

for (const [name, leave] of Object.entries({
  "a reload": (page) => page.reload(),
  "Back and Forward": async (page) => {
    await page.goBack();
    await page.goForward();
  },
})) {
  test(`${name} keeps a change that the address has yet to get`, async ({ page }) => {
    // The pause between two writes of the address never ends.
    await page.clock.install();
    await page.goto(`#cube=${SOLVED}`);
    await page.goto(`#cube=${CUBE}`);
    await expectNet(page, CUBE);
    await page.clock.pauseAt(Date.now() + 60_000);
    for (const index of [0, 1]) await sticker(page, index).dispatchEvent("click");
    const painted = `WW${CUBE.slice(2)}`;
    expect(page.url()).not.toContain(painted);
    await leave(page);
    await expectNet(page, painted);
    await expect(page).toHaveURL(new RegExp(painted));
  });
}

test("the paste box holds a text only while it is that of the cube", async ({ page }) => {
  const tab = (name) => page.getByRole("tab", { name }).click();
  await page.goto("");
  await paste(page, SCRAMBLE);
  await page.locator("#short").click();
  await page.locator("#edit").click();
  await expect(page.locator("#text")).toHaveValue(SCRAMBLE);
  await sticker(page, 0).click();
  await expect(page.locator("#text")).toHaveValue("");
  await expect(page.locator("#text-report")).toBeEmpty();

  await click(page, "Undo");
  await paste(page, "R Q");
  await expectVerdict(page, "This text is not a cube");
  await tab("Paint");
  await expectVerdict(page, "This cube can be solved");
  await tab("Paste");
  await expectVerdict(page, "This text is not a cube");
  await expect(page.locator("#text")).toHaveValue("R Q");
  await click(page, "Clear");
  await expect(page.locator("#text")).toHaveValue("");
  await expectVerdict(page, "48 stickers to go");
});
