import { expect, test } from "vitest";
import { looksLikeAddress } from "./request";

test.each([
  "https://a.example/기사?id=1",
  " http://127.0.0.1:8000/x\n",
  "news.example.kr/a.html",
  "www.a.example",
])("%s is an address", (text) => expect(looksLikeAddress(text)).toBe(true));

test.each(["https://a.example says that fares fell.", "report.pdf", "7.8", "늘었다.줄었다", ""])(
  "%s is not an address",
  (text) => expect(looksLikeAddress(text)).toBe(false),
);
