import { type ReactNode, useRef, useState } from "react";
import { Button, type ButtonProps } from "./Button";

type OnFiles = (files: [File, ...File[]]) => void;

function handOver(list: FileList | null, onFiles: OnFiles): void {
  const [first, ...rest] = list ?? [];
  if (first) onFiles([first, ...rest]);
}

interface FileButtonProps extends ButtonProps {
  onFiles: OnFiles;
  multiple?: boolean;
  accept?: string;
}

export function FileButton({ onFiles, multiple, accept, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        {...{ multiple, accept }}
        onChange={({ target }) => {
          handOver(target.files, onFiles);
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}

export function DropZone({ onFiles, children }: { onFiles: OnFiles; children: ReactNode }) {
  const [over, setOver] = useState(false);
  return (
    <div
      className="drop-zone"
      data-over={over}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        if (!event.dataTransfer.files.length) return;
        event.preventDefault();
        event.stopPropagation();
        handOver(event.dataTransfer.files, onFiles);
      }}
    >
      {children}
    </div>
  );
}
