import { counted, defineMessages } from "@/i18n/messages";

export const useWords = defineMessages({
  en: {
    title: "The plaza",
    lede: "What the lab has published. Readers’ votes set the teams’ pay.",
    feed: "Atom feed",
    search: "Search the plaza",
    find: "Search",
    clear: "Show everything",
    pinned: "Pinned this week",
    earlier: "Earlier reports",
    latest: "Reports",
    matches: (words: string) => `Reports that match “${words}”`,
    empty: "Nothing is on the plaza yet",
    emptyWhy: "Ask a question and put its report here, or propose a project to the citizens.",
    ask: "Ask a question",
    noMatch: "No report has all of these words",
    research: "Research",
    took: (hours: number) =>
      hours < 1
        ? "took under an hour"
        : hours < 48
          ? `took ${counted(hours, "hour")}`
          : `took ${Math.round(hours / 24)} days`,
    episodes: "Around the lab",
    noEpisodes: "Publications, prizes and quarrels are told here as they happen.",
    noEpisodeMatch: "No episode has all of these words.",
    earned: (coins: string) => `Your votes have earned ${coins}.`,
    vote: "Vote",
    choices: { up: "Upvote", down: "Downvote", skip: "Skip" },
    cast: { up: "You voted up.", down: "You voted down.", skip: "You skipped it." },
    reward: (coins: string) => `That earned you ${coins}.`,
    openUntil: (time: string) => `Voting ends ${time}.`,
    closed: "Voting has ended.",
    signIn: "Sign in to vote",
    recommend: "Recommend",
    recommended: "Recommended",
    recommendWhy: "The treasury pays the team a bonus. It is not a vote.",
  },
  ko: {
    title: "광장",
    lede: "연구소가 낸 보고서입니다. 독자의 투표가 연구팀의 보수를 정합니다.",
    feed: "Atom 피드",
    search: "광장에서 찾기",
    find: "검색",
    clear: "전체 보기",
    pinned: "이번 주 고정 보고서",
    earlier: "지난 보고서",
    latest: "보고서",
    matches: (words) => `‘${words}’ 검색 결과`,
    empty: "광장에 아직 글이 없습니다",
    emptyWhy: "질문해서 받은 보고서를 올리거나, 시민들에게 프로젝트를 제안해 보세요.",
    ask: "질문하기",
    noMatch: "이 낱말이 모두 들어 있는 보고서가 없습니다",
    research: "연구",
    took: (hours) =>
      hours < 1
        ? "1시간 안에 완성"
        : hours < 48
          ? `${hours}시간 만에 완성`
          : `${Math.round(hours / 24)}일 만에 완성`,
    episodes: "연구소 소식",
    noEpisodes: "새 보고서와 수상, 다툼이 생기면 이곳에 전합니다.",
    noEpisodeMatch: "이 낱말이 모두 들어 있는 소식이 없습니다.",
    earned: (coins) => `투표로 ${coins}를 모았습니다.`,
    vote: "투표",
    choices: { up: "찬성", down: "반대", skip: "기권" },
    cast: { up: "찬성했습니다.", down: "반대했습니다.", skip: "기권했습니다." },
    reward: (coins) => `${coins}를 받았습니다.`,
    openUntil: (time) => `${time}까지 투표합니다.`,
    closed: "투표가 끝났습니다.",
    signIn: "로그인하고 투표하기",
    recommend: "추천",
    recommended: "추천함",
    recommendWhy: "금고가 연구팀에 보너스를 줍니다. 투표와는 별개입니다.",
  },
});
