"use client";

import { useQuery } from "@tanstack/react-query";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Field, Form } from "@/components/ui/form";
import { Card, CardNote, ListRow, PageBody } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { formatCompact, formatEstimate } from "@/lib/contracts/format";
import type { ModelPrice, Price } from "@/lib/contracts/prices";
import { hasScope } from "@/lib/contracts/roles";
import { useActor } from "@/lib/queries/actor";
import { useSetPrice } from "@/lib/queries/mutations";
import { pricesQuery } from "@/lib/queries/options";

const kinds = [
  ["input", "Input"],
  ["output", "Output"],
  ["cacheRead", "Cache read"],
  ["cacheWrite", "Cache write"],
] as const;

function PriceDialog({ model, price, onClose }: ModelPrice & { onClose(): void }) {
  const set = useSetPrice();
  const save = (changed: Price | null) => set.mutate({ model, price: changed }, { onSuccess: onClose });
  return (
    <Dialog title={`Price of ${model}`} onClose={onClose}>
      <Form
        onValues={(values) =>
          save(Object.fromEntries(kinds.map(([kind]) => [kind, Number(values[kind])])) as Price)
        }
        className="space-y-4"
      >
        <p className="text-muted">In US dollars per million tokens. Reasoning counts as output.</p>
        <div className="grid grid-cols-2 gap-3">
          {kinds.map(([kind, label]) => (
            <Field
              key={kind}
              label={label}
              name={kind}
              type="number"
              min={0}
              step="any"
              defaultValue={price?.[kind]}
              required
            />
          ))}
        </div>
        <DialogActions change={set} submit="Save price" onClose={onClose}>
          {price && (
            <Button look="danger" className="mr-auto" onClick={() => save(null)}>
              Remove
            </Button>
          )}
        </DialogActions>
      </Form>
    </Dialog>
  );
}

function PriceRow(item: ModelPrice) {
  const { model, price, unpricedTokens, estimatedCost } = item;
  const prices = price
    ? kinds.map(([kind, label]) => `$${price[kind]} ${label.toLowerCase()}`)
    : ["no price set"];
  return (
    <li aria-label={model} className="px-4 py-3">
      <ListRow name={model} facts={[`${formatCompact(unpricedTokens)} unpriced tokens`, ...prices]}>
        {price && <span className="mr-1 tabular-nums">{formatEstimate(estimatedCost)}</span>}
        {hasScope(useActor(), "prices:manage") && (
          <DialogButton
            label={price ? "Edit" : "Set a price"}
            render={(close) => <PriceDialog {...item} onClose={close} />}
          />
        )}
      </ListRow>
    </li>
  );
}

export function PricesPage() {
  return (
    <PageBody narrow>
      <Card title="Unpriced models">
        <Loaded query={useQuery(pricesQuery())}>
          {({ items }) => (
            <>
              {items.length === 0 && (
                <CardNote>None. opencode has recorded a cost for every model call.</CardNote>
              )}
              <ul className="divide-y">
                {items.map((item) => (
                  <PriceRow key={item.model} {...item} />
                ))}
              </ul>
            </>
          )}
        </Loaded>
      </Card>
      <p className="text-muted text-xs">
        opencode records no cost for a subscription or a custom provider. With a price from an admin, such
        tokens get an estimate, past ones too. It is marked ≈ and never added to recorded cost.
      </p>
    </PageBody>
  );
}
