export const topicLabels = {
  "request.waiting": "A request is waiting",
  "session.finished": "A session has finished",
  "session.failed": "A session has failed",
  "budget.reached": "A budget reaches a threshold",
  "review.requested": "A review is asked for",
  "review.given": "A review is given",
  "comment.added": "A comment is added",
} as const;

export type Topic = keyof typeof topicLabels;

export const topics = Object.keys(topicLabels) as Topic[];
