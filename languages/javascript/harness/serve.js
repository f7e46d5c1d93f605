// Loads function.js, finds its function, and calls it for each request; see docs/harnesses.md.
//
// The source's own built-ins are in `global`. Its values come from those, so their methods are not used here.
"use strict";

const fs = require("fs");
const vm = require("vm");
const { isMap, isSet, isStringObject } = require("util").types;

const { readSync, writeSync } = fs;
const { parse: parseAsTheirs } = global.JSON;
const THEIRS = { Map: global.Map, Set: global.Set, TypeError: global.TypeError, object: global.Object.prototype };
const { JUDGE_DRIVER, JUDGE_FUNCTION, JUDGE_RANKING } = process.env;

const PATH = `${folder}/function.js`;
const SOURCE = fs.readFileSync(PATH, "utf8");
const RANKING = JUDGE_RANKING.split(" ");
const HIDDEN = `$${Math.random().toString(36).slice(2)}`;
const BUILT_IN = new Set(Object.getOwnPropertyNames(global));
const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** @type {(line: string, descriptor?: number) => void} */
function send(line, descriptor = 4) {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(descriptor, bytes, sent);
}

const PIECE = Buffer.alloc(1 << 16);

/**
 * The next request, or nothing once there are no more. The one after it waits for the reply.
 * @type {() => string}
 */
function receive() {
  const pieces = [];
  for (let length; (length = readSync(3, PIECE)); ) {
    pieces.push(Buffer.from(PIECE.subarray(0, length)));
    if (PIECE[length - 1] === 10) break;
  }
  return Buffer.concat(pieces).toString();
}

/**
 * Reads JSON, with every integer as a BigInt if `big`.
 * @type {(text: string, big: boolean) => any}
 */
function parse(text, big) {
  if (!big) return parseAsTheirs(text);
  const marked = text.replace(TOKEN, (token) => (/^-?\d+$/.test(token) ? `"${HIDDEN}${token}"` : token));
  return parseAsTheirs(marked, (_, value) =>
    typeof value === "string" && value.startsWith(HIDDEN) ? BigInt(value.slice(HIDDEN.length)) : value,
  );
}

/** @type {(value: any) => string} */
function asJson(value) {
  if (value === null || value === undefined) return "null";
  if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (typeof value !== "object" || isStringObject(value)) return JSON.stringify(String(value));
  if (isSet(value) && value.size) return `{${Array.from(value, asJson).join()}}`;
  if (value[Symbol.iterator] && !isMap(value)) return `[${Array.from(value, asJson).join()}]`;
  const pairs = isMap(value) ? Array.from(value) : Object.entries(value);
  return `{${pairs.map(([key, item]) => `${JSON.stringify(String(key))}:${asJson(item)}`).join()}}`;
}

/**
 * An argument may have become a list that holds itself, which spoils no other result.
 * @type {(given: any[]) => string}
 */
function asLeft(given) {
  try {
    return asJson(given);
  } catch {
    return "[]";
  }
}

/** @type {(value: any) => boolean} */
function isData(value) {
  if (Array.isArray(value)) return Array.from(value).every(isData);
  if (typeof value !== "object" || value === null) return typeof value !== "function";
  return Object.getPrototypeOf(value) === THEIRS.object && Object.values(value).every(isData);
}

/**
 * An argument as one of the types that harness.toml offers.
 * @type {(value: any, forms: string) => any}
 */
function inForm(value, forms) {
  if (typeof value !== "object" || value === null) return value;
  const isList = Array.isArray(value);
  if (isList && forms.includes("set") && !Array.from(value).some(Array.isArray)) return new THEIRS.Set(value);
  for (const key of Object.keys(value)) value[key] = inForm(value[key], forms);
  if (isList || !forms.includes("map") || !Object.keys(value).every((key) => /^-?\d+$/.test(key))) return value;
  return new THEIRS.Map(Object.entries(value).map(([key, item]) => [Number(key), item]));
}

/** @type {(code: string) => boolean} */
function compiles(code) {
  try {
    return Boolean(new vm.Script(code));
  } catch {
    return false;
  }
}

/**
 * The source, with its last top-level anonymous function assigned to the hidden name.
 * Node exposes no parser, so each likely place is put to the compiler.
 * @type {() => string}
 */
