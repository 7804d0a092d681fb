import { type Round, zJudgement } from "@/api/schemas";
import { StatusBadge } from "@/ui/Badge";
import { z } from "zod";
import { useWords } from "./messages";

const lines = z.array(z.string());

/** What the page reads of a round's output. Readers of another's commission get only the first two. */
const zOutput = z
  .object({
    summary: z.string(),
    dialogue: z.string(),
    reasoning: z.string(),
    data_collected: z.object({ sub_questions: z.array(z.object({ question: z.string(), facts: lines })) }),
    analysis: z.object({ findings: z.array(z.object({ text: z.string() })) }),
    verification: z.object({
      warnings: lines,
      facts_checked: z.array(
        z.object({ claim: z.string(), status: zJudgement.shape.status, issue: z.string().nullable() }),
      ),
    }),
    review: z.object({ strengths: lines, weaknesses: lines }),
  })
  .partial();

export function outputOf(round: Round) {
  return zOutput.safeParse(round.output).data ?? {};
}

export function RoundDetails({ round }: { round: Round }) {
  const words = useWords();
  const { reasoning, data_collected, analysis, verification, review } = outputOf(round);
  if (!reasoning) return null;
  return (
    <details className="disclosure">
      <summary>{words.details}</summary>
      <div className="round-details stack small">
        <p>{reasoning}</p>
        <Lines
          lines={data_collected?.sub_questions.map(
            ({ question, facts }) => `${question} (${words.found(facts.length)})`,
          )}
        />
        <Lines title={words.draftOnly} lines={analysis?.findings.map(({ text }) => text)} />
        <Lines lines={verification?.warnings} />
        {verification?.facts_checked.map(({ claim, status, issue }, index) => (
          <p key={index}>
            <StatusBadge status={status} /> {claim} <span className="muted">{issue}</span>
          </p>
        ))}
        <Lines title={words.strengths} lines={review?.strengths} />
        <Lines title={words.weaknesses} lines={review?.weaknesses} />
      </div>
    </details>
  );
}

function Lines({ title, lines }: { title?: string; lines: string[] | undefined }) {
  if (!lines?.length) return null;
  return (
    <div>
      {title && <strong>{title}</strong>}
      <ul>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
