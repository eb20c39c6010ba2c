// The player's keys, from the keyboard and from the buttons on the page.
import { element, isShortcut } from "../page.js";

export interface Keys {
  x: number;
  y: number;
  action: boolean;
}

const BINDINGS: Partial<Record<string, string>> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  Space: "action",
};

export class Pad {
  /** What each finger or physical key holds down. */
  private readonly held = new Map<number | string, string>();
  /** The keys pressed since the last step, so that a tap between two steps still counts. */
  private readonly tapped = new Set<string>();
  private readonly buttons = [...element("pad", HTMLElement).querySelectorAll("button")];

  constructor(canvas: HTMLCanvasElement) {
    const listen = (target: HTMLElement, keyFor: (code: string) => string | undefined): void => {
      target.addEventListener("keydown", (event) => {
        const key = keyFor(event.code);
        if (!key || isShortcut(event)) return;
        event.preventDefault();
        this.press(event.code, key);
      });
      target.addEventListener("keyup", (event) => this.held.delete(event.code));
      target.addEventListener("blur", () => {
        for (const holder of this.held.keys()) if (typeof holder === "string") this.held.delete(holder);
      });
    };
    listen(canvas, (code) => BINDINGS[code]);
    for (const button of this.buttons) {
      const key = button.dataset["key"] ?? "";
      listen(button, (code) => (code === "Enter" || code === "Space" ? key : BINDINGS[code]));
      button.addEventListener("pointerdown", (event) => {
        button.setPointerCapture(event.pointerId);
        this.press(event.pointerId, key);
      });
      for (const end of ["pointerup", "pointercancel"] as const) {
        button.addEventListener(end, (event) => this.held.delete(event.pointerId));
      }
      button.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  private press(holder: number | string, key: string): void {
    this.held.set(holder, key);
    this.tapped.add(key);
  }

  /** The keys for one step. */
  read(): Keys {
    const down = new Set([...this.held.values(), ...this.tapped]);
    this.tapped.clear();
    for (const button of this.buttons) button.classList.toggle("held", down.has(button.dataset["key"] ?? ""));
    const axis = (less: string, more: string): number => Number(down.has(more)) - Number(down.has(less));
    return { x: axis("left", "right"), y: axis("up", "down"), action: down.has("action") };
  }
}