function withHiddenName() {
  const likely = /(?<=^|[;,}\n]|\*\/)(?=[ \t\ufeff]*(?:async\b ?)?(?:(function[ *]*\()|[^\s;,(){}=]+\s*=>|\())/g;
  const places = Array.from(SOURCE.matchAll(likely));
  // Each try reads the whole source, so a long one is searched at its two ends only.
  places.splice(100, places.length - 200);
  for (const { index, 1: keyword } of places.reverse()) {
    const [before, rest] = [SOURCE.slice(0, index), SOURCE.slice(index)];
    const named = `${before}${before.endsWith("}") ? ";" : ""}${HIDDEN}=${rest}`;
    const atTop = compiles(before.replace(/,\s*$/, "")) && !compiles(`${before}@`);
    // Of all that can start with a bracket, only an arrow function cannot be an operand.
    if (atTop && compiles(named) && (keyword || !compiles(`${before}\n0*${rest}`))) return named;
  }
  return SOURCE;
}

/**
 * The function of that name, be it a property of the global object or a `let` or `const`.
 * @type {(name: string) => Function | undefined}
 */
function lookUp(name) {
  try {
    const value = BUILT_IN.has(name) && !SOURCE.includes(name) ? undefined : vm.runInThisContext(name);
    return typeof value === "function" ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Runs the source, and gives its function or says why there is none.
 * @type {(name: string | null) => Function | string}
 */
function load(name) {
  Object.assign(global, { require, module, exports });
  const code = name ? SOURCE : withHiddenName();
  const last = vm.runInThisContext(code, { filename: PATH, displayErrors: !compiles(code) });
  if (name) return lookUp(name) ?? `no function named ${name}`;
  const anonymous = lookUp(HIDDEN);
  if (anonymous) return anonymous;
  const words = new Set([...Object.keys(global), ...(SOURCE.match(/[a-z_$\x80-\uffff][\w$\x80-\uffff]*/gi) ?? [])]);
  const names = [...words].filter((word) => !BUILT_IN.has(word) && word !== "require" && lookUp(word));
  if (typeof last === "function" && !names.some((word) => lookUp(word) === last)) return last;
  const own = names.filter((word) => word === "f" || !String(lookUp(word)).endsWith("{ [native code] }"));
  const found = RANKING.find((word) => own.includes(word)) ?? own.pop();
  return (found && lookUp(found)) || "no function";
}

/**
 * The driver's function, or else what is wrong with it. It sees the answer as `f`.
 * @type {(f: Function) => Function | string}
 */
function driven(f) {
  try {
    const driver = vm.runInThisContext(`f=>(${JUDGE_DRIVER.replace(/;\s*$/, "")}\n)`, "driver")(f);
    return typeof driver === "function" ? driver : "it is no function";
  } catch (error) {
    return String(error);
  }
}

/** @type {(f: Function, given: any[], curry: boolean) => any} */
function call(f, given, curry) {
  // In `(a,b)=>c=>`, `b` may be a variable too.
  const taken = curry ? 1 : Math.max(f.length, 1);
  // A curried function's parameters with defaults are its variables, and must not be filled.
  const isCurried = curry || /^\([^()]*\)\s*=>\s*([\w$]+|\([^()]*\))\s*=>/.test(String(f));
  const result = f(...(isCurried ? given.slice(0, taken) : given));
  if (typeof result !== "function" || given.length <= taken) return result;
  const wasFilled = !isCurried && String(f).startsWith("(");
  return call(wasFilled ? f(...given.slice(0, taken)) : result, given.slice(taken), curry);
}

/**
 * Nothing says whether a function wants BigInts, until it is refused one for the other.
 * @type {(request: string, attempt: (big: boolean) => Promise<any>) => Promise<any>}
 */
function withEitherIntegers(request, attempt) {
  const tokens = /\d{16}/.test(request) ? (request.match(TOKEN) ?? []) : [];
  const big = tokens.some((token) => /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)));
  return attempt(big).catch((error) => {
    if (error instanceof THEIRS.TypeError && error.message.includes("BigInt")) return attempt(!big);
    throw error;
  });
}

/** @type {(iterator: Iterator<any>, count: number) => any[]} */
function first(iterator, count) {
  const items = [];
  for (let item; items.length < count && !(item = iterator.next()).done; ) items.push(item.value);
  return items;
}

/** @type {(f: Function, request: string) => Promise<string>} */
function answer(f, request) {
  const [, forms, take, changes, curry] = JSON.parse(request);
  return withEitherIntegers(request, async (big) => {
    const given = Array.from(parse(request, big)[0], (value, place) => {
      const own = forms[place].includes("bigint") ? parse(request, true)[0][place] : value;
      return /set|map/.test(forms[place]) ? inForm(own, forms[place]) : own;
    });
    let result = await call(f, given, Boolean(curry));
    if (typeof result === "function") return '{"curried":true}';
    // A function that prints may do so from a timer.
    if (result === undefined) await new Promise((resume) => process.once("beforeExit", () => setImmediate(resume)));
    if (Buffer.isBuffer(result)) result = String(result);
    if (take && result?.next) result = first(result, take);
    const returned = `"returned":${asJson(result)},"truthy":${Boolean(result)},"data":${isData(result)}`;
    const members = [result !== undefined && returned, changes && `"arguments":${asLeft(given)}`];
    return `{${members.filter(Boolean).join()}}`;
  });
}

/** @type {(error: any) => void} */
function fail(error) {
  const trace = String(error?.stack ?? error).split("\n");
  const own = trace.filter((line) => !/^\s+at /.test(line) || line.includes(PATH));
  const place = own.find((line) => /^\s+at /.test(line))?.match(/function\.js:(\d+)/);
  const line = place ? [SOURCE.split("\n")[Number(place[1]) - 1]] : [];
  // The hidden name shifts the columns, so frames give only lines.
  const frames = new Set(own.map((frame) => frame.replace(/(function\.js:\d+):\d+/, "$1")));
  const text = [...line, ...frames].join("\n");
  send(text.replaceAll(`${HIDDEN}=`, "").replaceAll(HIDDEN, "<anonymous>"), 2);
  process.exitCode = 1;
}

async function main() {
  let looks = false;
  const { argv } = process;
  Object.defineProperty(process, "argv", { get: () => ((looks = true), argv) });
  const found = load(JUDGE_FUNCTION || null);
  if (typeof found === "string") return send(JSON.stringify({ missing: `the source defines ${found}` }));
  const f = JUDGE_DRIVER ? driven(found) : found;
  if (typeof f === "string") return send(JSON.stringify({ driver: f }));
  // Parameters that get no argument are a golfer's variables, so none is required.
  const isPlain = /^(?:[\w$]+|\([\w$,\s]*\))\s*=>/.test(String(f));
  send(JSON.stringify({ most: isPlain ? f.length : null, program: looks }));
  for (let request; (request = receive()); ) {
    send(await answer(f, request).catch((error) => (fail(error), (process.exitCode = 0), '{"raised":true}')));
  }
}

main().catch(fail);
