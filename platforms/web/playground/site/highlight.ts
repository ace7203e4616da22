// Code as coloured HTML.
import { bundledLanguages, codeToHtml } from "shiki";

export function highlight(code: string, language = "") {
  const lang = language in bundledLanguages ? language : "text";
  return codeToHtml(code.trimEnd(), { lang, theme: "github-dark-default" });
}
