import { Flag, has, lastName, parametersOf, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { callsNamed } from './kit/calls';
import { classSites, type ClassSites } from './kit/class-sites';
import { declNamedBy } from './kit/constants';
import type { Framework } from './kit/framework';
import { javaBeans } from './kit/java-beans';
import { hasPath } from './kit/libraries';
import { lookups } from './kit/lookups';
import { messages } from './kit/messages';
import { wholeFile } from './kit/renderings';
import { xmlElements, type XmlElement } from './kit/xml';

const listener = /^(EventListener|TransactionalEventListener|ApplicationModuleListener)$/;

/** The classes in `A.class`, `A::class` or a list of those. */
function classesIn(value: Expr | undefined): Expr[] {
  if (value?.kind === 'keyword') return /^(value|classes)$/.test(value.name) ? classesIn(value.target) : [];
  if (value?.kind === 'literal') return value.args.flatMap(classesIn);
  if (value?.kind === 'instance') return value.target?.args.slice(0, 1) ?? [];
  return value?.name === '::class' && value.target ? [value.target] : [];
}

function eventsOf(method: Decl): Expr[] {
  const annotation = method.decorators.find((one) => listener.test(lastName(one)));
  if (!annotation && method.name !== 'onApplicationEvent') return [];
  const listed = annotation?.args.flatMap(classesIn) ?? [];
  return listed.length > 0 ? listed : [parametersOf(method).at(0)?.type ?? []].flat();
}

/** The workspace's own `publishEvent` counts only as a wrapper, so its file must publish something too. */
function isNamesake(callee: Expr, ev: Evaluation): boolean {
  const own = callee.name === 'publishEvent' ? declNamedBy(callee, ev) : undefined;
  if (own?.file.origin !== 'workspace' || has(own, Flag.Abstract)) return false;
  const publishes = callsNamed(wholeFile(own.file.path, ev) ?? own.file, /^(publish|multicast)/);
  return publishes.every((call) => declNamedBy(call.target, ev) === own);
}

const events = messages({
  registry: 'application event',
  selectedBy: 'class',
  *handlers({ decls }) {
    for (const decl of decls) for (const event of eventsOf(decl)) yield [event, decl];
  },
  sent: ({ target, args }, ev) =>
    target && /^(publishEvent|multicastEvent|registerEvent|andEvent)$/.test(target.name) && !isNamesake(target, ev)
      ? args.at(0)
      : undefined,
});

const isContainer = hasPath(/(Context|BeanFactory)\b.*\.getBean$|^#org\.springframework\./);
const beans = lookups([
  { callee: /^getBean$/, from: 'argument', when: isContainer },
  { callee: /^getBean$/, from: 'lastArgument', when: isContainer },
  { callee: /^getBean$/, from: 'typeArgument', when: isContainer },
]);

function readBeans(text: string, sites: ClassSites): void {
  const elements = xmlElements(text);
  const isBean = (element: XmlElement | undefined): boolean => /^(\w+:)?bean$/.test(element?.name ?? '');
  const valueOf = (element: XmlElement | undefined, key: string): string => element?.attributes.get(key)?.text ?? '';
  const byId = new Map(elements.filter(isBean).map((bean) => [valueOf(bean, 'id') || valueOf(bean, 'name'), bean]));
  byId.delete('');
  // What a factory makes need not be of the factory's class.
  const classOf = (bean: XmlElement | undefined): string =>
    bean?.attributes.has('factory-method')
      ? ''
      : valueOf(bean, 'class') || valueOf(byId.get(valueOf(bean, 'parent')), 'class');
  for (const element of elements) {
    const { name, attributes, parent } = element;
    if (/^(\w+:)?property$/.test(name) && isBean(parent))
      sites.property([classOf(parent)], attributes.get('name'), 'write');
    // Scheduled tasks, listeners and advice name a method of a bean.
    const target = valueOf(element, 'ref') || valueOf(parent, 'ref');
    if (target) sites.method([classOf(byId.get(target))], attributes.get('method'));
    if (!isBean(element)) continue;
    sites.class(attributes.get('class'));
    for (const key of ['init-method', 'destroy-method']) sites.method([classOf(element)], attributes.get(key));
    const factory = valueOf(element, 'class') || classOf(byId.get(valueOf(element, 'factory-bean')));
    sites.method([factory], attributes.get('factory-method'));
    for (const [key, { nameAt }] of attributes) {
      const property = key.startsWith('p:') ? { text: key.slice(2).replace(/-ref$/, ''), at: nameAt + 2 } : undefined;
      sites.property([classOf(element)], property, 'write');
    }
  }
}

const beanFiles = classSites({
  tag: 'bean',
  model: javaBeans,
  reads: ({ dialect }, text) => dialect === 'xml' && /<(\w+:)?beans[\s>]/.test(text),
  read: readBeans,
});

/** `spring.factories` and the `.imports` files of Spring Boot. */
const classLists = classSites({
  tag: 'listed class',
  model: javaBeans,
  reads: ({ dialect }) => dialect === 'class-list',
  read(text, sites) {
    for (const { 0: word, index: at } of text.matchAll(/#.*|[\w.$]+/g))
      if (!word.startsWith('#')) sites.class({ text: word, at });
  },
});

export const spring: Framework = { name: 'spring', languages: ['java'], providers: [events, beans] };
export const springFiles: Framework = { name: 'spring', languages: ['markup'], providers: [beanFiles, classLists] };
