// The screen that plays a solve, or teaches it.

import { address, packed } from "../address.js";
import { cleared, grip } from "../cube/colours.js";
import { byId, onClick, setText } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { showScreen } from "../screens.js";
import { USUAL_POSE } from "../view/camera.js";
import { takeStage, view } from "../view/stage.js";
import { METRIC_UNITS, counted, methodTitle } from "../words.js";
import { Lesson } from "./lesson.js";
import { Playback } from "./playback.js";
import { timelineOf } from "./timeline.js";
import { loadTransport, showTransport } from "./transport.js";

/** @typedef {import("../answers.js").Solved} Solved */
/** @typedef {import("./timeline.js").Timeline} Timeline */

/** @type {{ solved: Solved, timeline: Timeline, playback: Playback } | undefined} */
let open;

/** The solve that is open, if one is. */
export const playing = () => open?.solved;

/**
 * @param {Solved} solved
 * @param {Timeline} timeline
 * @param {import("../address.js").Fields} fields
 * @returns {[title: string, detail: string]}
 */
function headline({ length, optimal, lower_bound: bound }, { frames, spans, stages }, { solve = "", metric = "htm" }) {
  const moves = counted(frames.length - 1, "move");
  if (stages.length > 0) return [`${methodTitle(solve)} lesson`, `${counted(spans.length, "step")}, ${moves}`];
  const title = `Solved in ${length === undefined ? moves : counted(length, METRIC_UNITS[metric])}`;
  if (optimal) return [title, "Proven: no solution is shorter."];
  return [
    title,
    bound && solve === "optimal" ? `Not proven shortest. It takes at least ${bound}.` : "There may be a shorter way.",
  ];
}

/**
 * @param {string[]} stickers
 * @param {Solved} solved
 * @param {import("../address.js").Fields} fields
 */
export function openPlayer(stickers, solved, fields) {
  const timeline = timelineOf(stickers, solved.playback.steps);
  const lesson = new Lesson(timeline, (position) => playback.seek(position));
  let wasOver = true;
  const playback = new Playback(timeline.frames, () => {
    const { position, end } = playback;
    const { stickers } = timeline.frames[position];
    address.note({ at: position > 0 ? String(position) : undefined });
    showTransport();
    lesson.show(position);
    setText("grip", `${position === 0 ? "To start, hold your cube" : "You are now holding it"} ${grip(stickers)}.`);
    if (position === end && !wasOver) view.swing(USUAL_POSE, 1);
    wasOver = position === end;
  });
  open = { solved, timeline, playback };

  const [title, detail] = headline(solved, timeline, fields);
  setText("play-title", title);
  setText("play-detail", detail);
  byId("prove").hidden = timeline.stages.length > 0 || Boolean(solved.optimal);
  loadTransport(open);
  takeStage({});
  playback.seek(Math.trunc(Number(fields.at)) || 0);
  // Last, since it lays the page out.
  showScreen("play");
}

export function closePlayer() {
  open?.playback.close();
  open = undefined;
  loadTransport(open);
}

for (const name of /** @type {const} */ (["dim", "pauseAfterStep"])) {
  const box = byId(name, HTMLInputElement);
  box.checked = preferences[name];
  box.addEventListener("change", () => {
    prefer({ [name]: box.checked });
    open?.playback.refresh();
  });
}

onClick("mistake", () => {
  if (!open) return;
  const { solve, first, metric } = address.fields;
  address.go({ cube: packed(open.timeline.frames[open.playback.position].stickers), again: "1", solve, first, metric });
});
onClick("prove", () => address.go({ cube: address.fields.cube, solve: "optimal", metric: address.fields.metric }));
onClick("edit", () => address.go({ cube: address.fields.cube }));
onClick("another", () => address.go({ cube: packed(cleared(open?.timeline.frames[0].stickers ?? [])) }));
