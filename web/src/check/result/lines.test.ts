import { expect, test } from "vitest";
import { linesOf, marksByLine } from "./lines";

test("lines keep their kinds and their offsets in code points", () => {
  const blocks = [
    { start: 11, end: 15, kind: "list_item" },
    { start: 0, end: 3, kind: "heading" },
  ] as const;
  expect(linesOf("😀 A\n\nBody.\n항목이다", blocks)).toEqual([
    { start: 0, end: 3, kind: "heading", language: "en" },
    { start: 5, end: 10, kind: "paragraph", language: "en" },
    { start: 11, end: 15, kind: "list_item", language: "ko" },
  ]);
});

test("a mark belongs to every line that it touches", () => {
  const [across, inside] = [
    { start: 1, end: 5 },
    { start: 4, end: 6 },
  ];
  expect(marksByLine(linesOf("ab\ncde\nfg", []), [inside, across])).toEqual([[across], [across, inside], []]);
});
