import { Flag, has, lastName, type Decl, type Expr, type FileFacts } from '../facts/facts';
import { capitalised } from '../languages/jvm/generated';
import { qualifiedName } from '../languages/jvm/types';
import type { Evaluation } from '../languages/kit/evaluation';
import { inOneRepo, nearest } from '../languages/kit/paths';
import { classSites, itemStep, type ClassModel, type ClassSites, type Route } from './kit/class-sites';
import { constantText } from './kit/constants';
import type { Framework, Provider } from './kit/framework';
import { classEndingIn, classNamed, instanceOf, javaBeans } from './kit/java-beans';
import { calleeOf } from './kit/libraries';
import { register, registered } from './kit/registrations';
import { textSites, textSiteWriter } from './kit/text-sites';
import { closest, declareElement, xmlElements, type XmlElement } from './kit/xml';

// Each statement, fragment and result map of a mapper file is a symbol, such as `select countBoats`.

const registry = 'mapper part';
const isStatement = (element: string): boolean => /^(select|insert|update|delete)$/.test(element);
const typeAttributes = ['type', 'resultType', 'parameterType', 'javaType', 'ofType', 'typeHandler'];
/** The attributes that name another part, and what they name. */
const partAttributes = { refid: 'sql', resultMap: 'resultMap', extends: 'resultMap', select: 'statement' };
const builtInAlias =
  /^_?(string|byte|char(acter)?|long|short|int(eger)?|double|float|boolean|date|(big)?decimal|biginteger|object|(hash)?map|(array)?list|collection|iterator)$/i;

/** A name without a package is an alias, which by default is the class's own name in either case. */
const model: ClassModel = {
  ...javaBeans,
  typeNamed(name, from, ev) {
    if (builtInAlias.test(name)) return instanceOf(undefined);
    return instanceOf(classNamed(name, from, ev) ?? (name.includes('.') ? undefined : aliased(name, from, ev)));
  },
};
const aliased = (alias: string, from: FileFacts, ev: Evaluation): Decl | undefined =>
  classEndingIn(`.${capitalised(alias)}`, from, ev);

/** What the mappings inside an element fill. */
function filledBy(element: XmlElement | undefined): Route {
  if (!element) return [];
  const { name, attributes, parent } = element;
  const declared = name === 'collection' ? ['ofType'] : ['type', 'javaType', 'resultType'];
  const type = name === 'discriminator' ? undefined : declared.map((one) => attributes.get(one)).find(Boolean);
  if (type) return [type.text];
  const property = attributes.get('property')?.text;
  return [...filledBy(parent), ...(property ? [property] : []), ...(name === 'collection' ? [itemStep] : [])];
}

