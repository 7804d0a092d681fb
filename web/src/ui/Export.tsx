import { API } from "@/api/client";
import { Download } from "lucide-react";
import { DialogButton } from "./Dialog";
import { useCommonWords } from "./messages";

interface ExportProps {
  /** Of what is exported, in the API. */
  path: string;
  title: string;
  formats: Record<string, { name: string; use: string }>;
}

export function Export({ path, title, formats }: ExportProps) {
  return (
    <DialogButton icon={Download} label={useCommonWords().export} title={title}>
      {() => (
        <ul className="ruled">
          {Object.entries(formats).map(([format, { name, use }]) => (
            <li key={format}>
              <a href={`${API}${path}/export?format=${format}`} download>
                <strong>{name}</strong>
              </a>
              <p className="muted small">{use}</p>
            </li>
          ))}
        </ul>
      )}
    </DialogButton>
  );
}
