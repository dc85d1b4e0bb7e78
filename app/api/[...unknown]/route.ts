import { notFound } from "@/lib/server/access/server-access";
import { errorResponse } from "@/lib/server/http/route";

const missing = () => errorResponse(notFound("route"));

export { missing as GET, missing as POST, missing as PUT, missing as PATCH, missing as DELETE };