function readParameters(element: XmlElement, type: string, sites: ClassSites): void {
  const isBound = (name: string): boolean =>
    closest(element, ({ attributes }) => ['item', 'index'].some((key) => attributes.get(key)?.text === name)) !==
    undefined;
  const add = (text: string, at: number): void => {
    if (!isBound(text.split('.', 1)[0])) sites.property([type], { text, at });
  };
  for (const { text, at } of element.texts)
    for (const match of text.matchAll(/([#$]\{ ?)([\w.]+)/g)) add(match[2], at + match.index + match[1].length);
  for (const { text, at } of ['test', 'collection'].flatMap((key) => element.attributes.get(key) ?? []))
    for (const match of text.matchAll(/'[^']*'?|[&@][\w.@]+|([\w.]+)/g)) if (match[1]) add(match[1], at + match.index);
  sites.property([type], element.attributes.get('keyProperty'), 'write');
}

function readMapper(text: string, sites: ClassSites, facts: FileFacts): void {
  const elements = xmlElements(text);
  const namespace = elements[0]?.attributes.get('namespace');
  if (!namespace) return;
  const addPartSite = textSiteWriter(facts, text);
  sites.class(namespace);
  let parameterType: string | undefined;
  for (const element of elements) {
    const { name, attributes, parent } = element;
    if (parent === elements[0]) {
      const id = attributes.get('id');
      const part = id && declareElement(facts, 'function', { ...id, text: `${name} ${id.text}` }, element);
      sites.owner = part ?? facts.decls[0];
      parameterType = attributes.get('parameterType')?.text;
      if (part) register(registry, `${isStatement(name) ? 'statement' : name} ${namespace.text}.${id.text}`, part);
      if (isStatement(name)) sites.method([namespace.text], id, 'references');
    }
    for (const key of typeAttributes) sites.class(attributes.get(key));
    sites.property(attributes.has('property') ? filledBy(parent) : [], attributes.get('property'), 'write');
    if (parameterType) readParameters(element, parameterType, sites);
    for (const [key, kind] of Object.entries(partAttributes)) {
      const id = attributes.get(key);
      const qualified = id?.text.includes('.') ? id.text : `${namespace.text}.${id?.text}`;
      if (id) addPartSite(registry, id.text, id.at, [`${kind} ${qualified}`], sites.owner);
    }
  }
  if (facts.decls.length > 1) register(registry, namespace.text, facts.decls[1]);
}

/** Several files may hold a part: one for each database, or for each module. */
function partsNamed(key: string, from: FileFacts, ev: Evaluation): Decl[] {
  const parts = registered(registry, key, ev).flatMap(({ value }) => value.decl ?? []);
  return nearest(
    parts.filter(({ file }) => inOneRepo(file.path, from.path)),
    from.path,
    ({ file }) => file.path,
  );
}

const sessionCall = /^(select(One|List|Map|Cursor)?|insert|update|delete)$/;

const statements: Provider = {
  *edges(facts, ev) {
    if (facts.dialect === 'xml') {
      for (const { site, context } of textSites(facts, registry))
        for (const to of partsNamed(context[0], facts, ev))
          yield { kind: context[0].startsWith('resultMap') ? 'references' : 'calls', site, to };
      return;
    }
    // A statement is the body of the mapper's method that has its id.
    for (const mapper of facts.decls) {
      if (mapper.kind !== 'interface' || partsNamed(qualifiedName(mapper), facts, ev).length === 0) continue;
      for (const method of mapper.children.filter((one) => one.kind === 'method' && has(one, Flag.Abstract))) {
        const site = { name: method.name, line: method.line, at: method.at, owner: method };
        for (const to of partsNamed(`statement ${qualifiedName(method)}`, facts, ev)) yield { kind: 'calls', site, to };
      }
    }
    for (const call of facts.exprs) {
      const site = call.kind === 'call' && call.args.length > 0 ? calleeOf(call) : undefined;
      const id = site && sessionCall.test(site.name) ? constantText(call.args[0], ev) : undefined;
      if (site && id) for (const to of partsNamed(`statement ${id}`, facts, ev)) yield { kind: 'calls', site, to };
    }
  },
};

/** `@SelectProvider(type = Queries.class, method = "count")` builds its statement with that method. */
const statementProviders: Provider = {
  *edges({ decls }, ev) {
    for (const { target, args } of decls.flatMap(({ decorators }) => decorators)) {
      if (!/^(Select|Insert|Update|Delete)Provider$/.test(lastName(target))) continue;
      const given = (key: string): Expr | undefined => args.find((one) => one.kind === 'keyword' && one.name === key);
      const [holder, site] = [given('type') ?? given('value') ?? args.at(0), given('method')?.target];
      const type = holder && ev.typeOf(holder);
      const builder = type?.is === 'instance' ? [...type.env.values()].at(0) : undefined;
      if (builder && site?.kind === 'string')
        for (const { decl: to } of javaBeans.methods(builder, site.name, ev)) yield { kind: 'calls', site, to };
    }
  },
};

const mapperFiles = classSites({
  tag: 'mapper',
  model,
  reads: ({ dialect }, text) => dialect === 'xml' && /<mapper\s/.test(text),
  read: readMapper,
});

export const mybatis: Framework = {
  name: 'mybatis',
  languages: ['markup', 'java'],
  providers: [mapperFiles, statements, statementProviders],
};
