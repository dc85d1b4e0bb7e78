export function Avatar({ name }: { name: string }) {
  return (
    <span
      aria-hidden
      className="grid size-5 shrink-0 place-items-center rounded-full bg-hover font-medium text-[11px] uppercase"
    >
      {[...name][0]}
    </span>
  );
}
