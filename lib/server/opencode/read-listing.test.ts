import { expect, test } from "vitest";
import { readListing } from "./read-listing";
import { convertSession } from "./v1/convert-records";

const fine = {
  id: "fine",
  projectID: "global",
  directory: "/code",
  title: "Fine",
  time: { created: 1, updated: 2 },
};

test("one odd session record is set aside, and a list of nothing else is an unknown form", () => {
  expect(readListing([fine, { ...fine, id: "odd", time: null }], convertSession)).toMatchObject({
    sessions: [{ id: "fine" }],
    unreadableIds: ["odd"],
  });
  expect(() => readListing([{ id: "a" }, { id: "b" }], convertSession)).toThrow("does not know");
});
