// The cube that is being entered. Every way of entering one ends up here.

import { address, packed } from "../address.js";
import { Latest } from "../api.js";
import { BLANK, cleared, solvedCube } from "../cube/colours.js";
import { FACES, FRONT, PLACES, afterTurn, centreOf, isCentre, sizeOf } from "../cube/geometry.js";
import { byId, isTaken, onClick, setUsable } from "../dom.js";
import { offerSolves } from "../solve/choices.js";
import { toast } from "../toast.js";
import { takeStage, view } from "../view/stage.js";
import { brush, showCounts } from "./brushes.js";
import { Draft } from "./draft.js";
import { examine } from "./examine.js";
import { faceAfter, poseFor, showGuide } from "./guide.js";
import { Net } from "./net.js";
import { showRepairs, showVerdict } from "./verdict.js";

/** @typedef {import("../answers.js").Repair} Repair */

const TURN_MILLISECONDS = 170;

const draft = new Draft(cleared(solvedCube(3)), changed);
const net = new Net(paint, visit);
const examination = new Latest();
const options = byId("entry-options", HTMLFormElement);
/** @type {import("./examine.js").Findings} */
let findings = { state: "unfinished", forced: new Map() };
let face = FRONT;

/** What is painted, and what follows from it. */
const stickers = () =>
  draft.stickers.map((colour, sticker) => (colour === BLANK ? (findings.forced.get(sticker) ?? BLANK) : colour));

/** @param {Repair} [considered] a repair whose stickers to ring, in place of all the suspects */
function draw(considered) {
  const ringed = new Set(considered?.changes ?? [...(findings.failure?.suspects ?? []), ...draft.doubts]);
  const shown = stickers();
  /** @type {import("../view/draw.js").Mark[]} */
  const marks = shown.map((colour, at) =>
    ringed.has(at) ? "suspect" : colour === draft.stickers[at] ? undefined : "forced",
  );
  if (!byId("enter").hidden) view.show({ stickers: shown, marks });
  net.show({ stickers: shown, marks }, editor.way === "paint" ? face : undefined);
  showCounts(shown);
  showGuide(shown, face);
}

function changed() {
  if (byId("enter").hidden) return;
  address.note({ cube: packed(draft.stickers), doubts: draft.doubts.join() });
  setUsable("undo", draft.canUndo);
  setUsable("redo", draft.canRedo);
  options.size.value = editor.size;
  draw();
  offerSolves(examine(draft.stickers, examination.next()).then(conclude));
  editor.onChange();
}

/**
 * @param {import("./examine.js").Findings} found
 * @returns {string[] | undefined} the cube, if it is ready to be solved
 */
function conclude(found) {
  findings = found;
  draw();
  showVerdict(findings, stickers(), draft.doubts.length);
  showRepairs(findings.failure?.repairs ?? [], repair, draw);
  return findings.state === "solvable" && draft.doubts.length === 0 ? stickers() : undefined;
}

/** @param {Repair} chosen */
function repair(chosen) {
  replace([...chosen.colours]);
  byId("verdict").focus();
}

/**
 * Puts in a whole cube, of which the earlier findings say nothing.
 * @param {string[]} next
 * @param {number[]} [doubtful]
 */
function replace(next, doubtful = []) {
  forget();
  draft.set(next, doubtful);
}

function forget() {
  findings = { state: "unfinished", forced: new Map() };
}

/**
 * @param {number} sticker
 * @param {string} colour
 */
function paint(sticker, colour) {
  const next = [...draft.stickers];
  if (isCentre(editor.size, sticker) && colour !== next[sticker] && next[sticker] !== BLANK) {
    if (!options.centres.checked || colour === BLANK) {
      toast("Centres never move. If yours are arranged differently, tick “Paint the centres”.");
      return;
    }
    // Six centres keep six colours.
    const twin = FACES.map((_, side) => centreOf(side)).find((centre) => next[centre] === colour);
    if (twin !== undefined) next[twin] = next[sticker];
  }
  next[sticker] = colour;
  const doubts = draft.doubts.filter((doubt) => doubt !== sticker);
  draft.set(next, doubts);
}

/** Hands the cube on the stage to the way that is in use. */
function stage() {
  if (byId("enter").hidden) return;
  if (editor.way === "paint") takeStage({ tap }, draft.stickers.includes(BLANK) ? poseFor(face) : undefined);
  else takeStage(editor.way === "turn" ? { swipe: editor.turn } : {});
}

/** Turns to a face that the user works on. @param {number} next */
function visit(next) {
  if (editor.way !== "paint") return;
  face = next;
  takeStage({ tap }, poseFor(face));
  draw();
}

/** @param {number} sticker */
function tap(sticker) {
  face = PLACES[editor.size][sticker].face;
  paint(sticker, brush());
}

export const editor = {
  /** How the cube is being entered: "paint", "paste" or "turn". */
  way: "paint",

  /** Is called when the cube or the way has been set, also to what it was. */
  onChange() {},

  get size() {
    return sizeOf(draft.stickers);
  },

  get stickers() {
    return stickers();
  },

  /** What the user has painted, without what was filled in. */
  get painted() {
    return draft.stickers;
  },

  /**
   * Takes a whole cube. Undo brings the last one back.
   * @param {Iterable<string>} colours the initials of its stickers, or `?`
   * @param {number[]} [doubtful] stickers that the user should confirm before it is solved
   */
  load(colours, doubtful) {
    face = FRONT;
    replace([...colours], doubtful);
    stage();
  },

  /**
   * Keeps the cube, but does not let it be solved in place of a text that could not be read.
   * @param {Repair[]} [repairs] cubes that the text may have meant
   */
  refuse(repairs) {
    examination.abort();
    offerSolves(Promise.resolve(conclude({ state: "unreadable", forced: findings.forced, failure: { repairs } })));
  },

  /** @param {string} way */
  use(way) {
    editor.way = way;
    stage();
    changed();
  },

  /** @param {import("../cube/geometry.js").Twist} turn */
  turn(turn) {
    const before = stickers();
    view.turn({ stickers: before }, turn, TURN_MILLISECONDS);
    replace(afterTurn(before, turn));
  },
};

/** @param {boolean} isRedo */
function undo(isRedo) {
  if (!(isRedo ? draft.canRedo : draft.canUndo)) return;
  forget();
  if (isRedo) draft.redo();
  else draft.undo();
}

onClick("undo", () => undo(false));
onClick("redo", () => undo(true));
onClick("clear", () => editor.load(cleared(draft.stickers)));
onClick("confirm", () => replace(draft.stickers));
onClick("previous-side", () => visit(faceAfter(face, -1)));
onClick("next-side", () => visit(faceAfter(face, 1)));
byId("sizes").addEventListener("change", () => {
  const solved = solvedCube(Number(options.size.value));
  editor.load(editor.way === "turn" ? solved : cleared(solved));
});
addEventListener("keydown", (event) => {
  if (byId("enter").hidden || isTaken(event) || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  undo(key === "y" || event.shiftKey);
});
