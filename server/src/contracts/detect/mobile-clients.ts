import { childrenNamed, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { spell, type Frame, type Text, type Value } from '../../resolve/values/model';
import { asTexts, join, nameOf } from '../../resolve/values/strings';
import { assignmentsIn, calleeOf, spellingOf } from '../../resolve/values/usage';
import { httpMethods, methodNamedBy, underBase } from '../addresses';
import type { Detection } from '../detections';
import { siteAt } from '../model';
import { lineFinder } from '../specs/spec';
import type { Call } from './call';
import type { Detector, Scan } from './scan';

// Swift's URLSession, Alamofire and Moya, and Dart's dio and http.

const dartVerb = /^(get|post|put|patch|delete|head)(Uri|Url)?$/;
const dartCall = /^(request(Uri)?|download|read|(Multipart|Streamed)?Request)$/;
const swiftCall =
  /^(URLRequest|data|dataTask|dataTaskPublisher|bytes|download|downloadTask|webSocketTask|request|upload)$/;

export const mobileClients: Detector = {
  kind: 'http',
  languages: ['swift', 'dart'],
  prefilter:
    /URLSession|URLRequest|Alamofire|\bAF\.|Moya|TargetType|\bvar path\b|package:(dio|http)\/|[dD]io\b|\bUri\.(parse|https?)\b/,
  calls: new RegExp([dartVerb, dartCall, swiftCall].map(({ source }) => source).join('|')),
  inCall: (call) => (call.scan.facts.dialect === 'swift' ? swiftRequest(call) : dartRequest(call)),
  inFile: (scan) => (scan.facts.dialect === 'swift' ? scan.facts.decls.flatMap((decl) => endpointsOf(scan, decl)) : []),
};

const requests = ({ scan, expr }: Call, methods: string[], urls: Text[], base = ''): Detection[] =>
  urls.flatMap((text) =>
    methods.map((method): Detection => ({
      type: 'request',
      method,
      url: underBase(base, spell(text).replace(/^ws(s?):/, 'http$1:')),
      ...scan.supplierOf(text, expr),
    })),
  );

/** An address, also where it is put together by `Uri.https(host, path)` or by appending to an unknown URL. */
function urlsOf(scan: Scan, expr: Expr | undefined, frame?: Frame): Text[] {
  if (!expr) return [];
  const values = scan.values.of(expr, frame).flatMap((value): Value[] => {
    const made = value.is === 'outside' ? value.call : undefined;
    if (value.is !== 'outside' || !made) return [value];
    const [first, second] = made.args;
    if (/^https?$/.test(value.name) && second)
      return join(scan.values, [`${value.name}:/`, first, second], '/', value.frame);
    if (!/^(appending(PathComponent)?|resolve)$/.test(value.name) || first?.name === 'queryItems') return [value];
    return join(scan.values, [urlsOf(scan, calleeOf(made)?.target, value.frame), first], '/', value.frame);
  });
  return asTexts(values, nameOf(expr));
}

function dartRequest(call: Call): Detection[] {
  const { scan, positional } = call;
  const name = lastName(call.expr);
  const names = `${call.path} ${call.receiverNames}`;
  const isDio = /\b_?\w*[dD]io\b/.test(names);
  if (!call.callee || !(isDio || /package:http\b|(^|\s)_?http(Client)?\b/.test(names))) return [];
  if (name.endsWith('Request')) return requests(call, call.methodsIn(call.valuesAt(0)), urlsOf(scan, positional[1]));
  if (!dartVerb.test(name) && !dartCall.test(name)) return [];
  const given = call
    .option('options')
    .flatMap((options) =>
      scan.values.of(argumentOf(options, 'method'), options.is === 'outside' ? options.frame : undefined),
    );
  const methods = name.startsWith('request') ? call.methodsIn(given) : [methodNamedBy(name) ?? 'GET'];
  const [base] = call.earlier
    .flatMap((step) => step.valuesAt(0))
    .flatMap((options) =>
      options.is === 'outside' ? urlsOf(scan, argumentOf(options, 'baseUrl'), options.frame) : [],
    );
  return requests(call, methods.length > 0 ? methods : ['ANY'], urlsOf(scan, positional[0]), base ? spell(base) : '');
}

const argumentOf = (made: Value, name: string): Expr | undefined =>
  made.is === 'outside' ? made.call?.args.find((arg) => arg.kind === 'keyword' && arg.name === name) : undefined;

/** `"POST"`, `.post`, or `HTTPMethod.post.rawValue`. */
function swiftMethods(call: Call, written: Expr | undefined): string[] {
  const names = call.scan.values
    .of(written)
    .map((value) => (value.is === 'text' ? spell(value) : value.is === 'outside' ? value.path : ''));
  const own = lastName(written?.name === 'rawValue' ? written.target : written);
  const methods = [...names, own]
    .flatMap((name) => /(\w+)(\.rawValue)?$/.exec(name)?.[1].toUpperCase() ?? [])
    .filter((name) => httpMethods.includes(name));
  return methods.length > 0 ? [...new Set(methods)] : ['ANY'];
}

function swiftRequest(call: Call): Detection[] {
  const { scan, expr } = call;
  const name = lastName(expr);
  if (!call.callee || !swiftCall.test(name)) return [];
  const labelled = (...labels: string[]): Expr | undefined =>
    expr.args.find((arg) => arg.kind === 'keyword' && labels.includes(arg.name))?.target;
  if (name === 'URLRequest') {
    const set = ['httpMethod', 'method'].flatMap((field) => assignmentsIn(scan.facts, `${expr.holder?.name}.${field}`));
    const given = labelled('method') ?? set.find(({ target }) => target?.target?.decl === expr.holder)?.args[0];
    return requests(call, given ? swiftMethods(call, given) : ['GET'], swiftUrls(scan, labelled('url')));
  }
  const names = `${call.path} ${call.receiverNames}`;
  if (!/session|Alamofire|\bAF\b/i.test(names)) return [];
  const address = labelled('from', 'with', 'for', 'to', 'url') ?? call.positional.at(0);
  // A request was seen where it was made.
  const isRequest =
    /request|router/i.test(lastName(address)) ||
    scan.values
      .of(address)
      .some((value) => value.is === 'instance' || (value.is === 'outside' && /URLRequest/.test(value.path)));
  if (isRequest) return [];
  const method = labelled('method');
  return requests(
    call,
    method ? swiftMethods(call, method) : [name === 'upload' ? 'POST' : 'GET'],
    swiftUrls(scan, address),
  );
}

/** `components.url` is what the components were made from, or the path that they were given. */
function swiftUrls(scan: Scan, address: Expr | undefined): Text[] {
  const read = address?.kind === 'name' ? address.decl?.values.at(0) : address;
  const components = read?.kind === 'member' && read.name === 'url' ? read.target : undefined;
  if (!components?.decl) return urlsOf(scan, address);
  const set = (field: string): Expr | undefined =>
    assignmentsIn(scan.facts, `${spellingOf(components)}.${field}`).find(
      ({ target }) => target?.target?.decl === components.decl,
    )?.args[0];
  const [host, path] = [set('host'), set('path')];
  if (path) return join(scan.values, host ? ['https://', host, path] : [path], '', undefined);
  const [made] = components.decl.values;
  return urlsOf(scan, lastName(made) === 'URLComponents' ? made.args.at(0) : address);
}

/** One branch of a computed property. Facts keep only the first results of a long `switch`, so there may be just the text. */
interface Branch {
  text: string;
  line: number;
  result: Expr | undefined;
}

/** The branch for each case of an enum. The empty name stands for all other cases. */
function branchesOf(scan: Scan, member: Decl | undefined): Map<string, Branch> {
  const branches = new Map<string, Branch>();
  if (!member) return branches;
  const getter = isCallable(member.kind) ? member : (member.children.find(({ kind }) => isCallable(kind)) ?? member);
  const results = getter.values.flatMap((one) => (one.kind === 'union' ? one.args : one));
  const [body, lineOf] = [scan.textOf().slice(member.start, member.end), lineFinder(scan.textOf())];
  const heads = [...body.matchAll(/\bcase\b((?:[^:()]|\([^()]*\)){1,2000}):\s*|\bdefault\s*:\s*/g)];
  if (heads.length === 0) return branches.set('', { text: body, line: member.line, result: results.at(0) });
  heads.forEach(({ 0: head, 1: labels = '', index }, i) => {
    const [start, end] = [member.start + index + head.length, member.start + (heads.at(i + 1)?.index ?? body.length)];
    const result = results.find(({ at }) => at >= start && at < end);
    const branch = { text: scan.textOf().slice(start, end), line: result?.line ?? lineOf(start), result };
    const names = [...labels.replace(/\([^()]*\)/g, '').matchAll(/\.(\w+)/g)].map(([, name]) => name);
    for (const name of names.length > 0 ? names : ['']) if (!branches.has(name)) branches.set(name, branch);
  });
  return branches;
}

function pathsIn(scan: Scan, { text, result }: Branch): string[] {
  if (result && result.kind !== 'unknown') return scan.values.texts(result).map(spell);
  const literal = /^(?:return +)?"(.*)"\s*$/m.exec(text)?.[1];
  return literal === undefined ? [] : [literal.replace(/\\\([^()]*?(\w+)\)/g, '{$1}')];
}

/** A type with a `path` and a `method` for each of its cases, as Moya's targets and Alamofire's routers are. */
function endpointsOf(scan: Scan, type: Decl): Detection[] {
  const memberNamed = (...names: string[]): Decl | undefined =>
    names.flatMap((name) => childrenNamed(type, name)).at(0);
  const [path, method] = [memberNamed('path'), memberNamed('method', 'httpMethod')];
  if (!path || !method) return [];
  const methods = branchesOf(scan, method);
  const base =
    urlsOf(scan, branchesOf(scan, memberNamed('baseURL', 'baseUrl')).get('')?.result).map(spell)[0] ?? '{baseURL}';
  return [...branchesOf(scan, path)].flatMap(([name, branch]) => {
    const written = (methods.get(name) ?? methods.get(''))?.text ?? '';
    const verb = /[."](get|post|put|patch|delete|head)\b/i.exec(written)?.[1].toUpperCase();
    const located = { site: siteAt(scan.key, branch.line), symbol: scan.symbolAround(path) };
    return pathsIn(scan, branch).flatMap((url): Detection[] =>
      verb && url ? [{ type: 'request', method: verb, url: underBase(base, url), ...located }] : [],
    );
  });
}
