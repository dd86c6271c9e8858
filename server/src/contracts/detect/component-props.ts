import { componentOf, Flag, has, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Values } from '../../resolve/values';
import { unknownValue, type Value } from '../../resolve/values/model';

// How a Vue or Svelte component takes the attributes of its tag.

const givesProps = (expr: Expr | undefined): boolean =>
  expr?.kind === 'call' && /^(defineProps|\$props)$/.test(lastName(expr));

export function propsRead(values: Values, expr: Expr): Value[] | undefined {
  const component = componentOf(expr.owner.file);
  return component && givesProps(expr) ? values.propsOf(component) : undefined;
}

function isProp(decl: Decl): boolean {
  if (decl.file.dialect === 'svelte') return decl.kind === 'variable' && has(decl, Flag.Exported);
  const holder = decl.kind === 'field' ? decl.parent?.expr : undefined;
  return holder?.holder?.name === 'props' || givesProps(holder?.parent) || givesProps(holder?.parent?.parent);
}

export function propValue(values: Values, decl: Decl): Value[] | undefined {
  const component = componentOf(decl.file);
  if (!component || !isProp(decl)) return undefined;
  const given = values.propsOf(component).flatMap((props) => values.property(props, decl.name));
  return given.length > 0 ? given : [unknownValue(decl.name)];
}
