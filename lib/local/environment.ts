export type Environment = Record<string, string | undefined>;

/** Next's types claim that every environment has a NODE_ENV. Those that we hand to other programs do not. */
export const asProcessEnv = (env: Environment) => env as NodeJS.ProcessEnv;
