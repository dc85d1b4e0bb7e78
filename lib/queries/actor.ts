import { createContext, useContext } from "react";
import type { Actor } from "@/lib/contracts/roles";

export const ActorContext = createContext<Actor>({
  id: "",
  name: "",
  role: "viewer",
  credential: "read-token",
});

export const useActor = () => useContext(ActorContext);
