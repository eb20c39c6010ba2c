// A bar chart of the latest step times, each in the colour of the broad phase that was in use.
import { scaled } from "../vec.js";
import { INK, View } from "../view.js";

const KEPT = 240;
const MARGIN = { left: 66, right: 14, top: 44, bottom: 16 };

/** The least of 1, 2 and 5 times a power of ten that is no less than `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((lead) => lead * power >= value) ?? 10);
}

export class Plot {
  private readonly view = new View("plot");
  private readonly samples: { ms: number; color: string }[] = [];

  add(ms: number, color: string): void {
    if (this.samples.push({ ms, color }) > KEPT) this.samples.shift();
  }

  draw(): void {
    const { view, samples } = this;
    const { size } = view;
    view.begin(scaled(size, 0.5), 1);
    const right = size.x - MARGIN.right;
    const floor = size.y - MARGIN.bottom;
    // The scale follows the 97th percentile, so that a rare spike does not flatten the other bars.
    const sorted = samples.map(({ ms }) => ms).sort((a, b) => a - b);
    const most = roundUp(Math.max(0.5, 1.2 * (sorted[Math.floor(0.97 * sorted.length)] ?? 0)));
    const height = (ms: number): number => (ms / most) * (floor - MARGIN.top);
    for (const ms of [0, most / 2, most]) {
      const y = floor - height(ms);
      view.line({ x: MARGIN.left, y }, { x: right, y }, INK.edge);
      view.text(`${ms} ms`, { x: MARGIN.left - 8, y }, INK.quiet, 12, "right");
    }
    const width = (right - MARGIN.left) / KEPT;
    samples.forEach(({ ms, color }, i) => {
      view.pen.fillStyle = color;
      view.pen.fillRect(right - (samples.length - i) * width, floor, width * 0.75, -height(ms));
    });
  }
}
