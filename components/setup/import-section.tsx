import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { DialogButton } from "@/components/ui/dialog-parts";
import { FormError, Select } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { isGlobalPlace } from "@/lib/contracts/definitions/paths";
import { capitalised } from "@/lib/contracts/format";
import type { ImportChoices } from "@/lib/contracts/setup";
import { liveQuery } from "@/lib/queries/definitions";
import type { SectionProps } from "./parts";
import { PlanDialog } from "./plan-dialog";

const families = ["opus", "sonnet", "haiku"] as const;

export function ImportSection({ placeId, cannotSave }: SectionProps) {
  const available = useQuery(liveQuery(placeId)).data?.models.map(({ id }) => id) ?? [];
  const [chosen, setChosen] = useState<ImportChoices["models"]>({});
  const reading = useMutation({
    mutationFn: (files: File[]) =>
      Promise.all(files.map(async (file) => ({ name: file.name, text: await file.text() }))),
  });
  if (isGlobalPlace(placeId))
    return <Notice tone="info">An import is for one checkout; choose one above.</Notice>;

  const models = Object.fromEntries(Object.entries(chosen).filter(([, id]) => id));
  const proposal = { placeId, route: "import/claude", body: { models, memory: reading.data ?? [] } } as const;
  return (
    <Card title="Import from Claude Code">
      <div className="space-y-5 p-4">
        <p className="text-muted">
          Agents, commands, <code>CLAUDE.md</code> with its imports, <code>.claude/rules</code> and{" "}
          <code>.mcp.json</code> are translated for opencode 1 and 2. No agent gains rights, nothing is
          overwritten, and the originals stay as they are.
        </p>
        <div className="grid gap-3 sm:grid-cols-3">
          {families.map((family) => (
            <div key={family} className="space-y-1.5">
              <p className="font-medium">In place of {capitalised(family)}</p>
              <Select
                full
                label={`In place of ${capitalised(family)}`}
                value={chosen[family] ?? ""}
                options={[["", "The session's model"], ...available.map((id) => [id, id] as const)]}
                onChange={(id) => setChosen({ ...chosen, [family]: id })}
              />
            </div>
          ))}
        </div>
        <label className="block space-y-1.5">
          <span className="block font-medium">Memory notes</span>
          <span className="block text-muted text-xs">
            Claude Code keeps them under <code>~/.claude/projects</code>. Those that you add go into the
            checkout, for everyone.
          </span>
          <input
            type="file"
            multiple
            accept=".md,.txt"
            onChange={({ target }) => reading.mutate([...(target.files ?? [])])}
            className="max-w-full text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-surface file:px-3 file:font-medium file:text-ink"
          />
        </label>
        <FormError error={reading.error} />
        <div className="flex justify-end">
          <DialogButton
            look="primary"
            label="Preview the import"
            disabled={cannotSave !== null || reading.isPending}
            render={(close) => (
              <PlanDialog title="Import from Claude Code" proposal={proposal} onClose={close} />
            )}
          />
        </div>
      </div>
    </Card>
  );
}
