// The dialog that gathers six sides from the camera or from photos, and hands the cube to the editor.

import { Latest, post } from "../api.js";
import { BACK, BOTTOM, FACES, FRONT, LEFT, RIGHT, TOP } from "../cube/geometry.js";
import { button, byId, element, onClick, setText } from "../dom.js";
import { editor } from "../editor/editor.js";
import { FACE_ORDER } from "../editor/guide.js";
import { chooseWay } from "../editor/ways.js";
import { isAbort, messageOf, toast } from "../toast.js";
import { sentence } from "../words.js";
import * as camera from "./camera.js";
import { isSameSide, look } from "./faces.js";

/** @typedef {import("./faces.js").Sighting} Sighting */
/** @typedef {{ colours: string, doubtful: number[], error?: { code: string, message: string, cause?: string } }} Scan */

const PHOTO_PIXELS = 1040;

/** How to get to each side from the one before it, so that it is seen as it lies in the net. */
const TURNS = {
  [FRONT]: "Show any side to the camera.",
  [RIGHT]: "Turn the whole cube to the left, and show the next side.",
  [BACK]: "Turn it the same way, and show the third side.",
  [LEFT]: "Turn it the same way, and show the fourth side.",
  [TOP]: "Turn it once more, to the first side. Then tip the top towards the camera.",
  [BOTTOM]: "Keep tipping it the same way until the bottom faces the camera.",
};

const dialog = byId("scanner", HTMLDialogElement);
const picker = byId("scan-files", HTMLInputElement);
const visits = new Latest();
let signal = visits.next();

/** By face. @type {(Sighting | undefined)[]} */
let sides = [];
/** What the server made of six sides that are no cube. @type {Scan | undefined} */
let failed;

const nextFace = () => FACE_ORDER.find((face) => !sides[face]);

/** @param {string} problem */
function complain(problem) {
  setText("scan-problem", problem);
  byId("scan-problem").hidden = !problem;
}

/** @param {number} face */
function thumbnail(face) {
  const cells = Array.from({ length: 9 }, (_, place) => {
    const cell = element("span");
    cell.style.background = sides[face] ? `rgb(${sides[face].readings[place].join(" ")})` : "";
    return cell;
  });
  const attributes = {
    "aria-label": `${FACES[face].name}: ${sides[face] ? "scan again" : "not scanned yet"}`,
    "aria-disabled": String(!sides[face]),
    "aria-current": String(face === nextFace()),
  };
  const again = () => {
    [sides[face], failed] = [undefined, undefined];
    complain("");
    show();
    byId("scan-sides").querySelector("button")?.focus();
  };
  return element("li", {}, button(attributes, again, ...cells));
}

function show() {
  const face = nextFace();
  setText("scan-step", face === undefined ? "All six sides" : `Side ${sides.filter(Boolean).length + 1} of 6`);
  setText("scan-way", face === undefined ? "Choose a side below to scan it again." : TURNS[face]);
  byId("scan-sides").replaceChildren(...FACE_ORDER.map(thumbnail));
  byId("scan-anyway").hidden = !failed;
}

/** @param {Scan} scan */
function handOver({ colours, doubtful }) {
  dialog.close();
  editor.load(colours, doubtful);
  chooseWay("paint");
}

/**
 * @param {Sighting} sighting
 * @param {number} [face]
 */
async function take(sighting, face = nextFace()) {
  if (face === undefined) return;
  sides[face] = sighting;
  complain("");
  show();
  if (nextFace() !== undefined) return;
  /** @type {Scan} */
  const scan = await post("scan", { readings: sides.map((side) => side?.readings), any_order: true }, signal);
  // A few doubtful stickers or a misassembled cube are for the editor. Anything worse is mended by scanning again.
  const isForEditor = scan.error?.cause || (scan.error?.code === "ambiguous-cube" && scan.doubtful.length <= 12);
  if (scan.error && !isForEditor) {
    failed = scan;
    complain(sentence(scan.error.message));
    return show();
  }
  handOver(scan);
  if (!scan.error) toast("Scanned. Compare the colours with your cube.");
}

/** @param {File[]} files */
async function upload(files) {
  if (files.length > 6) return complain(`A cube has six sides, and these are ${files.length} photos.`);
  if (files.length === 6) [sides, failed] = [[], undefined];
  const problems = [];
  for (const [index, file] of files.entries()) {
    const picture = await createImageBitmap(file).catch(() => undefined);
    const sighting = picture && (await look(picture, [picture.width, picture.height], PHOTO_PIXELS, signal));
    picture?.close();
    if (sighting) await take(sighting, files.length === 6 ? index : nextFace());
    else
      problems.push(
        `${file.name} ${picture ? "shows no whole side of a 3×3×3 cube" : "is no picture that this browser reads"}.`,
      );
  }
  if (problems.length > 0) complain(problems.join(" "));
}

/** @param {boolean} isOn */
function showCamera(isOn) {
  for (const id of ["scan-view", "scan-capture"]) byId(id).hidden = !isOn;
  byId("scan-upload").classList.toggle("primary", !isOn);
}

export async function openScanner() {
  const visit = (signal = visits.next());
  [sides, failed] = [[], undefined];
  complain("");
  show();
  showCamera(false);
  byId("scan-without").hidden = true;
  dialog.showModal();
  const filming = new AbortController();
  visit.addEventListener("abort", () => filming.abort());
  try {
    await camera.start(filming.signal);
    showCamera(true);
    const isWanted = (/** @type {Sighting} */ seen) =>
      nextFace() !== undefined && !sides.some((side) => side && isSameSide(side, seen));
    await camera.watch(isWanted, take, visit);
  } catch (error) {
    filming.abort();
    if (isAbort(error)) return;
    showCamera(false);
    setText("scan-without", `${messageOf(error)} Use a photo of each side instead, in any order and any way up.`);
    byId("scan-without").hidden = false;
  }
}

dialog.addEventListener("close", () => visits.abort());
onClick("scan-capture", () => (camera.inView ? take(camera.inView) : complain("No whole side is in view.")));
onClick("scan-upload", () => picker.click());
onClick("scan-anyway", () => failed && handOver(failed));
picker.addEventListener("change", () => {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  return upload(files);
});
