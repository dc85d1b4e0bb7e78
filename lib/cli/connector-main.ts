import "@/bin/require-node.js";
import { Command } from "commander";
import manifest from "@/package.json" with { type: "json" };
import { asConnect, runCommand, withPlaces } from "./command-parts";

// The one file that Wheelhouse serves as /connect.mjs.

const program = new Command("wheelhouse-connect").version(manifest.version);
void runCommand(asConnect(withPlaces(program, process.env), process.env));
