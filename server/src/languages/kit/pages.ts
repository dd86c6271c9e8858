// Tells from its text which template language a page is written in, since many share `.html`.

const goAction =
  /\{\{-?\s*(?:\.\w*\s*[.|}-]|\w+ [.$](?:[A-Z]|\s*[|}])|\$\w+\s*(?:\.[A-Z]|:=)|(?:define|template|block) "|(?:if|range|with) [.$(a-z]|end\s*-?\}\})/;
const jinjaTag = /\{%[-+~]?\s*[a-z]/;
const angularSyntax =
  /\s(?:\(\w[\w.]*\)|\[\(?[\w.-]+\)?\]|\*[a-z]\w+)=["']|<(?:ng-(?:container|content|template)|router-outlet)\b|@(?:if|for|switch|defer) ?\(/;
const inlineScript = /<script\b(?![^>]{0,300}\bsrc\s*=)/i;
/** Helm's charts are Go templates over YAML values, and no program renders them. */
const helmValue = /\.(Values|Release|Chart)\b/;

export const isGoTemplate = (text: string): boolean => goAction.test(text) && !helmValue.test(text);

/** A page with scripts stays in their language. `{{ }}` alone may be Jinja's or Angular's. */
export function templateDialectOf(text: string): string | undefined {
  const hasScripts = inlineScript.test(text);
  if (jinjaTag.test(text)) return hasScripts ? 'jinja-page' : 'jinja';
  if (isGoTemplate(text)) return hasScripts ? 'go-page' : 'go-template';
  if (hasScripts) return text.includes('{{') ? 'jinja-page' : undefined;
  if (angularSyntax.test(text)) return 'angular';
  return text.includes('{{') ? 'interpolated' : undefined;
}
