import { expect, test } from "vitest";
import { setInConfig } from "./edit-config";
import { readMcpEntry, writeMcpEntry } from "./mcp-entries";

test.each(["\n", "\r\n"])("a remark stays with its entry when another is appended (%j)", (end) => {
  const lines = (...each) => each.join(end);
  expect(setInConfig(lines("{", '  "a": [', '    "x" // Why x.', "  ]", "}"), ["a", -1], "y")).toBe(
    lines("{", '  "a": [', '    "x", // Why x.', '    "y"', "  ]", "}"),
  );
  expect(setInConfig(lines("{", '  "a": 1, // Why a.', "}"), ["b", "c"], 2)).toBe(
    lines("{", '  "a": 1, // Why a.', '  "b": {', '    "c": 2', "  },", "}"),
  );
});

test("comments inside a replaced value go above its key", () => {
  expect(setInConfig('{\n  "bash": {\n    // Safe.\n    "ls": "allow"\n  }\n}', ["bash"], "deny")).toBe(
    '{\n  // Safe.\n  "bash": "deny"\n}',
  );
});

test("a command that one line cannot hold is not rewritten", () => {
  const text = JSON.stringify({ mcp: { a: { type: "local", command: ["sh", "-c", `echo "it's ok"`] } } });
  const entry = readMcpEntry(text, 1, "a");
  expect(() => writeMcpEntry(text, 1, { ...entry, target: `${entry.target} -v` }, false)).toThrow(
    /both kinds of quote/,
  );
});
