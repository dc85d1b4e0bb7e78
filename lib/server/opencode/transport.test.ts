import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { pour, repeated } from "@/lib/testing/fake-opencode";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { suiteScratch } from "@/lib/testing/runtime";
import { createTransport, jsonOf } from "./transport";

const scratch = suiteScratch();
const givenUp = { code: "unreachable", message: expect.stringContaining("no answer in time") };

async function reach(answer, timeoutMs = 200) {
  const url = await startFakeServer(scratch, (_, response) =>
    answer(response.setHeader("content-type", "text/event-stream")),
  );
  return createTransport({ url, username: "", password: "" }, new AbortController().signal, timeoutMs);
}

test.each([
  ["before its headers", () => {}],
  ["in its body", (response) => response.write("data: [")],
  ["in a refusal", (response) => response.writeHead(500).write("{")],
  [
    "in a text that never ends",
    (response) =>
      pour(
        response,
        repeated((index) => (index ? " ".repeat(1000) : 'data: "')),
      ),
  ],
])("an answer or a stream that hangs %s is given up", async (_, hang) => {
  const transport = await reach(hang);
  await expect(transport.send("/")).rejects.toMatchObject(givenUp);
  await expect(transport.follow("/", 200, () => {})).rejects.toMatchObject(givenUp);
});

test("limits hold for what an answer unpacks to", async () => {
  const packed = gzipSync(JSON.stringify([" ".repeat(60 * 2 ** 20), "next"]));
  const transport = await reach(
    (response) => response.setHeader("content-encoding", "gzip").end(packed),
    60_000,
  );
  expect(jsonOf(await transport.send("/")).map((text) => text.slice(-9))).toEqual(["he rest.]", "next"]);
  await expect(transport.send("/", { maxBytes: 2 ** 20 })).rejects.toMatchObject({ code: "too_large" });
});
