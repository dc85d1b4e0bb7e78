import { useQuery } from "@tanstack/react-query";
import { When } from "@/components/ui/clock";
import { Card, CardNote } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { wishOf } from "@/lib/contracts/describe-request";
import type { SavedApproval } from "@/lib/contracts/grants";
import type { Server } from "@/lib/contracts/servers";
import { useRevokeSavedApproval } from "@/lib/queries/mutations";
import { savedApprovalsQuery } from "@/lib/queries/options";
import { ApprovalRow } from "./approval-row";

function SavedRow({ server, id, action, pattern, project, createdAt }: SavedApproval & { server: Server }) {
  const revoke = useRevokeSavedApproval(server.id, id);
  return (
    <ApprovalRow
      pattern={pattern}
      what={[wishOf(action), pattern === "*" && "anything", `in every clone of ${project}`]}
      history={["by someone in another client", <When key="at" at={createdAt} withTime />, "never expires"]}
      revoke={server.access.act ? revoke : undefined}
    />
  );
}

export function SavedApprovalsCard({ server }: { server: Server }) {
  return (
    <Card title={`Saved by opencode on ${server.name}`}>
      <Loaded query={useQuery({ ...savedApprovalsQuery(server.id), staleTime: 0 })}>
        {({ items }) => (
          <>
            {items.length === 0 && (
              <CardNote>None. opencode 2 saves one when someone chooses “always” in a terminal.</CardNote>
            )}
            <ul className="divide-y">
              {items.map((saved) => (
                <SavedRow key={saved.id} server={server} {...saved} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Card>
  );
}
