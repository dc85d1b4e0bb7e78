import type { ReachKind } from "@/lib/contracts/grants";
import { deceptiveCharacter, type Risk } from "@/lib/contracts/risks";
import { directoryKey, isWindowsPath, isWithin, resolveKey } from "../paths";
import { findCommandRisks, findFileRisks, type Place } from "./find-risks";
import { isToldByItsStart, prefixOf } from "./programs";
import { readShell } from "./read-shell";

/** A command's words, a path's segments, or just an origin or a name. A grant covers those that begin as it does. */
export type Steps = string[];

export interface Assessment {
  risks: Risk[];
  /** What grants must cover, all of it. Empty if only an exact grant will do. */
  targets: Steps[];
  /** The grants that "always" can make, the default first. */
  offers: { kind: ReachKind; reaches: Steps[] }[];
}

/** A permission request with its tool call, before masking. */
export interface AskedCall extends Place {
  action: string;
  /** What opencode matched its rules against. */
  resources: string[];
  tool: string;
  input: Record<string, unknown>;
}

const onlyExact = (risks: Risk[] = []): Assessment => ({ risks, targets: [], offers: [] });
const text = (value: unknown) => (typeof value === "string" ? value : "");

/** An offer must cover every target, or it is none. */
function offer(kind: ReachKind, reaches: (Steps | undefined)[]): Assessment["offers"] {
  if (!reaches.every((reach) => reach !== undefined)) return [];
  return [{ kind, reaches: [...new Map(reaches.map((reach) => [reach.join("\0"), reach])).values()] }];
}

const plainArgument = /^(command|description|timeout|workdir)$/;
// cmd and PowerShell quote by other rules than the parser's, so there a plain command holds nothing to quote.
const plainOnWindows = /^[\w ./:=+-]*$/;

function assessCommand({ action, input, ...place }: AskedCall): Assessment {
  const command = text(input.command);
  const reading = readShell(command);
  const directory = resolveKey(place.directory, text(input.workdir));
  const risks = findCommandRisks(reading, { ...place, directory });
  const targets = reading.commands.map(({ words }) => words);
  const isPlain =
    action === "bash" &&
    reading.plain &&
    targets.every(isToldByItsStart) &&
    directory === place.directory &&
    Object.keys(input).every((name) => plainArgument.test(name)) &&
    (!isWindowsPath(directory) || plainOnWindows.test(command));
  return isPlain ? { risks, targets, offers: offer("command", targets.map(prefixOf)) } : onlyExact(risks);
}

const fileTools = /^(read|glob|grep|list|(edit|multiedit|write|patch|apply_patch))$/;
const patchHeader = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):([^\n]*)/gm;

/** From the call's arguments: the request leaves out where a patch moves a file to. */
function pathsOf({ input, directory }: AskedCall): string[] {
  const inPatch = [...text(input.patchText).matchAll(patchHeader)].map(([, path = ""]) => path.trim());
  const named = [input.filePath, input.path].map(text).filter(Boolean);
  const paths = [...named, ...inPatch];
  return (paths.length > 0 ? paths : ["."]).map((path) => resolveKey(directory, path));
}

/** opencode spells a path relative to one of several places. If it means another one than we do, we claim nothing. */
function agreesWithRequest({ action, resources }: AskedCall, keys: string[]): boolean {
  if (action === "grep" || action === "glob") return true;
  return resources.every((resource) => {
    const tail = directoryKey(resource.replaceAll("\\", "/"))
      .replace(/^(\.\.\/)+|^\//, "")
      .toLowerCase();
    return keys.some((key) => {
      const whole = `/${key.toLowerCase()}/`;
      return action === "external_directory"
        ? whole.includes(`/${tail.replace(/\*$/, "")}`)
        : whole.endsWith(`/${tail}/`);
    });
  });
}

/** The checkout, anything above it, a top folder and a home are as good as everything. */
function isNarrow(key: string, { checkout }: Place): boolean {
  if (isWithin(checkout, key) || isWithin(key, checkout)) return !isWithin(key, checkout);
  return !/^([a-z]:)?(\/(home|users))?(\/[^/]*)?$/i.test(key);
}

function assessFiles(call: AskedCall, writes: boolean): Assessment {
  const keys = pathsOf(call);
  const risks = findFileRisks(keys, writes, call);
  if (!agreesWithRequest(call, keys)) return onlyExact(writes ? [...risks, "not-checked"] : risks);
  const reach = (key: string) => (isNarrow(key, call) ? key.split("/") : undefined);
  const isSearch = /^(glob|grep|list)$/.test(call.tool);
  const folders = keys.map((key) => (isSearch ? key : key.slice(0, key.lastIndexOf("/"))));
  return {
    risks,
    targets: keys.map((key) => key.split("/")),
    offers: [...(isSearch ? [] : offer("path", keys.map(reach))), ...offer("folder", folders.map(reach))],
  };
}

function assessByTool(call: AskedCall): Assessment {
  const { action, tool, input, resources } = call;
  const single = (kind: ReachKind, name: string) => ({
    risks: [],
    targets: [[name]],
    offers: offer(kind, [[name]]),
  });
  if (tool === "bash") return assessCommand(call);
  const fileTool = fileTools.exec(tool);
  if (fileTool) return assessFiles(call, fileTool[1] === fileTool[2]);
  const url = URL.parse(text(input.url));
  if (action === "webfetch" && url && /^https?:$/.test(url.protocol))
    return url.username || url.password ? onlyExact(["credentials"]) : single("origin", url.origin);
  return action === "task" && resources.length === 1 ? single("subagent", text(resources[0])) : onlyExact();
}

// Files hold carriage returns and joined emoji for good reasons, so in their text only these are flagged.
const reordersOrHides = /[\u202a-\u202e\u2066-\u2069\u{e0020}-\u{e007e}]/u;

export function assessCall(asked: AskedCall, holdsSecret: boolean): Assessment {
  const call = { ...asked, directory: directoryKey(asked.directory), checkout: directoryKey(asked.checkout) };
  const assessment = assessByTool(call);
  const named = [call.input.command, ...call.resources, ...assessment.targets.flat()].map(text);
  const written = [call.input.content, call.input.newString, call.input.patchText].map(text);
  const risks = new Set(assessment.risks);
  if (holdsSecret) risks.add("credentials");
  if (
    named.some((each) => deceptiveCharacter.test(each)) ||
    written.some((each) => reordersOrHides.test(each))
  )
    risks.add("hidden-characters");
  return risks.size > 0 ? onlyExact([...risks]) : assessment;
}
