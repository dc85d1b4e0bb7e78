import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { copyToMany, findCopies } from "@/lib/server/setup/copies";

export const GET = route(endpoints.findCopies, (context, { params }) => findCopies(context, params.id));

export const POST = route(endpoints.copyToMany, (context, { input, params }) =>
  copyToMany(context, params.id, input),
);
