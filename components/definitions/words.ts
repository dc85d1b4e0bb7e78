import { Bot, Braces, FileText, type LucideIcon, ScrollText, Sparkles, SquareSlash } from "lucide-react";
import type { Kind } from "@/lib/contracts/definitions/paths";

export const kindWords: Record<Kind, { noun: string; plural: string; icon: LucideIcon; purpose: string }> = {
  agent: {
    noun: "agent",
    plural: "Agents",
    icon: Bot,
    purpose: "An agent is a prompt with its own model, tools and permissions.",
  },
  command: {
    noun: "command",
    plural: "Commands",
    icon: SquareSlash,
    purpose: "A command is a prompt that people send by typing a slash and its name.",
  },
  skill: {
    noun: "skill",
    plural: "Skills",
    icon: Sparkles,
    purpose: "A skill holds instructions that an agent loads when a task calls for them.",
  },
  rules: {
    noun: "AGENTS.md",
    plural: "Rules",
    icon: ScrollText,
    purpose: "AGENTS.md is given to every agent with each prompt.",
  },
  config: {
    noun: "config",
    plural: "Setup",
    icon: Braces,
    purpose: "opencode.json holds a project's settings.",
  },
  text: {
    noun: "file",
    plural: "Setup",
    icon: FileText,
    purpose: "A text that opencode or its plugin reads.",
  },
};

export const displayName = (kind: Kind, name: string) => (kind === "command" ? `/${name}` : name);
