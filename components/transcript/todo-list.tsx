import clsx from "clsx";
import { Circle, CircleCheck, CircleDot } from "lucide-react";
import type { Progress } from "@/lib/contracts/sessions";

const icons = new Map([
  ["completed", CircleCheck],
  ["in_progress", CircleDot],
]);

export function TodoList({ todos, className }: { todos: Progress["todos"]; className: string }) {
  return (
    <ul className={clsx("space-y-1", className)}>
      {todos.map(({ content, status }) => {
        const Icon = icons.get(status) ?? Circle;
        const isOver = status === "completed" || status === "cancelled";
        return (
          <li key={content} className={clsx("wrap-anywhere flex gap-2", isOver && "text-muted line-through")}>
            <Icon
              role="img"
              aria-label={status}
              className={clsx(
                "mt-[3px] size-3.5 shrink-0",
                status === "in_progress" ? "text-accent" : "text-muted",
              )}
            />
            {content}
          </li>
        );
      })}
    </ul>
  );
}
