import Link from "next/link";
import { Facts, Tag } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import { formatCost, shortModel } from "@/lib/contracts/format";
import type { Session } from "@/lib/contracts/sessions";
import { SessionStatus } from "./session-state";

// Columns give way by the list's own width, so the same rows serve a page, a card and a phone.
const columns = {
  state: "flex shrink-0 @2xl:w-24",
  title: "min-w-0 flex-1",
  project: "hidden w-32 shrink-0 truncate @2xl:block",
  server: "hidden w-28 shrink-0 truncate @5xl:block",
  model: "hidden w-36 shrink-0 truncate @4xl:block",
  cost: "w-16 shrink-0 text-right tabular-nums",
  age: "hidden w-16 shrink-0 text-right @2xl:block",
};
const row = "flex items-center gap-3 px-4 @2xl:gap-4 @4xl:px-6";

function SessionRow({ session }: { session: Session }) {
  const { id, title, projectName, serverName, model, updatedAt } = session;
  return (
    <li>
      <Link
        href={`/sessions/${id}`}
        prefetch={false}
        data-list-item
        className={`${row} min-h-10 scroll-mt-9 py-1.5 hover:bg-sunken focus-visible:bg-sunken focus-visible:-outline-offset-2`}
      >
        <span className={columns.state}>
          <SessionStatus session={session} labelClass="@max-2xl:sr-only" />
        </span>
        <span className={columns.title}>
          <span className="flex items-center gap-2">
            <span className="truncate font-medium">{title}</span>
            {session.archived && <Tag>Archived</Tag>}
          </span>
          <Facts
            className="@2xl:hidden truncate"
            items={[projectName, model && shortModel(model), <Ago key="age" at={updatedAt} />]}
          />
        </span>
        <span className={`${columns.project} text-muted`}>{projectName}</span>
        <span className={`${columns.server} text-muted`}>{serverName}</span>
        <span className={`${columns.model} text-muted`}>{model && shortModel(model)}</span>
        <span className={columns.cost}>{model ? formatCost(session.costWithSubagents) : "–"}</span>
        <span className={`${columns.age} text-muted`}>
          <Ago at={updatedAt} />
        </span>
      </Link>
    </li>
  );
}

// Whoever points at the list is about to open a session. If this fails, the click tries again.
const loadSessionPage = () => import("./session-page").catch(() => {});

const headings = {
  state: "State",
  title: "Session",
  project: "Project",
  server: "Server",
  model: "Model",
  cost: "Cost",
  age: "Updated",
};

export function SessionList({ sessions, withHeadings }: { sessions: Session[]; withHeadings?: boolean }) {
  return (
    <div className="@container">
      {withHeadings && (
        <div
          aria-hidden
          className={`${row} sticky top-0 z-[1] @max-2xl:hidden h-8 border-b bg-sunken text-muted text-xs`}
        >
          {Object.entries(columns).map(([name, classes]) => (
            <span key={name} className={classes}>
              {headings[name as keyof typeof columns]}
            </span>
          ))}
        </div>
      )}
      <ul
        aria-label="Sessions"
        className="divide-y"
        onPointerEnter={loadSessionPage}
        onFocus={loadSessionPage}
      >
        {sessions.map((session) => (
          <SessionRow key={session.id} session={session} />
        ))}
      </ul>
    </div>
  );
}
