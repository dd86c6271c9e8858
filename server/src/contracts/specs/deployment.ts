import { folderOf, joinKey } from '../../languages/kit/paths';
import { literalPrefix, segmentsOf } from '../addresses';
import { siteAt } from '../model';
import { setVariable } from './environment';
import type { Spec } from './spec';
import { at, fieldsAt, itemsAt, textAt, type Tree } from './tree';

/** A list of `name=value`, or a map. */
function pairsIn(tree: Tree | undefined): { name: string; value?: string; line: number }[] {
  const listed = itemsAt(tree).map(({ text = '', line }) => ({
    name: text.split('=', 1)[0],
    value: /=(.*)/s.exec(text)?.[1],
    line,
  }));
  return [...listed, ...fieldsAt(tree).map(([name, { text, line }]) => ({ name, value: text, line }))];
}

export function readCompose(spec: Spec, key: string, tree: Tree): void {
  for (const [name, service] of fieldsAt(tree, 'services')) {
    const context = textAt(service, 'build') ?? textAt(service, 'build', 'context') ?? (at(service, 'build') && '.');
    const dockerfile = textAt(service, 'build', 'dockerfile') ?? '';
    const built = context && joinKey(folderOf(key), context);
    // A shared context says nothing; then the Dockerfile's place does.
    const isShared = built === folderOf(key) || key.startsWith(`${built}/`);
    const folder =
      built && isShared && !dockerfile.includes('$')
        ? joinKey(built, folderOf(dockerfile))
        : isShared
          ? undefined
          : built;
    const aliases = fieldsAt(service, 'networks').flatMap(([, network]) =>
      itemsAt(network, 'aliases').map(({ text }) => text),
    );
    spec.units.push({
      key,
      names: [name, textAt(service, 'container_name'), textAt(service, 'hostname'), ...aliases].filter(
        (one) => one !== undefined,
      ),
      folder,
      image: built ? undefined : textAt(service, 'image'),
      ports: itemsAt(service, 'ports').flatMap(
        (port) => textAt(port, 'published') ?? /(\d+):\d+(\/\w+)?$/.exec(port.text ?? '')?.[1] ?? [],
      ),
    });
    for (const variable of pairsIn(at(service, 'environment')))
      setVariable(spec, key, variable.line, variable.name, variable.value, name);
    readTraefik(spec, key, name, pairsIn(at(service, 'labels')));
  }
}

function readTraefik(spec: Spec, key: string, unit: string, labels: ReturnType<typeof pairsIn>): void {
  const stripped = labels
    .filter(({ name }) => /stripprefix\.prefixes$/i.test(name))
    .flatMap(({ value = '' }) => value.split(','));
  for (const { name, value = '', line } of labels) {
    if (!/^traefik\..*\.rule$/.test(name)) continue;
    for (const [, when] of value.matchAll(/PathPrefix\(`([^`]*)`/g)) {
      const drop = segmentsOf(stripped.find((prefix) => when.startsWith(prefix)) ?? '').length;
      spec.detections.push({ type: 'gateway', site: siteAt(key, line), when, drop, target: `http://${unit}` });
    }
  }
}

const labelsAt = (tree: Tree | undefined, ...path: string[]): string[] =>
  fieldsAt(tree, ...path).map(([name, { text }]) => `${name}=${text}`);

export function readKubernetes(spec: Spec, key: string, tree: Tree): void {
  const [kind, name] = [textAt(tree, 'kind'), textAt(tree, 'metadata', 'name') ?? ''];
  if (kind === 'Service') spec.units.push({ key, names: [name], selector: labelsAt(tree, 'spec', 'selector') });
  if (kind === 'Ingress') readIngress(spec, key, tree);
  if (kind === 'VirtualService' || kind === 'HTTPRoute') readMeshRoutes(spec, key, tree);
  if (kind === 'ConfigMap' || kind === 'Secret') {
    const before = spec.settings.length;
    for (const [variable, { text, line }] of [...fieldsAt(tree, 'data'), ...fieldsAt(tree, 'stringData')])
      if (/^[A-Z][A-Z\d_]*$/.test(variable)) setVariable(spec, key, line, variable, kind === 'Secret' ? '' : text, '');
    for (const setting of spec.settings.slice(before)) setting.map = name;
  }
  const template = at(tree, 'spec', 'template') ?? at(tree, 'spec', 'jobTemplate', 'spec', 'template') ?? tree;
  const containers = itemsAt(template, 'spec', 'containers');
  if (containers.length === 0) return;
  spec.units.push({
    key,
    names: [name],
    image: textAt(containers[0], 'image'),
    labels: labelsAt(template, 'metadata', 'labels'),
    maps: containers.flatMap((container) => [
      ...itemsAt(container, 'envFrom').flatMap((source) => textAt(source, 'configMapRef', 'name') ?? []),
      ...itemsAt(container, 'env').flatMap((one) => textAt(one, 'valueFrom', 'configMapKeyRef', 'name') ?? []),
    ]),
  });
  for (const variable of containers.flatMap((container) => itemsAt(container, 'env')))
    setVariable(spec, key, variable.line, textAt(variable, 'name') ?? '', textAt(variable, 'value'), name);
}

function readIngress(spec: Spec, key: string, tree: Tree): void {
  const rewrite = fieldsAt(tree, 'metadata', 'annotations').find(([name]) => name.endsWith('/rewrite-target'))?.[1]
    .text;
  for (const path of itemsAt(tree, 'spec', 'rules').flatMap((rule) => itemsAt(rule, 'http', 'paths'))) {
    const host = textAt(path, 'backend', 'service', 'name') ?? textAt(path, 'backend', 'serviceName');
    const when = literalPrefix(textAt(path, 'path') ?? '/');
    const [drop, added] = rewrite === undefined ? [0, ''] : [segmentsOf(when).length, literalPrefix(rewrite)];
    if (host)
      spec.detections.push({
        type: 'gateway',
        site: siteAt(key, path.line),
        when,
        drop,
        target: `http://${host}${added}`,
      });
  }
}

/** Istio's and the Gateway API's routes. */
function readMeshRoutes(spec: Spec, key: string, tree: Tree): void {
  for (const rule of [...itemsAt(tree, 'spec', 'http'), ...itemsAt(tree, 'spec', 'rules')]) {
    const host =
      textAt(itemsAt(rule, 'route')[0], 'destination', 'host') ?? textAt(itemsAt(rule, 'backendRefs')[0], 'name');
    const filtered = itemsAt(rule, 'filters').flatMap(
      (filter) => textAt(filter, 'urlRewrite', 'path', 'replacePrefixMatch') ?? [],
    );
    const rewrite = textAt(rule, 'rewrite', 'uri') ?? filtered.at(0);
    for (const match of [...itemsAt(rule, 'match'), ...itemsAt(rule, 'matches')]) {
      const when = textAt(match, 'uri', 'prefix') ?? textAt(match, 'uri', 'exact') ?? textAt(match, 'path', 'value');
      if (!host || when === undefined) continue;
      const drop = rewrite === undefined ? 0 : segmentsOf(when).length;
      spec.detections.push({
        type: 'gateway',
        site: siteAt(key, match.line),
        when,
        drop,
        target: `http://${host}${rewrite ?? ''}`,
      });
    }
  }
}
