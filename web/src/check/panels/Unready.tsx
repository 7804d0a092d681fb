import { Loading } from "@/ui/states";
import { useCheck } from "../result/context";
import { useWords } from "./messages";

/** In place of what an agent has not delivered. */
export function Unready({ doing }: { doing: string }) {
  const words = useWords();
  const isRunning = useCheck().result.status === "running";
  return isRunning ? <Loading label={doing} /> : <p className="muted">{words.notReached}</p>;
}
