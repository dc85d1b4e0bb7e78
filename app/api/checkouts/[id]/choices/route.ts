import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readChoices } from "@/lib/server/steering/choices";

export const GET = route(endpoints.checkoutChoices, (context, { params }) =>
  readChoices(context, { checkoutId: params.id }),
);
