import { posix } from "node:path";
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020";
import { readConfig } from "@/lib/contracts/definitions/read-config";
import { AppError } from "@/lib/contracts/errors";
import type { Place } from "./places";

const validators = new Map<string, ValidateFunction>();

/** opencode ignores keys that it does not know, whatever its schema says. */
const lenient = (schema: object) =>
  JSON.parse(
    JSON.stringify(schema, (key, value) =>
      key === "additionalProperties" && value === false ? undefined : value,
    ),
  );

async function findMisfits({ workspace, server }: Place, text: string): Promise<string[]> {
  const version = server.version ?? "";
  const validate =
    validators.get(version) ??
    new Ajv2020({ strict: false, allErrors: true, verbose: true, logger: false }).compile(
      lenient(await workspace.readConfigSchema()),
    );
  validators.set(version, validate);
  validate(readConfig(text, 1).fields ?? {});
  return (
    (validate.errors ?? [])
      // What a reference stands for is not known here.
      .filter(({ data }) => !/\{(env|file):/.test(JSON.stringify(data)))
      .sort((a, b) => b.instancePath.length - a.instancePath.length)
      .map(
        ({ instancePath, message, params }) =>
          `“${instancePath.slice(1).replaceAll("/", ".")}” ${params.allowedValues ? `must be one of ${params.allowedValues.join(", ")}` : message}`,
      )
  );
}

/** On 1.x a wrong value or a missing file takes the project down until a restart, so the server's own schema is asked too. */
export async function checkConfig(place: Place, path: string, before: string, after: string): Promise<void> {
  if (place.dialect === 2) return;
  const refuse = (cause: string) =>
    new AppError("invalid", `${cause}, so opencode 1 would refuse the whole project.`);
  const known = await findMisfits(place, before);
  const misfit = (await findMisfits(place, after)).find((each) => !known.includes(each));
  if (misfit) throw refuse(misfit);

  const referred = readConfig(before, 1).fileReferences;
  for (const reference of readConfig(after, 1).fileReferences) {
    const target = posix.join(posix.dirname(path), reference);
    if (referred.includes(reference) || /^([/~]|\w:)/.test(reference) || target.startsWith("..")) continue;
    if (!(await place.files.find(target)).exists) throw refuse(`${target} does not exist`);
  }
}
