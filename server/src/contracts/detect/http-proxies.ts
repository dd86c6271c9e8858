import { lastName, type Expr } from '../../facts/facts';
import { spell } from '../../resolve/values/model';
import { callAround } from '../../resolve/values/usage';
import { joinPaths, literalPrefix, segmentsOf } from '../addresses';
import type { Detection } from '../detections';
import { Call } from './call';
import type { Detector, Scan } from './scan';

/** The proxies of development servers, and of gateways that are written as code. */
export const proxies: Detector = {
  kind: 'http',
  prefilter: /\bproxy\s*:\s*[{[]|http-proxy|\brewrites\s*[(:]|MapForwarder/,
  inFile(scan) {
    return scan.facts.exprs.flatMap((expr): Detection[] => {
      if (expr.kind === 'call' && lastName(expr) === 'MapForwarder') {
        const [when, target, rewritten] = [0, 1, 2].map((i) => new Call(scan, expr).strings(i)[0]);
        return when && target
          ? [
              rule(
                scan,
                expr,
                literalPrefix(when),
                rewritten ? literalPrefix(when) : '',
                target + literalPrefix(rewritten ?? ''),
              ),
            ]
          : [];
      }
      if (expr.kind !== 'decl' || expr.decl?.kind !== 'object') return [];
      const field = (name: string): Expr | undefined =>
        expr.decl?.children.find((child) => child.name === name)?.values[0];
      const urlOf = (value: Expr | undefined): string | undefined =>
        value &&
        scan.values
          .texts(value)
          .map(spell)
          .find((url) => /^(https?:|\{\w+\})/.test(url));
      const [source, destination] = [scan.values.strings(field('source'))[0], urlOf(field('destination'))];
      if (source && destination)
        return [rule(scan, expr, literalPrefix(source), literalPrefix(source), destination.replace(/\/:[a-z].*/i, ''))];
      if (expr.holder?.name === 'proxy') {
        const plain = expr.decl.children.filter(
          (child) => /^\^?\//.test(child.name) && child.values[0]?.kind !== 'decl',
        );
        return plain.flatMap((child) =>
          [urlOf(child.values[0]) ?? []]
            .flat()
            .map((target) => rule(scan, child.values[0], literalPrefix(child.name), '', target)),
        );
      }
      const target = urlOf(field('target'));
      return target ? proxyRules(scan, expr, target, field) : [];
    });
  },
};

const rule = (scan: Scan, at: Expr, when: string, dropped: string, target: string): Detection => ({
  type: 'gateway',
  site: scan.at(at).site,
  when,
  drop: segmentsOf(dropped).length,
  target,
});

function proxyRules(scan: Scan, options: Expr, target: string, field: (name: string) => Expr | undefined): Detection[] {
  const maker = options.parent?.kind === 'call' ? options.parent : undefined;
  const use = maker?.parent?.kind === 'call' && maker.parent.target && callAround(maker.parent.target);
  const listed = [field('context'), field('pathFilter'), maker?.args[0], use ? use.args[0] : undefined].flatMap((one) =>
    scan.values.items(scan.values.of(one)),
  );
  const paths = [
    options.holder?.name ?? '',
    ...listed.map((value) => (value.is === 'text' ? spell(value) : '')),
  ].filter((path) => /^\^?\//.test(path));
  const replaced = field('pathRewrite')?.decl?.children[0];
  // Vite's `rewrite` is a function around a regular expression, which facts do not keep.
  const rewriter = options.decl?.children.find((child) => child.name === 'rewrite');
  const inline =
    rewriter &&
    /replace\(\s*(?:\/((?:\\.|[^/\\])*)\/\w*|['"]([^'"]*)['"])\s*,\s*['"]([^'"]*)/.exec(
      scan.textOf().slice(rewriter.start, rewriter.end),
    );
  const [dropped, added] = inline
    ? [inline[1] ?? inline[2], inline[3]]
    : [replaced?.name ?? '', scan.values.strings(replaced?.values[0])[0] ?? ''];
  return paths.map((path) =>
    rule(
      scan,
      options,
      literalPrefix(path),
      literalPrefix(dropped),
      target.replace(/\/$/, '') + joinPaths(literalPrefix(added)),
    ),
  );
}
