import * as fc from "fast-check";

const { PROPERTY_SEED = 4700, PROPERTY_RUNS = 100 } = process.env;
fc.configureGlobal({ seed: Number(PROPERTY_SEED), numRuns: Number(PROPERTY_RUNS) });
