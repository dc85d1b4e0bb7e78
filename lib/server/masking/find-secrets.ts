import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type {
  SecretLintRuleContext,
  SecretLintRuleHandlerCreator,
  SecretLintSourceCode,
} from "@secretlint/types";
import { linesWithLongWords } from "./long-words";

export type Span = [start: number, end: number];

// These report a whole address or key block, which would hide more than the secret; `patterns` covers them.
// The comment filter would let a transcript switch masking off.
const skippedRules = /basicauth|database-connection-string|privatekey|gcp|filter-comments/;

// Each pattern ends with the secret, as its only group.
const patterns = [
  /:\/\/[^\s:/@]{0,200}:([^\s/@]{3,200})(?=@)/g,
  /\b[Bb]earer ([\w.+-]{20,}=*)(?![\w/])/g,
  /[Aa]uthorization["']?: ?["']?(?:Basic|[Bb]earer) ([\w.+/-]{8,}=*)/g,
  /\b(eyJ[\w-]{10,2000}\.eyJ[\w-]{10,}\.[\w-]{10,})/g,
  /\b(sk-(?:ant|or|proj)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|[rs]k_(?:live|test)_\w{20,}|AIza[\w-]{35})/g,
  /\b(A[KS]IA[A-Z0-9]{16}\b|wheelhouse_[\w-]{43})/g,
  // A value with a digit, but not a path or a variable. After a lower-case name it must be quoted, or it is code.
  /(?:(?:_authToken|SECRET|TOKEN|PASSWORD|PASSWD|_KEY)["']?(?:=|: ?| = )["']?|(?:api_?[Kk]ey|[Ss]ecret|[Tt]oken|[Pp]assword)["']?(?:=|: ?| = )["'])((?![/.~$])(?=[^\s"']{0,100}\d)[^\s"']{8,500})/g,
];

const keyMarker = /-----(BEGIN|END) [A-Z ]{0,20}PRIVATE KEY/g;
const maxKeyLength = 13_000;
// Base64 that does not follow a command's name or flag, where it would be an operand.
const keyLine =
  /(?<![A-Za-z0-9+/]|(?:^|\s)-{0,2}[a-z]{1,20} )(?:[A-Za-z0-9+/]{40,}=*|[A-Za-z0-9+/]{2,39}={1,2}(?=[,\s]))/g;

// The rules want a key to follow something other than a letter. Chinese puts no space before one, and escapes
// such as `\n`, `%3D` and a terminal's colour codes end in a letter. All are blanked out, to the same length.
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with one
const falseLetters = /[\u0080-\uffff]+|\\[nrt]|%[2-7][A-F]|\u001b\[[\d;]*[A-Za-z]/g;

const shellSyntax = /[\s;|&<>()`"'\\]|\$[({]/;

interface Report {
  range: Span;
  message: Record<string, unknown>;
}

// The rules are called directly: secretlint's own runner is asynchronous and keeps a profile entry per call for ever.
let reports: Report[] = [];
const context = {
  createTranslator:
    () =>
    (_id: string, data: Report["message"] = {}) =>
      data,
  report: (report: Report) => reports.push(report),
} as unknown as SecretLintRuleContext;
const scanners = rules
  .filter((rule) => !skippedRules.test(rule.meta.id))
  .map((rule) => (rule as SecretLintRuleHandlerCreator).create(context, {}));

function findByRuleSet(text: string): Span[] {
  reports = [];
  const source = { content: text, filePath: ".npmrc", ext: "" } as SecretLintSourceCode;
  for (const scanner of scanners) scanner.file?.(source);
  return reports.flatMap(({ range: [from, to], message }) => {
    // Some rules report a range that starts at the setting's name, so locate the value they name.
    const nearby = text.slice(from, to + 100);
    const value = Object.values(message).find((each) => typeof each === "string" && nearby.includes(each));
    if (typeof value !== "string") return [[from, to]];
    const start = from + nearby.indexOf(value);
    return [[start, start + value.length]];
  });
}

function findByPatterns(text: string): Span[] {
  const spans: Span[] = [];
  for (const pattern of patterns) {
    for (const { 0: match, 1: secret = "", index } of text.matchAll(pattern)) {
      spans.push([index + match.length - secret.length, index + match.length]);
    }
  }
  return spans;
}

/** Looks on from a key's first line and back from its last, since output often shows only one of them. */
function findPrivateKeys(text: string): Span[] {
  const markers = [...text.matchAll(keyMarker)];
  return markers.flatMap(({ 1: edge, index }, place) => {
    const [previous, next] = [markers[place - 1]?.index ?? 0, markers[place + 1]?.index ?? text.length];
    const from = edge === "BEGIN" ? index : Math.max(previous, index - maxKeyLength);
    const to = edge === "BEGIN" ? Math.min(next, index + maxKeyLength) : index;
    return [...text.slice(from, to).matchAll(keyLine)].map(
      (line): Span => [from + line.index, from + line.index + line[0].length],
    );
  });
}

/** Where recognisable secrets are. A span ends before any shell syntax, so a mask cannot hide a command. */
export function findSecrets(original: string): Span[] {
  const text = original.replace(falseLetters, (found) => ",".repeat(found.length));
  return [
    ...(findByRuleSet(linesWithLongWords(text)).length > 0 ? findByRuleSet(text) : []),
    ...findByPatterns(text),
    ...findPrivateKeys(text),
  ].flatMap(([start, end]): Span[] => {
    const candidate = original.slice(start, end);
    const syntaxAt = candidate.search(shellSyntax);
    const isVariable = /^\$[A-Z_]+$/.test(candidate);
    if (syntaxAt === 0 || isVariable) return [];
    return [[start, syntaxAt < 0 ? end : start + syntaxAt]];
  });
}
