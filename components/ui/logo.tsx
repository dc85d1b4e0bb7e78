export function Logo({ size }: { size: number }) {
  // biome-ignore lint/performance/noImgElement: a small SVG needs no optimising
  return <img src="/icon.svg" alt="" width={size} height={size} />;
}
