/** In a cookie, so that the server can render with it. */
export function setPreference(name: "theme" | "tz" | "place", value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a LAN set-up may lack
  document.cookie = `wheelhouse-${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=lax`;
}

export const themes = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;
export type Theme = (typeof themes)[number][0];

export function setTheme(theme: Theme): void {
  setPreference("theme", theme);
  document.documentElement.dataset.theme = theme;
}
