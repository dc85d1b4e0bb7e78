import * as fc from "fast-check";
import { expect, test } from "vitest";
import { credentials, roles } from "@/lib/contracts/roles";
import { decideAccess } from "./server-access";

const ids = fc.constantFrom("a", "b", "c");
const actors = fc.record({
  id: ids,
  name: ids,
  role: fc.constantFrom(...roles),
  credential: fc.constantFrom(...credentials),
});
const sharings = fc.record({
  everyone: fc.constantFrom("acts", "sees", "nothing"),
  people: fc.uniqueArray(fc.record({ id: ids, mayAct: fc.boolean() }), { selector: ({ id }) => id }),
});

function always(holds) {
  const check = (actor, kind, ownerId, sharing) => {
    const decide = (who) => decideAccess(who, { kind, ownerId, sharing: JSON.stringify(sharing) });
    holds({
      access: decide(actor),
      decide,
      actor,
      kind,
      sharing,
      isOwner: kind === "personal" && ownerId === actor.id,
      named: sharing.people.find(({ id }) => id === actor.id),
    });
  };
  return fc.assert(fc.property(actors, fc.constantFrom("team", "personal"), ids, sharings, check), {
    numRuns: 2000,
  });
}

test("no role lets anyone see or act where they were left out", async () => {
  await always(({ access, sharing, isOwner, named }) => {
    if (isOwner) return;
    if (sharing.everyone === "nothing" && !named) expect(access).toMatchObject({ see: false, act: false });
    if (sharing.everyone !== "acts" && !named?.mayAct) expect(access.act).toBe(false);
  });
});

test("a viewer never acts and a read-only token changes nothing, however they are named", async () => {
  await always(({ access, actor }) => {
    if (actor.role === "viewer") expect(access.act).toBe(false);
    if (actor.credential === "read-token") expect(access).toMatchObject({ act: false, manage: false });
  });
});

test("a token is never stronger than its owner", async () => {
  await always(({ access, actor, decide }) => {
    const inPerson = decide({ ...actor, credential: "browser" });
    expect(Object.keys(access).filter((right) => access[right] && !inPerson[right])).toEqual([]);
  });
});

test("only its owner manages a personal server, and only admins a team server", async () => {
  await always(({ access, actor, kind, isOwner }) => {
    if (access.manage) expect(kind === "personal" ? isOwner : actor.role === "admin").toBe(true);
  });
});
