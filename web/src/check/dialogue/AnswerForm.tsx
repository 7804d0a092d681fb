import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { type Dialogue, zTurn } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { useDraft } from "@/ui/drafts";
import { Choices, Form } from "@/ui/forms";
import { ErrorNotice } from "@/ui/states";
import { useState } from "react";
import { useCheck } from "../result/context";
import { useWords } from "./messages";

export const BELIEFS = [1, 2, 3, 4, 5];

export function AnswerForm({ dialogue }: { dialogue: Dialogue }) {
  const words = useWords();
  const path = `${useCheck().path}/dialogue`;
  const [message, setMessage] = useDraft(path);
  const [belief, setBelief] = useState<number | null>(null);
  const answer = useAction(async () => {
    await api.post(path, zTurn, { message, belief });
    setMessage("");
    setBelief(null);
  }, [path]);
  const isEmpty = !message.trim() && belief === null;
  const submit = () => {
    if (!isEmpty && !answer.isPending) answer.mutate();
  };
  const ends: Partial<Record<number, string>> = { 1: words.notAtAll, 5: words.completely };
  const label = dialogue.is_complete ? words.goOn : words.answer;
  return (
    <Form onSubmit={submit}>
      {dialogue.asks_belief && (
        <div>
          <Choices
            label={words.belief}
            options={BELIEFS.map((value) => ({ value, label: String(value), description: ends[value] }))}
            value={belief}
            onChange={setBelief}
          />
          <p className="row spread muted scale-ends" aria-hidden>
            <span>{words.notAtAll}</span>
            <span>{words.completely}</span>
          </p>
        </div>
      )}
      <div className="one-line">
        <textarea
          className="input"
          rows={1}
          aria-label={label}
          placeholder={dialogue.is_complete ? label : words.placeholder}
          required={belief === null}
          readOnly={answer.isPending}
          value={message}
          onChange={(event) => setMessage(event.target.value)}
          onKeyDown={(event) => {
            // In Korean, Enter also settles the syllable that is being composed.
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            submit();
          }}
        />
        <Button kind={dialogue.is_complete ? "plain" : "primary"} type="submit" busy={answer.isPending}>
          {dialogue.is_complete ? words.sendMore : words.send}
        </Button>
      </div>
      <ErrorNotice error={answer.error} />
    </Form>
  );
}
