"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Form, FormError } from "@/components/ui/form";
import { Logo } from "@/components/ui/logo";
import { useAccountChange } from "@/lib/queries/mutations";

export function AccountCard({
  title,
  lead,
  children,
}: {
  title: string;
  lead: string;
  children?: ReactNode;
}) {
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <div className="w-full max-w-sm rounded-xl border bg-surface p-7 shadow-xs">
        <Logo size={32} />
        <h1 className="mt-5 font-semibold text-lg tracking-tight">{title}</h1>
        <p className="mt-1 text-muted">{lead}</p>
        {children && <div className="mt-6">{children}</div>}
      </div>
    </main>
  );
}

function AccountForm({
  change,
  submit,
  children,
}: {
  change: ReturnType<typeof useAccountChange>;
  submit: string;
  children: ReactNode;
}) {
  return (
    <Form onValues={change.mutate} className="space-y-4">
      {children}
      <FormError error={change.error} />
      <Button type="submit" look="primary" busy={change.isPending || change.isSuccess} className="w-full">
        {submit}
      </Button>
    </Form>
  );
}

export function SignInForm({ next }: { next: string }) {
  return (
    <AccountCard title="Sign in to Wheelhouse" lead="Your team's dashboard for opencode.">
      <AccountForm change={useAccountChange("/sign-in", next)} submit="Sign in">
        <Field label="Email" name="email" type="email" autoComplete="username" required />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      </AccountForm>
    </AccountCard>
  );
}

export function JoinForm({ token }: { token: string }) {
  return (
    <AccountCard title="Create the first admin" lead="This account manages Wheelhouse and its servers.">
      <AccountForm change={useAccountChange("/join", "/")} submit="Create account">
        <input type="hidden" name="token" value={token} />
        <Field label="Name" name="name" autoComplete="name" maxLength={80} required />
        <Field
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          hint="For signing in. No mail is sent."
          required
        />
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={10}
          hint="At least 10 characters."
          required
        />
      </AccountForm>
    </AccountCard>
  );
}
