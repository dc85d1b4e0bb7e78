const words = (text: string) => text.split(" ");

export const projectNames = words(
  "storefront billing-api mobile-app data-pipeline design-system infra search-service docs-site",
);

/** Prices are per million tokens. The last is a subscription, which opencode records at no cost. */
export const models = [
  { providerID: "anthropic", modelID: "claude-sonnet-4-5", input: 3, output: 15 },
  { providerID: "openai", modelID: "gpt-5", input: 1.25, output: 10 },
  { providerID: "anthropic", modelID: "claude-opus-4-5", input: 5, output: 25 },
  { providerID: "google", modelID: "gemini-2.5-pro", input: 1.25, output: 10 },
  { providerID: "anthropic", modelID: "claude-haiku-4-5", input: 1, output: 5 },
  { providerID: "github-copilot", modelID: "gpt-5-mini", input: 0, output: 0 },
];

export const nouns = words(
  "invoice cart session webhook order coupon refund account tenant export report upload thumbnail " +
    "subscription address payment ledger schedule token catalog shipment review locale feed quota",
);
export const verbs = words("load parse validate merge retry format resolve cache queue archive sync render");
export const layers = words("api lib services jobs db components");

export const tasks = [
  "Fix the flaky # test in CI",
  "Add pagination to the # list",
  "Why is the # query slow?",
  "Move # validation into the service layer",
  "Retry failed # jobs with backoff",
  "Handle an empty # without crashing",
  "Write tests for # edge cases",
  "Remove the old # feature flag",
  "Make # updates idempotent",
  "Add an index for # lookups",
  "Review the # migration for locking",
  "Document the # endpoints",
  "修复 # 模块的权限检查",
];

export const followUps = [
  "Good. Now cover the # path as well.",
  "That breaks the # tests. Have a look.",
  "Keep the public signature of the # helper as it was.",
  "Can you make the # error message more specific?",
  "请给 # 补充单元测试，并说明改动的原因。",
];

export const thoughts = [
  "The failure only shows when two # updates overlap, so this looks like a race rather than bad data.",
  "Before changing anything I should see who else calls the # helper.",
  "A smaller change is possible if the # type already carries the tenant.",
  "The test passes alone and fails in the suite, which points at shared # state.",
];

export const remarks = [
  "I'll start with how the # code is wired up.",
  "The # handler skips the check when the cache is warm. I'll move it earlier.",
  "Next I'll run the # tests.",
  "There is one more caller in the # job.",
  "That explains it: the # row is read before the lock is taken.",
];

export const conclusions = [
  "The # change is in, and the tests pass.",
  "Found it: two code paths wrote the same # row.",
  "The # code now handles that case.",
  "Done. The # module needed less than I expected.",
];

export const findings = [
  "now takes the lock **before** it reads the row.",
  "returns an empty list instead of throwing.",
  "makes one query where it made one per row.",
  "checks the tenant **first**, so a cache hit cannot skip it.",
];
