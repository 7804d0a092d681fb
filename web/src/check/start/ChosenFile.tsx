import { useSetup } from "@/settings/setup";
import { Button } from "@/ui/Button";
import { useCommonWords } from "@/ui/messages";
import { Notice } from "@/ui/states";
import { FileText, X } from "lucide-react";
import { useCallback } from "react";
import { useWords } from "./messages";

export function ChosenFile({ file, onRemove }: { file: File; onRemove: () => void }) {
  const words = useWords();
  const common = useCommonWords();
  const setup = useSetup().data;
  const isPicture = file.type.startsWith("image/");
  const preview = useCallback(
    (image: HTMLImageElement) => {
      image.src = URL.createObjectURL(file);
      return () => URL.revokeObjectURL(image.src);
    },
    [file],
  );
  return (
    <div className="chosen-file stack">
      {isPicture && <img ref={preview} alt={words.screenshot} />}
      <p className="row">
        {!isPicture && <FileText />}
        <strong>{file.name}</strong>
        <Button kind="quiet" icon={X} aria-label={common.removeNamed(file.name)} onClick={onRemove} />
      </p>
      {isPicture && setup?.reads_pictures === false && <Notice tone="warn">{words.noOcr}</Notice>}
    </div>
  );
}
