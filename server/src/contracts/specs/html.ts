import { Parser } from 'htmlparser2';
import { maxAddressLength } from '../addresses';
import { siteAt } from '../model';
import { emptySpec, lineFinder, type Spec } from './spec';

const templateTag = /\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|<%.{0,500}?%>|<\?.{0,500}?\?>|\$\{[^{}]*\}/g;

/** An address with each tag of a template language as a hole. */
export const withoutTemplateTags = (url: string): string =>
  // A build fills in names such as `__API_HOST__`.
  url
    .replace(/__([A-Z][A-Z\d_]{0,80}?)__/g, '{$1}')
    .replace(templateTag, (tag) => `{${/(\w+)\W*$/.exec(tag.replace(/\|.*/, ''))?.[1] ?? ''}}`);

/** Quotes inside a tag would end the attribute around it, so the parser sees these in their place. */
const [double, single] = ['\uE000', '\uE001'];
const quoted = String.raw`"[^"]*"|'[^']*'`;
const operand = String.raw`${quoted}|[$\w]+(?:(?:->|\.(?=\w))\w+|\(\))*`;
/** A path, and what is appended to it. */
const pathInCode = new RegExp(String.raw`(?:"\/[^"]*"|'\/[^']*')(?:\s*[.+~]\s*(?:${operand}|\())*`);
const routeName =
  /\b(?:url|route|url_for|path|reverse)[ (]\s*['"]([\w:.-]+)['"]|\b(\w+)_(?:path|url)\b(?=\s*(?:\(|-?%>))/;
const methodOverride = /(?:@method|method_field)\(\s*['"](\w+)|name=['"]_method['"][^<>]{0,80}?value=['"](\w+)/i;

/** The path that a tag hands to a helper, as in `{{ url("/boats/$id") }}` or `{{ link "/boats/%d" .ID }}`. */
function pathIn(tag: string): string | undefined {
  const operands = pathInCode.exec(tag)?.[0].match(new RegExp(`${operand}|\\(`, 'g'));
  // A model's method puts its own path first.
  const start = /\$\w+(->\w+)+\(\s*['"]\//.test(tag) ? '{base}' : '';
  const path = operands
    ?.map((one) => (/^["']/.test(one) ? one.slice(1, -1) : '{}'))
    .join('')
    .replace(/[#$]?\{[^{}]*\}|\$\w+(->\w+)?|%[sdv]/g, '{}');
  return path && start + path;
}

/** The requests that forms and htmx attributes make. */
export function readHtml(key: string, text: string): Spec {
  const [spec, lineOf] = [emptySpec(), lineFinder(text)];
  const add = (verb: string, attribute: string, doubt?: 'client'): void => {
    if (attribute.length > maxAddressLength) return;
    const [method, site] = [verb.toUpperCase(), siteAt(key, lineOf(parser.startIndex), parser.startIndex)];
    const written = attribute
      .replaceAll(double, '"')
      .replaceAll(single, "'")
      .replace(/^@\{(.*?)(\(.*\))?\}$/, (_, link: string) => link.replace(/['|]|\s*\+\s*/g, ''))
      .replace(/^~/, '');
    const url = withoutTemplateTags(
      written.replace(templateTag, (tag, at: number) => (at === 0 && pathIn(tag)) || tag),
    );
    const [, name, helper] = routeName.exec(written) ?? [];
    if (url.includes('/') && !/^#|^@/.test(url)) spec.detections.push({ type: 'request', method, url, site, doubt });
    else if (name || helper) spec.detections.push({ type: 'routeUse', method, name: name || helper, site });
  };
  let formMethod = 'get';
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (tag === 'form') formMethod = methodOf(attributes, text.slice(parser.endIndex, parser.endIndex + maxFormHead));
      const action = tag === 'form' ? (attributes['th:action'] ?? attributes.action) : attributes.formaction;
      if (action) add(attributes.formmethod ?? formMethod, action);
      // ASP.NET keeps a controller's views in a folder of its name.
      const controller = attributes['asp-controller'] ?? /\/Views\/(\w+)\//.exec(key)?.[1];
      if (tag === 'form' && attributes['asp-action'] && controller)
        add(formMethod, `/${controller}/${attributes['asp-action'].replace(/^Index$/, '')}`, 'client');
      for (const verb of ['get', 'post', 'put', 'patch', 'delete'])
        if (attributes[`hx-${verb}`]) add(verb, attributes[`hx-${verb}`]);
    },
  });
  parser.end(text.replace(templateTag, (tag) => tag.replaceAll('"', double).replaceAll("'", single)));
  return spec;
}

/** How far into a form its hidden fields are looked for. */
const maxFormHead = 2000;

/** Browsers send only GET and POST, so frameworks take any other method from a hidden field. */
function methodOf(attributes: Partial<Record<string, string>>, content: string): string {
  const written = attributes.method ?? attributes['th:method'] ?? (attributes['asp-action'] ? 'post' : '');
  const [, called, hidden] = methodOverride.exec(content.split(/<\/?form\b/i, 1)[0]) ?? [];
  return /^(get|post|put|patch|delete)$/i.exec(called ?? hidden ?? written)?.[0] ?? 'get';
}
