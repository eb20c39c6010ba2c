// Rollback networking: a JavaScript client mispredicts, rolls back, and must then agree bit for bit
// with a native server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";

import { Snapshot, TileMap, World } from "abut";

import { AHEAD, BUILD, CRATE, DIG, LEFT, RIGHT } from "./tanks.js";
import { cellsOf, newGame, playFrame, stateOf } from "./tanks.js";

const ROUNDS = 40;
const FRAMES_LATE = 12;

async function startServer(context) {
  const program = process.env.ABUT_ROLLBACK_SERVER;
  assert.ok(program, "ABUT_ROLLBACK_SERVER must be the path of rollback-server");
  const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
  await once(child, "spawn");
  context.after(() => child.stdin.end());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function ask(line) {
    child.stdin.write(`${line}\n`);
    const { value, done } = await lines.next();
    assert.ok(!done, "the server stopped");
    return value;
  }
  return {
    save: async () => Uint8Array.from(Buffer.from(await ask("save"), "hex")),
    async play(keys) {
      const [hash, ...positions] = (await ask(keys)).split(" ");
      return { hash: BigInt(hash), positions: positions.map(Number) };
    },
  };
}

// Returns rounds of frames, each frame with both players' keys. The second player begins each round
// by turning, so that the client's guess is always wrong.
function script() {
  let state = 1;
  const pick = (keys) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return keys[Math.floor((state / 2 ** 32) * keys.length)];
  };
  const keys = AHEAD.repeat(8) + LEFT.repeat(14) + RIGHT.repeat(4) + DIG.repeat(8) + BUILD + CRATE;
  return Array.from({ length: ROUNDS }, () =>
    Array.from({ length: FRAMES_LATE }, (_, i) => pick(keys) + (i === 0 ? RIGHT : pick(keys))),
  );
}

// In each round the client guesses that the second player presses nothing. It then learns the real
// keys, restores the snapshot that `checkpoint` made, and plays the round again.
async function mispredictAndReplay(server, checkpoint) {
  const client = newGame();
  const seen = { wrongPositions: 0, wrongCells: 0, wrongBodies: 0, contacts: 0 };
  for (const frames of script()) {
    const agreed = await checkpoint(client);
    const truth = [];
    for (const keys of frames) {
      truth.push(await server.play(keys));
      playFrame(client, keys[0] + AHEAD);
    }
    const guess = { ...stateOf(client), cells: cellsOf(client), bodies: client.bodyCount };
    assert.notEqual(guess.hash, truth.at(-1).hash);

    client.restore(agreed);
    agreed.dispose();
    frames.forEach((keys, frame) => {
      playFrame(client, keys);
      assert.deepEqual(stateOf(client), truth[frame]);
      seen.contacts += client.contacts().length;
    });
    seen.wrongPositions += !isDeepStrictEqual(
      guess.positions.slice(0, 4),
      truth.at(-1).positions.slice(0, 4),
    );
    seen.wrongCells += !isDeepStrictEqual(guess.cells, cellsOf(client));
    seen.wrongBodies += guess.bodies !== client.bodyCount;
  }
  for (const [what, count] of Object.entries(seen)) {
    assert.ok(count >= 5, `the script must exercise ${what}, but had ${count}`);
  }
  assert.deepEqual(client.save().toBytes(), await server.save());
}

test("a client rolls back to its own snapshot", async (context) => {
  await mispredictAndReplay(await startServer(context), (client) => client.save());
});

test("a client rolls back to the server's bytes", async (context) => {
  const server = await startServer(context);
  await mispredictAndReplay(server, async () => new Snapshot(await server.save()));
});

test("a client with an empty world joins halfway", async (context) => {
  const server = await startServer(context);
  const frames = script().flat();
  for (const keys of frames.splice(0, frames.length / 2)) await server.play(keys);

  const client = new World({ map: new TileMap() });
  client.restore(new Snapshot(await server.save()));
  for (const keys of frames) {
    playFrame(client, keys);
    assert.deepEqual(stateOf(client), await server.play(keys));
  }
});
