import {
  createCssVariablesTheme,
  createHighlighterCore,
  type LanguageInput,
  type ThemedToken,
} from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

// Keyed by the names and file endings that each goes by. A grammar is fetched when first needed.
const grammars: Record<string, LanguageInput> = {
  "typescript ts mts cts": () => import("shiki/langs/typescript.mjs"),
  "tsx jsx javascript js mjs cjs": () => import("shiki/langs/tsx.mjs"),
  "shellscript bash sh shell zsh": () => import("shiki/langs/shellscript.mjs"),
  "jsonc json": () => import("shiki/langs/jsonc.mjs"),
  "python py": () => import("shiki/langs/python.mjs"),
  "rust rs": () => import("shiki/langs/rust.mjs"),
  "go golang": () => import("shiki/langs/go.mjs"),
  java: () => import("shiki/langs/java.mjs"),
  "kotlin kt": () => import("shiki/langs/kotlin.mjs"),
  swift: () => import("shiki/langs/swift.mjs"),
  "csharp cs": () => import("shiki/langs/csharp.mjs"),
  "c h cpp cc hpp": () => import("shiki/langs/c.mjs"),
  "ruby rb": () => import("shiki/langs/ruby.mjs"),
  php: () => import("shiki/langs/php.mjs"),
  sql: () => import("shiki/langs/sql.mjs"),
  "html vue svelte": () => import("shiki/langs/html.mjs"),
  "xml svg": () => import("shiki/langs/xml.mjs"),
  "css scss": () => import("shiki/langs/css.mjs"),
  "yaml yml": () => import("shiki/langs/yaml.mjs"),
  toml: () => import("shiki/langs/toml.mjs"),
  "docker dockerfile": () => import("shiki/langs/docker.mjs"),
};

const theme = createCssVariablesTheme();
const loading = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

/** Tokens by line, or undefined for a language that we have no grammar for. */
export async function highlight(code: string, language: string): Promise<ThemedToken[][] | undefined> {
  const found = Object.entries(grammars).find(([names]) => names.split(" ").includes(language.toLowerCase()));
  if (!found) return undefined;
  const [names, grammar] = found;
  const highlighter = await loading;
  await highlighter.loadLanguage(grammar);
  return highlighter.codeToTokensBase(code, {
    lang: names.split(" ")[0],
    theme,
    tokenizeMaxLineLength: 1000,
  });
}
