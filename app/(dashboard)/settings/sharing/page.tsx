import { Prefetched, pageContextWith, prefetch } from "@/app/page-context";
import { SharingSettings } from "@/components/shares/sharing-settings";
import { sharingSettingsQuery } from "@/lib/queries/shares";
import { readSharingSettings } from "@/lib/server/shares/public-links";

export const metadata = { title: "Sharing" };

export default async function Page() {
  const { db } = await pageContextWith("shares:manage");
  return (
    <Prefetched queries={[prefetch(sharingSettingsQuery(), () => readSharingSettings(db))]}>
      <SharingSettings />
    </Prefetched>
  );
}
