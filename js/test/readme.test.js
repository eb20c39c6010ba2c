// Runs the programs in the package's README.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("each program in the README prints what its comments say", () => {
  const cwd = new URL("..", import.meta.url);
  const programs = [
    ...readFileSync(new URL("README.md", cwd), "utf8").matchAll(/```js\n(.*?)```/gs),
  ];
  assert.ok(programs.length > 0);
  for (const [, input] of programs) {
    const env = { ...process.env, FORCE_COLOR: "0" };
    const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd, env, input });
    const promised = [...input.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    assert.equal(printed.toString(), promised.join(""));
  }
});
