// Generates the code that reads C results as plain objects, and that writes options into C structs.
import type { Field, Headers, Struct } from "./headers.js";

const results = `vec bounds disc interval cell cell_range piece contact hit gap tile_ref map_contact
  map_hit layer_desc layer_info change tile map_piece face found nearest world_hit body_contact
  tile_contact event stats hitbox body_desc move_hit surface move_result passenger turn_result
  reshape_result probe_result property room level_tile level_layer object level_info`.split(/\s+/);

const options = `shape_desc layer_desc tile_desc map_query list_desc world_desc hitbox body_desc
  world_query move_desc`.split(/\s+/);

/** Each key is a member that reads as null unless the member named by its value is set. */
const presentIf: Record<string, string> = {
  "found.tile": "tile.layer",
  "move_result.ground": "on_ground",
  "move_result.ceiling": "on_ceiling",
  "move_result.wall": "on_wall",
  "move_result.left_wall": "on_left_wall",
  "move_result.right_wall": "on_right_wall",
  "turn_result.found": "blocked",
  "reshape_result.blocker": "blocked",
};

/** Lists of points, and the members that count them. */
const countedBy: Record<string, string> = {
  "contact.points": "point_count",
  "piece.vertices": "count",
  "object.points": "point_count",
};

/** Members whose own members join those of the outer struct. */
const flattened = [
  "map_contact.contact",
  "body_contact.contact",
  "map_piece.piece",
  "layer_info.desc",
];

/** Members that mean nothing in JavaScript, or that hand-written code deals with. */
const hidden =
  /^(reserved(_bytes)?|status|hit|cursor|allocator|tasks|(point|hit|hitbox|height|shape|ignore|ignore_body|tile|layer|object|room|warning)_count|count|hit_capacity)$/;

const sides = ["faces", "faces_off", "solid_beyond"];

/** The endings of the `get` and `set` functions in src/values.ts for each C type. */
const accessors: Record<string, string> = {
  double: "Number",
  _Bool: "Boolean",
  uint8_t: "Byte",
  int32_t: "Int",
  uint32_t: "Bits",
  layer: "Bits",
  size_t: "Size",
  uint64_t: "Long",
  body: "Body",
  "const char *": "Text",
  vec: "Vec",
  pose: "Pose",
};

export const camel = (name: string) =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function accessorOf(field: Field): string | undefined {
  return sides.includes(field.name) ? "Sides" : accessors[field.type];
}

function fieldAt(outer: Field, path: string): Field {
  return path.split(".").reduce((field, name) => {
    const inner = field.fields.find((candidate) => candidate.name === name);
    if (!inner) throw new Error(`${outer.name} has no member ${path}`);
    return inner;
  }, outer);
}

function structOf(headers: Headers, name: string): Struct {
  const struct = headers.structs.get(name);
  if (!struct) throw new Error(`the headers have no abut_${name}`);
  return struct;
}

function reading(headers: Headers, field: Field): string | undefined {
  const at = `at + ${field.offset}`;
  const accessor = accessorOf(field);
  if (accessor) return `v.get${accessor}(${at})`;
  if (headers.enums.has(field.type)) return `enums.${camel(field.type)}[v.getBits(${at})]`;
  return results.includes(field.type) ? `${camel(`read_${field.type}`)}(${at})` : undefined;
}

function membersRead(headers: Headers, name: string, struct: Field): string[] {
  const other = (path: string) => reading(headers, fieldAt(struct, path));
  return struct.fields.flatMap((field) => {
    const path = `${name}.${field.name}`;
    if (flattened.includes(path)) return membersRead(headers, field.type, field);
    let value = hidden.test(field.name) ? undefined : reading(headers, field);
    if (path in presentIf) value = `${other(presentIf[path])} ? ${value} : null`;
    if (path in countedBy) {
      const at = `at + ${field.offset}`;
      const start = field.type.endsWith("*") ? `v.getBits(${at})` : at;
      value = `v.getVecs(${start}, ${other(countedBy[path])})`;
    }
    return value ? [`${camel(field.name)}: ${value}`] : [];
  });
}

function reader(headers: Headers, name: string): string {
  const members = membersRead(headers, name, structOf(headers, name));
  return `export function ${camel(`read_${name}`)}(at: number) {
  return { ${members.join(", ")} };
}`;
}

/** Generates the function that writes `struct`, preceded by those for the structs in it. `label` is
 * put before each key in error messages. */
function writer(headers: Headers, name: string, struct: Field, label: string): string {
  const inner: string[] = [];
  const keys: string[] = [];
  const cases: string[] = [];
  for (const field of struct.fields) {
    if (hidden.test(field.name) || field.type.includes("*")) continue;
    const key = camel(field.name);
    const given = `at + ${field.offset}, value, "${label}${key}"`;
    let write = `v.set${accessorOf(field)}(${given})`;
    if (headers.enums.has(field.type)) {
      write = `v.setChoice(${given}, enums.${camel(field.type)})`;
    } else if (!accessorOf(field)) {
      inner.push(writer(headers, `${name}_${field.name}`, field, `${key}.`));
      write = `${camel(`write_${name}_${field.name}`)}(at, value)`;
    }
    keys.push(key);
    cases.push(`      case "${key}": if (value !== undefined) ${write}; break;`);
  }
  return `${inner.join("")}
export function ${camel(`write_${name}`)}(at: number, given: unknown, others: readonly string[] = v.none) {
  const options = v.asOptions(given, "${label.slice(0, -1) || "options"}");
  for (const key in options) {
    const value = options[key];
    switch (key) {
${cases.join("\n")}
      default: v.expectKey(key, others, ${JSON.stringify(keys)});
    }
  }
}`;
}

export function structCode(headers: Headers): string {
  return [
    `import * as v from "../values.js";\nimport { enums } from "./layout.js";`,
    ...results.map((name) => reader(headers, name)),
    ...options.map((name) => writer(headers, name, structOf(headers, name), "")),
  ].join("\n");
}
