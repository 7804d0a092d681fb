import { Button } from "./Button";
import { DialogButton } from "./Dialog";
import { DropZone, FileButton } from "./files";
import { Form, TextArea } from "./forms";
import { BookPlus, Upload, X } from "lucide-react";
import { useState } from "react";
import { useCommonWords } from "./messages";
import { looksLikeAddress, sourcesIn } from "./text";

export type Source = File | string;

const LONGEST_NAME = 60;

interface Props {
  sources: Source[];
  onChange: (sources: Source[]) => void;
}

function shortened(text: string): string {
  const letters = Array.from(text);
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join("")}…` : text;
}

export function SourceChips({ sources, onChange }: Props) {
  const words = useCommonWords();
  if (!sources.length) return null;
  return (
    <ul className="source-chips row" aria-label={words.sources}>
      {sources.map((source, index) => {
        const name = typeof source === "string" ? shortened(source) : source.name;
        return (
          <li key={index} className="small">
            {name}
            <Button
              kind="quiet"
              icon={X}
              aria-label={words.removeNamed(name)}
              onClick={() => onChange(sources.toSpliced(index, 1))}
            />
          </li>
        );
      })}
    </ul>
  );
}

export function AddSources({
  label,
  title,
  why,
  sources,
  onChange,
}: Props & Record<"label" | "title" | "why", string>) {
  const words = useCommonWords();
  const [typed, setTyped] = useState("");
  const addFiles = (files: File[]) => onChange([...sources, ...files]);
  const addTyped = () => {
    onChange([...sources, ...sourcesIn(typed)]);
    setTyped("");
  };
  return (
    <DialogButton kind="quiet" icon={BookPlus} label={label} title={title}>
      {(close) => (
        <DropZone onFiles={addFiles}>
          <div className="stack">
            <p className="muted small">{why}</p>
            <Form className="one-line" onSubmit={addTyped}>
              <TextArea
                label={words.sourceAddress}
                autoCapitalize="none"
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
                onKeyDown={(event) => {
                  if (event.key !== "Enter" || event.shiftKey || !looksLikeAddress(typed)) return;
                  event.preventDefault();
                  addTyped();
                }}
              />
              <Button type="submit">{words.add}</Button>
            </Form>
            <SourceChips sources={sources} onChange={onChange} />
            <div className="row spread">
              <FileButton icon={Upload} multiple onFiles={addFiles}>
                {words.sourceFiles}
              </FileButton>
              <Button
                kind="primary"
                onClick={() => {
                  addTyped();
                  close();
                }}
              >
                {words.done}
              </Button>
            </div>
          </div>
        </DropZone>
      )}
    </DialogButton>
  );
}
