"use client";

import { createContext, type ReactNode, useContext, useEffect, useState } from "react";
import { setPreference } from "./preference";

export interface Clock {
  now: number;
  timeZone: string;
}

const ClockContext = createContext<Clock>({ now: 0, timeZone: "UTC" });

export const useClock = () => useContext(ClockContext);

/** Starts from the server's clock and zone, so that the first render matches the server's. */
export function ClockProvider({ children, ...initial }: Clock & { children: ReactNode }) {
  const [clock, setClock] = useState(initial);
  useEffect(() => {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    setPreference("tz", timeZone);
    // The time stays until the first tick, or an age could change under a page that has just appeared.
    setClock(({ now }) => ({ now, timeZone }));
    const timer = setInterval(() => setClock({ now: Date.now(), timeZone }), 15_000);
    return () => clearInterval(timer);
  }, []);
  return <ClockContext value={clock}>{children}</ClockContext>;
}

const units = [
  ["y", 365 * 86_400_000],
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;

/** A date, or with `withTime` a moment, in the viewer's zone. */
export function When({ at, withTime }: { at: number; withTime?: boolean }) {
  const { timeZone } = useClock();
  const style = {
    timeZone,
    dateStyle: "medium",
    timeStyle: withTime ? "medium" : undefined,
    hourCycle: "h23",
  } as const;
  return (
    // Node and the browser may punctuate the same format differently.
    <time
      dateTime={new Date(at).toJSON()}
      className="whitespace-nowrap tabular-nums"
      suppressHydrationWarning
    >
      {new Date(at).toLocaleString("en", style)}
    </time>
  );
}

export function Ago({ at }: { at: number }) {
  const elapsed = useClock().now - at;
  const unit = units.find(([, ms]) => elapsed >= ms);
  return (
    <time
      dateTime={new Date(at).toJSON()}
      className="whitespace-nowrap tabular-nums"
      // Formatting a date is slow, and few are ever hovered.
      onPointerEnter={(event) => event.currentTarget.setAttribute("title", new Date(at).toLocaleString())}
    >
      {unit ? `${Math.floor(elapsed / unit[1])}${unit[0]} ago` : "just now"}
    </time>
  );
}
