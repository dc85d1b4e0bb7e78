// Shows notices and opens their links. It caches nothing: an old copy of the inbox would be worse than none.

/** A notice can come both by push and from a tab. With the same tag, the second replaces the first silently. */
const show = ({ title, body, path, at }) =>
  self.registration.showNotification(title, {
    body,
    tag: `${path} ${at}`,
    data: path,
    icon: "/icon-192.png",
  });

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("message", (event) => event.waitUntil(show(event.data)));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
