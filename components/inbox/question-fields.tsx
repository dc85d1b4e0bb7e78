import { Exact } from "@/components/code/exact";
import { Input, Option } from "@/components/ui/form";
import type { Question } from "@/lib/contracts/requests";

/** A typed answer replaces a single choice, and adds to a multiple one. */
export function readAnswers(form: HTMLFormElement, questions: Question[]): string[][] {
  const data = new FormData(form);
  return questions.map(({ key, multiple }) => {
    const chosen = data.getAll(`choice ${key}`).map(String);
    const typed = String(data.get(`text ${key}`) ?? "").trim();
    return typed ? [...(multiple ? chosen : []), typed] : chosen;
  });
}

export function QuestionFields({ questions, disabled }: { questions: Question[]; disabled: boolean }) {
  return questions.map(({ key, text, options, multiple, freeText }) => (
    <fieldset key={key} disabled={disabled} className="min-w-0 space-y-1.5">
      <legend className="wrap-anywhere mb-1.5 whitespace-pre-wrap text-base">
        <Exact text={text} />
      </legend>
      {options.map(({ value, label, description }) => (
        <Option
          key={value}
          type={multiple ? "checkbox" : "radio"}
          name={`choice ${key}`}
          value={value}
          label={<Exact text={label} />}
          note={<Exact text={description} />}
        />
      ))}
      {freeText && (
        <Input
          name={`text ${key}`}
          aria-label="Your own answer"
          placeholder="Your own answer"
          autoComplete="off"
        />
      )}
    </fieldset>
  ));
}
