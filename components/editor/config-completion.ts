import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { getLocation } from "jsonc-parser";

/** As much of a JSON schema as completion reads. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  type?: string;
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
}

function alternativesOf(root: Schema, schema: Schema | boolean | undefined): Schema[] {
  if (typeof schema !== "object") return [];
  if (schema.$ref) return alternativesOf(root, root.$defs?.[schema.$ref.replace("#/$defs/", "")]);
  return schema.anyOf?.flatMap((each) => alternativesOf(root, each)) ?? [schema];
}

const schemasAt = (root: Schema, path: (string | number)[]) =>
  path.reduce(
    (schemas, key) =>
      schemas.flatMap(({ items, properties, additionalProperties }) =>
        alternativesOf(root, typeof key === "number" ? items : (properties?.[key] ?? additionalProperties)),
      ),
    alternativesOf(root, root),
  );

/** Keys and values, from the schema of the server's own version. */
export function completeConfig(root: Schema, context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/"?[\w$-]*/);
  if (!word || (word.text === "" && !context.explicit)) return null;
  const { path, isAtPropertyKey } = getLocation(
    context.state.doc.toString(),
    word.from + Number(word.text.startsWith('"')),
  );
  const schemas = schemasAt(root, isAtPropertyKey ? path.slice(0, -1) : path);
  const to =
    context.pos +
    Number(word.text.startsWith('"') && context.state.sliceDoc(context.pos, context.pos + 1) === '"');
  const options = isAtPropertyKey
    ? schemas.flatMap(({ properties = {} }) =>
        Object.entries(properties).map(([key, { description }]) => ({
          label: `"${key}"`,
          apply: `"${key}": `,
          info: description,
        })),
      )
    : schemas.flatMap(({ type, enum: values }) =>
        (values ?? (type === "boolean" ? [true, false] : [])).map((value) => ({
          label: JSON.stringify(value),
        })),
      );
  return { from: word.from, to, options };
}
