import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listProjects } from "@/lib/server/projects/list-projects";

export const GET = route(endpoints.listProjects, (context, { input }) => listProjects(context, input));
