import { serve } from "../launch.js";
import { click, expect, test } from "./fixtures.js";

/** The table's mean lengths, by method. */
async function means(page) {
  await page.getByRole("table").waitFor();
  const rows = await page.locator("tbody tr").all();
  const cells = await Promise.all(rows.map((row) => row.locator("th, td").allTextContents()));
  return Object.fromEntries(cells.map(([method, , mean]) => [method, Number(mean)]));
}

test("methods are compared in charts, and the address repeats the run", async ({ page }) => {
  await page.goto("#view=compare&methods=beginner&count=10");
  await page.getByLabel("Two-phase").check();
  await page.getByLabel("BFS").check();
  await expect(page.getByLabel("Scramble moves")).toHaveValue("5");
  await page.locator("#run-compare").click();
  await expect(page.locator("tbody tr")).toHaveCount(3);
  const first = await means(page);
  expect(first.BFS).toBeLessThanOrEqual(5);
  expect(first.Beginner).toBeGreaterThan(10);
  const widths = await page
    .locator(".chart")
    .first()
    .locator(".bar")
    .evaluateAll((bars) => bars.map((bar) => bar.offsetWidth));
  expect(Math.min(...widths) / Math.max(...widths)).toBeCloseTo(first.BFS / first.Beginner, 1);
  await page.reload();
  expect(await means(page)).toEqual(first);
});

test("a long comparison is cancelled", async ({ page }) => {
  await page.goto("#view=compare&methods=iddfs&count=500&length=15");
  await Promise.all([page.waitForEvent("requestfailed"), click(page, "Cancel")]);
  await expect(page.locator("#compare-running")).toBeHidden();
});

test("a comparison that the server's time limit ended says so", async ({ page }) => {
  const server = await serve(["--max-time", "1s"]);
  try {
    await page.goto(`${server.url}#view=compare&methods=beginner,iddfs&count=500&length=15`);
    await page.getByRole("table").waitFor();
    await expect(page.locator("#compare-failure")).toContainText("time limit ended this comparison");
  } finally {
    await server.stop();
  }
});
