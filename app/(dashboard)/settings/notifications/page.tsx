import { Prefetched, pageContext, prefetch } from "@/app/page-context";
import { ChoiceCard } from "@/components/notices/choice-card";
import { DevicesCard } from "@/components/notices/devices-card";
import { WebhooksCard } from "@/components/notices/webhooks-card";
import { hasScope } from "@/lib/contracts/roles";
import { choiceQuery, devicesQuery, webhooksQuery } from "@/lib/queries/options";
import { getChoice } from "@/lib/server/notices/choices";
import { listDevices } from "@/lib/server/notices/devices";
import { listWebhooks } from "@/lib/server/notices/webhooks";

export const metadata = { title: "Notifications" };

export default async function Page() {
  const context = await pageContext();
  const hasWebhooks = hasScope(context.actor, "webhooks:read");
  const queries = [
    prefetch(choiceQuery(), () => getChoice(context)),
    prefetch(devicesQuery(), () => listDevices(context, { limit: 500 })),
    ...(hasWebhooks ? [prefetch(webhooksQuery(), () => listWebhooks(context, { limit: 500 }))] : []),
  ];
  return (
    <Prefetched queries={queries}>
      <ChoiceCard />
      <DevicesCard />
      {hasWebhooks && <WebhooksCard />}
    </Prefetched>
  );
}
