import Link from "next/link";
import { Facts } from "@/components/ui/badge";
import type { InboxRequest } from "@/lib/contracts/requests";

export function RuleLink({ requestId }: { requestId: string }) {
  return (
    <Link
      href={`/inbox/${requestId}/rule`}
      prefetch={false}
      className="text-accent underline-offset-2 hover:underline"
    >
      Make this a rule
    </Link>
  );
}

/** The rules that made the agent ask, and the way to one that would not. */
export function RequestRules({
  request: { id, rules = [], canAct, agent, kind },
}: {
  request: InboxRequest;
}) {
  const asking = rules.map(({ action, pattern, source }) => (
    <span key={`${source} ${action} ${pattern}`}>
      Asked by the {source === "session" && "session's "}rule{" "}
      <code className="text-ink">{`${action} ${JSON.stringify(pattern)}: ask`}</code>
    </span>
  ));
  const mayAddRule = canAct && agent && kind === "permission";
  return (
    <Facts
      className="empty:hidden"
      items={[...asking, mayAddRule && <RuleLink key="rule" requestId={id} />]}
    />
  );
}
