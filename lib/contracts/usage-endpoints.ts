import { budgetSchema, budgetTermsSchema, newBudgetSchema } from "./budgets";
import { done, type Endpoint } from "./endpoint";
import { pageOf, pageQuery } from "./paging";
import { modelPriceSchema, priceChangeSchema } from "./prices";
import {
  costliestExportSchema,
  costliestQuerySchema,
  costliestSchema,
  statsExportSchema,
  statsQuerySchema,
  statsSchema,
} from "./usage";

export const usageEndpoints = {
  stats: {
    route: "GET /api/stats",
    summary: "Cost, tokens and calls, filtered and grouped",
    permission: "stats:read",
    input: statsQuerySchema,
    output: statsSchema,
  },
  exportStats: {
    route: "GET /api/stats/export",
    summary: "Download the same rows as CSV or JSON",
    permission: "stats:read",
    input: statsExportSchema,
  },
  listCostliest: {
    route: "GET /api/stats/sessions",
    summary: "The sessions behind some usage, costliest first",
    permission: "stats:read",
    input: costliestQuerySchema,
    output: costliestSchema,
  },
  exportCostliest: {
    route: "GET /api/stats/sessions/export",
    summary: "Download all of those sessions as CSV or JSON",
    permission: "stats:read",
    input: costliestExportSchema,
  },

  listPrices: {
    route: "GET /api/prices",
    summary: "List the models that have a price or unpriced tokens",
    permission: "stats:read",
    input: pageQuery(500),
    output: pageOf(modelPriceSchema),
  },
  setPrice: {
    route: "PUT /api/prices",
    summary: "Set or remove the price that a model's unpriced tokens are estimated at",
    permission: "prices:manage",
    input: priceChangeSchema,
    output: done,
  },

  listBudgets: {
    route: "GET /api/budgets",
    summary: "List monthly budgets with this month's spend",
    permission: "stats:read",
    input: pageQuery(500),
    output: pageOf(budgetSchema),
  },
  addBudget: {
    route: "POST /api/budgets",
    summary: "Add a monthly budget for the team, a project or a person",
    permission: "budgets:manage",
    input: newBudgetSchema,
    output: budgetSchema,
  },
  editBudget: {
    route: "PUT /api/budgets/{id}",
    summary: "Replace a budget's terms",
    permission: "budgets:manage",
    input: budgetTermsSchema,
    output: budgetSchema,
  },
  removeBudget: {
    route: "DELETE /api/budgets/{id}",
    summary: "Remove a budget",
    permission: "budgets:manage",
    output: done,
  },
} as const satisfies Record<string, Endpoint>;
