// The playground's entry point: shows the demo that the URL's hash names, and runs its frames.
import { CrowdDemo } from "./crowd/demo.js";
import { clearError, element, labelSliders, showError } from "./page.js";
import type { Demo } from "./page.js";
import { PlayDemo } from "./play/demo.js";
import { ShapesDemo } from "./shapes/demo.js";

const sections = { shapes: new ShapesDemo(), play: new PlayDemo(), crowd: new CrowdDemo() };
const updateSliderLabels = labelSliders();
let shown: Demo = sections.shapes;

function route(): void {
  const name = location.hash.slice(1);
  const isStage = name === "ramps" || name === "cave" || name === "map";
  const section = isStage ? "play" : name === "crowd" ? "crowd" : "shapes";
  for (const other of Object.keys(sections)) element(`${other}-demo`, HTMLElement).hidden = other !== section;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${isStage ? name : section}` ? "page" : null;
  }
  shown = sections[section];
  clearError();
  if (isStage) void sections.play.enter(name);
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    await sections.play.open(file);
  } catch (error) {
    showError(`Could not open ${file.name}`, error);
    return;
  }
  if (location.hash !== "#map") history.pushState(null, "", "#map");
  route();
}

const picker = element("file", HTMLInputElement);
picker.addEventListener("change", () => {
  void openFile(picker.files?.[0]);
  picker.value = ""; // So that the same file can be chosen again.
});
for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") void openFile(event.dataTransfer?.files[0]);
  });
}

let lastFrame = performance.now();
function frame(now: number): void {
  try {
    shown.frame(Math.max(now - lastFrame, 0));
  } catch (error) {
    showError("The demo stopped", error);
  }
  updateSliderLabels();
  lastFrame = now;
  requestAnimationFrame(frame);
}

addEventListener("hashchange", route);
route();
frame(lastFrame);
