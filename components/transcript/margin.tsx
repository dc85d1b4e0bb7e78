import clsx from "clsx";
import { type ComponentType, createContext, type ReactNode, useContext } from "react";
import type { Message, Part } from "@/lib/contracts/transcript";

export interface Spot {
  message: Message;
  /** Undefined for a prompt, which is shown as one piece. */
  part: Part | undefined;
  /** What concerns the whole message belongs at this spot. */
  isMain: boolean;
}

/** What a page adds to each piece of a transcript: controls beside it, and comments below it. */
export const MarginContext = createContext<
  { Beside: ComponentType<Spot>; Below?: ComponentType<Spot> } | undefined
>(undefined);

export function WithMargin({ children, ...spot }: Spot & { children: ReactNode }) {
  const margin = useContext(MarginContext);
  if (!margin) return children;
  const { Beside, Below } = margin;
  return (
    <>
      <div className="group/spot flex items-start gap-1">
        <div className="min-w-0 flex-1">{children}</div>
        <div
          className={clsx(
            "flex min-w-7 shrink-0 justify-end focus-within:opacity-100 group-hover/spot:opacity-100 pointer-fine:opacity-0",
            !spot.part && "mt-4",
          )}
        >
          <Beside {...spot} />
        </div>
      </div>
      {Below && <Below {...spot} />}
    </>
  );
}
