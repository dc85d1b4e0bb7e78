import { expect, test } from "vitest";
import { remoteSession } from "@/lib/testing/made-up-sessions";
import { checkoutOf } from "../opencode/shared-shapes";
import { placeOf } from "./places";

const placeAt = (directory, repository = null) =>
  placeOf("server", remoteSession("s", { directory, repository }));

test.each([
  ["C:\\Users\\Dev\\Shop", "c:/users/dev/shop/"],
  ["C:\\Users\\Dev\\Shop", "\\\\?\\C:\\Users\\Dev\\Shop"],
  ["\\\\nas\\code\\shop", "\\\\?\\UNC\\NAS\\code\\shop\\"],
  ["/code/shop", "/code//shop/."],
  ["/code/caf\u00e9", "/code/cafe\u0301/"],
])("%s and %s are one project and one checkout", (one, other) => {
  expect(placeAt(one).projectId).toBe(placeAt(other).projectId);
  expect(placeAt(one).id).toBe(placeAt(other).id);
});

test("outside Windows, case tells directories apart", () => {
  expect(placeAt("/code/Shop").projectId).not.toBe(placeAt("/code/shop").projectId);
});

test("clones of a repository are one project, named after its folder", () => {
  const windows = placeAt("D:\\src\\商店", { id: "abc", path: "D:\\src\\商店" });
  expect(windows).toMatchObject({
    projectId: placeAt("/srv/shop", { id: "abc", path: "/srv/shop" }).projectId,
    name: "商店",
  });
});

test("a session in a subdirectory belongs to the checkout above it", () => {
  expect(checkoutOf("D:\\src\\shop\\apps\\web", "apps/web")).toBe("D:\\src\\shop");
  expect(checkoutOf("/src/shop", "")).toBe("/src/shop");
});
