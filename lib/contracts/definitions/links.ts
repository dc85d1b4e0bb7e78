import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import type { Kind } from "./paths";

const listPaths: Record<Kind, string> = {
  agent: "/agents",
  command: "/commands",
  skill: "/agents/skills",
  rules: "/agents/rules",
  config: "/setup",
  text: "/setup/prompt",
};

export const listFilters = { in: parseAsString, find: parseAsString, cursor: parseAsString };
export const loadListFilters = createLoader(listFilters);
export const listUrl = (kind: Kind, placeId: string) =>
  createSerializer(listFilters)(listPaths[kind], { in: placeId });

export const editorParams = {
  in: parseAsString.withDefault(""),
  path: parseAsString.withDefault(""),
  view: parseAsStringLiteral(["form", "source", "preview"]).withDefault("form"),
  // How a file that does not exist yet begins: one of these.
  template: parseAsString,
  copy: parseAsString,
  override: parseAsString,
  revision: parseAsString,
  /** A permission request to make a rule of. */
  request: parseAsString,
};
export type EditorParams = inferParserType<typeof editorParams>;
export const loadEditorParams = createLoader(editorParams);

export const editorUrl = (kind: Kind, params: Partial<EditorParams>) =>
  createSerializer(editorParams)(`/${listPaths[kind].split("/")[1]}/edit`, params);
