import { childrenNamed, lastName, type Decl, type Expr } from '../../facts/facts';
import { clauseTag, moduleAround } from '../../languages/elixir/modules';
import type { Detection } from '../detections';
import { namedId } from '../model';
import type { Call } from './call';
import type { Detector } from './scan';

// The events of Phoenix's channels, and the topics of its PubSub.

const client = /(^|\/)phoenix(\.js)?#/;
const channelName = /(^|\s)_?(\w*[cC]hannel|chan)(\s|$)/;
const broadcasting = /^(local_|direct_)?broadcast(_from)?!?$/;
/** The library's own events. */
const stock = /^(phx_\w+|presence_(state|diff))$/;

export const phoenixMessages: Detector = {
  kind: 'ws',
  libraries: client,
  prefilter:
    /\bhandle_in\b|:channel\b|Phoenix\.Channel|PubSub\b|Endpoint\.(broadcast|subscribe)|[cC]hannel[?!]?\s*\.(on|push)\(/,
  calls: new RegExp(`^(on|push|subscribe)$|${broadcasting.source}`),
  inCall: (call) => (call.scan.facts.dialect === 'elixir' ? onServer(call) : inBrowser(call)),
  inFile: (scan) =>
    scan.facts.decls.flatMap((decl): Detection[] => {
      const event = decl.name === 'handle_in' ? clauseTag(decl) : undefined;
      if (!event) return [];
      return [
        {
          type: 'named',
          id: namedId('ws', event),
          role: 'consumer',
          protocol: 'phoenix',
          side: 'server',
          ...scan.atDecl(decl),
        },
      ];
    }),
};

function inBrowser(call: Call): Detection[] {
  const { scan, expr } = call;
  const [name, isTraced] = [lastName(expr), client.test(call.path)];
  if (!/^(on|push)$/.test(name) || (!isTraced && !(call.callee && channelName.test(call.receiverNames)))) return [];
  const events = call.texts(0).filter(({ parts }) => !stock.test(parts.at(0)?.text ?? ''));
  return scan.named('ws', name === 'on' ? 'consumer' : 'provider', events, expr, {
    protocol: 'phoenix',
    side: 'client',
    handler: name === 'on' ? scan.handlerIn(call.positional.at(1)) : undefined,
    isTentative: !isTraced,
  });
}

function onServer(call: Call): Detection[] {
  const { scan, expr } = call;
  const [name, module] = [lastName(expr), expr.target?.target?.name ?? ''];
  const event = (position: number, isTentative = false): Detection[] =>
    scan.named('ws', 'provider', call.texts(position), expr, { protocol: 'phoenix', side: 'server', isTentative });
  if (module === '') {
    const isChannel = /:channel\b|Phoenix\.Channel/.test(scan.textOf());
    return isChannel && expr.args.length === 3 && /^(push|broadcast)/.test(name) ? event(1) : [];
  }
  const isEndpoint = /(^|\.)Endpoint$/.test(module);
  if (!isEndpoint && module !== 'Phoenix.PubSub') return [];
  // The server's name, a node or the sending process may come before the topic.
  const position = Number(!isEndpoint) + Number(/_from|^direct_/.test(name));
  if (name === 'subscribe') return subscriptions(call, position);
  if (!broadcasting.test(name)) return [];
  // An endpoint's broadcast reaches the channels of the topic as an event, and any process that has subscribed.
  const topics = scan.named('topic', 'provider', call.texts(position), expr, { isTentative: isEndpoint });
  return isEndpoint ? [...topics, ...event(position + 1, true)] : topics;
}

/** The process that subscribes gets the messages in its `handle_info`. A context often subscribes its caller. */
function subscriptions(call: Call, position: number): Detection[] {
  const { scan, expr } = call;
  const clausesAround = ({ owner }: Expr): readonly Decl[] => {
    const module = moduleAround(owner);
    return module ? childrenNamed(module, 'handle_info') : [];
  };
  const callers = clausesAround(expr).length > 0 ? [expr] : scan.values.usage.callsOf(expr.owner, () => false);
  const sites = callers.filter((site) => clausesAround(site).length > 0);
  if (sites.length === 0) return scan.named('topic', 'consumer', call.texts(position), expr);
  return sites.flatMap((site) =>
    scan.named('topic', 'consumer', call.texts(position), site, { handler: scan.symbolAround(clausesAround(site)[0]) }),
  );
}
