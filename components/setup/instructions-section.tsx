import { useQuery } from "@tanstack/react-query";
import { Status } from "@/components/ui/badge";
import { ListRow } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { instructionsQuery } from "@/lib/queries/setup";
import { aboutTokens, ListCard, OpenFile, type SectionProps } from "./parts";

export function InstructionsSection({ placeId }: SectionProps) {
  return (
    <Loaded query={useQuery(instructionsQuery(placeId))}>
      {({ items }) => {
        const total = items.reduce((sum, { isLoaded, tokens }) => sum + (isLoaded ? (tokens ?? 0) : 0), 0);
        return (
          <>
            <ListCard
              title="Instructions"
              action={
                total > 0 && (
                  <span className="text-muted text-xs">{aboutTokens(total)} with every model call</span>
                )
              }
              items={items}
              nameOf={({ path }) => path}
              empty="None. What AGENTS.md says, every agent is told."
            >
              {({ path, isLoaded, why, tokens, editable }) => (
                <ListRow
                  name={path}
                  tags={
                    <Status tone={isLoaded ? "good" : "hollow"}>{isLoaded ? "Loaded" : "Not loaded"}</Status>
                  }
                  facts={[tokens !== null && aboutTokens(tokens), why]}
                >
                  {editable && <OpenFile {...editable} />}
                </ListRow>
              )}
            </ListCard>
            <p className="text-muted text-xs">
              For a session at the top of the checkout. One in a subdirectory adds the files on its way up,
              and without a global AGENTS.md opencode 1 reads <code>~/.claude/CLAUDE.md</code>.
            </p>
          </>
        );
      }}
    </Loaded>
  );
}
