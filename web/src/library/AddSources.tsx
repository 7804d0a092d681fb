import { api, upload } from "@/api/client";
import { refresh, useAction } from "@/api/queries";
import { zEntry } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { DropZone, FileButton } from "@/ui/files";
import { Form, TextField } from "@/ui/forms";
import { ErrorNotice, Notice } from "@/ui/states";
import { Upload } from "lucide-react";
import { useState } from "react";
import { useWords } from "./messages";

export function AddSources() {
  const words = useWords();
  const [address, setAddress] = useState("");
  const [reading, setReading] = useState("");
  // One file that cannot be read does not stop the rest.
  const add = useAction(async (sources: (File | string)[]) => {
    const refused: Error[] = [];
    for (const source of sources) {
      const isFile = source instanceof File;
      setReading(isFile ? source.name : source);
      try {
        await api.post("/library", zEntry, isFile ? upload(source) : { type: "url", content: source });
        if (!isFile) setAddress("");
        await refresh("/library");
      } catch (error) {
        refused.push(error as Error);
      }
    }
    return { added: sources.length - refused.length, refused };
  });
  return (
    <DropZone onFiles={add.mutate}>
      <div className="card stack">
        <div className="row">
          <FileButton kind="primary" icon={Upload} multiple busy={add.isPending} onFiles={add.mutate}>
            {words.choose}
          </FileButton>
          <span className="muted small">{words.drop}</span>
        </div>
        <Form className="one-line" onSubmit={() => add.mutate([address])}>
          <TextField
            label={words.address}
            inputMode="url"
            placeholder="https://"
            required
            value={address}
            onChange={(event) => setAddress(event.target.value)}
          />
          <Button type="submit" disabled={add.isPending}>
            {words.add}
          </Button>
        </Form>
        {add.isPending && <Notice>{words.adding(reading)}</Notice>}
        {add.data && add.data.added > 0 && <Notice tone="good">{words.added(add.data.added)}</Notice>}
        {add.data?.refused.map((error, index) => (
          <ErrorNotice key={index} error={error} />
        ))}
      </div>
    </DropZone>
  );
}
