import { GitFork, Link2, MessagesSquare, Undo2 } from "lucide-react";
import type { Spot } from "@/components/transcript/margin";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { useSessionParams } from "./session-params";
import { useSteering } from "./steering-context";

function MainMenu({ message: { id: messageId, role, reverted } }: Spot) {
  const { isSteered, away, busy, open, fork } = useSteering();
  const { tab, show } = useSessionParams();
  const items: MenuItem[] = [
    { label: "Link to this message", icon: Link2, run: () => open({ name: "link", messageId }) },
  ];
  if (tab === "errors")
    items.unshift({ label: "Show in the conversation", icon: MessagesSquare, run: () => show(messageId) });
  if (isSteered && !reverted)
    items.push(
      {
        label: role === "user" ? "Fork before this prompt" : "Fork after this turn",
        icon: GitFork,
        refusal: away,
        run: () => fork(messageId),
      },
      {
        label: "Undo from this turn",
        icon: Undo2,
        refusal: busy,
        run: () => open({ name: "undo", messageId }),
      },
    );
  return <Menu label="Message actions" items={items} />;
}

export const MessageMenu = (spot: Spot) => spot.isMain && <MainMenu {...spot} />;
