// Past these the parser takes seconds or overflows the stack, and such text is not prose anyway.
const maxLength = 100_000;
const deeplyNested = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){40}|[*_[]{200}/m;

export const isTooHardToRender = (text: string) => text.length > maxLength || deeplyNested.test(text);
