import { ListPage } from "@/app/definition-pages";
import type { SearchParams } from "@/app/page-context";

export const metadata = { title: "Rules" };

export default function Page({ searchParams }: { searchParams: SearchParams }) {
  return <ListPage kind="rules" searchParams={searchParams} />;
}
