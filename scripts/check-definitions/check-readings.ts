import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Fields, findLayout } from "@/lib/contracts/definitions/frontmatter";
import { expandHome } from "@/lib/contracts/definitions/merge-layers";
import { type Kind, locateDefinition } from "@/lib/contracts/definitions/paths";
import { readConfig } from "@/lib/contracts/definitions/read-config";
import {
  readDefinition,
  readWithoutFrontmatter,
  repairedOnce,
} from "@/lib/contracts/definitions/read-definition";
import type { Settings } from "@/lib/contracts/definitions/reading";
import type { Dialect } from "@/lib/contracts/dialect";
import { scanPlace } from "@/lib/server/definitions/scan-place";
import { groupLayers, hazardsOf, layersOf, mergeGroup } from "@/lib/server/definitions/survey";
import { createMasker } from "@/lib/server/masking/masker";
import { createDiskFiles } from "@/lib/server/opencode/disk-files";

export interface Expectation {
  /** Absent for a folder that stands for a whole `.opencode`. */
  installedAs?: string;
  v1: Fields;
  v2: Fields;
}

const defined = (fields: object) => JSON.parse(JSON.stringify(fields));

const recorded = (options: Fields) =>
  Object.keys(defined(options)).length > 0 ? defined(options) : undefined;

/** Our settings, in the words of the record. */
function toRecord(kind: Kind, dialect: Dialect, settings: Settings): Fields {
  const { name, description, mode, model, variant, color, hidden, steps, agent, subtask } = settings;
  const body = { chars: settings.body.length, sha256: hash("sha256", settings.body).slice(0, 16) };
  if (kind === "skill") return defined({ name, description, body });
  if (kind === "command")
    return defined({ name, description, ...(dialect === 1 && { agent, model, subtask, body }) });
  const { temperature, top_p, ...options } = settings.options ?? {};
  const [provider, ...id] = model?.split("/") ?? [];
  return defined({
    ...{ name, description, variant, color, steps, body, hidden: hidden || undefined },
    mode: mode ?? (name === "plan" || dialect === 2 ? "primary" : "all"),
    model: model && { provider, id: id.join("/") },
    ...(dialect === 1
      ? { temperature, top_p, options: recorded(options) }
      : { requestBody: recorded(settings.options ?? {}) }),
    rules: expandHome(settings.rules, dialect, "<home>").map(({ action, pattern, effect }) => [
      action,
      pattern,
      effect,
    ]),
  });
}

/** Without what is checked apart, and a 2.x skill's label and invocation flag, which we do not read. */
function comparable({
  status: _s,
  frontmatterIgnored: _f,
  secondLoad: _l,
  title: _t,
  autoinvoke: _a,
  ...record
}: Fields): Fields {
  return record;
}

function assertLoaded(kind: Kind, dialect: Dialect, settings: Settings | undefined, expected: Fields): void {
  assert.equal(settings && !settings.disabled ? "loaded" : "absent", expected.status);
  if (settings && !settings.disabled)
    assert.deepEqual(toRecord(kind, dialect, settings), comparable(expected));
}

export function checkFile(text: string, expectation: Expectation, dialect: Dialect): void {
  const expected = expectation[`v${dialect}`];
  const located = locateDefinition(`.opencode/${expectation.installedAs}`, false);
  if (!located) {
    assert.equal(expected.status, "absent");
    return;
  }
  const { settings, faults } = readDefinition(located, text, dialect);
  const harms = faults.map(({ harm }) => harm);
  if (findLayout(text)?.language === "js") {
    assert.deepEqual([settings, harms], [undefined, ["unchecked"]]);
    return;
  }

  assert.equal(harms.includes("breaks"), expected.status === "breaks-project");
  if (harms.includes("breaks")) return;
  assertLoaded(located.kind, dialect, settings, expected);
  if (!settings) assert.notDeepEqual(faults, [], "It is left out, and we give no reason.");

  const isRepaired = faults.some(({ cause }) => cause === repairedOnce);
  assert.equal(
    harms.includes("strips") && !isRepaired && settings !== undefined,
    expected.frontmatterIgnored === true,
    "Whether the frontmatter is ignored",
  );
  assert.equal(isRepaired && settings !== undefined, "secondLoad" in expected, "Whether it loads only once");
  if (expected.secondLoad)
    assertLoaded(located.kind, 1, readWithoutFrontmatter(located, text), expected.secondLoad as Fields);
}

async function scanCopy(dialect: Dialect, fill: (project: string) => void) {
  const project = mkdtempSync(join(tmpdir(), "wheelhouse-check-"));
  try {
    fill(project);
    return await scanPlace(createMasker(), { files: createDiskFiles(project), dialect, isGlobal: false });
  } finally {
    rmSync(project, { recursive: true });
  }
}

const breaksProject = (scan: Awaited<ReturnType<typeof scanCopy>>) =>
  hazardsOf("", scan).some(({ finding }) => finding.harm[1] === "breaks");

/** Of a config file we read whether it loads, and the definitions in it. */
export async function checkConfig(path: string, expectation: Expectation, dialect: Dialect): Promise<void> {
  const { status, config = {} } = expectation[`v${dialect}`] as {
    status: string;
    config?: Record<string, object>;
  };
  const scan = await scanCopy(dialect, (project) =>
    cpSync(path, join(project, expectation.installedAs ?? "")),
  );
  const { isLoaded, definitions } = readConfig(readFileSync(path, "utf8"), dialect);
  assert.equal(
    dialect === 1 && breaksProject(scan) ? "breaks-project" : isLoaded ? "loaded" : "absent",
    status,
  );
  assert.deepEqual(
    definitions.map(({ settings }) => settings.name),
    Object.keys(config.agent ?? config.agents ?? {}),
  );
}

export async function checkLayout(path: string, expectation: Expectation, dialect: Dialect): Promise<void> {
  const expected = expectation[`v${dialect}`];
  const scan = await scanCopy(dialect, (project) => {
    const folder = join(project, ".opencode");
    cpSync(path, folder, { recursive: true });
    const links = existsSync(join(path, "links.json"))
      ? JSON.parse(readFileSync(join(path, "links.json"), "utf8"))
      : {};
    for (const [link, target] of Object.entries<string>(links)) {
      mkdirSync(dirname(join(folder, link)), { recursive: true });
      symlinkSync(target, join(folder, link));
    }
  });
  assert.equal(dialect === 1 && breaksProject(scan), !Array.isArray(expected.agents));
  if (!Array.isArray(expected.agents)) return;

  const groups = [...groupLayers(layersOf("", scan)).values()];
  for (const kind of ["agent", "command", "skill"] as const) {
    const records = expected[`${kind}s`] as Fields[];
    const own = groups.filter(([first]) => first?.kind === kind);
    assert.equal(own.length, records.length);
    for (const record of records) {
      const layers = own.find(([first]) => first?.settings.name === record.name) ?? [];
      // Of two files with one name, 1.x may take either.
      const winner = expected.winnerMayVary
        ? layers.filter(({ settings }) => settings.description === record.description)
        : layers;
      assertLoaded(kind, dialect, mergeGroup(dialect, winner), { status: "loaded", ...record });
    }
  }
}
