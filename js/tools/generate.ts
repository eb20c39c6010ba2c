// Makes src/generated from the C headers and the wasm, so that no layout is written down twice.
// Usage: generate CLANG PROJECT_FOLDER WASM_FILE
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Declaration, readHeaders } from "./headers.js";
import { camel, structCode } from "./structs.js";

const [clang, root, wasm] = process.argv.slice(2);
const headers = readHeaders(clang, root);

/** Returns an enum's names in camel case, without any word that they all start with, such as
 * BROAD. */
function choices(members: [string, number][]): string[] {
  const prefix = members[0][0].replace(/_.*/, "_");
  const shared = members.every(([name]) => name.startsWith(prefix));
  return members.map(([name]) => camel(name.slice(shared ? prefix.length : 0)));
}

function layoutCode(): string {
  const constant = (name: string, value: unknown) =>
    `export const ${name} = ${JSON.stringify(value)} as const;`;
  const structs = [...headers.structs];
  const counting = [...headers.enums].filter(([, all]) => all.every(([, value], i) => value === i));
  const bits = [...headers.macros].filter(([name]) => name.startsWith("CELL_"));
  const sides =
    headers.enums.get("side")?.filter(([, bits]) => Number.isInteger(Math.log2(bits))) ?? [];
  const moveFlags = headers.enums.get("move_flag") ?? [];
  return [
    ...structs.map(([name, { size, fields }]) => {
      const offsets = fields.map((field) => [camel(field.name), field.offset]);
      return constant(camel(name), { sizeOf: size, ...Object.fromEntries(offsets) });
    }),
    constant(
      "enums",
      Object.fromEntries(counting.map(([name, all]) => [camel(name), choices(all)])),
    ),
    constant("maxPushed", Number(headers.macros.get("MAX_PUSHED"))),
    constant(
      "statuses",
      headers.enums.get("status")?.map(([name]) => name),
    ),
    constant(
      "sides",
      sides.map(([name, bit]) => [camel(name), bit]),
    ),
    constant(
      "cellBits",
      Object.fromEntries(bits.map(([name, bit]) => [name.slice(5), parseInt(bit)])),
    ),
    constant("moveFlags", Object.fromEntries(moveFlags)),
  ].join("\n");
}

/** Returns a C function's TypeScript signature. In wasm a struct is passed by its address, and
 * returned through an extra first parameter. */
function signature({ name, returns, parameters }: Declaration): string {
  const typeOf = (text: string) =>
    /^(uint64_t|abut_body|body)( \w+)?$/.test(text) ? "bigint" : "number";
  const types = parameters.map(typeOf);
  const indirect = headers.structs.has(returns);
  const list = (indirect ? ["number", ...types] : types).map((type, i) => `p${i}: ${type}`);
  return `  ${name}(${list.join(", ")}): ${indirect || returns === "void" ? "void" : typeOf(returns)};`;
}

function moduleCode(): string {
  const bytes = readFileSync(wasm);
  const foreign = WebAssembly.Module.imports(new WebAssembly.Module(bytes))
    .filter(({ module }) => module !== "host")
    .map(({ name }) => name);
  if (foreign.length > 0) throw new Error(`the wasm needs ${foreign.join(", ")}`);
  return `export interface Core {\n${headers.functions.map(signature).join("\n")}\n}
export const base64: string = "${bytes.toString("base64")}";`;
}

const folder = `${root}/js/src/generated`;
const files = { layout: layoutCode(), module: moduleCode(), structs: structCode(headers) };
mkdirSync(folder, { recursive: true });
for (const [name, code] of Object.entries(files)) {
  writeFileSync(`${folder}/${name}.ts`, `// Made by tools/generate.ts.\n${code}\n`);
}
