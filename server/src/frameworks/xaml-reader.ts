import { itemStep, type ClassSites, type Route } from './kit/class-sites';
import { closest, xmlElements, type Span, type XmlElement } from './kit/xml';

// Reads the XAML of WPF, WinUI, MAUI, Xamarin and Avalonia.

/** Starts a route at whatever the view's own code makes its data context. */
export const contextOfCode = 'context of code';
const nowhere: Route = [''];

const contextProperty = /(^|\.)(Data|Binding)Context$/;
const itemsProperty = /(^|\.)(ItemsSource|Items)$/;
/** Their content is applied to other data than the element around them has. */
const detached = /Template$|^(Style|Styles|ControlTheme|ResourceDictionary)$|\.(Resources|Styles|GroupStyle)$/;
/** Their content is applied to each item of the element around them. */
const perItem = /\.(ItemTemplate|ItemContainerStyle|Columns|View|RowDetailsTemplate|RowStyle|CellStyle)$/;
/** A template or style in one of these has the data of what holds it. */
const keepsData =
  /\.(ItemTemplate|ItemContainerStyle|RowDetailsTemplate|RowStyle|CellStyle|Cell(Editing)?Template|Style)$/;
/** Attributes that hold text for people, which may happen to be a method's name. */
const prose = /^(Name|Text|Content|Header|Title|Tag|Label|ToolTip|Placeholder\w*|Value|Path|\w+Name|\w+Path)$/;

interface Scope {
  /** What `{Binding}` starts from. */
  data: Route;
  /** What `{x:Bind}` starts from: the view, or in a template its declared type. */
  compiled: Route;
  items: Route;
  isInTemplate: boolean;
}

export interface NamedElement {
  name: Span;
  type: string;
  element: XmlElement;
}

