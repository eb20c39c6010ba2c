// Runs the stage that is chosen at 60 steps a second, with its controls.
import type { Vec } from "abut";

import { button, counted, element, input, isShortcut, rounded, show, showError } from "../page.js";
import type { Demo } from "../page.js";
import { ARROWS, ZERO } from "../vec.js";
import { View } from "../view.js";
import { Brush } from "./brush.js";
import { Cave } from "./cave.js";
import { MapPicture, aimCamera } from "./draw.js";
import { readOptions, setOptions } from "./options.js";
import { OwnMap } from "./own-map.js";
import { Pad } from "./pad.js";
import { Ramps } from "./ramps.js";
import type { Stage } from "./stage.js";

type StageName = "ramps" | "cave" | "map";

const STEP_MS = 1000 / 60;
/** The most time to catch up on in one frame. After a longer stall the game slows down instead of
 * jumping ahead. */
const MOST_OWED_MS = 100;
const MOST_MEGABYTES = 64;
const AIM_KEYS: Partial<Record<string, Vec>> = {
  KeyI: ARROWS["ArrowUp"],
  KeyJ: ARROWS["ArrowLeft"],
  KeyK: ARROWS["ArrowDown"],
  KeyL: ARROWS["ArrowRight"],
};

interface Game {
  stage: Stage;
  brush: Brush;
  picture: MapPicture;
  /** Makes the stage afresh. */
  make: () => Stage;
}

function newGame(make: () => Stage): Game {
  const stage = make();
  const brush = new Brush(stage);
  return { stage, brush, picture: new MapPicture(stage, brush.layer), make };
}

async function fetchRamps(): Promise<Game> {
  const response = await fetch("ramps.abut");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const baked = await response.arrayBuffer();
  return newGame(() => new Ramps(baked));
}

function describeTouch({ hero: { moved } }: Stage): string {
  if (moved?.stuck) return "stuck in a wall";
  const touched = [moved?.onGround && "ground", moved?.onWall && "wall", moved?.onCeiling && "ceiling"];
  return touched.filter(Boolean).join(", ") || "nothing";
}

export class PlayDemo implements Demo {
  private readonly view = new View("play-view");
  private readonly pad = new Pad(this.view.canvas);
  /** A stage keeps its state and its paint while another is shown. */
  private readonly games = new Map<StageName, Game>();
  private name: StageName = "ramps";
  private owedMs = 0;

  constructor() {
    const { view } = this;
    view.onDrag((start) => {
      let last = start;
      this.game?.brush.paintLine(start, start);
      return (to) => {
        this.game?.brush.paintLine(last, to);
        last = to;
      };
    });
    view.canvas.addEventListener("pointermove", (event) => this.game?.brush.aimAt(view.toWorld(event)));
    view.canvas.addEventListener("keydown", (event) => {
      if (isShortcut(event)) return;
      const offset = AIM_KEYS[event.code];
      if (offset) this.game?.brush.aimBy(offset);
      if (event.code === "KeyP") this.game?.brush.paint();
    });
    button("restart").addEventListener("click", () => {
      if (this.game) this.replace(this.name, newGame(this.game.make));
      view.canvas.focus();
    });
  }

  private get game(): Game | undefined {
    return this.games.get(this.name);
  }

  private replace(name: StageName, game: Game): void {
    this.games.get(name)?.stage.dispose();
    this.games.set(name, game);
  }

  async enter(name: StageName): Promise<void> {
    this.name = name;
    if (name === "cave" && !this.game) this.replace(name, newGame(() => new Cave()));
    if (name === "ramps" && !this.game) {
      try {
        this.replace(name, await fetchRamps());
      } catch (error) {
        showError("Could not load the ramp stage", error);
      }
      if (this.name !== name) return;
    }
    const stage = this.game?.stage;
    element("invitation", HTMLElement).hidden = name !== "map" || stage !== undefined;
    show("stage-name", stage?.name ?? "Your map");
    show("stage-about", stage?.about ?? "Drop a baked map anywhere on this page, or open one below.");
    show("action", stage?.action ?? "Jump");
    if (stage) {
      setOptions(stage.settings);
      this.view.canvas.focus({ preventScroll: true });
    }
  }

  /** Opens a visitor's baked map. If the file is bad this throws, and the last good map stays. */
  async open(file: File): Promise<void> {
    if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
    const baked = await file.arrayBuffer();
    this.replace("map", newGame(() => new OwnMap(file.name, baked)));
  }

  frame(elapsedMs: number): void {
    const { game, view } = this;
    show("news", game?.stage.news ?? "");
    if (!game) {
      view.begin(ZERO, 1);
      for (const id of ["position", "touching", "faces"]) show(id, "");
      return;
    }
    const { stage, brush, picture } = game;
    const options = readOptions();
    this.owedMs = Math.min(this.owedMs + elapsedMs, MOST_OWED_MS);
    for (; this.owedMs >= STEP_MS; this.owedMs -= STEP_MS) stage.step(this.pad.read(), options);

    aimCamera(view, stage);
    picture.draw(view, input("normals").checked);
    stage.draw(view);
    brush.draw(view);
    show("position", `${rounded(stage.hero.at.x)}, ${rounded(stage.hero.at.y)}`);
    show("touching", describeTouch(stage));
    show("faces", counted(picture.faceCount));
  }
}
