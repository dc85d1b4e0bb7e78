import { endpoints } from "@/lib/contracts/endpoints";
import { offerRule } from "@/lib/server/definitions/offer-rule";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.offerRule, (context, { params }) => offerRule(context, params.id));
