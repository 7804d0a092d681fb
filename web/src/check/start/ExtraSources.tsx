import { Button } from "@/ui/Button";
import { DialogButton } from "@/ui/Dialog";
import { DropZone, FileButton } from "@/ui/files";
import { Form, TextField } from "@/ui/forms";
import { BookPlus, Upload, X } from "lucide-react";
import { useState } from "react";
import { useWords } from "./messages";
import { type Source, withScheme } from "./request";

interface Props {
  sources: Source[];
  onChange: (sources: Source[]) => void;
}

export function SourceChips({ sources, onChange }: Props) {
  const words = useWords();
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
              aria-label={words.remove(name)}
              onClick={() => onChange(sources.toSpliced(index, 1))}
            />
          </li>
        );
      })}
    </ul>
  );
}

export function AddSources({ sources, onChange }: Props) {
  const words = useWords();
  const [address, setAddress] = useState("");
  const addFiles = (files: File[]) => onChange([...sources, ...files]);
  const addAddress = () => {
    if (address.trim()) onChange([...sources, withScheme(address)]);
    setAddress("");
  };
  return (
    <DialogButton kind="quiet" icon={BookPlus} label={words.addSources} title={words.sourcesTitle}>
      {(close) => (
        <DropZone onFiles={addFiles}>
          <div className="stack">
            <p className="muted small">{words.sourcesWhy}</p>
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
