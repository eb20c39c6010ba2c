// Runs a crowd, one step a frame, and plots how long the steps take.
import { counted, element, input, menu, show } from "../page.js";
import type { Demo } from "../page.js";
import { scaled } from "../vec.js";
import { INK, View } from "../view.js";
import { Crowd, RADIUS, isRound } from "./crowd.js";
import type { Broad } from "./crowd.js";
import { Plot } from "./plot.js";

const BROAD_PHASES: Record<string, { kind: Broad; ink: string }> = {
  Automatic: { kind: "auto", ink: INK.green },
  Grid: { kind: "grid", ink: INK.blue },
  Tree: { kind: "tree", ink: INK.violet },
  "Brute force": { kind: "bruteForce", ink: INK.amber },
};
const MEAN_OF = 60;
const FREE_INK = "#3f7fb0";

export class CrowdDemo implements Demo {
  private readonly view = new View("crowd-view");
  private readonly plot = new Plot();
  private readonly broad = menu("broad", BROAD_PHASES);
  private readonly count = element("count", HTMLSelectElement);
  private readonly paused = input("paused");
  private crowd: Crowd | undefined;
  private latestMs: number[] = [];
  private steps = 0;

  constructor() {
    this.paused.checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
    element("broad", HTMLSelectElement).addEventListener("change", () => {
      this.crowd?.rebuild(this.broad().kind);
      this.restartCounting();
    });
    this.count.addEventListener("change", () => {
      this.crowd?.dispose();
      this.crowd = undefined;
      this.restartCounting();
    });
  }

  private restartCounting(): void {
    this.latestMs = [];
    this.steps = 0;
  }

  frame(): void {
    const { size } = this.view;
    const crowd = (this.crowd ??= new Crowd(Number(this.count.value), size.x / size.y || 1, this.broad().kind));
    if (!this.paused.checked) {
      crowd.drift();
      const ms = crowd.collide();
      this.plot.add(ms, this.broad().ink);
      if (this.latestMs.push(ms) > MEAN_OF) this.latestMs.shift();
      this.steps++;
    }
    this.draw(crowd);
    this.plot.draw();
    const meanMs = this.latestMs.reduce((sum, ms) => sum + ms, 0) / this.latestMs.length;
    show("step-time", this.steps > 0 ? `${meanMs.toFixed(2)} ms` : "paused");
    show("bodies", counted(crowd.count));
    show("contacts", counted(crowd.contactCount));
    show("steps", counted(this.steps));
  }

  private draw({ field, positions, hasContact }: Crowd): void {
    const { view } = this;
    const { pen } = view;
    view.begin(scaled(field, 0.5), view.scaleToFit(field));
    // A circle of a few pixels looks like a square, which is far cheaper to draw.
    const showsCurves = RADIUS * view.scale > 1.5;
    [FREE_INK, INK.red].forEach((ink, state) => {
      pen.fillStyle = ink;
      hasContact.forEach((value, i) => {
        if (value !== state) return;
        const x = positions[2 * i] ?? 0;
        const y = positions[2 * i + 1] ?? 0;
        if (showsCurves && isRound(i)) {
          pen.beginPath();
          pen.arc(x, y, RADIUS, 0, 2 * Math.PI);
          pen.fill();
        } else {
          pen.fillRect(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
        }
      });
    });
  }
}
