#!/usr/bin/env node
import "./require-node.js";
import { existsSync } from "node:fs";

const program = new URL("../dist/cli/main.js", import.meta.url);
if (!existsSync(program)) {
  console.error(
    "Wheelhouse is not built. In a clone, run `npm start`; otherwise install it again with scripts allowed.",
  );
  process.exit(1);
}
await import(program.href);
