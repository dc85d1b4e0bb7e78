import { useMutation, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { ArrowUp, ImagePlus } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Form, FormError } from "@/components/ui/form";
import { imageTypes } from "@/lib/contracts/prompt-terms";
import type { Progress } from "@/lib/contracts/sessions";
import type { NewPrompt } from "@/lib/contracts/steering";
import { choicesQuery, type SitePath } from "@/lib/queries/steering";
import { ChoiceSelects } from "./choice-selects";
import { Thumbnails, withImages } from "./images";
import { PromptText } from "./prompt-text";
import { usePromptDraft } from "./use-prompt-draft";

interface Props {
  site: SitePath;
  /** Under which its draft is kept. */
  name: string;
  current?: Progress["latest"];
  placeholder: string;
  /** It is what the page is for. */
  isMain?: boolean;
  send(prompt: NewPrompt): Promise<unknown>;
  /** Beside the Send button. */
  children?: ReactNode;
}

const notKept = new Error("This browser has no room for the draft, so a reload would lose it.");

export function PromptBox({ site, name, current = {}, placeholder, isMain, send, children }: Props) {
  const { typed, images, isKept, change, changeImages, clear } = usePromptDraft(name);
  // Asking loads the directory in opencode, which can start its MCP servers. Only reading a session must not.
  const [isUsed, setIsUsed] = useState(isMain);
  const choices = useQuery({ ...choicesQuery(site), enabled: isUsed === true });
  const picker = useRef<HTMLInputElement>(null);
  const isSending = useRef(false);
  const sending = useMutation({
    mutationFn: send,
    onSuccess: clear,
    onSettled: () => (isSending.current = false),
    // Held back while offline, it would go out unseen, at some later time.
    networkMode: "always",
  });
  const adding = useMutation({
    mutationFn: (files: File[]) => withImages(images ?? [], files),
    onSuccess: changeImages,
    networkMode: "always",
  });
  const isReady = images !== undefined && typed.text.trim() !== "" && !adding.isPending;

  function submit(): void {
    if (!isReady || isSending.current) return;
    isSending.current = true;
    adding.reset();
    sending.mutate({ ...typed, images });
  }

  function takeFiles(event: { preventDefault(): void }, files: FileList | null): void {
    if (!files?.length || sending.isPending) return;
    event.preventDefault();
    adding.mutate([...files]);
  }

  return (
    <Form
      onValues={submit}
      data-main={isMain}
      onFocus={() => setIsUsed(true)}
      onPointerEnter={({ pointerType }) => pointerType !== "mouse" && setIsUsed(true)}
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => takeFiles(event, event.dataTransfer.files)}
      className="space-y-2"
    >
      <FormError error={adding.error ?? sending.error ?? choices.error ?? (isKept ? null : notKept)} />
      <div className="relative rounded-xl border border-line-strong bg-surface shadow-xs has-[textarea:focus]:border-accent">
        <Thumbnails images={images ?? []} onChange={changeImages} />
        <PromptText
          site={site}
          choices={choices.data}
          value={typed.text}
          onText={(text) => change({ text })}
          // A spreadsheet's cells come as text and as a picture of it.
          onPaste={(event) =>
            event.clipboardData.types.includes("text/plain") || takeFiles(event, event.clipboardData.files)
          }
          placeholder={placeholder}
          autoFocus={isMain}
          readOnly={sending.isPending}
          className={clsx(
            "field-sizing-content block max-h-[35vh] w-full resize-none px-3 pt-2.5 pb-1 text-[16px] outline-none! placeholder:text-muted sm:text-sm",
            isMain ? "min-h-28" : "min-h-10",
          )}
        />
        <div className="flex items-end gap-1.5 p-1.5">
          <div className="flex min-w-0 flex-1 sm:flex-wrap max-sm:*:min-w-0 max-sm:*:shrink">
            <ChoiceSelects choices={choices.data} current={current} chosen={typed} onChange={change} />
          </div>
          <input
            ref={picker}
            type="file"
            hidden
            multiple
            accept={imageTypes.join()}
            onChange={(event) => {
              takeFiles(event, event.target.files);
              event.target.value = "";
            }}
          />
          <span className="flex items-center gap-1.5">
            <IconButton label="Attach images" icon={ImagePlus} onClick={() => picker.current?.click()} />
            {children}
            <Button
              type="submit"
              look="primary"
              aria-label="Send"
              disabled={!isReady}
              busy={sending.isPending}
            >
              {!sending.isPending && <ArrowUp />}
              <span className="max-sm:hidden">Send</span>
            </Button>
          </span>
        </div>
      </div>
    </Form>
  );
}
