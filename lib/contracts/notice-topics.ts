export const topicLabels = {
  "request.waiting": "A request is waiting",
  "session.finished": "A session has finished",
  "session.failed": "A session has failed",
} as const;

export type Topic = keyof typeof topicLabels;

export const topics = Object.keys(topicLabels) as Topic[];
