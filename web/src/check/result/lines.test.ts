import { expect, test } from "vitest";
import { linesOf } from "./lines";

test("lines keep their kinds and their offsets in code points", () => {
  const blocks = [
    { start: 11, end: 15, kind: "list_item" },
    { start: 0, end: 3, kind: "heading" },
  ] as const;
  expect(linesOf("😀 A\n\nBody.\nItem", blocks)).toEqual([
    { start: 0, end: 3, kind: "heading" },
    { start: 5, end: 10, kind: "paragraph" },
    { start: 11, end: 15, kind: "list_item" },
  ]);
});
