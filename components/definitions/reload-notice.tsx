import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Form } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import { editorUrl } from "@/lib/contracts/definitions/links";
import { isGlobalPlace, locate } from "@/lib/contracts/definitions/paths";
import type { Blocker, Live, PlaceInfo, ReloadPlan } from "@/lib/contracts/definitions/shapes";
import { plural } from "@/lib/contracts/format";
import { reloadPlanQuery, useReload } from "@/lib/queries/definitions";

const blockersShown = 4;

function Blockers({ blockers }: { blockers: Blocker[] }) {
  return (
    <Notice tone="bad">
      <p className="font-medium">opencode will not be reloaded until this is fixed</p>
      <ul className="mt-1 space-y-1 text-ink">
        {blockers.slice(0, blockersShown).map(({ placeId, path, line, message }) => {
          const kind = locate(path, isGlobalPlace(placeId))?.kind;
          const name = `${path}:${line}`;
          return (
            <li key={placeId + name + message}>
              <span className="font-mono text-xs">
                {kind ? (
                  <Link
                    href={editorUrl(kind, { in: placeId, path })}
                    className="underline underline-offset-2"
                  >
                    {name}
                  </Link>
                ) : (
                  name
                )}
              </span>{" "}
              {message}
            </li>
          );
        })}
        {blockers.length > blockersShown && (
          <li>And {plural(blockers.length - blockersShown, "other problem")}.</li>
        )}
      </ul>
    </Notice>
  );
}

function Consequences({ blockers, atWork, unchecked }: ReloadPlan) {
  if (blockers.length > 0) return <Blockers blockers={blockers} />;
  return (
    <>
      <p className="text-muted">
        {atWork.length > 0
          ? `This stops ${plural(atWork.length, "session")}:`
          : "Nothing runs there now, so nothing is stopped."}
      </p>
      <ul className="divide-y rounded-md border empty:hidden">
        {atWork.map(({ id, title, waiting }) => (
          <li key={id} className="flex justify-between gap-3 px-3 py-2">
            <span className="truncate font-medium">{title}</span>
            <span className="shrink-0 text-muted">{waiting ? "loses its request" : "running"}</span>
          </li>
        ))}
      </ul>
      <p className="text-muted text-xs">
        opencode also forgets each “always” that was given in its own clients. Grants stay.
      </p>
      {unchecked.length > 0 && (
        <Notice tone="warn">
          Wheelhouse cannot see the file of {unchecked.join(", ")}. If that is broken, its deny rules are
          lost.
        </Notice>
      )}
    </>
  );
}

function ReloadDialog({ placeId, onClose }: { placeId: string; onClose(): void }) {
  const query = useQuery({ ...reloadPlanQuery(placeId), gcTime: 0 });
  const reload = useReload(placeId);
  return (
    <Dialog title="Reload opencode now?" onClose={onClose}>
      <Loaded query={query}>
        {(plan) => (
          <Form
            onValues={() =>
              reload.mutate(
                plan.atWork.map(({ id }) => id),
                { onSuccess: onClose },
              )
            }
            className="space-y-3"
          >
            <Consequences {...plan} />
            <DialogActions
              change={reload}
              submit={plan.atWork.length > 0 ? "Stop and reload" : "Reload"}
              look={plan.atWork.length > 0 ? "danger" : "primary"}
              onClose={onClose}
            />
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}

/** Why what is saved is not what runs, and what can be done about it. `path` is the file that is open, if one is. */
export function ReloadNotice({
  placeId,
  place,
  live,
  path,
}: {
  placeId: string;
  place: PlaceInfo;
  live: Live;
  path?: string;
}) {
  const { blockers, unknown, reload, files, others } = live;
  const elsewhere = blockers.filter((each) => each.placeId !== placeId || each.path !== path);
  if (blockers.length > 0) return elsewhere.length > 0 && <Blockers blockers={elsewhere} />;
  if (unknown) return <Notice tone="warn">What is live is not known. {unknown}</Notice>;

  const states = path ? [files[path]] : Object.values(files);
  const isBehind =
    states.some((file) => file?.state === "not-live") ||
    (!path && others.some(({ origin }) => origin === "removed"));
  if (place.dialect === 2 || !(isBehind || (reload && !path))) return null;
  const waiting = `Saved changes go live once nothing runs ${isGlobalPlace(placeId) ? "on this server" : "in this checkout"}.`;
  const held = reload?.held && `Saved changes are not live. ${reload.held}`;
  return (
    <Notice
      tone={held ? "warn" : "info"}
      action={
        place.mayAct && (
          <DialogButton
            label="Reload now…"
            render={(close) => <ReloadDialog placeId={placeId} onClose={close} />}
          />
        )
      }
    >
      {held || (reload ? waiting : "opencode has not loaded the files as they are now.")}
    </Notice>
  );
}
