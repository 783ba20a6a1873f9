import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { launchOptions } from "../launch.js";
import { CUBE, click, expect, expectNet, expectVerdict, test } from "./fixtures.js";

const [WIDTH, HEIGHT] = [320, 240];
const PAINTS = {
  W: [225, 222, 205],
  R: [175, 28, 30],
  G: [25, 150, 75],
  Y: [222, 200, 35],
  O: [230, 95, 25],
  B: [20, 65, 165],
};
/** The faces, as places in URFDLB, in the order that the dialog asks for. */
const ASKED = [2, 1, 5, 4, 0, 3];

const side = (face, colours = CUBE) => colours.slice(9 * face, 9 * face + 9);

/** The pixels of a side held at a slant in its own light, before a striped wall. */
function scene(stickers, angle, light) {
  return Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
    const [x, y] = [((index % WIDTH) - 170) / 46, (Math.floor(index / WIDTH) - 115) / 46];
    const [u, v] = [x * Math.cos(angle) + y * Math.sin(angle) + 1.5, y * Math.cos(angle) - x * Math.sin(angle) + 1.5];
    if (Math.min(u, v) < 0 || Math.max(u, v) >= 3) return Math.floor(x + 9) % 2 ? [120, 100, 80] : [90, 95, 105];
    const isGap = [u, v].some((value) => Math.abs((value % 1) - 0.5) > 0.43);
    const paint = isGap ? [18, 18, 20] : (PAINTS[stickers[3 * Math.floor(v) + Math.floor(u)]] ?? [130, 60, 150]);
    return paint.map((value) => light * value);
  });
}

/** A video for Chromium's fake camera, which plays it in a loop: each side for two seconds. */
function film(path) {
  const frames = ASKED.flatMap((face, turn) => {
    const pixels = scene(side(face), 0.08 * (turn - 2), 1.05 - 0.06 * turn);
    const plane = (pixels, offset, weights) =>
      Buffer.from(pixels.map((pixel) => offset + pixel.reduce((sum, value, at) => sum + weights[at] * value, 0)));
    const halved = pixels.filter((_, index) => index % 2 === 0 && Math.floor(index / WIDTH) % 2 === 0);
    const planes = [
      plane(pixels, 16, [0.257, 0.504, 0.098]),
      plane(halved, 128, [-0.148, -0.291, 0.439]),
      plane(halved, 128, [0.439, -0.368, -0.071]),
    ];
    return Array(10).fill(Buffer.concat([Buffer.from("FRAME\n"), ...planes]));
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    Buffer.concat([Buffer.from(`YUV4MPEG2 W${WIDTH} H${HEIGHT} F5:1 Ip A1:1 C420jpeg\n`), ...frames]),
  );
}

/** A side as a PNG file, for the file picker. */
async function photo(page, stickers, angle = 0.1) {
  const encode = ([bytes, width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pixels = Uint8ClampedArray.from(atob(bytes), (letter) => letter.charCodeAt(0));
    canvas.getContext("2d").putImageData(new ImageData(pixels, width), 0, 0);
    return canvas.toDataURL().split(",")[1];
  };
  const bytes = Buffer.from(scene(stickers, angle, 1).flatMap((pixel) => [...pixel, 255])).toString("base64");
  const file = await page.evaluate(encode, [bytes, WIDTH, HEIGHT]);
  return { name: "side.png", mimeType: "image/png", buffer: Buffer.from(file, "base64") };
}

const video = join(import.meta.dirname, "../../target/tmp/browser-tests/cube.y4m");
test.use({
  launchOptions: {
    ...launchOptions,
    args: ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${video}`],
  },
});
test.beforeAll(() => film(video));

test("the camera takes each side once it is steady, and is then switched off", async ({ page, context }) => {
  await context.grantPermissions(["camera"]);
  await page.goto("");
  await click(page, "Scan");
  await expect(page.locator("#scan-outline")).toHaveAttribute("points", /\d/);
  await expect(page.locator("#scan-step")).toHaveText(/Side [2-6] of 6/);
  await expect(page.locator("#scanner")).toBeHidden({ timeout: 80_000 });
  await expectNet(page, CUBE);
  await expectVerdict(page, "This cube can be solved");
  await expect.poll(() => page.locator("#scan-video").evaluate((video) => video.srcObject.active)).toBe(false);
});

test("the camera is switched off when a failure hides its picture", async ({ page, context }) => {
  await context.grantPermissions(["camera"]);
  await page.route("**/api/face", (route) => route.abort());
  await page.goto("");
  await click(page, "Scan");
  await expect(page.locator("#scan-without")).toContainText("Use a photo of each side");
  await expect.poll(() => page.locator("#scan-video").evaluate((video) => video.srcObject.active)).toBe(false);
});

test("without a camera, photos in any order and any way up do, and a bad one is named", async ({ page }) => {
  await page.goto("");
  await click(page, "Scan");
  await expect(page.locator("#scan-without")).toContainText("Use a photo of each side");
  const picker = page.locator("#scan-files");
  await picker.setInputFiles({ name: "<b>notes.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await expect(page.getByRole("alert")).toContainText("<b>notes.png is no picture");

  const photos = await Promise.all([3, 0, 5, 1, 2, 4].map((face, turn) => photo(page, side(face), 1.5 * turn)));
  await picker.setInputFiles([...photos.slice(0, 5), photos[0]]);
  await expect(page.getByRole("button", { name: "Correct it by hand" })).toBeVisible();
  await click(page, "back: scan again");
  await picker.setInputFiles(photos[5]);
  await expectNet(page, CUBE);
});

test("stickers that the scan cannot decide are ringed in the editor until they are confirmed", async ({ page }) => {
  await page.goto("");
  await click(page, "Scan");
  // The up-front and down-back edges are covered, so they could be either way round.
  const covered = [...CUBE].map((colour, index) => ([7, 19, 34, 52].includes(index) ? "?" : colour)).join("");
  const photos = await Promise.all([0, 1, 2, 3, 4, 5].map((face) => photo(page, side(face, covered))));
  await page.locator("#scan-files").setInputFiles(photos);
  const ringed = page.locator("#net [aria-label$='check this one']");
  await expect(ringed).toHaveCount(4);
  await page.reload();
  await expectVerdict(page, "Check 4 ringed stickers");
  await page.locator("#to-solver").click();
  await click(page, "Clear");
  await expect(ringed).toHaveCount(0);
  await click(page, "Undo");
  await expect(ringed).toHaveCount(4);
  await click(page, "They are right");
  await page.reload();
  await expectVerdict(page, "This cube can be solved");
});
