import { queryOptions } from "@tanstack/react-query";
import type { Answer } from "@/lib/contracts/endpoints";
import type { Plan } from "@/lib/contracts/setup";
import { api } from "./api";
import { get } from "./options";
import { useChange } from "./use-change";

const at = (placeId: string, rest: string) => `/checkouts/${encodeURIComponent(placeId)}/${rest}`;

export const settingsQuery = (placeId: string) =>
  get<Answer<"readSettings">>("definitions", at(placeId, "settings"));
export const configSchemaQuery = (placeId: string) => get<object>("fixed", at(placeId, "settings/schema"));
export const inventoryQuery = (placeId: string) =>
  get<Answer<"readInventory">>("definitions", at(placeId, "inventory"));
export const instructionsQuery = (placeId: string) =>
  get<Answer<"readInstructions">>("definitions", at(placeId, "instructions"));
export const systemPromptQuery = (placeId: string) =>
  get<Answer<"readSystemPrompt">>("definitions", at(placeId, "system-prompt"));
/** It reads every checkout, so no event repeats it. */
export const copiesQuery = (placeId: string) => get<Answer<"findCopies">>("fixed", at(placeId, "copies"));

/** A change that is previewed before it is written. */
export interface Proposal {
  placeId: string;
  route: "presets" | "system-prompt" | "import/claude" | "copies";
  body?: object;
}

const propose = ({ placeId, route, body }: Proposal, more: object) =>
  api<Plan>(at(placeId, route), "POST", { ...body, ...more });

/** It stays as it was shown, since that is what gets confirmed. */
export const previewQuery = (proposal: Proposal) =>
  queryOptions({
    queryKey: ["fixed", "preview", proposal],
    queryFn: () => propose(proposal, { apply: false }),
    staleTime: "static",
    gcTime: 0,
  });

export const useApply = (proposal: Proposal) =>
  useChange("definitions", (version: string) => propose(proposal, { apply: true, version }));
