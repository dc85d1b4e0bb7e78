import {
  Bot,
  CircleHelp,
  FilePen,
  FilePlus,
  FileText,
  FolderSearch,
  Globe,
  ListChecks,
  type LucideIcon,
  Search,
  Sparkles,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/code/code";
import { Diff } from "@/components/code/diff";
import { splitLines } from "@/components/code/lines";
import { withoutTerminalCodes } from "@/lib/contracts/format";
import type { ToolPart } from "@/lib/contracts/transcript";
import { TodoList } from "./todo-list";

interface ToolView {
  icon: LucideIcon;
  label?: string;
  /** What the call is about, for its one-line form. */
  subject(call: ToolPart): string;
  body(call: ToolPart): ReactNode;
  openAtFirst?: boolean;
}

// A model can send any input at all, so nothing about its shape is taken on trust.
const textOf = (value: unknown) => (typeof value === "string" ? value : "");
const listOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.map(Object) : []);
const field = (name: string) => (call: ToolPart) => textOf(call.input[name]);
const pathOf = ({ input }: ToolPart) => textOf(input.filePath ?? input.path);
const languageOf = (call: ToolPart) =>
  pathOf(call)
    .split(/[./\\]/)
    .at(-1);

const output = (call: ToolPart) =>
  call.output && <Code code={withoutTerminalCodes(call.output)} label="Output" />;

function general(call: ToolPart): ReactNode {
  return (
    <>
      {Object.keys(call.input).length > 0 && (
        <Code code={JSON.stringify(call.input, null, 2)} language="json" label="Input" />
      )}
      {output(call)}
    </>
  );
}

function shell(call: ToolPart): ReactNode {
  return (
    <>
      <Code code={textOf(call.input.command)} language="bash" label="Command" />
      {output(call)}
    </>
  );
}

/** Both versions put `12: ` before each line of the file, and a wrapper of their own around them. */
function fileContent(call: ToolPart): ReactNode {
  const numbered = splitLines(call.output).filter((line) => /^\d+: ?/.test(line));
  if (!numbered[0]) return output(call);
  const code = numbered.map((line) => line.replace(/^\d+: ?/, "")).join("\n");
  return (
    <Code code={code} language={languageOf(call)} firstLine={Number.parseInt(numbered[0], 10)} label="File" />
  );
}

const change = (call: ToolPart) => (call.diff ? <Diff diff={call.diff} /> : general(call));

const todos = ({ input }: ToolPart) => (
  <TodoList
    className="px-3 py-2"
    todos={listOf(input.todos).map(({ content, status }) => ({
      content: textOf(content),
      status: textOf(status),
    }))}
  />
);

const patch: ToolView = { icon: FilePen, label: "Patch", subject: pathOf, body: change, openAtFirst: true };

const views = new Map<string, ToolView>(
  Object.entries({
    bash: { icon: SquareTerminal, label: "Shell", subject: field("command"), body: shell },
    read: { icon: FileText, label: "Read", subject: pathOf, body: fileContent },
    edit: { ...patch, label: "Edit" },
    patch,
    apply_patch: patch,
    write: {
      icon: FilePlus,
      label: "Write",
      subject: pathOf,
      body: (call) => (
        <Code code={textOf(call.input.content)} language={languageOf(call)} firstLine={1} label="File" />
      ),
    },
    grep: { icon: Search, label: "Search", subject: field("pattern"), body: output },
    glob: { icon: FolderSearch, label: "Find files", subject: field("pattern"), body: output },
    webfetch: { icon: Globe, label: "Fetch", subject: field("url"), body: output },
    websearch: { icon: Globe, label: "Web search", subject: field("query"), body: output },
    skill: {
      icon: Sparkles,
      label: "Skill",
      subject: ({ input }) => textOf(input.name ?? input.id),
      body: output,
    },
    todowrite: { icon: ListChecks, label: "Todos", subject: () => "", body: todos, openAtFirst: true },
    task: { icon: Bot, label: "Subagent", subject: field("description"), body: general },
    question: {
      icon: CircleHelp,
      label: "Question",
      subject: ({ input }) => textOf(listOf(input.questions)[0]?.question),
      body: output,
    },
  } satisfies Record<string, ToolView>),
);

const anyTool: ToolView = {
  icon: Wrench,
  subject: ({ input }) => textOf(Object.values(input)[0]),
  body: general,
};

export const viewOf = (toolName: string): ToolView => views.get(toolName) ?? anyTool;
