import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Code } from "@/components/code/code";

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

// Past these the parser takes seconds or overflows the stack, and such text is not prose anyway.
const maxLength = 100_000;
const deeplyNested = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){40}|[*_[]{200}/m;

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  if (text.length > maxLength || deeplyNested.test(text)) return <Code code={text} label="Text" />;
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
