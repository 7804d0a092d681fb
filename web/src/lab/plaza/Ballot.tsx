import "./plaza.css";
import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { type NewVote, type ReportVotes, zCastVote, zReportVotes } from "@/api/schemas";
import { useUser } from "@/api/session";
import { useFormats } from "@/i18n/formats";
import { Button } from "@/ui/Button";
import { ErrorNotice } from "@/ui/states";
import { Minus, Star, ThumbsDown, ThumbsUp } from "lucide-react";
import { Link } from "wouter";
import { useLabNames } from "../names";
import { pathsOf, PLAZA } from "../projects";
import { useWords } from "./messages";

/** A vote cannot be changed. The buttons then stay, to show the count and to keep the keyboard's place. */
export function Ballot({ projectId, votes }: { projectId: string; votes: ReportVotes }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const user = useUser();
  const [path, standing] = pathsOf(projectId);
  const changes = [PLAZA, standing, "/wallet"];
  const vote = useAction((vote: NewVote["vote"]) => api.post(`${path}/vote`, zCastVote, { vote }), changes);
  const recommend = useAction(() => api.post(`${path}/recommend`, zReportVotes), changes);
  const mayVote = votes.can_vote && !vote.isPending;
  const mayRecommend = user && !votes.recommended && !recommend.isPending;
  const choices = [
    ["up", ThumbsUp, votes.upvotes],
    ["down", ThumbsDown, votes.downvotes],
    ["skip", Minus, votes.skips],
  ] as const;
  return (
    <div className="ballot stack tight">
      <div className="row">
        <div className="votes" role="group" aria-label={words.vote}>
          {choices.map(([choice, icon, count]) => (
            <Button
              key={choice}
              icon={icon}
              title={words.choices[choice]}
              aria-label={`${words.choices[choice]} ${count}`}
              aria-pressed={votes.my_vote === choice}
              aria-disabled={!mayVote}
              onClick={() => mayVote && vote.mutate(choice)}
            >
              {choice === "skip" && `${words.choices.skip} `}
              {formats.number(count)}
            </Button>
          ))}
        </div>
        <Button
          kind="quiet"
          icon={Star}
          title={words.recommendWhy}
          aria-pressed={votes.recommended}
          aria-disabled={!mayRecommend}
          onClick={() => mayRecommend && recommend.mutate()}
        >
          {votes.recommended ? words.recommended : words.recommend}
          {votes.recommendations > 0 && ` ${formats.number(votes.recommendations)}`}
        </Button>
      </div>
      <p className="aside" role="status">
        {votes.my_vote && `${words.cast[votes.my_vote]} `}
        {vote.data && vote.data.reward > 0 && `${words.reward(names.coins(vote.data.reward))} `}
        {votes.is_open ? words.openUntil(formats.time(votes.voting_ends_at)) : words.closed}{" "}
        {votes.is_open && !user && <Link href="/account">{words.signIn}</Link>}
      </p>
      <ErrorNotice error={vote.error ?? recommend.error} />
    </div>
  );
}
