import net from 'node:net';
import type { Progress } from '../../engine/status';
import { settlesWithin } from '../../workspace/waiting';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer, ToolDefinition } from '../../protocol/tool-definition';
import { notedOwner } from './owner-file';
import { receiver, send, type Owner, type Reply } from './wire';

/** An owner that is silent for this long, such as a suspended one, is treated as absent. */
const greetingTimeoutMs = 5000;
const busyAfterMs = 2000;

export interface CallOptions {
  signal?: AbortSignal;
  patienceMs?: number;
  maxBytes?: number;
  onProgress?(progress: Progress): void;
}

/** The first step of an exchange: connects and reads who is there. */
async function greet(address: string | undefined) {
  if (address === undefined) return undefined;
  const socket = net.connect(address);
  const next = receiver<Reply>(socket);
  const timer = setTimeout(() => socket.destroy(), greetingTimeoutMs);
  const greeting = await next();
  clearTimeout(timer);
  if (greeting?.type === 'greeting') return { socket, next, owner: greeting.owner };
  socket.destroy();
  return undefined;
}

export async function ownerAt(address: string | undefined): Promise<Owner | undefined> {
  const exchange = await greet(address);
  exchange?.socket.destroy();
  return exchange?.owner;
}

/** Holds a connection to the owner, also to one that is too busy to answer. `ended` resolves when its process does. */
export async function watchOwner(address: string | undefined) {
  if (address === undefined) return undefined;
  const socket = net.connect(address);
  const greeting = receiver<Reply>(socket)();
  const ended = new Promise<void>((resolve) => socket.on('close', () => resolve()));
  const answers = await settlesWithin(greeting, busyAfterMs);
  const reply = answers ? await greeting : undefined;
  const owner = reply?.type === 'greeting' ? reply.owner : answers ? undefined : notedOwner(address);
  const hangUp = (): void => void socket.destroy();
  if (!owner) hangUp();
  return owner && { owner, answers, ended, hangUp };
}

/** Asks the owner to give up the socket, and waits until it has. An editor never does. */
export async function retireOwner(address: string | undefined): Promise<void> {
  const exchange = await greet(address);
  if (!exchange) return;
  exchange.socket.setTimeout(greetingTimeoutMs, () => exchange.socket.destroy());
  send(exchange.socket, { type: 'retire' });
  await exchange.next();
}

/** Runs a tool on the engine at the address. Undefined if none answers and it is safe to run the tool elsewhere. */
export async function callOwner(
  address: string | undefined,
  { name, effect }: ToolDefinition,
  input: unknown,
  { signal, patienceMs, maxBytes, onProgress }: CallOptions = {},
): Promise<ToolAnswer | undefined> {
  const exchange = await greet(address);
  if (!exchange) return undefined;
  const { socket, next } = exchange;
  const hangUp = (): void => void socket.destroy();
  signal?.addEventListener('abort', hangUp);
  try {
    signal?.throwIfAborted();
    send(socket, { type: 'call', tool: name, input, patienceMs, maxBytes });
    for (let reply = await next(); reply; reply = await next()) {
      if (reply.type === 'progress') onProgress?.(reply.progress);
      if (reply.type === 'answer') return reply.answer;
      if (reply.type === 'moved') return undefined;
      if (reply.type === 'error') throw new (reply.isBadInput ? InputError : Error)(reply.message);
    }
    signal?.throwIfAborted();
    if (effect === 'reads') return undefined;
    throw new Error(`The engine stopped during ${name}. Check whether it took effect before calling it again.`);
  } finally {
    signal?.removeEventListener('abort', hangUp);
    hangUp();
  }
}
