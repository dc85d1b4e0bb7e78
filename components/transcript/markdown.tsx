import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Code } from "@/components/code/code";
import { isTooHardToRender } from "@/lib/contracts/markdown-limits";

const outward = { target: "_blank", rel: "noreferrer nofollow" };

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} {...outward}>
        {children}
      </a>
    ) : (
      children
    ),
  // Loading an image would let a model's answer call out to any address, with data in it.
  img: ({ src, alt }) =>
    src ? (
      <a href={String(src)} {...outward}>
        Image: {alt || String(src)}
      </a>
    ) : (
      alt
    ),
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /language-(\S+)/.exec(String(code.properties.className))?.[1];
    return (
      <div className="overflow-hidden rounded-md border bg-sunken">
        <Code code={text} language={language} label="Code" />
      </div>
    );
  },
};

const plugins = [remarkGfm];

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  if (isTooHardToRender(text)) return <Code code={text} label="Text" />;
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
