import { useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import { Status, Tag, type Tone } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-parts";
import { ListRow } from "@/components/ui/page";
import { Loaded, Notice } from "@/components/ui/states";
import { isGlobalPlace } from "@/lib/contracts/definitions/paths";
import { formatCompact, plural, shortModel } from "@/lib/contracts/format";
import type { Inventory } from "@/lib/contracts/setup";
import { inventoryQuery } from "@/lib/queries/setup";
import { Disclosure, ListCard, type SectionProps } from "./parts";

const McpDialog = dynamic(() => import("./mcp-dialog").then((module) => module.McpDialog), { ssr: false });

const statuses: Record<string, [Tone, string]> = {
  connected: ["good", "Connected"],
  pending: ["busy", "Connecting"],
  disabled: ["hollow", "Disabled"],
  not_loaded: ["hollow", "Not loaded yet"],
  failed: ["bad", "Failed"],
};

// No event says that a server has connected or died.
const checkEveryMs = { settled: 15_000, unsettled: 1500 };

function McpCard({ mcp, newIn, cannotSave }: Inventory & SectionProps) {
  return (
    <ListCard
      title="MCP servers"
      action={
        !cannotSave && (
          <DialogButton
            label="Add server"
            render={(close) => <McpDialog step="Add" config={newIn} onClose={close} />}
          />
        )
      }
      items={mcp}
      nameOf={({ name }) => name}
      empty="None. An MCP server gives agents more tools."
    >
      {({ name, status, error, file, calls }) => {
        const [tone, label] = statuses[status] ?? ["warn", "Needs a sign-in"];
        const origin = file
          ? `${isGlobalPlace(file.placeId) ? "Global " : ""}${file.path}`
          : "Defined elsewhere";
        return (
          <>
            <ListRow
              name={name}
              tags={<Status tone={tone}>{label}</Status>}
              facts={[origin, plural(calls, "call")]}
            >
              {file &&
                !cannotSave &&
                (["Edit", status === "disabled" ? "Enable" : "Disable"] as const).map((step, index) => (
                  <DialogButton
                    key={index === 0 ? "edit" : "switch"}
                    label={step}
                    render={(close) => <McpDialog step={step} name={name} config={file} onClose={close} />}
                  />
                ))}
            </ListRow>
            {error && <Notice tone="bad">{error}</Notice>}
          </>
        );
      }}
    </ListCard>
  );
}

function ModelsCard({ models, defaultModel }: Inventory) {
  const providers = [...new Set(models.map(({ id }) => id.split("/")[0] ?? ""))];
  return (
    <ListCard
      title="Providers and models"
      action={
        <span className="text-muted text-xs">
          {defaultModel ? `Default: ${defaultModel}` : "No default is set"}
        </span>
      }
      items={providers}
      nameOf={(name) => name}
      empty="No provider is connected."
    >
      {(provider) => {
        const own = models.filter(({ id }) => id.startsWith(`${provider}/`));
        return (
          <Disclosure
            isOpenAtFirst={models.length <= 12}
            summary={
              <>
                <span className="font-medium">{provider}</span>
                <span className="text-muted">{plural(own.length, "model")}</span>
              </>
            }
          >
            <div className="space-y-1.5 pl-5">
              {own.map(({ id, variants, context }) => (
                <ListRow
                  key={id}
                  name={shortModel(id)}
                  tags={id === defaultModel && <Tag>Default</Tag>}
                  facts={[
                    context && `${formatCompact(context)} tokens`,
                    variants.length > 0 && `variants: ${variants.join(", ")}`,
                  ]}
                />
              ))}
            </div>
          </Disclosure>
        );
      }}
    </ListCard>
  );
}

function OriginsCard({
  title,
  items,
  empty,
}: {
  title: string;
  items: { name: string; origin: string; error?: string; enabled?: boolean }[];
  empty: string;
}) {
  return (
    <ListCard title={title} items={items} nameOf={({ name, origin }) => `${name}, ${origin}`} empty={empty}>
      {({ name, origin, error, enabled }) => (
        <>
          <ListRow name={name} tags={enabled === false && <Tag>Off</Tag>} facts={[origin]} />
          {error && <Notice tone="bad">{error}</Notice>}
        </>
      )}
    </ListCard>
  );
}

export function InventorySection(props: SectionProps) {
  const query = useQuery({
    ...inventoryQuery(props.placeId),
    refetchInterval: ({ state }) =>
      state.data?.mcp.some(({ status }) => /pending|not_loaded/.test(status))
        ? checkEveryMs.unsettled
        : checkEveryMs.settled,
  });
  return (
    <Loaded query={query}>
      {(inventory) => (
        <>
          <McpCard {...inventory} {...props} />
          <ModelsCard {...inventory} />
          <OriginsCard
            title="Skills"
            items={inventory.skills}
            empty="None. A skill holds instructions for one kind of task."
          />
          <OriginsCard
            title="Plugins"
            items={inventory.plugins}
            empty="None. A plugin is a script that extends opencode."
          />
          <OriginsCard
            title="Custom tools"
            items={inventory.tools ?? []}
            empty={
              inventory.tools
                ? "None. A custom tool is a script that agents can call."
                : "This server does not list them."
            }
          />
          <OriginsCard
            title="Formatters"
            items={inventory.formatters.filter(({ enabled, origin }) => enabled || origin !== "built in")}
            empty="None is known to be in use."
          />
        </>
      )}
    </Loaded>
  );
}
