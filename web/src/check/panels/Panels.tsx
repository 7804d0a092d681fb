import "./panels.css";
import { Button } from "@/ui/Button";
import { Empty } from "@/ui/states";
import { Tabs } from "@/ui/Tabs";
import { LockKeyhole } from "lucide-react";
import { useCheckWords } from "../messages";
import { measureHeight, type Panel, PANELS, useCheck } from "../result/context";
import { Instincts } from "./Instincts";
import { useWords } from "./messages";
import { Sources } from "./Sources";
import { Views } from "./Views";

const CONTENTS = { sources: Sources, views: Views, instincts: Instincts };

export function Panels({ selected, onSelect }: { selected: Panel; onSelect: (panel: Panel) => void }) {
  const words = useWords();
  const shared = useCheckWords();
  const { result, revealed, showEverything } = useCheck();
  const counts = {
    sources: result.verification.sources.length,
    views: result.exploration.perspectives.length,
    instincts: result.analysis?.detected_biases.length ?? 0,
  };
  const tabs = PANELS.map((key) => ({
    key,
    label: (
      <>
        {shared.panels[key]}
        {revealed.includes(key) ? (
          <span className="count">{counts[key]}</span>
        ) : (
          <LockKeyhole className="count" role="img" aria-label={words.closed} />
        )}
      </>
    ),
  }));
  const Content = CONTENTS[selected];
  return (
    <section
      id="panels"
      className="keeps-up"
      ref={measureHeight}
      tabIndex={-1}
      aria-labelledby="panels-heading"
    >
      <h2 id="panels-heading" className="visually-hidden">
        {words.findings}
      </h2>
      <Tabs label={words.findings} {...{ tabs, selected, onSelect }}>
        {revealed.includes(selected) ? (
          <Content />
        ) : (
          <Empty
            icon={LockKeyhole}
            title={words.opensAfter(PANELS.indexOf(selected) + 1)}
            action={<Button onClick={showEverything}>{shared.showEverything}</Button>}
          >
            {words.opensWhy}
          </Empty>
        )}
      </Tabs>
    </section>
  );
}
