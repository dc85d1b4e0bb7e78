"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Tag } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { CopyAndClose, DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Field, Form, Option, Segmented } from "@/components/ui/form";
import { Card, CardNote } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { topicLabels, topics } from "@/lib/contracts/notice-topics";
import type { Webhook } from "@/lib/contracts/notices";
import { useAddWebhook } from "@/lib/queries/mutations";
import { webhooksQuery } from "@/lib/queries/options";
import { ChannelRow } from "./channel-row";

const formats = [
  ["json", "JSON"],
  ["slack", "Slack"],
] as const;

function WebhookDialog({ onClose }: { onClose(): void }) {
  const [format, setFormat] = useState<Webhook["format"]>("json");
  const add = useAddWebhook();
  const submit = ({ name, url, ...ticked }: Record<string, string>) =>
    add.mutate({
      name,
      url,
      format,
      topics: topics.filter((topic) => ticked[topic]),
      includePrivate: Boolean(ticked.private),
    });

  return (
    <Dialog title="New webhook" onClose={onClose}>
      {add.data ? (
        <CopyAndClose label="Signing secret" text={add.data.secret} onClose={onClose}>
          Each delivery is signed with this secret, as Standard Webhooks specifies. Copy it now if your
          receiver checks signatures, because it is not shown again.
        </CopyAndClose>
      ) : (
        <Form onValues={submit} className="space-y-4">
          <Field label="Name" name="name" placeholder="#agents" maxLength={80} autoComplete="off" required />
          <Field label="Address" name="url" type="url" placeholder="https://" autoComplete="off" required />
          <div className="flex items-center justify-between font-medium">
            Format
            <Segmented<Webhook["format"]>
              label="Format"
              value={format}
              options={formats}
              onChange={setFormat}
            />
          </div>
          <fieldset className="space-y-1.5">
            <legend className="mb-1.5 font-medium">Send when</legend>
            {topics.map((topic) => (
              <Option
                key={topic}
                type="checkbox"
                name={topic}
                label={topicLabels[topic]}
                defaultChecked={topic !== "session.finished"}
              />
            ))}
          </fieldset>
          <Option
            type="checkbox"
            name="private"
            label="Include private servers"
            note="Your own, and those of the team that you see."
          />
          <DialogActions change={add} submit="Add webhook" onClose={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }) {
  const { id, format, host, author, includePrivate } = webhook;
  const facts = [
    host,
    webhook.topics.map((topic) => topic.replace(/^(request|session)\.|\.reached/, "")).join(", "),
    author ? (
      `by ${author}`
    ) : (
      <span key="paused" className="text-warn">
        paused, since its author is no longer an admin
      </span>
    ),
    includePrivate && "with private servers",
  ];
  return (
    <ChannelRow
      channel={webhook}
      path={`/webhooks/${id}`}
      tags={<Tag>{format === "slack" ? "Slack" : "JSON"}</Tag>}
      facts={facts}
    />
  );
}

export function WebhooksCard() {
  return (
    <Card
      title="Team webhooks"
      action={<DialogButton label="New webhook" render={(close) => <WebhookDialog onClose={close} />} />}
    >
      <Loaded query={useQuery(webhooksQuery())}>
        {({ items }) => (
          <>
            {items.length === 0 && (
              <CardNote>A webhook posts notices to Slack or to a service of your own.</CardNote>
            )}
            <ul className="divide-y">
              {items.map((webhook) => (
                <WebhookRow key={webhook.id} webhook={webhook} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Card>
  );
}
