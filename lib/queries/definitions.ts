import type { Kind } from "@/lib/contracts/definitions/paths";
import type { Definition, Move, Removal, TextChange } from "@/lib/contracts/definitions/shapes";
import type { Answer } from "@/lib/contracts/endpoints";
import { withQuery } from "@/lib/contracts/with-query";
import { api } from "./api";
import { get } from "./options";
import { useChange } from "./use-change";

const at = (placeId: string, rest = "") => `/checkouts/${encodeURIComponent(placeId)}/definitions${rest}`;

export const definitionsQuery = (placeId: string, kind: Kind, cursor?: string | null) =>
  get<Answer<"listDefinitions">>("definitions", withQuery(at(placeId), { kind, cursor }));
export const allDefinitionsQuery = (placeId: string) =>
  get<Answer<"listDefinitions">>("definitions", at(placeId));
export const fileQuery = (placeId: string, path: string) =>
  get<Answer<"openDefinition">>("definitions", withQuery(at(placeId, "/file"), { path }));
export const liveQuery = (placeId: string, path?: string) =>
  get<Answer<"readLive">>("definitions", withQuery(at(placeId, "/live"), { path }));
export const revisionsQuery = (placeId: string, path?: string, cursor?: string | null) =>
  get<Answer<"listRevisions">>("definitions", withQuery(at(placeId, "/history"), { path, cursor }));
export const revisionQuery = (placeId: string, id: string) =>
  get<Answer<"getRevision">>("fixed", at(placeId, `/history/${encodeURIComponent(id)}`));
export const overrideQuery = (placeId: string, kind: Kind, name: string) =>
  get<Answer<"draftOverride">>("fixed", withQuery(at(placeId, "/override"), { kind, name }));
export const reloadPlanQuery = (placeId: string) =>
  get<Answer<"planReload">>("definitions", at(placeId, "/reload"));
export const definitionUsageQuery = (placeId: string) =>
  get<Answer<"listDefinitionUsage">>("usage", at(placeId, "/usage"));
export const ruleOfferQuery = (requestId: string) =>
  get<Answer<"offerRule">>("fixed", `/inbox/${encodeURIComponent(requestId)}/rule`);

export const useSaveDefinition = (placeId: string) =>
  useChange("definitions", (change: TextChange) => api<Definition>(at(placeId), "PUT", change));
export const useDeleteDefinition = (placeId: string, removal: Removal) =>
  useChange<void, unknown>("definitions", () => api(at(placeId), "DELETE", removal));
export const useMoveDefinition = (placeId: string) =>
  useChange("definitions", (move: Move) => api<Definition>(at(placeId, "/move"), "POST", move));
export const useReload = (placeId: string) =>
  useChange("definitions", (stop: string[]) => api(at(placeId, "/reload"), "POST", { stop }));
