// Paints tiles onto a stage. They go in a layer of their own, so they need none of the map's ids.
import type { TileOptions, Vec } from "abut";

import { menu } from "../page.js";
import { plus } from "../vec.js";
import { INK, outline } from "../view.js";
import type { View } from "../view.js";
import type { Stage } from "./stage.js";

/** Each tile's options, given the height of a cell. A tile's id is its index here, so the eraser's
 * is 0. */
const TILES: Record<string, (height: number) => TileOptions> = {
  Eraser: () => ({}),
  Block: () => ({}),
  "Rising slope": (height) => ({ slope: { right: height } }),
  "Falling slope": (height) => ({ slope: { left: height } }),
  "One-way plank": (height) => ({ gaps: { bottom: 0.75 * height }, facesOff: ["bottom", "left", "right"] }),
};
const chosenId = menu("brush", Object.fromEntries(Object.keys(TILES).map((name, id) => [name, id])), "Block");

export class Brush {
  readonly layer: number;
  /** The cell that the brush is aimed at. Undefined until it is first aimed. */
  private cell: Vec | undefined;

  constructor(private readonly stage: Stage) {
    const { map, tileLayers } = stage;
    const [model] = tileLayers;
    if (model === undefined) {
      this.layer = map.addLayer({ cellSize: 16 });
    } else {
      const { cellSize, offset, basisX, basisY, stagger } = map.layerInfo(model);
      this.layer = map.addLayer({ cellSize, offset, basisX, basisY, stagger });
    }
    const height = map.layerInfo(this.layer).cellSize.y;
    Object.values(TILES).forEach((tile, id) => {
      if (id > 0) map.defineTiles(this.layer, id, tile(height));
    });
  }

  private cellAt(point: Vec): Vec {
    const { x, y } = this.stage.map.toCells(this.layer, point);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  aimAt(point: Vec): void {
    this.cell = this.cellAt(point);
  }

  /** Moves the aim by some cells. The first time, it starts from the hero's cell. */
  aimBy(offset: Vec): void {
    this.cell = plus(this.cell ?? this.cellAt(this.stage.hero.at), offset);
  }

  /** Replaces whatever is in the cell that the brush is aimed at. */
  paint(): void {
    if (!this.cell) return;
    const { map, tileLayers } = this.stage;
    const middle = map.toWorld(this.layer, plus(this.cell, { x: 0.5, y: 0.5 }));
    for (const layer of tileLayers) {
      const old = map.tileAt(layer, middle);
      if (old?.id) map.setCell(layer, old.cell, 0);
    }
    map.setCell(this.layer, this.cell, chosenId());
  }

  paintLine(from: Vec, to: Vec): void {
    for (const { cell } of this.stage.map.tilesOnLine(this.layer, from, to, { keep: "all" })) {
      this.cell = cell;
      this.paint();
    }
    this.aimAt(to);
  }

  draw(view: View): void {
    const bounds = this.cell && this.stage.map.tile(this.layer, this.cell)?.bounds;
    if (!bounds) return;
    const { min, max } = bounds;
    view.stroke(outline({ vertices: [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }], radius: 0 }), INK.white, 1.5);
  }
}
