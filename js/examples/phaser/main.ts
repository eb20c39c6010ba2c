// The ramp stage in Phaser. Phaser loads, draws and reads the keys, and Abut does the colliding.
import { World, addPhaserLayer, mapFromPhaser } from "abut";
import * as Phaser from "phaser";

import tilesUrl from "../../../examples/ramps-tiles.png";
import stageTmx from "../../../examples/ramps.tmx";
import { HERO_SIZE, Hero, LADDER } from "./hero.js";
import { tiledJson } from "./tmx.js";

const STEP_MS = 1000 / 60;
const LADDER_TILE = 24;

class Ramps extends Phaser.Scene {
  preload(): void {
    this.load.image("girders", tilesUrl);
    this.load.tilemapTiledJSON("stage", tiledJson(stageTmx));
  }

  create(): void {
    const stage = this.make.tilemap({ key: "stage" });
    stage.addTilesetImage("girders");
    const ladders = stage.createLayer("Ladders", "girders");
    const girders = stage.createLayer("Girders", "girders");
    girders.setCollisionByExclusion([-1]);
    const { x = 0, y = 0 } = stage.findObject("Places", ({ name }) => name === "start") ?? {};
    const sprite = this.add.rectangle(x, y, HERO_SIZE.x, HERO_SIZE.y, 0x4a7dff);
    sprite.setName("hero");

    // In place of this.physics.add.existing(sprite) and this.physics.add.collider(sprite, girders):
    const map = mapFromPhaser(girders);
    addPhaserLayer(map, ladders, {
      tiles: { [LADDER_TILE]: { passable: true, category: LADDER } },
    });
    const hero = new Hero(new World({ map }), { x, y });

    const keys = this.input.keyboard?.createCursorKeys();
    if (!keys) throw new Error("This example needs a keyboard");
    let unplayedMs = 0;
    this.events.on(Phaser.Scenes.Events.UPDATE, (_now: number, elapsedMs: number) => {
      const stick = {
        x: +keys.right.isDown - +keys.left.isDown,
        y: +keys.down.isDown - +keys.up.isDown,
      };
      for (unplayedMs += elapsedMs; unplayedMs >= STEP_MS; unplayedMs -= STEP_MS) {
        hero.step(stick, keys.space.isDown);
      }
      sprite.copyPosition(hero.position);
    });
  }
}

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  scale: { parent: "stage", width: 240, height: 288, zoom: 2 },
  backgroundColor: "#100e1a",
  pixelArt: true,
  audio: { noAudio: true },
  scene: Ramps,
});
