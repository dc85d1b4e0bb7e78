/** Image formats that cannot carry a script. */
export const isInlineImage = (mime: string) => /^image\/(png|jpeg|gif|webp|avif)$/.test(mime);
