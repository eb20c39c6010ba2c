// Reads the C headers: struct layouts as clang lays them out for wasm, enums and functions.
import { execFileSync } from "node:child_process";

export interface Field {
  name: string;
  type: string;
  /** In bytes, from the start of the outermost struct. */
  offset: number;
  fields: Field[];
}

export interface Struct extends Field {
  size: number;
}

export interface Declaration {
  name: string;
  returns: string;
  parameters: string[];
}

/** Structs and enums go by their names without `abut_`. */
export interface Headers {
  structs: Map<string, Struct>;
  enums: Map<string, [name: string, value: number][]>;
  functions: Declaration[];
  /** Macros, and the constants of enums with no name. */
  macros: Map<string, string>;
}

function bareType(type: string): string {
  return type.replace(/^(struct |enum )?abut_/, "").trim();
}

function parseLayout(dump: string): Struct {
  const open: Field[] = [];
  for (const [, offset, indent, text] of dump.matchAll(/^ *(\d+) \| ( *)(.+)$/gm)) {
    const [, type, name] = /^(.*?) *(\w*)$/.exec(text) ?? [];
    const field = { name, type: bareType(type), offset: Number(offset), fields: [] };
    const depth = indent.length / 2;
    open[depth - 1]?.fields.push(field);
    open[depth] = field;
  }
  return { ...open[0], size: Number(/sizeof=(\d+)/.exec(dump)?.[1]) };
}

function parseEnum(body: string): [string, number][] {
  let value = -1;
  return [...body.matchAll(/ABUT_(\w+)(?: = ([^,]+))?/g)].map(([, name, given]) => {
    value = given ? Number(given) : value + 1;
    return [name, value];
  });
}

export function readHeaders(clang: string, root: string): Headers {
  const common = ["--target=wasm32-wasi", `-I${root}/include`, "-xc", `${root}/js/wasm/host.h`];
  const run = (...flags: string[]) =>
    execFileSync(clang, [...common, ...flags], { encoding: "utf8" });
  const layouts = run("-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    .split("*** Dumping AST Record Layout")
    .slice(1)
    .map(parseLayout)
    .filter(({ name }) => name.startsWith("abut_"));
  const source = run("-E", "-P").replace(/\s+/g, " ");
  const enums = [...source.matchAll(/typedef enum abut_(\w+) \{(.*?)\}/g)];
  const functions = [...source.matchAll(/visibility\("default"\)\)\) (.*?)(abut_\w+)\((.*?)\);/g)];
  const macros = [...run("-E", "-dM").matchAll(/^#define ABUT_(\w+) (.*)$/gm)];
  macros.push(...source.matchAll(/ABUT_(MAX_\w+) = ([^,}]+)/g));
  return {
    structs: new Map(layouts.map((struct) => [bareType(struct.name), struct])),
    enums: new Map(enums.map(([, name, body]) => [name, parseEnum(body)])),
    functions: functions.map(([, returns, name, list]) => ({
      name,
      returns: bareType(returns),
      parameters: list === "void" ? [] : list.replace(/\)\(.*?\)/g, ")").split(", "),
    })),
    macros: new Map(macros.map(([, name, value]) => [name, value])),
  };
}
