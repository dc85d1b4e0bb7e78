import { Prefetched, pageContextWith, prefetch } from "@/app/page-context";
import { RetentionCard } from "@/components/settings/retention-card";
import { retentionQuery } from "@/lib/queries/options";
import { readRetention } from "@/lib/server/retention/retention";

export const metadata = { title: "Data" };

export default async function Page() {
  const context = await pageContextWith("retention:manage");
  return (
    <Prefetched queries={[prefetch(retentionQuery(), () => readRetention(context))]}>
      <RetentionCard />
    </Prefetched>
  );
}
