import type { Outside, Text, Value } from '../../resolve/values/model';
import { joinPaths } from '../addresses';
import type { Mount } from '../detections';
import { Call } from './call';
import { prefixIn, routePath, routerId, viewOf } from './routers';

// The ways in which a call puts one router under another. A shape gives nothing for a call of another form.

/** `libraries` matches the external paths of routers. */
export type MountShape = (call: Call, router: Outside, libraries: RegExp) => Mount[];

interface MountOptions {
  /** A function that declares routes, or a module of such functions, counts as a router. */
  takesFunctions?: boolean;
  /** A prefix among the options replaces the one that the child was made with. */
  replacesOwnPrefix?: boolean;
  /** The child sees the whole path, unless it is wrapped in Go's `StripPrefix`. */
  keepsPath?: boolean;
  /** With any other number of arguments, the call is no mount. */
  arity?: number;
}

/** `use("/boats", router)`, or `include_router(router, prefix="/boats")` */
export const childRouters =
  ({ takesFunctions = false, replacesOwnPrefix, keepsPath, arity }: MountOptions = {}): MountShape =>
  (call, router, libraries) => {
    const { scan, positional } = call;
    if (arity !== undefined && positional.length !== arity) return [];
    const view = viewOf(scan, router);
    const mayBePath = (value: Value): boolean =>
      value.is === 'text' || (value.is === 'outside' && !value.call && !value.previous?.call);
    const startsWithPath = positional.length > 1 && scan.values.items(call.valuesAt(0)).every(mayBePath);
    const option = call.texts(undefined, 'prefix', 'url_prefix');
    const given = positional
      .slice(startsWithPath ? 1 : 0)
      .flatMap((arg) => scan.values.items(scan.values.of(arg, call.frame)));
    return given.flatMap((value) => {
      const stripper =
        value.is === 'outside' && value.name === 'StripPrefix' && value.call
          ? new Call(scan, value.call, value.frame)
          : undefined;
      const children = (stripper?.valuesAt(1) ?? [value]).flatMap((child) =>
        routersIn(call, scan.values.asLibraryValue(child), takesFunctions, libraries),
      );
      const paths: Text[] = stripper?.texts(0) ?? (keepsPath ? [] : startsWithPath ? call.texts(0) : option);
      const prefixes = paths.length > 0 ? paths.map((path) => routePath(path) ?? '') : [''];
      return children.flatMap((child) =>
        prefixes.map((prefix): Mount => ({
          type: 'mount',
          child,
          parent: view.id,
          prefix: joinPaths(view.ownPrefix, stripper ? '' : view.prefix, prefix),
          replacesOwnPrefix: replacesOwnPrefix === true && option.length > 0,
        })),
      );
    });
  };

/** The ids of the routers that an argument stands for. */
function routersIn(call: Call, value: Value, takesFunctions: boolean, libraries: RegExp): string[] {
  if (value.is === 'outside')
    return libraries.test(value.path) && !value.path.startsWith('net/http#Handler')
      ? [routerId(value) ?? []].flat()
      : [];
  if (value.is !== 'decl' || !takesFunctions) return [];
  const functions =
    value.decl.kind === 'module' ? value.decl.children.filter(({ kind }) => kind === 'function') : [value.decl];
  // A lambda that is written in place gets its router from the call itself.
  return functions
    .filter(({ expr }) => expr?.parent !== call.expr)
    .flatMap((decl) => routerId({ is: 'decl', decl }) ?? []);
}

/** `router.prefix("/boats")` as a statement moves the router itself. */
export const ownPrefix: MountShape = (call, router) => {
  const { id } = viewOf(call.scan, router);
  return call.later.length > 0 ? [] : [{ type: 'mount', child: id, parent: id, prefix: prefixIn(call.texts(0)) }];
};
