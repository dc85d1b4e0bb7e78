import { Compass } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function NotFound() {
  return (
    <EmptyState
      icon={Compass}
      title="There is no such page"
      action={<ButtonLink href="/">Go to the overview</ButtonLink>}
    >
      The address may be mistyped, or lead to something that you may not see.
    </EmptyState>
  );
}
