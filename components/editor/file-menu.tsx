import { Copy, History, PencilLine, Power, Trash2, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { NameDialog, useBeginFile } from "@/components/definitions/name-dialog";
import { ConfirmDialog } from "@/components/ui/dialog-parts";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { editorUrl, listUrl } from "@/lib/contracts/definitions/links";
import { hasFrontmatter, parkedSuffix, renamedPath } from "@/lib/contracts/definitions/paths";
import { useDeleteDefinition, useMoveDefinition } from "@/lib/queries/definitions";
import { bind } from "./controls";
import { HistoryDialog } from "./history-dialog";
import type { Document } from "./use-document";

type Step = "history" | "duplicate" | "rename" | "park" | "delete" | "discard";

export function FileMenu({ document, onReview }: { document: Document; onReview(): void }) {
  const { placeId, file, located, fields, isDirty, discard } = document;
  const { kind, name, isParked } = located;
  const { path, place } = file;
  const version = file.version ?? "";
  const [step, setStep] = useState<Step>();
  const close = () => setStep(undefined);
  const router = useRouter();
  const begin = useBeginFile(placeId, kind);
  const move = useMoveDefinition(placeId);
  const remove = useDeleteDefinition(placeId, { path, version });
  const pathOf = (newName: string) => renamedPath(path, located, newName);
  const moveTo = (to: string) =>
    move
      .mutateAsync({ path, version, to })
      .then(() => router.replace(editorUrl(kind, { in: placeId, path: to })));
  const leave = () => router.replace(listUrl(kind, placeId));

  const unsaved = isDirty ? "Save or discard your changes first." : null;
  const cannotMove = place.cannotRemove ?? unsaved;
  const item = (label: string, icon: MenuItem["icon"], next: Step, refusal?: string | null): MenuItem => ({
    label,
    icon,
    refusal,
    run: () => setStep(next),
  });
  // An agent has a key for this, which works on any server.
  const disable = bind(document, "disable");
  const switchItem: MenuItem =
    kind === "agent" && fields && !isParked
      ? {
          label: disable.value === "true" ? "Enable…" : "Disable…",
          icon: Power,
          refusal: place.cannotSave,
          run() {
            disable.set(disable.value === "true" ? "" : true);
            onReview();
          },
        }
      : item(isParked ? "Enable…" : "Disable…", Power, "park", cannotMove);
  const named = [
    item("Duplicate…", Copy, "duplicate", place.cannotSave ?? unsaved),
    item("Rename…", PencilLine, "rename", cannotMove),
    switchItem,
  ];
  const items = [
    item("History", History, "history"),
    ...(file.version && hasFrontmatter(kind) ? named : []),
    ...(isDirty ? [item("Discard changes…", Undo2, "discard")] : []),
    ...(file.version ? [item("Delete…", Trash2, "delete", cannotMove)] : []),
  ];
  const parkedPath = isParked ? path.slice(0, -parkedSuffix.length) : path + parkedSuffix;

  return (
    <>
      <Menu label="More actions" items={items} />
      {step === "history" && <HistoryDialog document={document} onClose={close} />}
      {step === "duplicate" && (
        <NameDialog
          title={`Duplicate ${name}`}
          kind={kind}
          initial={`${name}-copy`}
          submit="Continue"
          pathOf={pathOf}
          onName={(copy) => begin(pathOf(copy), { copy: path })}
          onClose={close}
        />
      )}
      {step === "rename" && (
        <NameDialog
          title={`Rename ${name}`}
          kind={kind}
          initial={name}
          submit="Rename"
          pathOf={pathOf}
          onName={(newName) => moveTo(pathOf(newName))}
          onClose={close}
        >
          <p className="text-muted">Commands, rules and prompts that name it are not changed.</p>
        </NameDialog>
      )}
      {step === "park" && (
        <ConfirmDialog
          question={`${isParked ? "Enable" : "Disable"} ${name}?`}
          confirm={isParked ? "Enable" : "Disable"}
          change={{ ...move, mutate: () => void moveTo(parkedPath).catch(() => {}) }}
          onClose={close}
        >
          The file is renamed to {parkedPath}, which opencode {isParked ? "reads" : "passes over"}.
        </ConfirmDialog>
      )}
      {step === "delete" && (
        <ConfirmDialog
          question={`Delete ${name}?`}
          confirm="Delete"
          change={{ ...remove, mutate: () => remove.mutate(undefined, { onSuccess: leave }) }}
          onClose={close}
        >
          Its text stays in the history, from where it can be restored.{" "}
          {kind === "skill" && "Other files in its folder stay."}
        </ConfirmDialog>
      )}
      {step === "discard" && (
        <ConfirmDialog
          question="Discard your changes?"
          confirm="Discard"
          change={{
            isPending: false,
            error: null,
            mutate() {
              discard();
              close();
              if (!file.version) leave();
            },
          }}
          onClose={close}
        >
          They have not been saved, and cannot be brought back.
        </ConfirmDialog>
      )}
    </>
  );
}
