import { useQuery } from "@tanstack/react-query";
import { Tag } from "@/components/ui/badge";
import { Card, CardNote, ListRow } from "@/components/ui/page";
import { Loaded, Notice } from "@/components/ui/states";
import type { Layer } from "@/lib/contracts/setup";
import { settingsQuery } from "@/lib/queries/setup";
import { ListCard, OpenFile, type SectionProps } from "./parts";

const layerLabels: Record<Layer, string> = {
  global: "Global",
  custom: "Custom file",
  project: "Project",
  ".opencode": ".opencode",
  environment: "Environment",
  managed: "Managed, read-only",
  elsewhere: "Elsewhere",
};

export function ConfigSection({ placeId, cannotSave }: SectionProps) {
  return (
    <Loaded query={useQuery(settingsQuery(placeId))}>
      {({ files, ignored, settings, unknown }) => (
        <>
          {ignored.map(({ path, reason }) => (
            <Notice key={path} tone="warn">
              <code>{path}</code> is not read. {reason}
            </Notice>
          ))}
          <ListCard
            title="Config files"
            items={files}
            nameOf={({ layer, path }) => `${layerLabels[layer]} ${path}`}
            empty="None."
          >
            {({ layer, exists, ...file }) => (
              <ListRow
                name={file.path}
                tags={<Tag>{layerLabels[layer]}</Tag>}
                facts={[!exists && "Not there yet"]}
              >
                {exists ? (
                  <OpenFile {...file} />
                ) : (
                  !cannotSave && <OpenFile {...file} label="Create" template="empty" />
                )}
              </ListRow>
            )}
          </ListCard>
          <Card title="In force">
            {settings.length === 0 && (
              <CardNote>{unknown ?? "Nothing is set, so opencode's defaults apply."}</CardNote>
            )}
            <dl className="divide-y">
              {settings.map(({ key, value, layer, path }) => (
                <div
                  key={[key, layer, path].join()}
                  className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-4 px-4 py-1.5 sm:grid-cols-[minmax(0,5fr)_minmax(0,4fr)_5rem]"
                >
                  <dt className="wrap-anywhere font-mono text-xs leading-5">{key}</dt>
                  <dd className="wrap-anywhere font-mono text-muted text-xs leading-5 max-sm:order-last">
                    {value}
                  </dd>
                  <dd title={path ?? undefined} className="flex justify-end">
                    <Tag>{layerLabels[layer]}</Tag>
                  </dd>
                </div>
              ))}
            </dl>
          </Card>
          {settings.some(({ layer }) => layer === "elsewhere") && (
            <p className="text-muted text-xs">
              opencode 1 does not say where a setting comes from. “Elsewhere” is its environment, a custom
              file or a managed one.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}
