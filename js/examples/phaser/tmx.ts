// Converts TMX to Tiled's JSON, the only form that Phaser reads. A game would export JSON from
// Tiled, but this example shares its stage with the C examples. Only the parts of TMX that the
// stage uses are converted.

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

function objectLayer(element: Element) {
  const objects = all(element, "object").map(attributes);
  return { ...attributes(element), type: "objectgroup", opacity: 1, visible: true, objects };
}

export function tiledJson(tmx: string): object {
  const map = new DOMParser().parseFromString(tmx, "text/xml").documentElement;
  return {
    ...attributes(map),
    tilesets: all(map, "tileset").map(tileset),
    layers: [...all(map, "layer").map(layer), ...all(map, "objectgroup").map(objectLayer)],
  };
}
