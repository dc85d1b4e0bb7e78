import { createHmac, randomBytes } from "node:crypto";
import { escapeRegExp } from "@/lib/contracts/format";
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
const shortPassword = 8;

type Holder = Record<string, unknown>;

interface Slot {
  text: string;
  write(masked: string): void;
}

function passwordPattern(password: string): string {
  const literal = escapeRegExp(password);
  // A short one would otherwise punch holes in ordinary words.
  return password.length < shortPassword ? `(?<![\\w/.-])${literal}(?![\\w/-])` : literal;
}

/** An attachment is base64: a readable one is scanned decoded, any other not at all. Undefined if this is none. */
function attachmentSlots(holder: Holder, key: string, value: string): Slot[] | undefined {
  const head = key === "url" || key === "uri" ? dataUrlHead.exec(value) : null;
  const mime = head ? head[1] : key === "data" ? holder.mime : undefined;
  const prefix = head?.[0] ?? "";
  const encoded = value.slice(prefix.length);
  if (typeof mime !== "string" || notBase64.test(encoded)) return undefined;
  const write = (masked: string) => (holder[key] = prefix + Buffer.from(masked).toString("base64"));
  return textMime.test(mime) ? [{ text: Buffer.from(encoded, "base64").toString(), write }] : [];
}

/** `{ API_KEY: "…" }` gives itself away only by its name, so that is scanned along with it. */
function textSlot(holder: Holder, key: string, value: string): Slot {
  const label = secretName.test(key) ? 'SECRET="' : "";
  return { text: label + value, write: (masked) => (holder[key] = masked.slice(label.length)) };
}

function collectSlots(holder: Holder, slots: Slot[], freeForm: boolean): void {
  for (const key in holder) {
    const value = holder[key];
    if (typeof value === "string") {
      if (!freeForm && structuralKey.test(key)) continue;
      // What a model or a tool wrote is never taken for an attachment, whatever it looks like.
      slots.push(...((!freeForm && attachmentSlots(holder, key, value)) || [textSlot(holder, key, value)]));
    } else if (typeof value === "object" && value !== null) {
      collectSlots(value as Holder, slots, freeForm || /^(input|metadata|structured)$/.test(key));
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
      escapeRegExp(Buffer.from(`opencode:${password}`).toString("base64")),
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
      const slots: Slot[] = [];
      collectSlots(root, slots, false);
      // Nearly everything is clean, and one scan of it all costs far less than one per string.
      if (findSpans(slots.map((slot) => slot.text).join("\n")).length === 0) return value;
      for (const slot of slots) {
        const masked = maskText(slot.text);
        if (masked !== slot.text) slot.write(masked);
      }
      return root.value;
    },
  };
}
