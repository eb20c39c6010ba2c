// Installs the tarball of `npm pack` in an empty project outside the checkout, with no C compiler
// on the PATH, and uses it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";

import esbuild from "esbuild";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const TSC = join(PACKAGE, "node_modules/typescript/bin/tsc");

// A box 12 high falls on a floor at y = 16, so its centre rests at 10.
const GAME = `
import { TileMap, World, box } from "abut";

const world = new World({ map: new TileMap({ cellSize: 16, cells: [[0, 0], [1, 1]] }) });
const hero = world.add({ shape: box(8, 12), pose: { x: 8, y: 0 } });
const moved = world.moveBody(hero, { x: 0, y: 1000 }, { up: { x: 0, y: -1 } });
console.log([moved.position.y, moved.onGround].join(" "));
`;
const OUTPUT = "10 true\n";

describe("the tarball", () => {
  const scratch = mkdtempSync(join(tmpdir(), "abut-tarball-"));
  const [project, bin] = [join(scratch, "game"), join(scratch, "bin")];
  const env = { PATH: bin, HOME: scratch, npm_config_update_notifier: "false" };
  const installed = (...path) => join(project, "node_modules/abut", ...path);
  const write = (name, text) => writeFileSync(join(project, name), text);

  function run(program, args, { cwd = project, status = 0 } = {}) {
    const result = spawnSync(program, args, { cwd, env, encoding: "utf8" });
    assert.equal(result.status, status, `${result.error ?? ""}${result.stdout}${result.stderr}`);
    return result.stdout;
  }

  before(() => {
    mkdirSync(project);
    mkdirSync(bin);
    const npms = process.env.PATH.split(delimiter).map((folder) => join(folder, "npm"));
    symlinkSync(npms.find(existsSync), join(bin, "npm"));
    symlinkSync(process.execPath, join(bin, "node"));

    const packed = run("npm", ["pack", "--json", "--pack-destination", scratch], { cwd: PACKAGE });
    write("package.json", JSON.stringify({ name: "game", private: true, type: "module" }));
    const tarball = join(scratch, JSON.parse(packed)[0].filename);
    run("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball]);
    write("game.js", GAME);
  });
  after(() => rmSync(scratch, { recursive: true }));

  it("holds only the built package, and brings no other", () => {
    assert.deepEqual(readdirSync(installed()).sort(), [
      "LICENSE",
      "README.md",
      "dist",
      "package.json",
    ]);
    assert.deepEqual(
      readdirSync(installed("..")).filter((name) => name[0] !== "."),
      ["abut"],
    );
  });

  it("runs in Node", () => {
    assert.equal(run("node", ["game.js"]), OUTPUT);
  });

  it("runs the first program of its README", () => {
    write("first.js", /^```js\n(.*?)^```/ms.exec(readFileSync(installed("README.md"), "utf8"))[1]);
    assert.match(run("node", ["first.js"]), /\S/);
  });

  for (const [module, resolution] of [
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ]) {
    it(`has types that pass a game and catch a mistake, with ${resolution} resolution`, () => {
      write("right.ts", GAME);
      write("wrong.ts", GAME.replace("onGround", "onFloor"));
      const options = ["--strict", "--noEmit", "--skipDefaultLibCheck", "--target", "es2022"];
      const modules = ["--module", module, "--moduleResolution", resolution];
      const errors = run("node", [TSC, ...options, ...modules, "right.ts", "wrong.ts"], {
        status: 2,
      });
      assert.match(errors, /^wrong\.ts\S+ error TS\d+: Property 'onFloor' does not exist.*\n$/);
    });
  }

  it("bundles for a browser into one script, which needs nothing of Node's", () => {
    const { outputFiles, warnings } = esbuild.buildSync({
      absWorkingDir: project,
      entryPoints: ["game.js"],
      bundle: true,
      minify: true,
      write: false,
    });
    assert.deepEqual(warnings, []);
    let printed = "";
    const console = { log: (line) => (printed += `${line}\n`) };
    runInNewContext(outputFiles[0].text, { console, atob, performance, TextDecoder, TextEncoder });
    assert.equal(printed, OUTPUT);
  });
});
