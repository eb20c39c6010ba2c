// The mover's options, as the page's controls.
import type { MoveOptions, Response } from "abut";

import { element, input } from "../page.js";
import { DEGREE } from "../vec.js";
import { UP } from "./actor.js";

/** How a stage sets the controls when it begins. */
export interface Settings {
  gravity: "always" | "never" | "optional";
  step: number;
  snap: number;
  nudge: number;
  pixel: boolean;
}

const DEFAULT_MAX_SLOPE_DEGREES = 46;

const gravity = input("gravity");
const pixel = input("pixel");
const [step, snap, maxSlope, nudge] = [input("step"), input("snap"), input("max-slope"), input("nudge")];
const response = element("response", HTMLSelectElement);

export function setOptions(settings: Settings): void {
  gravity.checked = settings.gravity !== "never";
  gravity.disabled = settings.gravity !== "optional";
  pixel.checked = settings.pixel;
  step.valueAsNumber = settings.step;
  snap.valueAsNumber = settings.snap;
  nudge.valueAsNumber = settings.nudge;
  maxSlope.valueAsNumber = DEFAULT_MAX_SLOPE_DEGREES;
  response.value = "slide";
}

export function readOptions(): MoveOptions {
  for (const needsUp of [step, snap, maxSlope]) needsUp.disabled = !gravity.checked;
  return {
    nudge: nudge.valueAsNumber,
    response: response.value as Response,
    pixel: Number(pixel.checked),
    ...(gravity.checked && {
      up: UP,
      step: step.valueAsNumber,
      snap: snap.valueAsNumber,
      maxSlope: maxSlope.valueAsNumber * DEGREE,
    }),
  };
}
