import { API } from "@/api/client";
import { DialogButton } from "@/ui/Dialog";
import { Download } from "lucide-react";
import { useWords } from "./messages";

export function Export({ path }: { path: string }) {
  const words = useWords();
  return (
    <DialogButton icon={Download} label={words.export} title={words.exportTitle}>
      {() => (
        <ul className="ruled">
          {Object.entries(words.formats).map(([format, { name, use }]) => (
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
