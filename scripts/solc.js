#!/usr/bin/env node
// Gives npm's solc the two commands that forge, Brownie, slither and py-solc-x ask of a native compiler.
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");

function readImport(name) {
  const file = [process.cwd(), path.join(root, "node_modules")].map((dir) => path.resolve(dir, name)).find(fs.existsSync);
  return file ? { contents: fs.readFileSync(file, "utf8") } : { error: `${name} was not found` };
}

if (process.argv.includes("--version")) {
  const version = require("solc").version().replace(".Emscripten.clang", ".Linux.g++");
  console.log(`solc, the solidity compiler commandline interface\nVersion: ${version}`);
} else if (process.argv.includes("--standard-json")) {
  process.stdout.write(require("solc").compile(fs.readFileSync(0, "utf8"), { import: readImport }));
} else {
  console.error("Only --version and --standard-json are supported.");
  process.exitCode = 1;
}
