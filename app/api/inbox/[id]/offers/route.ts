import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listOffersFor } from "@/lib/server/inbox/answer-request";

export const GET = route(endpoints.listOffers, (context, { params }) => listOffersFor(context, params.id));
