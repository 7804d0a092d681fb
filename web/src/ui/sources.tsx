import { Button } from "./Button";
import { DialogButton } from "./Dialog";
import { DropZone, FileButton } from "./files";
import { Form, TextField } from "./forms";
import { BookPlus, Upload, X } from "lucide-react";
import { useState } from "react";
import { useCommonWords } from "./messages";
import { withScheme } from "./text";

export type Source = File | string;

interface Props {
  sources: Source[];
  onChange: (sources: Source[]) => void;
}

export function SourceChips({ sources, onChange }: Props) {
  const words = useCommonWords();
  if (!sources.length) return null;
  return (
    <ul className="source-chips row" aria-label={words.sources}>
      {sources.map((source, index) => {
        const name = typeof source === "string" ? source : source.name;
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
  const [address, setAddress] = useState("");
  const addFiles = (files: File[]) => onChange([...sources, ...files]);
  const addAddress = () => {
    if (address.trim()) onChange([...sources, withScheme(address)]);
    setAddress("");
  };
  return (
    <DialogButton kind="quiet" icon={BookPlus} label={label} title={title}>
      {(close) => (
        <DropZone onFiles={addFiles}>
          <div className="stack">
            <p className="muted small">{why}</p>
            <Form className="one-line" onSubmit={addAddress}>
              <TextField
                label={words.sourceAddress}
                inputMode="url"
                placeholder="https://"
                value={address}
                onChange={(event) => setAddress(event.target.value)}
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
                  addAddress();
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
