import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { editPerson } from "@/lib/server/people/people";

export const PATCH = route(endpoints.editPerson, (context, { params, input }) =>
  editPerson(context, params.id, input),
);
