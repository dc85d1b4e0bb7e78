import { RemovedServersCard, ServersCard } from "@/components/servers/servers-card";

export const metadata = { title: "Servers" };

export default function Page() {
  return (
    <>
      <ServersCard />
      <RemovedServersCard />
    </>
  );
}
