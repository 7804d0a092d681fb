import { defineMessages } from "@/i18n/messages";

export const useWords = defineMessages({
  en: {
    skip: "Skip to the content",
    sections: "Sections",
    toDark: "Use dark colours",
    toLight: "Use light colours",
    motto: "Every fact carries a receipt: an exact quote from a stored copy of its source.",
    notFound: "No such page",
    crashed: "This page could not be shown",
    crashedWhy:
      "Assay may have been updated or stopped since you opened it. Your work is stored on the server.",
    reload: "Reload",
    signIn: "Sign in",
  },
  ko: {
    skip: "본문으로 건너뛰기",
    sections: "메뉴",
    toDark: "어두운 화면으로",
    toLight: "밝은 화면으로",
    motto: "모든 사실에는 근거가 붙습니다. 저장해 둔 출처에서 그대로 옮긴 문장입니다.",
    notFound: "없는 페이지입니다",
    crashed: "페이지를 표시하지 못했습니다",
    crashedWhy: "그사이 Assay가 업데이트되었거나 멈췄을 수 있습니다. 작업한 내용은 서버에 남아 있습니다.",
    reload: "새로 고침",
    signIn: "로그인",
  },
});
