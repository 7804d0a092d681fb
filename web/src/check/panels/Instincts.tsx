import { useFormats } from "@/i18n/formats";
import { Button } from "@/ui/Button";
import { Quotation } from "@/ui/Receipt";
import { Empty } from "@/ui/states";
import { Feather } from "lucide-react";
import { goTo, useCheck } from "../result/context";
import { useWords } from "./messages";
import { Unready } from "./Unready";

export function Instincts() {
  const words = useWords();
  const formats = useFormats();
  const biases = useCheck().result.analysis?.detected_biases;
  if (!biases) return <Unready doing={words.reading} />;
  if (!biases.length) {
    return (
      <Empty icon={Feather} title={words.noInstincts}>
        {words.noInstinctsWhy}
      </Empty>
    );
  }
  return (
    <>
      <p className="muted small">{words.instinctsWhy}</p>
      <ul className="ruled">
        {biases.map((bias, index) => (
          <li key={index} className="instinct-entry stack">
            <div className="row spread">
              <h3>{words.instincts[bias.type]}</h3>
              <span className="muted small">{words.sure(formats.percent(bias.confidence))}</span>
            </div>
            <div className="receipt stack tight">
              <Quotation text={bias.example} />
              <p>
                <Button kind="link" onClick={() => goTo(`instinct-${bias.start}`, "center")}>
                  {words.inText}
                </Button>
              </p>
            </div>
            <div className="counter">
              <p className="kicker">{words.ask}</p>
              <p>{bias.question}</p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
