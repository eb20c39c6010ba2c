// The package's public API.
export { angle, applyPose, memoryBytes, poseBetween, turn, version } from "./base.js";
export type {
  BodyContact,
  BodyInfo,
  BodyOptions,
  Hitbox,
  Nearest,
  Stats,
  TileContact,
  WorldEvent,
  WorldHit,
  WorldOptions,
  WorldQuery,
} from "./bodies.js";
export type { ContactArrays } from "./contact-arrays.js";
export { AbutError, type ErrorCode } from "./errors.js";
export * from "./level.js";
export { TileMap } from "./map.js";
export { MoveFlag } from "./mover.js";
export type {
  Accept,
  BatchMoveOptions,
  MoveHit,
  MoveOptions,
  MoveResult,
  Passenger,
  PlatformResult,
  Probe,
  Prober,
  Reshape,
  Response,
  Surface,
  TurnResult,
} from "./mover.js";
export * from "./narrow.js";
export * from "./phaser.js";
export {
  box,
  capsule,
  chain,
  circle,
  compound,
  hull,
  mesh,
  minkowskiDifference,
  minkowskiSum,
  outline,
  pill,
  point,
  polygon,
  rect,
  roundedBox,
  segment,
  Shape,
} from "./shape.js";
export type { Piece, ShapeOptions } from "./shape.js";
export { Snapshot } from "./snapshot.js";
export { Cell } from "./tiles.js";
export type {
  Change,
  Face,
  LayerInfo,
  LayerOptions,
  ListOptions,
  MapContact,
  MapHit,
  MapPiece,
  MapQuery,
  Tile,
  TileIds,
  TileOptions,
} from "./tiles.js";
export type * from "./types.js";
export { World } from "./world.js";
