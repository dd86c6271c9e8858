import {
  MapField,
  parse,
  Root,
  Service,
  tokenize,
  Type,
  type FieldBase,
  type Method,
  type Namespace,
  type ReflectionObject,
} from 'protobufjs';
import { attempt, messageOf } from '../../workspace/errors';
import { grpcId, siteAt } from '../model';
import { emptySpec, lineFinder, partlyRead, type Spec } from './spec';

export interface Rpc {
  name: string;
  line: number;
  /** Such as `(stream Load) returns (Load)`, without packages. */
  signature: string;
}

export interface ProtoService {
  key: string;
  name: string;
  /** With its package. */
  fullName: string;
  line: number;
  rpcs: Rpc[];
}

export interface ProtoField {
  /** With its message and that message's package. */
  message: string;
  name: string;
  number: string;
  type: string;
  line: number;
  /** Given by the option `json_name`. */
  jsonName?: string;
  oneof?: string;
}

export interface ProtoFile {
  key: string;
  services: ProtoService[];
  fields: ProtoField[];
}

const withoutPackage = (type: string): string => type.slice(type.lastIndexOf('.') + 1);
const httpVerb = /^(get|post|put|patch|delete)$/;

/** After a syntax error it has the services and messages that ended before it. */
export function readProto(key: string, text: string): Spec {
  const proto: ProtoFile = { key, services: [], fields: [] };
  const spec: Spec = { ...emptySpec(), proto };
  const root = new Root();
  try {
    parse(text, root, { keepCase: true });
  } catch (error) {
    const fault = messageOf(error).replace(/^(.*) \((line \d+)\)$/s, '$2: $1');
    spec.failure = partlyRead(key, fault.includes("'null'") ? 'a brace is never closed' : fault.slice(0, 100));
  }
  const lines = linesByName(text);
  const lineOf = (name: string): number => lines.get(name) ?? 1;

  const addService = ({ name, fullName: dotted, methodsArray }: Service): void => {
    const fullName = dotted.slice(1);
    const rpcs = methodsArray.map((method) => {
      const [id, line] = [grpcId(fullName, method.name), lineOf(`${fullName}.${method.name}`)];
      spec.detections.push({ type: 'named', id, role: 'provider', origin: 'spec', site: siteAt(key, line) });
      for (const [verb, path] of routesIn(method.parsedOptions)) {
        const site = siteAt(key, lines.get(`${fullName}.${method.name}.${path}`) ?? line);
        spec.detections.push({ type: 'route', method: verb, path, router: '', origin: 'spec', rpc: id, site });
      }
      return { name: method.name, line, signature: signatureOf(method) };
    });
    proto.services.push({ key, name, fullName, line: lineOf(fullName), rpcs });
  };
  const visit = (node: ReflectionObject): void => {
    if (node instanceof Service) addService(node);
    const message = node.fullName.slice(1);
    for (const field of node instanceof Type ? node.fieldsArray : []) {
      const { name, id, partOf } = field;
      const [line, jsonName] = [lineOf(`${message}.${name}`), field.getOption('json_name') as string | undefined];
      proto.fields.push({
        message,
        name,
        number: String(id),
        type: typeOf(field),
        line,
        jsonName,
        oneof: partOf?.name,
      });
    }
    if ('nestedArray' in node) (node as Namespace).nestedArray.forEach(visit);
  };
  visit(root);
  return spec;
}

function signatureOf({ requestStream, requestType, responseStream, responseType }: Method): string {
  const side = (type: string, isStream?: boolean): string => `(${isStream ? 'stream ' : ''}${withoutPackage(type)})`;
  return `${side(requestType, requestStream)} returns ${side(responseType, responseStream)}`;
}

function typeOf(field: FieldBase): string {
  const type = withoutPackage(field.type);
  return field instanceof MapField ? `map<${field.keyType}, ${type}>` : field.repeated ? `repeated ${type}` : type;
}

/** The HTTP bindings among an RPC's options, which may nest further ones. */
function routesIn(options: unknown): [method: string, path: string][] {
  return Object.entries(options instanceof Object ? options : {}).flatMap(([name, value]) =>
    httpVerb.test(name) && String(value).startsWith('/') ? [[name.toUpperCase(), String(value)]] : routesIn(value),
  );
}

/** The parser keeps no positions. This gives the line of each service, RPC, field and string, by its qualified name. */
function linesByName(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const tokens = tokenize(text, false);
  const scopes = [''];
  const qualified = (name: string): string => [scopes.at(-1), name].filter(Boolean).join('.');
  let [last, declared] = ['', ''];
  // The parser has reported whatever makes the tokenizer throw.
  attempt(() => {
    for (let token; (token = tokens.next()) !== null; last = token) {
      if (last === '"' || last === "'") {
        lines.set(qualified(token), tokens.line);
        tokens.next();
        token = '';
      } else if (token === '=') lines.set(qualified(last), tokens.line);
      else if (token === '{') scopes.push(qualified(declared));
      else if (token === '}') scopes.pop();
      else if (last === 'package' && scopes.length === 1) scopes[0] = token;
      else if (/^(message|service|rpc)$/.test(last)) lines.set(qualified((declared = token)), tokens.line);
      if (token === '{' || token === ';') declared = '';
    }
  });
  return lines;
}

const methodPath = /["']\/((?:\w+\.)+)(\w+)\/(\w+)["']/g;

/** The services that generated stubs name, for workspaces that do not hold the proto file. */
export function servicesInStubs(key: string, text: string): ProtoService[] {
  const lineOf = lineFinder(text);
  const services = new Map<string, ProtoService>();
  for (const { 1: prefix, 2: name, 3: method, index } of text.matchAll(methodPath)) {
    const [fullName, line] = [prefix + name, lineOf(index)];
    const service = services.get(fullName) ?? { key, name, fullName, line, rpcs: [] };
    services.set(fullName, service);
    if (!service.rpcs.some((rpc) => rpc.name === method)) service.rpcs.push({ name: method, line, signature: '' });
  }
  return [...services.values()];
}
