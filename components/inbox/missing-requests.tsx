import Link from "next/link";
import { Card } from "@/components/ui/page";

const link = "text-ink underline underline-offset-2";

export function MissingRequests() {
  return (
    <Card title="Not seeing a request?">
      <div className="space-y-3 p-4 text-muted">
        <p>
          Out of the box opencode allows nearly everything without asking. To be asked before commands and
          edits,{" "}
          <Link href="/setup/permissions" className={link}>
            apply a permission preset
          </Link>
          .
        </p>
        <p>
          A plain opencode 1 terminal keeps its requests to itself. To bring them here, install the plugin
          under{" "}
          <Link href="/settings" className={link}>
            Connect a machine
          </Link>
          , or start it with <code>opencode attach</code> on a server that Wheelhouse follows.
        </p>
      </div>
    </Card>
  );
}
