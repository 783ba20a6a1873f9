// A cube on a canvas: what it shows, from where, and the turn under way.

import { described } from "../cube/colours.js";
import { sizeOf } from "../cube/geometry.js";
import { camera, USUAL_POSE } from "./camera.js";
import { drawCube } from "./draw.js";
import { Tween } from "./tween.js";

/** @typedef {import("./draw.js").Scene} Scene */
/** @typedef {import("./camera.js").Pose} Pose */

export class CubeView {
  pose = USUAL_POSE;
  /** @type {Scene | undefined} */
  scene;
  /** @type {(import("./draw.js").Motion & { before: Scene }) | undefined} */
  #motion;
  /** @type {import("./draw.js").Target[]} */
  #targets = [];
  #screens;
  #turning = new Tween();
  #swinging = new Tween();
  #isQueued = false;

  /** @param {[HTMLCanvasElement, (pose: Pose) => Pose][]} screens each with the side that it looks from; the first is the main one */
  constructor(screens) {
    const observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        const [width, height] = [contentRect.width, contentRect.height].map((side) => side * devicePixelRatio);
        Object.assign(target, { width, height });
      }
      this.#redraw();
    });
    this.#screens = screens.map(([canvas, side]) => {
      observer.observe(canvas);
      return { canvas, side, pen: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")) };
    });
    addEventListener("preferences", () => this.#redraw());
  }

  /** Sets what the cube shows once it is at rest. @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    document.body.dataset.size = String(sizeOf(scene.stickers));
    this.#screens[0].canvas.ariaLabel = described(scene.stickers);
    this.#redraw();
  }

  /**
   * Animates a turn from the scene `before` it.
   * @param {Scene} before
   * @param {import("../cube/geometry.js").Twist} turn
   * @param {number} milliseconds for a quarter turn
   * @returns {Promise<boolean>} whether it was not cut short
   */
  async turn(before, turn, milliseconds) {
    const motion = (this.#motion = { before, turn, done: 0 });
    const finished = await this.#turning.run(milliseconds * Math.sqrt(Math.abs(turn.quarters)), (done) => {
      motion.done = done;
      this.#redraw();
    });
    if (this.#motion === motion) this.settle();
    return finished;
  }

  /** Ends the turn under way at once. */
  settle() {
    this.#turning.stop();
    this.#motion = undefined;
    this.#redraw();
  }

  /** @param {Pose} pose */
  look(pose) {
    this.#swinging.stop();
    this.pose = pose;
    this.#redraw();
  }

  /**
   * Swings round to `pose` by the shortest way, after some whole `laps`.
   * @param {Pose} pose
   */
  swing({ yaw, pitch }, laps = 0) {
    const from = this.pose;
    const way = yaw - from.yaw - 4 * Math.round((yaw - from.yaw) / 4) + 4 * laps;
    if (way === 0 && pitch === from.pitch) return this.#swinging.stop();
    this.#swinging.run(450 + 1000 * laps, (done) => {
      this.pose = { yaw: from.yaw + way * done, pitch: from.pitch + (pitch - from.pitch) * done };
      this.#redraw();
    });
  }

  /** The main canvas's camera, in its own pixels. */
  get camera() {
    const { width, height } = this.#screens[0].canvas;
    return camera(this.pose, width, height);
  }

  /** The sticker under a pointer, if there is one. @param {PointerEvent} event */
  stickerAt({ offsetX, offsetY }) {
    const { canvas, pen } = this.#screens[0];
    const [x, y] = [offsetX, offsetY].map((offset) => (offset * canvas.width) / canvas.clientWidth);
    return this.#targets.findLast(({ outline }) => pen.isPointInPath(outline, x, y))?.sticker;
  }

  /** Draws once, when the code that is running has made all of its changes. */
  #redraw() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      const scene = this.#motion?.before ?? this.scene;
      if (!scene) return;
      [this.#targets] = this.#screens.map(({ canvas: { width, height }, side, pen }) => {
        pen.clearRect(0, 0, width, height);
        return drawCube(pen, camera(side(this.pose), width, height), scene, this.#motion);
      });
    });
  }
}
