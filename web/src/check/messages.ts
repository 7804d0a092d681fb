import { defineMessages } from "@/i18n/messages";

export const useCheckWords = defineMessages({
  en: {
    agents: {
      analyzer: "Analyzer",
      source: "Source Verifier",
      perspective: "Perspective Explorer",
      socrates: "Socrates",
    },
    panels: { sources: "Sources", views: "Other views", instincts: "Instincts" },
    claim: (id: number) => `Claim ${id}`,
    showEverything: "Show me everything",
    history: "History",
    historyLede: "Every check is kept, with its receipts and your dialogue, until you delete it.",
    noHistory: "Nothing checked yet",
    noHistoryWhy: "Paste an article, an address or a screenshot, and it will be listed here.",
    firstCheck: "Check something",
    running: "Running",
    failed: "Stopped",
    noClaims: "No claims",
    deleteTitle: (title: string) => `Delete “${title}”?`,
    deleteWhy:
      "The text, its verdicts, the dialogue, any case made from it and the stored copies of its sources are erased for good.",
  },
  ko: {
    agents: { analyzer: "분석가", source: "출처 검증가", perspective: "관점 탐색가", socrates: "소크라테스" },
    panels: { sources: "출처", views: "다른 관점", instincts: "본능" },
    claim: (id) => `주장 ${id}`,
    showEverything: "모두 보여 주세요",
    history: "기록",
    historyLede: "검증 결과는 근거, 대화와 함께 삭제할 때까지 보관됩니다.",
    noHistory: "아직 검증한 글이 없습니다",
    noHistoryWhy: "기사나 주소, 스크린샷을 붙여 넣으면 여기에 쌓입니다.",
    firstCheck: "검증하러 가기",
    running: "진행 중",
    failed: "중단됨",
    noClaims: "주장 없음",
    deleteTitle: (title) => `‘${title}’ 기록을 삭제할까요?`,
    deleteWhy: "글과 판정, 대화, 이 글로 만든 사건, 저장해 둔 출처 사본이 모두 지워지며 되돌릴 수 없습니다.",
  },
});