/** The path of `{Binding Path, ...}` or `{x:Bind Path}`, and whether the binding names a source of its own. */
function bindingIn({ text, at }: Span) {
  const head = /^\{\s*(x:Bind|(?:Compiled|Reflection)?Binding)\b\s*/.exec(text);
  if (!head) return undefined;
  const rest = text.slice(head[0].length);
  const path = /^(!*)([\w.]+)(?![\w.:]|\s*=)/.exec(rest) ?? /(\bPath ?= ?)([\w.]+)(?![\w.:])/.exec(rest);
  return {
    isCompiled: head[1] === 'x:Bind',
    hasSource: /\b(Source|RelativeSource|ElementName) ?=/.test(rest) || /^!*[#$(]/.test(rest),
    isIndexed: rest.includes('['),
    path: path ? { text: path[2], at: at + head[0].length + path.index + path[1].length } : undefined,
  };
}

export function readXaml(text: string, sites: ClassSites): { className: string; named: NamedElement[] } {
  const elements = xmlElements(text);
  const namespaces = new Map<string, string>();
  for (const [key, value] of elements.flatMap(({ attributes }) => [...attributes])) {
    const declared = key.startsWith('xmlns') ? /^(?:clr-namespace|using):([\w.]+)/.exec(value.text) : undefined;
    if (declared) namespaces.set(key.slice('xmlns:'.length), declared[1]);
  }
  /** Empty for a type of the toolkit itself. */
  const qualified = (name: string): string => {
    const colon = name.indexOf(':');
    const namespace = namespaces.get(name.slice(0, Math.max(0, colon)));
    return namespace ? `${namespace}.${name.slice(colon + 1)}` : '';
  };
  const view = elements.at(0)?.attributes.get('x:Class');
  const self: Route = [view?.text ?? ''];
  sites.class(view);

  const boundBy = (value: Span, scope: Scope): Route => {
    const binding = bindingIn(value);
    if (!binding || binding.hasSource || binding.isIndexed || /\bConverter ?=/.test(value.text)) return nowhere;
    return [...(binding.isCompiled ? scope.compiled : scope.data), ...(binding.path?.text.match(/\w+/g) ?? [])];
  };

  function scopeOf({ name, attributes, children, parent }: XmlElement, outer: Scope): Scope {
    const scope = { ...outer };
    if (perItem.test(name)) scope.data = outer.items;
    else if (detached.test(name) && !keepsData.test(name) && !keepsData.test(parent?.name ?? '')) scope.data = nowhere;
    if (name.endsWith('Template')) Object.assign(scope, { compiled: nowhere, isInTemplate: true });
    if (!name.includes('.')) scope.items = nowhere;
    const inline = children.find((child) => contextProperty.test(child.name))?.children.at(0);
    if (inline) scope.data = [qualified(inline.name)];
    for (const [key, value] of attributes) if (contextProperty.test(key)) scope.data = boundBy(value, outer);
    const declared = ['x:DataType', 'DataType', 'd:DataContext'].map((key) => attributes.get(key)).find(Boolean);
    if (declared) {
      scope.data = [qualified(/\b(?![xd]:)\w+:\w+/.exec(declared.text)?.[0] ?? '')];
      if (name.endsWith('Template')) scope.compiled = scope.data;
    }
    for (const [key, value] of attributes)
      if (itemsProperty.test(key)) scope.items = [...boundBy(value, scope), itemStep];
    return scope;
  }

  /** `local:Chart`, `local:Chart.Scale` and the like. */
  function readQualifiedName(name: string, at: number, use: 'read' | 'write'): void {
    const [type, member] = name.split('.') as [string, string?];
    if (!qualified(type)) return;
    sites.class({ text: type, at }, qualified(type));
    if (member) sites.property([qualified(type)], { text: member, at: at + type.length + 1 }, use);
  }

  const named: NamedElement[] = [];
  const scopes = new Map<XmlElement | undefined, Scope>();
  scopes.set(undefined, { data: [contextOfCode], compiled: self, items: nowhere, isInTemplate: false });
  for (const element of elements) {
    const { name, attributes, parent } = element;
    const scope = scopeOf(element, scopes.get(parent) as Scope);
    scopes.set(element, scope);
    const id = attributes.get('x:Name') ?? attributes.get('Name');
    if (id && !scope.isInTemplate && /^\w+$/.test(id.text))
      named.push({ name: id, type: qualified(name) || name, element });
  }
  const byName = new Map(named.map(({ name, element }) => [name.text, element]));

  /** A binding to another element, or through `DataContext.` to that element's data. */
  function readSourced({ text }: Span, path: Omit<Span, 'line'> | undefined, from: XmlElement): void {
    const id = /(?:\bElementName ?= ?|\{x:Reference (?:Name=)?)(\w+)/.exec(text)?.[1];
    const type = /\bAncestorType ?= ?(?:\{x:Type )?([\w:]+)/.exec(text)?.[1];
    const source = id ? byName.get(id) : closest(from.parent, ({ name }) => name === type);
    const skipped = /^(Data|Binding)Context\./.exec(path?.text ?? '')?.[0].length;
    if (!path || !skipped)
      sites.property(source === elements[0] ? self : [qualified(source?.name ?? type ?? '')], path);
    else {
      const rest = { text: path.text.slice(skipped), at: path.at + skipped };
      sites.property((source && scopes.get(source)?.data) ?? nowhere, rest);
    }
  }

  for (const element of elements) {
    const { name, at, attributes, parent } = element;
    const [outer, scope] = [scopes.get(parent), scopes.get(element)] as Scope[];
    readQualifiedName(name, at, 'write');
    for (const [key, value] of attributes) {
      if (key.startsWith('xmlns')) continue;
      if (key.includes(':')) readQualifiedName(key, value.nameAt, 'write');
      else if (qualified(name)) sites.property([qualified(name)], { text: key, at: value.nameAt }, 'write');
      if (value.text.startsWith('{') || /Type(Arguments)?$/.test(key))
        for (const match of value.text.matchAll(/\b\w+:\w+(\.\w+)?/g))
          readQualifiedName(match[0], value.at + match.index, 'read');
      const binding = bindingIn(value);
      if (!binding) {
        if (view && !prose.test(key) && !key.includes(':')) sites.method(self, value);
        continue;
      }
      const from = contextProperty.test(key) ? outer : scope;
      // `DisplayMemberBinding` and its like are bindings that are kept, to be applied to items.
      const data = /.Binding$/.test(key) && !name.endsWith('Column') ? scope.items : from.data;
      if (binding.hasSource) readSourced(value, binding.path, element);
      else sites.property(binding.isCompiled ? from.compiled : data, binding.path);
    }
  }
  return { className: view?.text ?? '', named };
}
