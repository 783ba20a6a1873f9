// Entering a cube as text: typed, pasted, from a file or at random. The server does the reading.

import { Latest, post } from "../api.js";
import { BLANK } from "../cube/colours.js";
import { byId, element, onClick } from "../dom.js";
import { messageOf } from "../toast.js";
import { sentence } from "../words.js";
import { editor } from "./editor.js";
import { chooseWay } from "./ways.js";

/** The most that the server reads as one cube. */
const MOST_BYTES = 1 << 20;

const box = byId("text", HTMLTextAreaElement);
const file = byId("file", HTMLInputElement);
const reading = new Latest();

/**
 * The painted stickers that the text in the box goes with: those that it gave, or those that stayed when it was refused.
 * @type {{ painted: string, refusal?: { repairs?: import("../answers.js").Repair[] } }}
 */
let entered = { painted: editor.painted.join("") };

/**
 * @param {string[]} lines
 * @param {boolean} [isFault]
 */
function report(lines, isFault = false) {
  byId("text-report").replaceChildren(...lines.map((line) => element("p", {}, sentence(line))));
  box.setAttribute("aria-invalid", String(isFault));
}

/**
 * @param {Iterable<string>} colours
 * @param {string[]} lines what to say of the text
 */
function accept(colours, lines) {
  entered = { painted: [...colours].join("") };
  editor.load(colours);
  report(lines);
}

/**
 * @param {string} message
 * @param {import("../answers.js").Repair[]} [repairs]
 */
function refuse(message, repairs) {
  entered = { painted: editor.painted.join(""), refusal: { repairs } };
  editor.refuse(repairs);
  report([message], true);
}

// The box never shows one cube while another would be solved.
editor.onChange = () => {
  const painted = editor.painted.join("");
  if (painted !== entered.painted) {
    entered = { painted };
    reading.abort();
    box.value = "";
    report([]);
  } else if (entered.refusal && editor.way === "paste") editor.refuse(entered.refusal.repairs);
};

/**
 * The text's stickers, if it is colours with too many unknown ones to be a single cube.
 * @param {AbortSignal} signal
 */
async function readUnfinished(signal) {
  /** @type {import("../answers.js").Filled | undefined} */
  const filled = await post("fill", { cube: box.value }, signal).catch(() => signal.throwIfAborted());
  if (!filled?.colours.includes(BLANK)) return undefined;
  return [...filled.colours].map((colour, sticker) => (filled.forced?.includes(sticker) ? BLANK : colour));
}

/**
 * What the server makes of the text.
 * @param {number | undefined} size
 * @param {AbortSignal} signal
 * @returns {Promise<import("../answers.js").Checked>}
 */
const check = (size, signal) =>
  post("check", { cube: box.value, size }, signal).catch((failure) => {
    signal.throwIfAborted();
    return { error: { message: messageOf(failure) } };
  });

/**
 * Moves are for a cube of the editor's size, but a text that only a 3×3×3 can be is read as one.
 * @param {AbortSignal} signal
 */
async function checkEitherSize(signal) {
  if (editor.size !== 2) return check(undefined, signal);
  const small = await check(2, signal);
  if (small.error?.code !== "unreadable-cube") return small;
  const large = await check(undefined, signal);
  return large.error?.code === "unreadable-cube" ? small : large;
}

async function read() {
  const signal = reading.next();
  if (box.value.trim() === "") return accept(editor.painted, []);
  const { colours, read_as, remarks = [], error } = await checkEitherSize(signal);
  const unfinished = error?.code === "ambiguous-cube" ? await readUnfinished(signal) : undefined;
  if (unfinished) {
    accept(unfinished, ["Read as an unfinished cube, in URFDLB order"]);
  } else if (!colours || error?.code === "unreadable-cube" || error?.code === "ambiguous-cube") {
    refuse(error?.message ?? "", error?.repairs);
  } else {
    accept(colours, [`Read as ${read_as ?? "stickers"}`, ...remarks]);
  }
}

/** Shows `text` in its box, and enters the cube that it stands for. @param {string} text */
export function enterText(text) {
  chooseWay("paste");
  box.value = text;
  return read();
}

/** @param {File} chosen */
async function open(chosen) {
  if (chosen.size <= MOST_BYTES) return enterText(await chosen.text());
  chooseWay("paste");
  box.value = "";
  refuse(`${chosen.name} is larger than 1 MiB, which is too much for one cube`);
}

box.addEventListener("input", read);

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !byId("enter").hidden && !document.activeElement?.closest("textarea, dialog")) enterText(text);
});

onClick("open-file", () => file.click());
file.addEventListener("change", () => {
  if (file.files?.[0]) open(file.files[0]);
  // So that choosing the same file again is a change too.
  file.value = "";
});

onClick("random", async () => {
  const { scramble, colours } = await post("scramble", { size: editor.size }, reading.next());
  chooseWay("paste");
  box.value = scramble;
  accept(colours, ["To get this cube, make these moves on a solved one, with white on top and green facing you"]);
});
