"use client";

import { useQuery } from "@tanstack/react-query";
import { Server } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ComponentType, useEffect } from "react";
import { PlacePicker } from "@/components/definitions/place-picker";
import { ReloadNotice } from "@/components/definitions/reload-notice";
import { type SetupSection, setupTabs } from "@/components/shell/destinations";
import { ButtonLink } from "@/components/ui/button";
import { FilterBar, PageBody } from "@/components/ui/page";
import { setPreference } from "@/components/ui/preference";
import { EmptyState, Loaded } from "@/components/ui/states";
import { WithTabs } from "@/components/ui/tabs";
import { definitionsQuery, liveQuery } from "@/lib/queries/definitions";
import { ConfigSection } from "./config-section";
import { ImportSection } from "./import-section";
import { InstructionsSection } from "./instructions-section";
import { InventorySection } from "./inventory-section";
import type { SectionProps } from "./parts";
import { PresetsSection } from "./presets-section";
import { PromptSection } from "./prompt-section";
import { TeamSection } from "./team-section";

const sections: Record<SetupSection, ComponentType<SectionProps>> = {
  config: ConfigSection,
  permissions: PresetsSection,
  inventory: InventorySection,
  instructions: InstructionsSection,
  prompt: PromptSection,
  import: ImportSection,
  team: TeamSection,
};

function PlaceSetup({ section, placeId }: { section: SetupSection; placeId: string }) {
  const Section = sections[section];
  const live = useQuery(liveQuery(placeId)).data;
  return (
    <Loaded query={useQuery(definitionsQuery(placeId, "rules"))}>
      {({ place }) => (
        <>
          {live && <ReloadNotice placeId={placeId} place={place} live={live} />}
          <Section placeId={placeId} cannotSave={place.cannotSave} />
          {place.cannotSave && <p className="text-muted text-xs">{place.cannotSave}</p>}
        </>
      )}
    </Loaded>
  );
}

/** `usualPlaceId` is opened when the address names none. */
export function SetupPage({
  section,
  usualPlaceId,
}: {
  section: SetupSection;
  usualPlaceId: string | undefined;
}) {
  const [named, setNamed] = useQueryState("in", { history: "push" });
  const placeId = named ?? usualPlaceId ?? "";
  useEffect(() => setPreference("place", placeId), [placeId]);
  return (
    <WithTabs title="Setup" tabs={setupTabs} query={{ in: named }}>
      {placeId ? (
        <>
          <FilterBar>
            <PlacePicker placeId={placeId} onChange={setNamed} />
          </FilterBar>
          <PageBody narrow>
            <PlaceSetup key={placeId} section={section} placeId={placeId} />
          </PageBody>
        </>
      ) : (
        <EmptyState
          icon={Server}
          title="No server yet"
          action={<ButtonLink href="/settings">See servers</ButtonLink>}
        >
          Settings are files on an opencode server, so add one first.
        </EmptyState>
      )}
    </WithTabs>
  );
}
