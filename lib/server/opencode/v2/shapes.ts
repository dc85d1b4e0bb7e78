import type { z } from "zod";
import type { wireTokensSchema } from "../shared-shapes";

// The fields of opencode 2's API that we read, after its /openapi.json.

interface Failure {
  type: string;
  message: string;
}

interface Model {
  id: string;
  providerID: string;
  variant?: string;
}

interface Usage {
  cost?: number;
  tokens?: z.infer<typeof wireTokensSchema>;
}

export interface V2Tool {
  type: "tool";
  id: string;
  name: string;
  time: { created?: number; ran?: number; completed?: number };
  state: {
    status: "streaming" | "running" | "completed" | "error";
    input: string | Record<string, unknown>;
    content?: ({ type: "text"; text: string } | { type: "file"; uri: string; mime: string; name?: string })[];
    metadata?: Record<string, unknown>;
    error?: Failure;
  };
}

export interface V2Assistant extends Usage {
  type: "assistant";
  agent: string;
  model: Model;
  time: { completed?: number };
  content: ({ type: "text" | "reasoning"; text: string } | V2Tool)[];
  error?: Failure;
  snapshot?: { files?: string[] };
  retry?: { attempt: number; error: Failure };
}

export type V2Message =
  | V2Assistant
  | { type: "user"; text: string; files?: { data: string; mime: string; name?: string }[] }
  | { type: "idle"; outcome: "succeeded" | "failed" | "interrupted"; error?: Failure }
  | { type: "shell"; command: string; status: string; exit?: unknown; output?: { output: string } }
  | ({
      type: "compaction";
      status: string;
      reason: string;
      summary?: string;
      model?: Model;
      error?: Failure;
    } & Usage)
  | { type: "synthetic" | "system"; text: string; description?: string }
  | { type: "skill"; name: string; text: string }
  | { type: "agent-switched"; agent: string }
  | { type: "model-switched"; model: Model }
  | { type: "location-switched"; location: { directory: string } };

export interface V2Permission {
  id: string;
  sessionID: string;
  action: string;
  resources: string[];
  metadata?: { files?: unknown };
  source?: { messageID: string; id: string };
}

export interface V2Form {
  id: string;
  sessionID: string;
  title: string;
  metadata?: { tool?: { messageID: string; id: string } };
  fields: {
    key: string;
    type: string;
    title?: string;
    description?: string;
    custom?: boolean;
    options?: { value: string; label: string; description?: string }[];
  }[];
}

export interface V2Frame {
  type: string;
  location?: { directory: string };
  data: {
    sessionID?: string;
    assistantMessageID?: string;
    id?: string;
    ordinal?: number;
    delta?: string;
    requestID?: string;
    reply?: "once" | "always" | "reject";
    error?: Failure;
    form?: V2Form;
    metadata?: { shellID?: string };
  };
}
