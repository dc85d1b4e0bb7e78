import type { Random } from "./random";
import { conclusions, findings, layers, nouns, verbs } from "./vocabulary";

export interface ToolUse {
  tool: string;
  input: Record<string, unknown>;
  output: string;
  metadata: Record<string, unknown>;
}

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** Makes up code, diffs and tool output of realistic size. */
export function createContent(random: Random) {
  const { pick, between, heavyTailed } = random;
  const noun = () => pick(nouns);
  const call = () => pick(verbs) + capitalised(noun());
  const path = (topic = noun()) => `src/${pick(layers)}/${topic}-${pick(verbs)}.ts`;
  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => line(index)).join("\n");

  const statements = [
    () => `const ${noun()} = await ${call()}(${noun()}.id, { limit: ${between(2, 500)} });`,
    () => `if (!${noun()}.${noun()}Id) throw new NotFoundError("${noun()}");`,
    () => `logger.debug({ ${noun()}Id, attempt }, "${pick(verbs)} ${noun()}");`,
    () => `const ${noun()}s = rows.filter((row) => row.${noun()}Count > ${between(0, 99)});`,
    () => `await db.${noun()}s.update({ id }, { ${noun()}: ${call()}(input) });`,
    () => `// The ${noun()} may change between the ${pick(verbs)} and the ${pick(verbs)}.`,
  ];
  const pool = Array.from({ length: 20_000 }, () => `  ${pick(statements)()}`);
  const code = () => pick(pool);

  function read(directory: string, topic: string): ToolUse {
    const filePath = `${directory}/${path(topic)}`;
    const count = heavyTailed(60);
    const body = lines(count, (index) => `${index + 1}: ${code()}`);
    const output = `<path>${filePath}</path>\n<type>file</type>\n<content>\n${body}\n\n(End of file - total ${count} lines)\n</content>`;
    return { tool: "read", input: { filePath }, output, metadata: {} };
  }

  function edit(directory: string, topic: string, size = between(1, 6)): ToolUse {
    const filePath = `${directory}/${path(topic)}`;
    const [oldString, newString] = [lines(size, code), lines(size + 2, code)];
    const at = between(10, 200);
    const hunk = [
      `@@ -${at},${size + 2} +${at},${size + 4} @@`,
      ` ${code()}`,
      oldString.replace(/^/gm, "-"),
      newString.replace(/^/gm, "+"),
      ` ${code()}`,
    ];
    const diff = `--- ${filePath}\n+++ ${filePath}\n${hunk.join("\n")}\n`;
    return {
      tool: "edit",
      input: { filePath, oldString, newString },
      output: "Edit applied successfully.",
      metadata: { diff },
    };
  }

  function bash(_directory: string, topic: string): ToolUse {
    const count = heavyTailed(14);
    const exit = random.chance(0.15) ? 1 : 0;
    const results = lines(
      count,
      () => ` ✓ ${path().replace(".ts", ".test.ts")} (${between(2, 30)} tests) ${between(3, 900)}ms`,
    );
    const ending = exit
      ? ` ✗ ${topic} › expected 2 rows, got 3\n\n${count} passed, 1 failed`
      : `\n${count} passed`;
    return {
      tool: "bash",
      input: { command: `npm test -- ${topic}` },
      output: `${results}\n${ending}\n`,
      metadata: { exit },
    };
  }

  function grep(directory: string): ToolUse {
    const count = heavyTailed(8);
    const hits = lines(count, () => `${directory}/${path()}:\n  Line ${between(1, 400)}: ${code()}`);
    return {
      tool: "grep",
      input: { pattern: call() },
      output: `Found ${count} matches\n${hits}`,
      metadata: {},
    };
  }

  function glob(directory: string, topic: string): ToolUse {
    const output = lines(between(2, 9), () => `${directory}/${path(topic)}`);
    return { tool: "glob", input: { pattern: `src/**/${topic}-*.ts` }, output, metadata: {} };
  }

  function todos(_directory: string, topic: string): ToolUse {
    const steps = [`Find where the ${topic} is loaded`, "Make the change", "Add a test", "Run the suite"];
    const reached = between(0, 3);
    const statusOf = (index: number) =>
      index < reached ? "completed" : index === reached ? "in_progress" : "pending";
    const list = steps.map((content, index) => ({ content, status: statusOf(index), priority: "medium" }));
    return { tool: "todowrite", input: { todos: list }, output: JSON.stringify(list), metadata: {} };
  }

  function fetchPage(_directory: string, topic: string): ToolUse {
    const output = `# Working with a ${topic}\n\n${lines(heavyTailed(20), code)}`;
    return {
      tool: "webfetch",
      input: { url: `https://docs.example.com/${topic}`, format: "markdown" },
      output,
      metadata: {},
    };
  }

  const tools = [read, read, bash, edit, grep, edit, bash, glob, todos, fetchPage];
  return {
    edit,
    toolUse: (directory: string, topic: string): ToolUse => random.favour(tools)(directory, topic),
    answer: (topic: string) =>
      [
        pick(conclusions).replace("#", topic),
        `- \`${call()}\` ${pick(findings)}\n- I added a regression test beside \`${path(topic)}\`.`,
        `\`\`\`ts\nexport async function ${call()}(id: string) {\n${lines(between(2, 5), code)}\n}\n\`\`\``,
        `I left the ${noun()} path alone, since it has its own retry logic.`,
      ]
        .slice(0, between(2, 4))
        .join("\n\n"),
  };
}
