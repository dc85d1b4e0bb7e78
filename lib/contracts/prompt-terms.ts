export const maxPromptLength = 200_000;
export const maxImages = 5;
export const maxImageBytes = 5 * 1024 * 1024;
export const imageTypes = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;
