import type { Expr } from '../../facts/facts';
import { camelCase, pascalCase } from '../../frameworks/kit/spelling';
import type { Edge, SymbolRef } from '../../graph/model';
import { nearest } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { isGeneratedPath, isProtoStubPath } from '../../workspace/file-roles';
import type { ProtoField } from '../specs/proto';
import { givenParameters, type Code } from './code';
import type { DeclaredShapes } from './declared';
import { Flow } from './flow';
import { wholeBody } from './held';
import { anyObject, listOf, maxDepth, objectOf, scalar, unknownShape, type Payloads, type Shape } from './shape';

interface Message {
  key: string;
  name: string;
  fields: ProtoField[];
}

const simpleName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** The shapes of the messages of proto files, with the names that they have in JSON. */
export class ProtoShapes {
  private readonly messages: Map<string, Message[]>;
  private readonly known = new Map<Message, Shape[]>();

  constructor(private readonly code: Code) {
    const all = code.topology.protoFiles.flatMap(({ key, fields }) =>
      [...groupBy(fields, ({ message }) => message)].map(([name, own]) => ({ key, name, fields: own })),
    );
    this.messages = groupBy(all, ({ name }) => simpleName(name));
  }

  /** An RPC's messages, in the copy of its service that is nearest to a file. */
  ofRpc(id: string, near: string): Payloads {
    const [, service, method] = id.split('::');
    const copies = this.code.topology.protos
      .copiesOf(service)
      .filter(({ rpcs }) => rpcs.some(({ name }) => name === method));
    const copy = nearest(copies, near, ({ key }) => key).at(0);
    const signature = copy?.rpcs.find(({ name }) => name === method)?.signature ?? '';
    const [request, response] = [...signature.matchAll(/(\w+)\)/g)].map(([, type]) =>
      this.ofType(type, copy?.key ?? '', service, 0),
    );
    return { request, response };
  }

  private ofType(type: string, key: string, scope: string, depth: number): Shape {
    if (type.startsWith('repeated ')) return listOf(this.ofType(type.slice('repeated '.length), key, scope, depth));
    if (type.startsWith('map<')) return anyObject;
    // JSON has 64-bit numbers as strings, and generated code as numbers.
    if (/^([su]?int|s?fixed)64$|^bytes$/.test(type)) return scalar();
    if (/^([su]?int32|s?fixed32|float|double)$/.test(type)) return scalar('number');
    if (type === 'string' || type === 'bool') return scalar(type === 'bool' ? 'boolean' : type);
    const copies = nearest(this.messages.get(type) ?? [], key, (one) => one.key);
    const inScope = copies.filter(({ name }) => `${scope}.`.startsWith(name.slice(0, -type.length)));
    const message =
      inScope.sort((a, b) => b.name.length - a.name.length).at(0) ?? (copies.length === 1 ? copies[0] : undefined);
    if (!message || depth > maxDepth) return unknownShape;
    return (cached(this.known, message, () => [])[depth] ??= this.ofMessage(message, depth));
  }

  private ofMessage({ key, name, fields }: Message, depth: number): Shape {
    const own = fields.map((field) => ({
      name: field.jsonName ?? camelCase(field.name),
      shape: this.ofType(field.type, key, name, depth + 1),
      isOptional: true,
      aliases: [field.name, ...(field.oneof ? [camelCase(field.oneof)] : [])],
      source: this.sourceOf(key, field),
    }));
    return { ...objectOf(own, false, simpleName(name)), ignores: 'spelling' };
  }

  private sourceOf(key: string, { name, line }: ProtoField) {
    const decl = this.code.ev.project.facts(key)?.decls.find((one) => one.line === line && one.name === name);
    return decl ? this.code.sourceOf(decl) : { key, line, name };
  }

  /** From the uses of each generated field to the field of the proto file, and to the generated ones in other languages. */
  *edges(): Generator<Edge[]> {
    const { code } = this;
    const { graph } = code.codebase;
    const generated = new Map<string, SymbolRef[]>();
    const membersNamed = (name: string): SymbolRef[] =>
      cached(generated, name, () =>
        graph
          .named(name)
          .filter((symbol) => [isProtoStubPath, isGeneratedPath].some((test) => test(graph.fileOf(symbol).path))),
      );
    for (const { key, name: message, fields } of [...this.messages.values()].flat()) {
      const isOfMessage = (symbol: SymbolRef): boolean => {
        const holder = graph.parentOf(symbol) < 0 ? '' : graph.info(graph.parentOf(symbol)).name;
        return `.${message}`.endsWith(`.${holder.replaceAll('_', '.')}`);
      };
      yield fields.flatMap((field) => {
        const pascal = pascalCase(field.name);
        const names = new Set([
          field.name,
          camelCase(field.name),
          pascal,
          `Get${pascal}`,
          `get${pascal}`,
          `get${pascal}List`,
          `set${pascal}`,
        ]);
        const members = [...names].flatMap(membersNamed).filter(isOfMessage);
        const declared = code.symbolOf(this.sourceOf(key, field));
        return members.flatMap((member) => {
          const others = members.filter(
            (other) =>
              graph.kindOf(other) === 'field' && graph.fileOf(other).language !== graph.fileOf(member).language,
          );
          const uses = code.edgesTo(member).filter(({ file }) => !isProtoStubPath(file.path));
          return [declared, ...others].flatMap((to) =>
            (to < 0 ? [] : uses).map((use): Edge => ({
              ...use,
              kind: 'references',
              to,
              confidence: 'inferred',
              via: 'contract',
              contract: message,
            })),
          );
        });
      });
    }
  }
}

/** Follows an RPC's response, which the call gives or hands to its callback. */
export function rpcReadBy(code: Code, call: Expr, taken: DeclaredShapes, repo: string): Flow {
  const flow = new Flow(code, taken, repo);
  const held = { ...wholeBody, hasGetters: true };
  const callback = code.functionIn(call.args.at(-1));
  if (callback) flow.reach(givenParameters(callback).at(1), held);
  else flow.add(call, held);
  return flow.run();
}
