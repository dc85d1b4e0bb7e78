import { createContext, useContext } from "react";
import type { SessionDetail } from "@/lib/contracts/sessions";

export interface OpenDialog {
  name: "link" | "terminal" | "rename" | "compact" | "undo" | "redo" | "delete" | "purge";
  messageId?: string;
}

/** What the controls of a session's page share. Dialogs live above the transcript, whose rows come and go. */
export interface SteeringControls {
  session: SessionDetail;
  /** This person may steer it, and it is still on its server. */
  isSteered: boolean;
  /** Why nothing can be sent just now. */
  away: string | null;
  /** The same, for what needs it to be idle too. */
  busy: string | null;
  open(dialog: OpenDialog): void;
  fork(messageId?: string): void;
}

export const SteeringContext = createContext<SteeringControls | undefined>(undefined);

export const useSteering = () => useContext(SteeringContext) as SteeringControls;
