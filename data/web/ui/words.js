// What the search box says, in the language of the page around it.

const ENGLISH = {
  search: "Search",
  close: "Close",
  results: "Results",
  more: "More results",
  searching: "Searching…",
  found: (total) => `${total.toLocaleString("en")} ${total === 1 ? "result" : "results"}`,
  nothing: (query) => `Nothing matches “${query}”`,
  failed: (reason) => `Search failed: ${reason}`,
  filters: { kind: "Kind", tag: "Tag", source: "Source", lang: "Language" },
};

const CHINESE = {
  search: "搜索",
  close: "关闭",
  results: "搜索结果",
  more: "更多结果",
  searching: "正在搜索…",
  found: (total) => `${total} 条结果`,
  nothing: (query) => `没有找到“${query}”`,
  failed: (reason) => `搜索失败：${reason}`,
  filters: { kind: "类型", tag: "标签", source: "来源", lang: "语言" },
};

export const words = document.documentElement.lang.toLowerCase().startsWith("zh") ? CHINESE : ENGLISH;

export function languageName(code) {
  return { en: "English", zh: "中文", ja: "日本語", ko: "한국어" }[code] ?? code;
}
