// Runs serve.js with built-ins of its own, since the source may assign to `Map` or change a prototype.
// @ts-check
"use strict";

const vm = require("vm");

const host = { global: globalThis, require, module, exports, process, Buffer, setImmediate, folder: __dirname };
vm.runInNewContext(require("fs").readFileSync(`${__dirname}/serve.js`, "utf8"), host, "serve.js");
