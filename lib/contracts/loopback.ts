export const isLoopback = (url: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** Others on the network could read and alter what is sent there. */
export const isUnencrypted = (url: string) => url.startsWith("http:") && !isLoopback(url);
