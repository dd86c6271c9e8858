import { Parser } from 'htmlparser2';
import { isClassLike } from '../facts/facts';
import { languageNamed } from '../languages';
import { instance } from '../languages/kit/types';
import type { Framework, Provider } from './kit/framework';
import { textSites, textSiteWriter } from './kit/text-sites';

const tag = 'mapper statement';

/** A statement in a mapper file is the body of the interface's method that has its id. */
const statements: Provider = {
  declare(facts, text) {
    if (facts.dialect !== 'xml') return;
    const add = textSiteWriter(facts, text);
    let mapper = '';
    const parser: Parser = new Parser(
      {
        onopentag(element, { namespace, id }) {
          if (element === 'mapper') mapper = namespace ?? '';
          else if (id && /^(select|insert|update|delete)$/.test(element))
            add(tag, id, Math.max(parser.startIndex, text.slice(0, parser.endIndex).indexOf(id, parser.startIndex)), [
              mapper,
            ]);
        },
      },
      { xmlMode: true },
    );
    parser.end(text);
  },
  *edges(facts, ev) {
    for (const { site, context } of textSites(facts, tag)) {
      const cut = context[0].lastIndexOf('.');
      const mappers = ev.packageMembers(
        languageNamed('java'),
        context[0].slice(0, Math.max(0, cut)),
        context[0].slice(cut + 1),
      );
      for (const mapper of mappers.filter(({ kind }) => isClassLike(kind)))
        for (const { decl: to } of ev.memberOf(instance(mapper), site.name, 'call')?.members ?? [])
          yield { kind: 'references', site, to };
    }
  },
};

export const mybatis: Framework = { name: 'mybatis', languages: ['markup'], providers: [statements] };
