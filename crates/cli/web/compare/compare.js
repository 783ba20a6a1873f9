// The screen that runs several methods on the same cubes. Its address holds the seed, so a link repeats the run.

import { address } from "../address.js";
import { Latest, catalogue, stream } from "../api.js";
import { byId, element, onClick, setText } from "../dom.js";
import { activity } from "../solve/progress.js";
import { isAbort, messageOf } from "../toast.js";
import { methodTitle } from "../words.js";
import { charts } from "./charts.js";

const GROUPS = {
  Solvers: ["short", "shortest"],
  "Human methods": ["human"],
  "Textbook searches, for short scrambles": ["textbook"],
};
const FIRST_METHODS = "two-phase,beginner,cfop,zz,petrus,roux";
/** Every textbook search ends soon on a scramble of this length, and hardly any does on a random cube. */
const SHORT_SCRAMBLE = "5";
const UNFINISHED =
  "The server's time limit ended this comparison before every method had every cube. Try fewer cubes or methods.";

const form = byId("compare-form", HTMLFormElement);
const runs = new Latest();

const boxes = catalogue.then(({ methods, limits }) => {
  form.count.max = limits.compare_count;
  for (const [title, kinds] of Object.entries(GROUPS)) {
    const chips = methods
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ name, kind, about }) => {
        const box = element("input", { type: "checkbox", value: name });
        if (kind === "textbook")
          box.addEventListener("change", () => box.checked && (form.depth.value ||= SHORT_SCRAMBLE));
        return element("label", { class: "chip", title: about }, box, methodTitle(name));
      });
    byId("compare-methods").append(element("fieldset", {}, element("legend", {}, title), ...chips));
  }
  return [...byId("compare-methods").querySelectorAll("input")];
});

/**
 * @param {string} words
 * @param {number} [done] from 0 to 1
 */
function showActivity(words, done = 0) {
  setText("compare-activity", words);
  byId("compare-bar", HTMLProgressElement).value = done;
}

/** @param {string} problem */
function complain(problem) {
  setText("compare-failure", problem);
  byId("compare-failure").hidden = !problem;
}

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  for (const id of ["compare-running", "cancel-compare"]) byId(id).hidden = !isRunning;
}

/** @param {import("../address.js").Fields} fields */
export async function showCompare({ methods, count = "50", length = "", time = "", seed = "1" }) {
  const signal = runs.next();
  const names = (methods ?? FIRST_METHODS).split(",");
  for (const box of await boxes) box.checked = names.includes(box.value);
  [form.count.value, form.depth.value, form.time.value] = [count, length, time];
  complain("");
  showActivity("Starting…");
  showRunning(true);
  const asked = {
    methods: names,
    count: Number(count),
    seed: Number(seed),
    length: length ? Number(length) : null,
    time: time || null,
  };
  try {
    /** @type {{ complete: boolean, methods: import("../answers.js").Summary[] }} */
    const comparison = await stream("compare", asked, signal, (news) => {
      const doing = activity(news);
      if (doing) showActivity(...doing);
      if (news.event === "progress") showActivity("Solving…", news.done / news.total);
    });
    byId("charts").replaceChildren(...charts(comparison.methods));
    if (!comparison.complete) complain(UNFINISHED);
  } catch (error) {
    if (isAbort(error)) return;
    complain(messageOf(error));
  }
  showRunning(false);
}

export function stopCompare() {
  runs.abort();
  showRunning(false);
  byId("charts").replaceChildren();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const methods = (await boxes).flatMap(({ checked, value }) => (checked ? value : [])).join();
  if (methods === "") return complain("Tick at least one method.");
  const seed = String(Math.floor(Math.random() * 1e6));
  address.go({
    view: "compare",
    methods,
    count: form.count.value,
    length: form.depth.value,
    time: form.time.value,
    seed,
  });
});

onClick("cancel-compare", () => {
  stopCompare();
  byId("run-compare").focus();
});
