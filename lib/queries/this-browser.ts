import { useSyncExternalStore } from "react";
import { isAppError } from "@/lib/contracts/errors";
import type { Device, Notice } from "@/lib/contracts/notices";
import { api } from "./api";

// Notifications in this browser. Its entry in storage is the id of its device, or empty if it has no push.

const storageKey = "wheelhouse-notices";
const subscribeMs = 8000;

export type BrowserNotices = {
  state: "unknown" | "unsupported" | "blocked" | "off" | "on";
  deviceId?: string;
};

function readState(): BrowserNotices["state"] {
  if (!("Notification" in window && "serviceWorker" in navigator)) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && localStorage.getItem(storageKey) !== null ? "on" : "off";
}

function onStorage(listener: () => void): () => void {
  window.addEventListener("storage", listener);
  return () => window.removeEventListener("storage", listener);
}

export function useBrowserNotices(): BrowserNotices {
  const state = useSyncExternalStore<BrowserNotices["state"]>(onStorage, readState, () => "unknown");
  return { state, deviceId: (state === "on" && localStorage.getItem(storageKey)) || undefined };
}

function nameThisBrowser(): string {
  const find = (...names: string[]) => names.find((name) => navigator.userAgent.includes(name));
  const browser = find("Firefox", "Edg", "Chrome", "Safari")?.replace("Edg", "Edge") ?? "A browser";
  return `${browser} on ${find("iPhone", "iPad", "Android", "Windows", "Mac", "Linux") ?? "an unknown system"}`;
}

/** Undefined where the browser has no push service, or cannot reach it. */
async function subscribe({ pushManager }: ServiceWorkerRegistration, applicationServerKey: string) {
  // One made for another key would make this fail.
  await (await pushManager?.getSubscription())?.unsubscribe();
  return Promise.race([
    pushManager?.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => undefined),
    new Promise<undefined>((giveUp) => setTimeout(giveUp, subscribeMs)),
  ]);
}

export async function turnNoticesOn(pushKey: string): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("The browser was not given permission to show notifications.");
  await navigator.serviceWorker.register("/service-worker.js");
  localStorage.setItem(storageKey, "");
  const subscription = await subscribe(await navigator.serviceWorker.ready, pushKey);
  if (!subscription) return;
  const device = await api<Device>("/me/devices", "POST", {
    ...subscription.toJSON(),
    name: nameThisBrowser(),
  });
  localStorage.setItem(storageKey, device.id);
}

export async function turnNoticesOff(): Promise<void> {
  const deviceId = localStorage.getItem(storageKey);
  if (deviceId)
    await api(`/me/devices/${deviceId}`, "DELETE").catch(
      (error) => isAppError(error, "not_found") || Promise.reject(error),
    );
  localStorage.removeItem(storageKey);
  // This ends its push subscription too.
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
}

/** From an open tab, so that notices arrive without a push service too. The worker shows each only once. */
export async function showNotice(notice: Notice): Promise<void> {
  if (readState() === "on" && !document.hasFocus())
    (await navigator.serviceWorker.ready).active?.postMessage(notice);
}
