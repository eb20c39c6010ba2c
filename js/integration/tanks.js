// The client's copy of the game in tests/rollback/server.c. All of its state is in the world.
import { TileMap, World, angle, applyPose, box, circle, pill, turn } from "abut";

const [COLUMNS, ROWS, CELL, ROCK, RAMP, LAYER] = [16, 12, 16, 1, 2, 1];
const [STEER, SPEED, REACH] = [0.1, 1.7, 30];
export const [AHEAD, LEFT, RIGHT, DIG, BUILD, CRATE] = ".lrdbc";

export function newGame() {
  const map = new TileMap({
    cellSize: CELL,
    width: COLUMNS,
    height: ROWS,
    cells: Array.from({ length: ROWS * COLUMNS }, (_, i) => (i % 7 === 0 ? ROCK + (i % 2) : 0)),
    solidBeyond: ["top", "bottom", "left", "right"],
  });
  map.defineTiles(LAYER, RAMP, { slope: { right: CELL } });
  const world = new World({ map });
  world.add({ shape: box(12, 8), pose: { x: 88, y: 88, angle: 0.3 } });
  world.add({ shape: pill(12, 8), pose: { x: 136, y: 88, angle: 2.9 } });
  return world;
}

function editMap(map, tank, key) {
  if (key === DIG) {
    const wall = map.ray(tank, { x: tank.turn.x * REACH, y: tank.turn.y * REACH });
    if (wall?.tile.id) map.setCell(LAYER, wall.tile.cell, 0);
  } else if (key === BUILD) {
    const behind = map.tileAt(LAYER, applyPose(tank, { x: -REACH, y: 0 }));
    if (behind) map.setCell(LAYER, behind.cell, RAMP);
  }
}

function drive(world, tank, key) {
  const pose = world.pose(tank);
  pose.turn = turn(angle(pose.turn) + ({ [LEFT]: -STEER, [RIGHT]: STEER }[key] ?? 0));
  world.setPose(tank, pose);
  editMap(world.map, pose, key);
  if (key === CRATE) world.add({ shape: circle(3), pose });
  world.moveBody(tank, { x: pose.turn.x * SPEED, y: pose.turn.y * SPEED });
}

/** `keys` has a character for each player. */
export function playFrame(world, keys) {
  const tanks = world.bodies();
  [...keys].forEach((key, player) => drive(world, tanks[player], key));
  world.step();
  world.separate();
}

export const stateOf = (world) => ({
  hash: world.hash(),
  positions: [...world.getPositions(world.bodies())],
});

export const cellsOf = (world) =>
  world.map.tilesInRange(LAYER, { x: 0, y: 0, width: COLUMNS, height: ROWS }).map(({ id }) => id);
