// What the play demo needs from each of its games.
import type { Bounds, MapPiece, MoveOptions, TileMap } from "abut";

import type { View } from "../view.js";
import type { Actor } from "./actor.js";
import type { Settings } from "./options.js";
import type { Keys } from "./pad.js";

/** A small game, with a map to paint on and a hero who moves by the page's options. */
export interface Stage {
  readonly name: string;
  readonly about: string;
  /** What the action button does. */
  readonly action: string;
  readonly settings: Settings;
  readonly map: TileMap;
  /** The layers that the brush may erase. The brush paints on the grid of the first. */
  readonly tileLayers: readonly number[];
  readonly bounds: Bounds;
  readonly hero: Actor;
  /** The latest thing that happened. */
  readonly news: string;
  step(keys: Keys, options: MoveOptions): void;
  /** The colour of one of the stage's own tiles, as opposed to a painted tile. */
  inkOf(piece: MapPiece): string;
  /** Draws all but the map. */
  draw(view: View): void;
  dispose(): void;
}
