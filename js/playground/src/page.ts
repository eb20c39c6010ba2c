// Finding and filling the page's elements. Text is only ever written as text.

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} "${id}"`);
  return found;
}

export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);
export const button = (id: string): HTMLButtonElement => element(id, HTMLButtonElement);

/** Leaves the same text alone, so that a screen reader does not say it again. */
export function show(id: string, text: string): HTMLElement {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
  return place;
}

export function showError(what: string, error: unknown): void {
  show("error", `${what}: ${error instanceof Error ? error.message : String(error)}`).scrollIntoView({
    block: "nearest",
  });
}

export function clearError(): void {
  show("error", "");
}

/** Fills a menu with the names of `choices`, and returns a reader of what is chosen. */
export function menu<T>(id: string, choices: Record<string, T>, first?: string): () => T {
  const select = element(id, HTMLSelectElement);
  select.replaceChildren(...Object.keys(choices).map((name) => new Option(name, name, false, name === first)));
  return () => choices[select.value] as T;
}

/** Puts each slider's value beside it, and returns a function that brings them up to date. */
export function labelSliders(): () => void {
  const sliders = [...document.querySelectorAll<HTMLInputElement>("input[type=range]")];
  for (const slider of sliders) {
    const label = Object.assign(document.createElement("span"), { id: `${slider.id}-value`, className: "value" });
    label.setAttribute("aria-hidden", "true");
    slider.after(label);
  }
  return () => sliders.forEach((slider) => show(`${slider.id}-value`, slider.value + (slider.dataset["unit"] ?? "")));
}

/** Whether a key is the browser's own shortcut. */
export const isShortcut = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;

export const rounded = (value: number): string => String(Math.round(value * 10) / 10);
export const counted = (count: number): string => count.toLocaleString("en");

/** One section of the page. Only the one that is shown gets frames. */
export interface Demo {
  frame(elapsedMs: number): void;
}
