// Abut beside two other packages on 10,000 moving bodies.
// docs/reference/benchmarks.md has the method.
import { cpus } from "node:os";

import { withAbut } from "./abut.js";
import { Contacts, differingPairs, type Contender } from "./contender.js";
import { makeCrowd } from "./crowd.js";
import { withDetectCollisions } from "./detect-collisions.js";
import { withRapier } from "./rapier.js";

const BODIES = 10_000;
const STEPS_A_ROUND = 10;
const ROUNDS = process.argv.includes("--quick") ? 2 : 8; // The first round only warms up.
const AIM = 3;

const crowd = makeCrowd(BODIES, ROUNDS * STEPS_A_ROUND);
const found = Array.from({ length: STEPS_A_ROUND }, () => new Contacts());

function playRound(contender: Contender, round: number) {
  const started = performance.now();
  found.forEach((contacts, i) => {
    contacts.count = 0;
    contender.step(crowd.steps[round * STEPS_A_ROUND + i], contacts);
  });
  const ms = (performance.now() - started) / STEPS_A_ROUND;
  return { ms, steps: found.map((contacts) => contacts.depthsByPair()) };
}

const rows = [withAbut, withDetectCollisions, withRapier].map((make) => ({
  contender: make(crowd),
  bestMs: Infinity,
  contacts: 0,
  otherPairs: 0,
  otherDepths: 0,
}));
const [abut, ...peers] = rows;

for (let round = 0; round < ROUNDS; round++) {
  const played = rows.map(({ contender }) => playRound(contender, round));
  rows.forEach((row, i) => {
    if (round > 0) row.bestMs = Math.min(row.bestMs, played[i].ms);
    played[i].steps.forEach((theirs, step) => {
      const ours = played[0].steps[step];
      row.contacts += theirs.size;
      for (const pair of differingPairs(ours, theirs, row.contender.slop)) {
        if (ours.has(pair) && theirs.has(pair)) row.otherDepths++;
        else row.otherPairs++;
      }
    });
  });
}

console.log("| Package | Route | ms a step | Contacts | Other pairs | Other depths |");
console.log("|---|---|--:|--:|--:|--:|");
for (const { contender, bestMs, contacts, otherPairs, otherDepths } of rows) {
  const figures = [bestMs.toFixed(2), contacts, otherPairs, otherDepths].join(" | ");
  console.log(`| \`${contender.library}\` | ${contender.route} | ${figures} |`);
}
console.log(`\nNode ${process.version}, ${cpus()[0]?.model ?? process.arch}`);

// Rapier gets a few depths wrong, so it is enough that one peer confirms all of Abut's.
const agree = peers.every((peer) => !peer.otherPairs) && peers.some((peer) => !peer.otherDepths);
if (agree) {
  const speed = Math.min(...peers.map((peer) => peer.bestMs)) / abut.bestMs;
  const verdict = `the aim of ${String(AIM)} is ${speed >= AIM ? "met" : "missed"}`;
  console.log(`Abut is ${speed.toFixed(1)} times as fast as the faster peer: ${verdict}.`);
} else {
  console.log("Not a result: the answers differ.");
  process.exitCode = 1;
}
