import { childrenNamed, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Code } from './code';
import { nameOfCall } from './syntax';

/**
 * What tags, annotations and options say of a type or a field, in one form. `@JsonProperty("a")` gives `JsonProperty`
 * with `a`; `#[serde(rename = "a")]` gives `serde.rename`; the tag `json:"a,omitempty"` gives `json` and `json.omitempty`.
 */
export class Marks {
  private readonly all: [name: string, value: string][] = [];

  constructor(
    private readonly code: Code,
    decls: readonly Decl[],
  ) {
    for (const decl of decls) this.addDecl(decl);
  }

  has(name: RegExp | undefined): boolean {
    return this.valueOf(name) !== undefined;
  }

  /** The value of the first mark with such a name that is not turned off. */
  valueOf(name: RegExp | undefined): string | undefined {
    return this.valuesOf(name).at(0);
  }

  valuesOf(name: RegExp | undefined): string[] {
    return this.all.flatMap(([own, value]) => (name?.test(own) && !/^false$/i.test(value) ? value : []));
  }

  private addDecl(decl: Decl): void {
    for (const decorator of decl.decorators) {
      if (decorator.kind === 'string') this.addTag(decorator.name);
      else this.addCall(decorator);
    }
    const language = this.code.languageOf(decl);
    // Facts keep no argument that is a bare keyword of the language.
    for (const { at } of language === 'rust' ? decl.decorators : [])
      if (/^serde\s*\(\s*default\s*[,)]/.test(this.code.textOf(decl.file.path).slice(at, at + 40)))
        this.all.push(['serde.default', '']);
    // Facts keep no tag of an embedded field.
    if (language === 'go' && decl.kind === 'field' && decl.decorators.length === 0)
      this.addTag(
        /^[\w.[\]]+[ \t]+`(.*)`/.exec(this.code.textOf(decl.file.path).slice(decl.at, decl.at + 200))?.[1] ?? '',
      );
    if (language !== 'python') return;
    const annotations = lastName(decl.type) === 'Annotated' ? (decl.type?.args.slice(1) ?? []) : [];
    const settings = childrenNamed(decl, 'model_config').flatMap(({ values }) => values);
    for (const value of [...(decl.kind === 'field' ? decl.values.slice(0, 1) : []), ...annotations])
      if (value.kind === 'call') this.addCall(value);
    for (const value of settings) if (value.kind === 'call') this.addCall(value, 'Config');
    const holders = [...childrenNamed(decl, 'Config'), ...settings.flatMap((value) => value.decl ?? [])];
    for (const { name, values } of holders.flatMap(({ children }) => children))
      this.all.push([`Config.${name}`, this.code.spelled(values.at(0))]);
  }

  private addTag(tag: string): void {
    for (const [, key, text] of tag.matchAll(/(\w+):"([^"]*)"/g)) {
      const words = text.split(',');
      this.all.push(
        [key, words[0]],
        ...words.map((word, i): [string, string] => [
          `${key}.${key === 'json' && i === 0 && word !== '-' ? '' : word}`,
          '',
        ]),
      );
    }
  }

  private addCall(call: Expr, name = call.kind === 'call' ? nameOfCall(call) : lastName(call)): void {
    const args = call.kind === 'call' ? call.args : [];
    const main = args.find((arg) => arg.kind !== 'keyword' || arg.name === 'value');
    this.all.push([name, main?.kind === 'decl' ? '' : this.code.spelled(main)]);
    for (const arg of args) {
      const inner = arg.kind === 'keyword' ? arg.target : arg;
      const key = `${name}.${arg.kind === 'call' ? nameOfCall(arg) : arg.name}`;
      if (inner?.kind === 'call') {
        this.all.push([`${key}()`, '']);
        this.addCall(inner, key);
      } else if (inner?.kind === 'literal' && inner.args.length > 0)
        for (const one of inner.args) this.all.push([arg === main ? name : key, this.code.spelled(one)]);
      else if (arg.kind === 'keyword') this.all.push([key, this.code.spelled(arg)]);
      else if (arg.kind === 'name') this.all.push([key, '']);
      for (const field of arg.kind === 'decl' ? (arg.decl?.children ?? []) : [])
        this.all.push([`${name}.${field.name}`, this.code.spelled(field.values.at(0))]);
    }
  }
}
