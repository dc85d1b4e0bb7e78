"use client";

import { useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { Loaded, Loading } from "@/components/ui/states";
import { editorParams } from "@/lib/contracts/definitions/links";
import { fileQuery } from "@/lib/queries/definitions";

// The parsers and CodeMirror load only here, and only in the browser, which holds the draft.
const Editor = dynamic(() => import("./editor").then((module) => module.Editor), {
  ssr: false,
  loading: Loading,
});

export function EditorPage() {
  const [params, setParams] = useQueryStates(editorParams);
  return (
    <Loaded query={useQuery(fileQuery(params.in, params.path))}>
      {(file) => (
        <Editor key={`${params.in} ${params.path}`} file={file} params={params} setParams={setParams} />
      )}
    </Loaded>
  );
}
