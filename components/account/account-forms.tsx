"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Form, FormError } from "@/components/ui/form";
import { Logo } from "@/components/ui/logo";
import { Notice } from "@/components/ui/states";
import type { Role } from "@/lib/contracts/roles";
import { useAccountChange, useSingleSignOn } from "@/lib/queries/mutations";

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

function SingleSignOnButton({ provider, next }: { provider: string; next: string }) {
  const begin = useSingleSignOn(next);
  return (
    <div className="mb-5 space-y-3 border-b pb-5">
      <Button className="w-full" busy={begin.isPending || begin.isSuccess} onClick={() => begin.mutate()}>
        Continue with {provider}
      </Button>
      <FormError error={begin.error} />
    </div>
  );
}

export function SignInForm({
  next,
  provider,
  refusal,
}: {
  next: string;
  provider?: string;
  refusal?: string;
}) {
  return (
    <AccountCard title="Sign in to Wheelhouse" lead="Your team's dashboard for opencode.">
      {refusal && (
        <div role="alert" className="mb-4">
          <Notice tone="bad">{refusal}</Notice>
        </div>
      )}
      {provider && <SingleSignOnButton provider={provider} next={next} />}
      <AccountForm change={useAccountChange("/sign-in", next)} submit="Sign in">
        <Field label="Email" name="email" type="email" autoComplete="username" required />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      </AccountForm>
    </AccountCard>
  );
}

export function NewPasswordField({ label }: { label: string }) {
  return (
    <Field
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={10}
      maxLength={128}
      hint="At least 10 characters."
      required
    />
  );
}

interface JoinFormProps {
  token: string;
  purpose: "first-admin" | "invite" | "reset";
  email: string;
  role: Role;
  provider?: string;
}

export function JoinForm({ token, purpose, email, role, provider }: JoinFormProps) {
  const [title, lead] = {
    "first-admin": [
      "Create the first admin",
      "This account manages Wheelhouse, its servers and its people.",
    ] as const,
    invite: ["Join Wheelhouse", `You are invited as ${role === "admin" ? "an" : "a"} ${role}.`] as const,
    reset: [
      "Choose a new password",
      "This signs you out everywhere else and revokes your API tokens.",
    ] as const,
  }[purpose];
  return (
    <AccountCard title={title} lead={lead}>
      {provider && purpose === "invite" && <SingleSignOnButton provider={provider} next="/" />}
      <AccountForm
        change={useAccountChange("/join", "/")}
        submit={purpose === "reset" ? "Set password" : "Create account"}
      >
        <input type="hidden" name="token" value={token} />
        {purpose !== "reset" && (
          <Field label="Name" name="name" autoComplete="name" maxLength={80} required />
        )}
        <Field
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={email}
          readOnly={email !== ""}
          hint={email ? undefined : "For signing in. No mail is sent."}
          required
        />
        <NewPasswordField label="Password" />
      </AccountForm>
    </AccountCard>
  );
}
