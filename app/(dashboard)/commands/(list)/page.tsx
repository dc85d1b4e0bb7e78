import { ListPage } from "@/app/definition-pages";
import type { SearchParams } from "@/app/page-context";

export const metadata = { title: "Commands" };

export default function Page({ searchParams }: { searchParams: SearchParams }) {
  return <ListPage kind="command" searchParams={searchParams} />;
}
