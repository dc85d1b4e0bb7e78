import type { Masker } from "../masking/masker";
import type { Adapter, RawAdapter, RawEvent, RemoteSession, RequestAddress } from "./adapter";
import { completeRequest } from "./complete-request";
import { readPage } from "./read-page";
import { createTextMasking } from "./text-masking";
import { flooded } from "./transport";

const maxUndelivered = 20_000;

/** The one place where secrets are masked: nothing leaves an adapter without passing through here. */
export function withMasking(raw: RawAdapter, masker: Masker): Adapter {
  const maskSession = (session: RemoteSession) => ({ ...session, title: masker.text(session.title) });
  const findRequest = async ({ id, session }: RequestAddress) =>
    (await raw.listRequests(session)).find((request) => request.id === id);

  return {
    ...raw,
    async follow(onEvent) {
      const text = createTextMasking(masker, onEvent);
      async function deliver(event: RawEvent): Promise<void> {
        if ("partId" in event) return text.handle(event);
        if (event.type === "request-asked")
          return onEvent({ ...event, request: await completeRequest(raw, masker, event.request) });
        if (event.type === "turn-failed") return onEvent({ ...event, reason: masker.text(event.reason) });
        if (event.type !== "activity") return onEvent(event);
        if (!event.activity) text.forget(event.sessionId);
        onEvent({ ...event, activity: masker.json(event.activity) });
      }

      // Later events wait while a request is completed, so that its answer never precedes it.
      let delivered = Promise.resolve();
      let undelivered = 0;
      let isFlooded = false;
      try {
        return await raw.follow((event) => {
          isFlooded = ++undelivered > maxUndelivered;
          if (isFlooded) throw flooded();
          if (event.type === "request-asked")
            onEvent({ type: "request-coming", askerId: event.request.session.id });
          delivered = delivered
            .then(() => {
              undelivered--;
              return isFlooded ? undefined : deliver(event);
            })
            .catch(() => onEvent({ type: "requests-in-doubt" }));
        });
      } finally {
        await delivered;
        text.forget();
      }
    },
    async listSessions(since) {
      const { sessions, unreadableIds } = await raw.listSessions(since);
      return { sessions: sessions.map(maskSession), unreadableIds };
    },
    async reply(request, decision) {
      if (decision.decision !== "answer") return raw.reply(request, decision);
      // A chosen option may have been shown masked, and the agent must get the one that it offered.
      const offered = (await findRequest(request))?.content.questions;
      const unmask = (answer: string, question: number) => {
        const place =
          request.content.questions?.[question]?.options.findIndex(({ value }) => value === answer) ?? -1;
        return offered?.[question]?.options[place]?.value ?? answer;
      };
      const answers = decision.answers.map((chosen, question) =>
        chosen.map((answer) => unmask(answer, question)),
      );
      return raw.reply(request, { ...decision, answers });
    },
    getSession: async (id) => maskSession(await raw.getSession(id)),
    async listMessages(sessionId, page) {
      const { messages, olderCursor } = await readPage(raw, sessionId, page);
      return { messages: masker.json(messages), olderCursor };
    },
    getMessage: async (sessionId, messageId) => masker.json(await raw.getMessage(sessionId, messageId)),
    listActivity: async (directories) => masker.json(await raw.listActivity(directories)),
    listRequests: async (session) =>
      (await raw.listRequests(session)).map(({ id, call, content }) => ({
        id,
        session,
        call,
        kind: content.kind,
      })),
    async readRequest(listed) {
      const request = await findRequest(listed);
      return request && completeRequest(raw, masker, request);
    },
    listSavedApprovals: async () => masker.json(await raw.listSavedApprovals()),
  };
}
