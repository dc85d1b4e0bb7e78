import type { Fields } from "@/lib/contracts/definitions/frontmatter";
import type { Kind } from "@/lib/contracts/definitions/paths";
import type { Settings } from "@/lib/contracts/definitions/reading";
import type { Live } from "@/lib/contracts/definitions/shapes";
import type { Dialect } from "@/lib/contracts/dialect";

// A server's definition files, and what it has made of them. This stands apart from the connection that
// syncs, because a broken file can take that down and must then still be mendable. Files are not masked here.

export interface Entry {
  name: string;
  isFolder: boolean;
  /** Differs whenever the content does, where that can be told without reading it. */
  stamp?: string;
}

/** The files of one directory. Paths are relative to it, with forward slashes. */
export interface Files {
  /** Of a folder that is known to exist; the directory itself is "". */
  list(folder: string): Promise<Entry[]>;
  /** Of a file that is known to exist. Rejects with `too_large` past `maxFileBytes`. */
  read(path: string): Promise<Buffer>;
  /** Where a path leads once links are followed. `realPath` is undefined if that cannot be told. */
  find(path: string): Promise<{ exists: boolean; realPath: string | undefined }>;
  /** Why files cannot be written, or renamed and deleted, if they cannot. */
  readLimits(): Promise<{ cannotSave: string | null; cannotRemove: string | null }>;
  write(path: string, text: string, previous: string | undefined): Promise<void>;
  /** Of a file or a folder, to a path where there is nothing yet. */
  move(from: string, to: string, isFolder: boolean): Promise<void>;
  remove(path: string, previous: string): Promise<void>;
}

/** A definition as its server reports it. An agent's rules are all that apply to it. */
export interface Loaded extends Omit<Settings, "body"> {
  kind: Kind;
  /** 2.x does not tell a command's. */
  body: string | undefined;
  isBuiltIn: boolean;
}

export interface Catalogue {
  definitions: Loaded[];
  models: Live["models"];
  /** The home directory of the server's user, or `~` where it does not say. */
  home: string;
  /** Where a command's `@path` begins, if not at the top of the checkout. */
  mentionsFrom?: string;
}

/** All else that shapes its agents. `openWorkspace` takes the secrets out. */
export interface LoadedSetup {
  /** 2.x tells each config that it read, the lowest first. One without a path came from its environment. */
  documents?: { path?: string; settings: Fields }[];
  /** 1.x tells only what they add up to. */
  merged?: Fields;
  defaultModel: string | null;
  mcp: { name: string; status: string; error?: string }[];
  plugins: { name: string; path?: string; error?: string }[];
  /** Those of plugins and of `tools` folders. 2.x does not tell. */
  tools: string[] | null;
  formatters: { name: string; enabled: boolean }[] | null;
  skills: { name: string; path: string }[];
}

export interface Workspace {
  dialect: Dialect;
  filesIn(directory: string): Files;
  findGlobalDirectory(): Promise<string>;
  /** Loads the directory, if it is not loaded yet. Without one, the server's own. */
  readCatalogue(directory: string | undefined): Promise<Catalogue>;
  /** It also starts the directory's MCP servers. */
  readSetup(directory: string | undefined): Promise<LoadedSetup>;
  /** The JSON schema of this version's `opencode.json`. */
  readConfigSchema(): Promise<object>;
  /** Paths in a directory that resemble the query, the best first. */
  findFiles(directory: string, query: string): Promise<string[]>;
  /** Only where files are not picked up by themselves. */
  reloading?: {
    /** The ids of the sessions that a reload of this directory would stop. */
    listAtWork(directory: string): Promise<string[]>;
    /** Without a directory, all of them. */
    reload(directory: string | undefined): Promise<void>;
  };
}

/** Both versions have the same ones. */
export const builtInAgents = ["build", "plan", "general", "explore", "compaction", "title", "summary"];

export const filesFound = 10;
