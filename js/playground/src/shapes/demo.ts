// Two shapes to drag and turn, with their contact, distance, separating axes and Minkowski
// difference.
import { applyPose, box, circle, collide, distance, hull, minkowskiDifference, pill, roundedBox, turn } from "abut";
import type { Contact, Pose, Shape, Vec } from "abut";

import { button, input, isShortcut, menu, rounded, show } from "../page.js";
import type { Demo } from "../page.js";
import { ARROWS, DEGREE, ZERO, clamp, length, minus, plus, scaled } from "../vec.js";
import { INK, View, shapePath } from "../view.js";
import { findAxes } from "./axes.js";
import { RING, SHAPE_INKS, drawAxes, drawDifference } from "./draw.js";

function regular(sides: number, radius: number): Shape {
  return hull(Array.from({ length: sides }, (_, i) => scaled(turn((2 * Math.PI * i) / sides), radius)));
}

const KINDS = {
  Box: box(140, 100),
  Circle: circle(60),
  Capsule: pill(160, 70),
  "Rounded box": roundedBox(140, 100, 25),
  Triangle: regular(3, 90),
  Pentagon: regular(5, 75),
  Hexagon: regular(6, 75),
};
const KNOB = { x: 0, y: -100 };
const KNOB_REACH_PX = 18;
const KEY_MOVE = 5;
const KEY_TURNS: Partial<Record<string, number>> = { KeyQ: -5, KeyE: 5 };

/** A shape that the visitor can drag. Its kind and its angle are kept in the page's controls. */
class DraggableShape {
  readonly chosen: HTMLInputElement;
  private readonly slider: HTMLInputElement;
  private readonly kind: () => Shape;

  constructor(readonly name: string, firstKind: keyof typeof KINDS, public at: Vec, readonly ink: string) {
    const id = name.toLowerCase();
    this.chosen = input(`choose-${id}`);
    this.slider = input(`turn-${id}`);
    this.kind = menu(`kind-${id}`, KINDS, firstKind);
  }

  get shape(): Shape {
    return this.kind();
  }

  get pose(): Pose {
    return { ...this.at, angle: this.degrees * DEGREE };
  }

  get knob(): Vec {
    return applyPose(this.pose, KNOB);
  }

  get degrees(): number {
    return this.slider.valueAsNumber;
  }

  set degrees(degrees: number) {
    this.slider.valueAsNumber = ((Math.round(degrees) + 540) % 360) - 180;
  }

  moveTo({ x, y }: Vec): void {
    this.at = { x: clamp(x, -RING, RING), y: clamp(y, -RING, RING) };
  }
}

export class ShapesDemo implements Demo {
  private readonly view = new View("shapes-view");
  private readonly differenceView = new View("difference-view");
  private readonly a = new DraggableShape("A", "Box", { x: -40, y: -20 }, SHAPE_INKS[0]);
  private readonly b = new DraggableShape("B", "Triangle", { x: 40, y: 30 }, SHAPE_INKS[1]);
  private drawn = "";

  constructor() {
    this.view.onDrag((at) => this.grab(at));
    this.view.canvas.addEventListener("keydown", (event) => {
      if (!isShortcut(event) && this.press(event.code)) event.preventDefault();
    });
    button("push-out").addEventListener("click", () => {
      this.a.at = plus(this.a.at, this.contact()?.push ?? ZERO);
    });
  }

  /** The chosen shape, then the other. */
  private get draggables(): [DraggableShape, DraggableShape] {
    return this.a.chosen.checked ? [this.a, this.b] : [this.b, this.a];
  }

  private contact(): Contact | null {
    return collide(this.a.shape, this.a.pose, this.b.shape, this.b.pose);
  }

  private grab(at: Vec): ((to: Vec) => void) | undefined {
    const turned = this.draggables.find(({ knob }) => length(minus(at, knob)) * this.view.scale < KNOB_REACH_PX);
    const draggable = turned ?? this.draggables.find(({ shape, pose }) => shape.contains(at, pose));
    if (!draggable) return undefined;
    draggable.chosen.checked = true;
    const grip = minus(draggable.at, at);
    return (to) => {
      if (turned) draggable.degrees = Math.atan2(to.x - draggable.at.x, draggable.at.y - to.y) / DEGREE;
      else draggable.moveTo(plus(to, grip));
    };
  }

  private press(code: string): boolean {
    const [draggable, other] = this.draggables;
    const direction = ARROWS[code];
    const degrees = KEY_TURNS[code];
    if (direction) draggable.moveTo(plus(draggable.at, scaled(direction, KEY_MOVE)));
    else if (degrees) draggable.degrees += degrees;
    else if (code === "Space") other.chosen.checked = true;
    else return false;
    return true;
  }

  frame(): void {
    const { a, b, view } = this;
    const kinds = [a, b].map(({ shape }) => Object.values(KINDS).indexOf(shape));
    const scene = JSON.stringify([kinds, a.pose, b.pose, a.chosen.checked, view.size, devicePixelRatio]);
    if (scene === this.drawn) return;
    this.drawn = scene;

    const contact = this.contact();
    const gap = distance(a.shape, a.pose, b.shape, b.pose);
    const axes = findAxes(a, b);
    const difference = minkowskiDifference(a.shape, a.pose, b.shape, b.pose);

    view.begin(ZERO, view.scaleToFit({ x: 2.6 * RING, y: 2.6 * RING }));
    view.grid(40);
    drawAxes(view, axes);
    for (const draggable of this.draggables.reverse()) this.drawDraggable(draggable, contact !== null);
    if (contact) {
      view.stroke(shapePath(a.shape, { ...a.pose, ...plus(a.at, contact.push) }), a.ink, 1.5, true);
      view.arrow(a.at, plus(a.at, contact.push), INK.white);
    } else {
      view.line(gap.pointA, gap.pointB, INK.green, 2);
    }
    for (const { name, at, ink } of [a, b]) {
      view.dot(at, ink, 10);
      view.text(name, at, INK.grid);
    }
    for (const point of contact?.points ?? [gap.pointA, gap.pointB]) view.dot(point, contact ? INK.white : INK.green);
    drawDifference(this.differenceView, difference, contact);

    const verdict = contact ? `Hit, ${rounded(contact.depth)} deep` : gap.distance > 0 ? `${rounded(gap.distance)} apart` : "Touching";
    show("verdict", verdict).classList.toggle("hit", contact !== null);
    show("push", contact ? `${rounded(contact.push.x)}, ${rounded(contact.push.y)}` : "none");
    show("axes", `${axes.filter(({ overlap }) => overlap <= 0).length} of ${axes.length}`);
    show("origin", contact ? "inside A − B" : gap.distance > 0 ? "outside A − B" : "on the edge");
  }

  private drawDraggable(draggable: DraggableShape, isHit: boolean): void {
    const { view } = this;
    const path = shapePath(draggable.shape, draggable.pose);
    view.fill(path, isHit ? INK.red : draggable.ink, isHit ? 0.36 : 0.2);
    view.stroke(path, isHit ? INK.red : draggable.ink, draggable.chosen.checked ? 3 : 1.5);
    view.line(draggable.at, draggable.knob, `${draggable.ink}80`);
    view.dot(draggable.knob, draggable.ink, 7);
  }
}
