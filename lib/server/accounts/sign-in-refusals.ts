const notAdmitted =
  "That account is not invited here, or your provider has not verified its address. Ask an admin for an invitation.";

/** By better-auth's error codes, and one of our own. */
export const signInRefusals = {
  deactivated: "This account has been deactivated. Ask an admin to reactivate it.",
  signup_disabled: notAdmitted,
  account_not_linked: notAdmitted,
  email_not_found: "Your provider did not share an email address.",
  access_denied: "Signing in was cancelled.",
};

/** The code arrives in a URL, so it is never shown itself. */
export function describeRefusal(code: string): string {
  return (
    Object.entries(signInRefusals).find(([known]) => known === code)?.[1] ??
    "Single sign-on failed. Try again."
  );
}
