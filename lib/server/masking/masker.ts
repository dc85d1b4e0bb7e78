import { createHmac, randomBytes } from "node:crypto";
import { findSecrets, type Span } from "./find-secrets";
import { cutAtSpans, replaceSpans } from "./spans";

export interface Masker {
  text(text: string): string;
  /** The text cut at its secrets, which are the pieces with an odd index. */
  split(text: string): string[];
  /** For text that is still growing: withholds an ending that may turn out to be the start of a secret. */
  partialText(text: string): string;
  /** Masks every string of a parsed JSON value, in place. */
  json<Value>(value: Value): Value;
  /** Tells whether two texts were the same before masking, and gives away no secret in them. */
  fingerprint(text: string): string;
  setPasswords(passwords: string[]): void;
}

// opencode's own vocabulary. A password such as "text" or "build" must not rewrite it.
const structuralKey = /^(id|type|role|status|tool|agent|mode|mime|finish|kind|key|action|\w+(ID|Id))$/;
const textMime = /^text\/|json|xml|yaml|toml|javascript|x-sh/;
const dataUrlHead = /^data:([^;,]*)[^,]{0,100};base64,/;
const notBase64 = /[^A-Za-z0-9+/=]/;
const secretName = /(secret|token|passw(or)?d|(api|_)key)$/i;
const secretLabel = 'SECRET="';
const freeFormKeys = new Set(["input", "metadata", "structured"]);
const shortPassword = 8;

type Holder = Record<string, unknown>;

type Rewrite = (text: string) => string;

function passwordPattern(password: string): string {
  const literal = RegExp.escape(password);
  // A short one would otherwise punch holes in ordinary words.
  return password.length < shortPassword ? `(?<![\\w/.-])${literal}(?![\\w/-])` : literal;
}

/** An attachment is base64: a readable one is scanned decoded, any other not at all. Undefined if this is none. */
function rewriteAttachment(holder: Holder, key: string, value: string, rewrite: Rewrite): string | undefined {
  const head = key === "url" || key === "uri" ? dataUrlHead.exec(value) : null;
  const mime = head ? head[1] : key === "data" ? holder.mime : undefined;
  if (typeof mime !== "string") return undefined;
  const prefix = head?.[0] ?? "";
  const encoded = value.slice(prefix.length);
  if (notBase64.test(encoded)) return undefined;
  if (!textMime.test(mime)) return value;
  const text = Buffer.from(encoded, "base64").toString();
  const rewritten = rewrite(text);
  return rewritten === text ? value : prefix + Buffer.from(rewritten).toString("base64");
}

/** `{ API_KEY: "…" }` gives itself away only by its name, so that is scanned along with it. */
const rewriteText = (key: string, value: string, rewrite: Rewrite) =>
  secretName.test(key) ? rewrite(secretLabel + value).slice(secretLabel.length) : rewrite(value);

/** Passes every text that may hold a secret through `rewrite`, in place. */
function rewriteTexts(holder: Holder, rewrite: Rewrite, freeForm = false): void {
  for (const key of Object.keys(holder)) {
    const value = holder[key];
    if (typeof value === "string") {
      if (!freeForm && structuralKey.test(key)) continue;
      // What a model or a tool wrote is never taken for an attachment, whatever it looks like.
      const attachment = freeForm ? undefined : rewriteAttachment(holder, key, value, rewrite);
      const rewritten = attachment ?? rewriteText(key, value, rewrite);
      if (rewritten !== value) holder[key] = rewritten;
    } else if (typeof value === "object" && value !== null) {
      rewriteTexts(value as Holder, rewrite, freeForm || freeFormKeys.has(key));
    }
  }
}

export function createMasker(initialPasswords: string[] = [], key: Buffer = randomBytes(32)): Masker {
  let passwords: string[] = [];
  let knownSecrets: RegExp | undefined;

  function setPasswords(next: string[]): void {
    passwords = [...new Set(next)].filter(Boolean).sort((a, b) => b.length - a.length);
    const spellings = passwords.flatMap((password) => [
      passwordPattern(password),
      passwordPattern(encodeURIComponent(password.toWellFormed())),
      RegExp.escape(Buffer.from(`opencode:${password}`).toString("base64")),
    ]);
    knownSecrets = spellings.length > 0 ? new RegExp([...new Set(spellings)].join("|"), "g") : undefined;
  }

  function findSpans(text: string): Span[] {
    const spans = findSecrets(text);
    for (const { 0: match, index } of knownSecrets ? text.matchAll(knownSecrets) : []) {
      spans.push([index, index + match.length]);
    }
    return spans;
  }

  const maskText = (text: string) => replaceSpans(text, findSpans(text));

  function settledLength(text: string): number {
    let end = text.length;
    while (end > 0 && /[!-~]/.test(text.charAt(end - 1))) end--;
    // A password may hold spaces, so the cut may still fall inside one.
    for (const password of passwords) {
      for (let start = Math.max(0, end - password.length + 1); start < end; start++) {
        if (password.startsWith(text.slice(start, start + password.length))) end = start;
      }
    }
    return end;
  }

  setPasswords(initialPasswords);
  return {
    setPasswords,
    fingerprint: (text) => createHmac("sha256", key).update(text).digest("base64url"),
    split: (text) => cutAtSpans(text, findSpans(text)),
    text: maskText,
    partialText: (text) => maskText(text.slice(0, settledLength(text))),
    json(value) {
      const root = { value };
      const texts: string[] = [];
      rewriteTexts(root, (text) => {
        texts.push(text);
        return text;
      });
      // Nearly everything is clean, and one scan of it all costs far less than one per string.
      if (findSpans(texts.join("\n")).length > 0) rewriteTexts(root, maskText);
      return root.value;
    },
  };
}
