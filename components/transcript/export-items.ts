import { Braces, FileText } from "lucide-react";
import type { MenuItem } from "@/components/ui/menu";

export const exportItems = (path: string): MenuItem[] => [
  {
    label: "Export as Markdown",
    icon: FileText,
    run: () => location.assign(`/api${path}/export?format=markdown`),
  },
  {
    label: "Export for opencode",
    icon: Braces,
    run: () => location.assign(`/api${path}/export?format=json`),
  },
];
