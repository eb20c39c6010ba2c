// Finds and fills the page's elements. Text is never written as HTML, since it may come from a
// visitor's file.

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} "${id}"`);
  return found;
}

export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);
export const button = (id: string): HTMLButtonElement => element(id, HTMLButtonElement);

/** Sets an element's text. Unchanged text is left alone, so that a screen reader does not repeat
 * it. */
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

/** Fills a menu with the names of `choices`, and returns a function that gives the current
 * choice. */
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
