import { useMutation, useQueryClient } from "@tanstack/react-query";

/** A mutation that stays pending until the page shows its effect, whether it worked or not. */
export function useChange<Input, Result>(topic: string, mutationFn: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: [topic] }) });
}
