import { useEffect, useMemo, useState } from "react";
import type { ThemedToken } from "shiki/core";
import { Lines, splitLines } from "./lines";

const maxHighlightedLength = 30_000;

/** Plain text shows at once and colour follows. Lines that have not changed keep theirs while text streams in. */
function useTokens(code: string, language: string | undefined): ThemedToken[][] | undefined {
  const [tokens, setTokens] = useState<ThemedToken[][]>();
  useEffect(() => {
    if (!language || code.length > maxHighlightedLength) return;
    let current = true;
    import("./highlighter")
      .then(({ highlight }) => (current ? highlight(code, language) : undefined))
      .then((result) => current && setTokens(result))
      .catch(() => {});
    return () => {
      current = false;
    };
  }, [code, language]);
  return tokens;
}

function colour(line: string, tokens: ThemedToken[] | undefined) {
  if (tokens?.map(({ content }) => content).join("") !== line) return line;
  return tokens.map(({ offset, color, content }) => (
    <span key={offset} style={{ color }}>
      {content}
    </span>
  ));
}

interface CodeProps {
  code: string;
  label: string;
  language?: string;
  /** Numbers the lines, from this one. */
  firstLine?: number;
}

export function Code({ code, label, language, firstLine }: CodeProps) {
  const tokens = useTokens(code, language);
  const lines = useMemo(
    () =>
      splitLines(code).map((line, index) => ({
        content: colour(line, tokens?.[index]),
        number: firstLine && firstLine + index,
      })),
    [code, tokens, firstLine],
  );
  return <Lines lines={lines} label={label} />;
}
