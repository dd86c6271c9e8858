import {
  closerOf,
  identifierOf,
  indexOrEnd,
  matchAt,
  maxTemplateDepth,
  offsetAfter,
  skipQuoted,
  skipSpaces,
  skipStringOrComment,
  tagAt,
  type Attribute,
  type Skip,
  type Tag,
} from '../kit/template-text';
import { Translation } from '../kit/translation';

/** The names that stand in the translation for what only the file's place can tell. */
export const RazorName = {
  codeBehind: '__CodeBehind',
  /** The class of the nearest `_Imports.razor` or `_ViewImports.cshtml`. */
  imports: '__Imports',
  /** A call with a tag's name, and then the names and values of its attributes. */
  tag: '__tag',
  /** A member that a file with `@page` has. */
  page: '__page',
} as const;

const word = /[\p{L}_][\p{L}\d_]*/uy;
const implicitStep = /[?!]?(?:\.[\p{L}_][\p{L}\d_]*|(?=[([]))/uy;
const statements = /^(if|for|foreach|while|switch|lock|using|try|do)$/;
const nextClause = /\s*(?:else(?:\s+if)?|catch|finally)(?=\s*[({])/y;
/** In code, `@` may also make a keyword a name, as in `new { @class = "a" }`. */
const nestedTransition = /@(?:[({]|\w+\b(?!\s*=[^=]))/y;
const nestedStatement = /@(?:if|for|foreach|while|switch)\b/y;
const doCondition = /\s*while\s*(?=\()/y;
const inertDirectives = /^(addTagHelper|removeTagHelper|tagHelperPrefix|rendermode|preservewhitespace)$/;
const lineDirectives = /^(page|model|inject|using|namespace|inherits|implements|attribute|layout|typeparam)$/;
const codeAttribute = /^@(on\w+|bind[\w-]*(:(get|set|after))?|ref|key|attributes)$/;
/** Only its type tells whether a component's parameter takes code or text, so one that looks like prose is left alone. */
const codeParameter = /^On[A-Z]|Changed$|^(Items|ItemsProvider|Model|EditContext)$/;
const codeValue = /^(async )?(\([\w ,]*\)|\w+) ?=>|^!?(_\w+(\??\.\w+)*|\w+(\??\.[A-Z]\w*)+|[\w.]+\(.*\))$/;
const tagHelper = /^(partial$|vc:)/;

const skip: Skip = (text, at) => {
  if (text.startsWith('"""', at)) return offsetAfter(text, '"""', at + 3);
  if (text.startsWith('@"', at) || text.startsWith('@$"', at)) return offsetAfter(text, '"', text.indexOf('"', at) + 1);
  if (text.startsWith('$"', at)) return skipQuoted(text, at + 1, '{');
  return text[at] === '`' ? at : skipStringOrComment(text, at);
};

/** Razor switches between markup and C# without closing marks, so this follows both. */
class Razor {
  private readonly head: Translation;
  private readonly attributes: Translation;
  private readonly typeParameters: Translation;
  private readonly bases: Translation;
  private readonly members: Translation;
  private readonly body: Translation;
  /** The body, or the members while a `@code` block is read. */
  private out: Translation;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly isComponent: boolean,
  ) {
    const part = (): Translation => new Translation(text);
    [this.head, this.attributes, this.typeParameters] = [part(), part(), part()];
    [this.bases, this.members, this.body] = [part(), part(), part()];
    this.out = this.body;
  }

  /** The class is private to its file, since its namespace depends on the folder. A view's class is no symbol. */
  translate(name: string | undefined): Translation {
    const { head, text } = this;
    for (let at = 0; at < text.length;) at = this.markup(at, 'file');
    head.append(this.attributes).glue('file class ', 0);
    if (name === undefined) head.glue('__View');
    else head.name(name, 0);
    if (this.typeParameters.text) head.glue('<').append(this.typeParameters).glue('>');
    head.glue(` : ${RazorName.codeBehind}, `, 0).append(this.bases).glue(`${RazorName.imports} {\n`, 0);
    return head.append(this.members).glue('async void __render() {\n', 0).append(this.body).glue('\n}}', text.length);
  }

  /** Reads markup to the end of the file, of the line, of its first element or of a section. */
  private markup(start: number, until: 'file' | 'line' | 'element' | 'section'): number {
    const { text } = this;
    if (this.depth > maxTemplateDepth) return text.length;
    this.depth++;
    let [at, open, root] = [start, 0, ''];
    while (at < text.length) {
      const char = text[at];
      if (char === '\n' && until === 'line') break;
      if (until === 'section' && (char === '{' || char === '}') && (open += char === '{' ? 1 : -1) < 0) break;
      if (char === '@') at = Math.max(at + 1, this.transition(at));
      else if (char !== '<') at++;
      else if (text.startsWith('<!--', at) && until === 'element' && at === start) {
        at = offsetAfter(text, '-->', at);
        break;
      } else if (root && text.startsWith(`</${root}`, at) && /[\s>]/.test(text.charAt(at + 2 + root.length))) {
        at = offsetAfter(text, '>', at);
        if (--open === 0) break;
      } else {
        const tag = this.tag(at);
        if (until === 'element' && at === start) root = tag?.name ?? '';
        if (tag?.name === root && !tag.isEmpty) open++;
        at = tag?.end ?? at + 1;
        if (until === 'element' && open === 0) break;
      }
    }
    this.depth--;
    return at;
  }

  private tag(start: number): Tag | undefined {
    const { text, out, isComponent } = this;
    const tag = tagAt(text, start, (at, quote) => {
      const isDirective = isComponent && !quote && /\s/.test(text[at - 1]) && text[at + 1] !== '*';
      return text[at] === '@' && !isDirective ? this.transition(at) : at;
    });
    if (!tag) return undefined;
    const isChild = isComponent && /^[A-Z][\w.]*$/.test(tag.name);
    for (const { name, value, start: from, end } of tag.attributes) {
      if (value === '' || value.startsWith('@')) continue;
      if (isComponent ? isCode({ name, value }, isChild) : name === 'model' && tag.name === 'partial')
        this.expression(from, end);
      else if (/^asp-(validation-)?for$/.test(name) && /^[\w.[\]]+$/.test(value))
        out.glue('_ = Model.', from).copy(from, end).glue(';');
    }
    if (isChild) {
      out
        .glue('_ = new ', tag.at)
        .copy(tag.at, tag.at + tag.name.length)
        .glue(' {');
      for (const { name, at } of tag.attributes) {
        const [, prefix, parameter] = /^(@bind-)?([A-Z]\w*)$/.exec(name) ?? [];
        if (parameter) out.copy(at + (prefix?.length ?? 0), at + name.length).glue(' = default,');
      }
      out.glue('};');
    }
    const named = tag.attributes.filter(({ name, value }) => /^(name$|asp-)/.test(name) && /^[\w~/.-]+$/.test(value));
    if (tagHelper.test(tag.name) || named.some(({ name }) => /^asp-(action|page-handler)$/.test(name))) {
      out.glue(`${RazorName.tag}("${tag.name}"`, tag.at);
      for (const { name, value, start: from } of named)
        out.glue(`, "${name.replace(/[^\w-]/g, '')}", "${value}"`, from);
      out.glue(');');
    }
    return tag;
  }

  private expression(start: number, end: number): void {
    this.out.glue('_ = (', start).copy(start, end).glue(');');
  }

  /** Reads what an `@` in markup starts. */
  private transition(at: number): number {
    const { text, out } = this;
    const next = text[at + 1];
    if (next === '@') return at + 2;
    if (next === '*') return offsetAfter(text, '*@', at + 2);
    if (next === '(') {
      out.glue('_ = ', at);
      const end = this.code(at + 1);
      out.glue(';');
      return end;
    }
    // A block's variables stay in scope after it.
    if (next === '{') return this.code(at + 1, false);
    const name = matchAt(word, text, at + 1)?.[0];
    if (!name || /[\p{L}\d]/u.test(text.charAt(at - 1))) return at;
    const after = skipSpaces(text, at + 1 + name.length);
    if (statements.test(name) && (text[after] === '(' || text[after] === '{')) return this.statement(at + 1, after);
    if ((name === 'code' || name === 'functions') && text[after] === '{') {
      this.out = this.members;
      const end = this.code(after, false);
      this.out = out;
      return end;
    }
    const isLineStart =
      /(^|\n)[ \t]*$/.test(text.slice(Math.max(0, at - 40), at)) && /^\s?$/.test(text.charAt(at + 1 + name.length));
    if (isLineStart && name === 'section') return this.markup(offsetAfter(text, '{', at), 'section') + 1;
    if (isLineStart && (lineDirectives.test(name) || inertDirectives.test(name))) return this.directive(name, at);

    const subject = name === 'await' ? matchAt(word, text, after)?.[0] : undefined;
    let [copied, end] = [at + 1, subject ? after + subject.length : at + 1 + name.length];
    out.glue('_ = ', at);
    for (let step = matchAt(implicitStep, text, end); step; step = matchAt(implicitStep, text, end)) {
      end += step[0].length;
      if (step[0].includes('.')) continue;
      out.copy(copied, end);
      copied = end = this.code(end);
    }
    out.copy(copied, end).glue(';');
    return end;
  }

  private directive(name: string, at: number): number {
    const { text, members } = this;
    const lineEnd = indexOrEnd(text, '\n', at);
    const start = Math.min(lineEnd, skipSpaces(text, at + 1 + name.length));
    const written = text.slice(start, lineEnd).split(/;|@\*/, 1)[0].trimEnd();
    const end = start + written.length;
    if (name === 'page') members.glue(`int ${RazorName.page};`, at);
    else if (written === '') return end;
    else if (name === 'using') this.head.copy(at + 1, end).glue(';\n');
    else if (name === 'namespace') this.head.glue(`namespace ${written};\n`, at);
    else if (name === 'inject') members.copy(start, end).glue(';\n');
    else if (name === 'model') members.copy(start, end).glue(' Model;\n');
    else if (name === 'inherits' || name === 'implements') this.bases.copy(start, end).glue(', ');
    else if (name === 'attribute') this.attributes.copy(start, end).glue('\n');
    else if (name === 'layout') this.body.glue('_ = new ', at).copy(start, end).glue('();');
    else if (name === 'typeparam')
      this.typeParameters.glue(this.typeParameters.text && ',').copy(start, start + written.split(' ', 1)[0].length);
    return end;
  }

  /** A statement with its `else`, `catch` and `finally`. `open` is its first bracket. */
  private statement(start: number, open: number): number {
    const { text, out } = this;
    const isDo = text.startsWith('do', start);
    for (let at = start; ; open = skipSpaces(text, open)) {
      if (text[open] === '(') open = skipSpaces(text, closerOf(text, open, skip) + 1);
      out.copy(at, open);
      if (text[open] !== '{') {
        out.glue(';');
        return open;
      }
      at = this.code(open);
      const clause = matchAt(isDo ? doCondition : nextClause, text, at);
      if (!clause) return at;
      open = at + clause[0].length;
    }
  }

  /** Copies the C# in the brackets at `open`, with the code of the markup in it, and returns their end. */
  private code(open: number, keepsBrackets = true): number {
    const { text, out } = this;
    if (this.depth > maxTemplateDepth) return text.length;
    this.depth++;
    let [at, copied, depth, last] = [open, keepsBrackets ? open : open + 1, 0, ''];
    const leave = (read: () => number, before = '', after = ''): void => {
      out.copy(copied, at).glue(before);
      copied = at = read();
      out.glue(after);
    };
    while (at < text.length) {
      const [char, next] = [text[at], text.charAt(at + 1)];
      const startsStatement = '{};:'.includes(last);
      if (char === '<' && startsStatement && /[A-Za-z!]/.test(next)) leave(() => this.markup(at, 'element'), '{', '}');
      else if (char === '<' && startsStatement && next === '/') leave(() => offsetAfter(text, '>', at));
      else if (char === '@' && next === ':') leave(() => this.markup(at + 2, 'line'), '{', '}');
      else if (char === '@' && next === '*') leave(() => offsetAfter(text, '*@', at + 2));
      else if (char === '@' && next === '<') leave(() => this.markup(at + 1, 'element'), '() => {', '}');
      else if (char === '@' && startsStatement && matchAt(last === ':' ? nestedStatement : nestedTransition, text, at))
        leave(() => Math.max(at + 1, this.transition(at)));
      else {
        const end = Math.max(at + 1, skip(text, at));
        if (/\S/.test(char) && (char !== '/' || end === at + 1)) last = char;
        depth += '([{'.includes(char) ? 1 : ')]}'.includes(char) ? -1 : 0;
        at = end;
        if (depth === 0) break;
      }
    }
    out.copy(copied, keepsBrackets || depth > 0 ? at : at - 1).glue(keepsBrackets ? '' : '\n');
    this.depth--;
    return at;
  }
}

const isCode = ({ name, value }: Pick<Attribute, 'name' | 'value'>, isChild: boolean): boolean =>
  codeAttribute.test(name) || (isChild && /^[A-Z]/.test(name) && (codeParameter.test(name) || codeValue.test(value)));

export const translateView = (text: string): Translation => new Razor(text, false).translate(undefined);

export const translateComponent = (text: string, stem: string): Translation =>
  new Razor(text, true).translate(stem === '_Imports' ? undefined : identifierOf(stem));
