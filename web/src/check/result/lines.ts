import type { Block } from "@/api/schemas";
import type { Span } from "@/ui/text";

export interface Line extends Span {
  kind: Block["kind"] | "paragraph";
}

/** The text's lines that are not blank, with offsets in code points. Each block of a document is one line. */
export function linesOf(text: string, blocks: readonly Block[]): Line[] {
  const ordered = blocks.toSorted((one, other) => one.start - other.start);
  const lines: Line[] = [];
  let [start, next] = [0, 0];
  for (const line of text.split("\n")) {
    const end = start + Array.from(line).length;
    while ((ordered[next]?.end ?? Infinity) <= start) next += 1;
    const block = ordered[next];
    if (line.trim()) lines.push({ start, end, kind: block && block.start < end ? block.kind : "paragraph" });
    start = end + 1;
  }
  return lines;
}

export function overlapping<Mark extends Span>(span: Span, marks: readonly Mark[]): Mark[] {
  return marks.filter((mark) => mark.start < span.end && span.start < mark.end);
}
