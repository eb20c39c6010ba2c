// Phaser reads only Tiled's JSON, which a game would export from Tiled. This example shares its
// stage with the C examples, so it converts the little of TMX that the stage uses.

const all = (parent: Element, selector: string) => [...parent.querySelectorAll(selector)];

function attributes(element: Element): Record<string, string | number> {
  return Object.fromEntries(
    [...element.attributes].map(({ name, value }) => [name, /^\d+$/.test(value) ? +value : value]),
  );
}

function property(element: Element) {
  const { name, type, value } = attributes(element);
  return { name, type, value: type === "bool" ? value === "true" : value };
}

function tileset(element: Element) {
  const { source, width, height } = attributes(all(element, "image")[0]);
  const tiles = all(element, "tile").map((tile) => ({
    ...attributes(tile),
    properties: all(tile, "property").map(property),
  }));
  return { ...attributes(element), image: source, imagewidth: width, imageheight: height, tiles };
}

function layer(element: Element) {
  const data = all(element, "data")[0].textContent.split(",").map(Number);
  return { ...attributes(element), type: "tilelayer", x: 0, y: 0, opacity: 1, visible: true, data };
}

export function tiledJson(tmx: string): object {
  const map = new DOMParser().parseFromString(tmx, "text/xml").documentElement;
  return {
    ...attributes(map),
    tilesets: all(map, "tileset").map(tileset),
    layers: all(map, "layer").map(layer),
  };
}
