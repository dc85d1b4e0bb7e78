import dynamic from "next/dynamic";

/** Its draft is in the browser, so the server cannot render it. */
export const LazyPromptBox = dynamic(() => import("./prompt-box").then(({ PromptBox }) => PromptBox), {
  ssr: false,
  loading: () => <div className="h-[90px] rounded-xl border border-line-strong sm:h-[86px]" />,
});
