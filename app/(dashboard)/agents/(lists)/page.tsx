import { ListPage } from "@/app/definition-pages";
import type { SearchParams } from "@/app/page-context";

export const metadata = { title: "Agents" };

export default function Page({ searchParams }: { searchParams: SearchParams }) {
  return <ListPage kind="agent" searchParams={searchParams} />;
}
