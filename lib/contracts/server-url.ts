/** People paste `localhost:4096`, trailing slashes and stray spaces; one server gets one spelling. */
export function readServerUrl(pasted: string): { url: string } | { fault: string } {
  const text = pasted.trim();
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (!url || !["http:", "https:"].includes(url.protocol))
    return { fault: "is not an address like http://127.0.0.1:4096" };
  if (url.username || url.password || url.search)
    return { fault: "must not hold a password or a query; give the password separately" };
  return { url: url.origin + url.pathname.replace(/\/+$/, "") };
}
