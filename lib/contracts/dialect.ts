/** The major version of opencode, whose API, message shape and file formats a server speaks. */
export type Dialect = 1 | 2;
