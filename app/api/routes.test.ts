import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { endpoints } from "@/lib/contracts/endpoints";

const app = join(import.meta.dirname, "..");
const routeFiles = readdirSync(app, { recursive: true }).filter(
  (file) => /route\.[jt]sx?$/.test(file) && !file.includes("[...unknown]"),
);

test("every handler declares a permission, under the method and path that it is served at", async () => {
  const served = [];
  for (const file of routeFiles) {
    const path = `/${dirname(file)
      .replaceAll("\\", "/")
      .replace(/\[(\w+)\]/g, "{$1}")}`;
    for (const [method, handler] of Object.entries(await import(join(app, file)))) {
      expect(handler.endpoint, `${method} ${path}`).toMatchObject({
        route: `${method} ${path}`,
        permission: expect.any(String),
      });
      served.push(handler.endpoint.route);
    }
  }
  expect(served.sort()).toEqual(
    Object.values(endpoints)
      .map(({ route }) => route)
      .sort(),
  );
});
