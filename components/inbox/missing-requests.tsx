import { useServers } from "@/components/servers/server-status";
import { Card, Snippet } from "@/components/ui/page";
import { useActor } from "@/lib/queries/actor";

export function MissingRequests() {
  const { id } = useActor();
  // An attached terminal works in the server's files, so only a server on one's own machine is suggested.
  const own = useServers().find(
    ({ kind, owner, version }) => kind === "personal" && owner?.id === id && version?.startsWith("1."),
  );
  const serve = own ? "" : "opencode serve --port 4096  # then add it under Settings\n";
  return (
    <Card title="Not seeing a request?">
      <div className="space-y-3 p-4 text-muted">
        <p>
          Out of the box opencode allows nearly everything without asking. To be asked before commands and
          fetches, add these rules to <code>opencode.json</code>. opencode 1 must then be restarted.
        </p>
        <Snippet>{`{ "permission": { "bash": "ask", "webfetch": "ask" } }`}</Snippet>
        <p>
          A plain opencode 1 terminal keeps its requests to itself: they reach no server, so they cannot
          appear here. Attach the terminal to a server that Wheelhouse follows instead.
        </p>
        <Snippet>{`export OPENCODE_SERVER_PASSWORD=…\n${serve}opencode attach ${own?.url ?? "http://127.0.0.1:4096"} --dir "$PWD"`}</Snippet>
      </div>
    </Card>
  );
}
