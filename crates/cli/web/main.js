// Starts the page, and shows what the address asks for.

import { address, packed, unpacked } from "./address.js";
import { byId, onClick } from "./dom.js";
import { editor } from "./editor/editor.js";
import { enterText } from "./editor/text.js";
import "./editor/turn-pad.js";
import { chooseWay } from "./editor/ways.js";
import { closePlayer } from "./player/player.js";
import { showScreen } from "./screens.js";
import "./settings.js";
import "./share.js";
import { recallChoices } from "./solve/choices.js";
import { cancelSearch, solve } from "./solve/search.js";

/** Where the user was before the comparison. @type {import("./address.js").Fields} */
let solver = {};

/** Loaded when it is first shown. @type {typeof import("./compare/compare.js") | undefined} */
let comparison;

address.follow(async (fields) => {
  cancelSearch();
  closePlayer();
  comparison?.stopCompare();
  if (fields.view === "compare") {
    showScreen("compare");
    comparison ??= await import("./compare/compare.js");
    return address.fields === fields && comparison.showCompare(fields);
  }
  const stickers = unpacked(fields.cube ?? packed(editor.painted));
  if (fields.solve) recallChoices(fields);
  if (stickers && fields.solve && !fields.again) return solve(stickers, fields);

  showScreen("enter");
  byId("again").hidden = !fields.again;
  if (!stickers) return enterText(fields.cube ?? "");
  const doubts = fields.doubts?.split(",") ?? [];
  editor.load(
    stickers,
    [...stickers.keys()].filter((sticker) => doubts.includes(String(sticker))),
  );
  if (fields.again) chooseWay("paint");
});

onClick("scan", async () => (await import("./scan/scan.js")).openScanner());
onClick("to-compare", () => {
  if (address.fields.view === "compare") return;
  solver = address.fields;
  address.go({ view: "compare" });
});
onClick("to-solver", () => {
  const { view, cube, doubts } = address.fields;
  address.go(view ? solver : { cube, doubts });
});
