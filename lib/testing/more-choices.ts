import type { ConfigChange } from "@/lib/demo/offline-home";

/** A second model, with a variant, and an agent whose model does not exist. */
export const withMoreChoices: ConfigChange = (config) => {
  const agent = { lost: { mode: "primary", model: "scripted/absent" } };
  if (config.provider) {
    const { scripted } = config.provider;
    const m2 = { ...scripted.models.m1, variants: { deep: { reasoningEffort: "high" } } };
    return { agent, provider: { scripted: { ...scripted, models: { ...scripted.models, m2 } } } };
  }
  const { scripted } = config.providers;
  const m2 = { ...scripted.models.m1, limit: { context: 200_000, output: 8000 }, variants: [{ id: "deep" }] };
  return { agents: agent, providers: { scripted: { ...scripted, models: { ...scripted.models, m2 } } } };
};

export const onePixel =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
