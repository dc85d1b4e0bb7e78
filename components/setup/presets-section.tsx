import { DialogButton } from "@/components/ui/dialog-parts";
import { ListRow } from "@/components/ui/page";
import { presetNames, presets } from "@/lib/contracts/presets";
import { ListCard, type SectionProps } from "./parts";
import { PlanDialog } from "./plan-dialog";

export function PresetsSection({ placeId, cannotSave }: SectionProps) {
  return (
    <>
      <ListCard
        title="Permission presets"
        items={presetNames}
        nameOf={(name) => presets[name].label}
        empty=""
      >
        {(preset) => (
          <ListRow name={presets[preset].label} facts={[presets[preset].note]}>
            <DialogButton
              label="Preview"
              disabled={cannotSave !== null}
              render={(close) => (
                <PlanDialog
                  title={presets[preset].label}
                  proposal={{ placeId, route: "presets", body: { preset } }}
                  onClose={close}
                />
              )}
            />
          </ListRow>
        )}
      </ListCard>
      <p className="text-muted text-xs">
        Out of the box opencode allows nearly everything. A preset only tightens: whatever is denied stays
        denied, for the plan agent too.
      </p>
    </>
  );
}
