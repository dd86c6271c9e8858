import type { Package } from '../resolve/packages';
import { httpClients } from './detect/http-clients';
import { httpRoutes } from './detect/http-routes';
import type { Detector } from './detect/scan';
import { sockets } from './detect/sockets';
import { topics } from './detect/topics';

/** Their detectors match any path with a word such as `kafka`, as a team's own wrapper may have too. */
const messaging =
  /(^|[/:])(kafkajs|kafka-(node|python|go|clients)|confluent-kafka(-go)?|aiokafka|sarama|amqplib|amqp091-go|pika|aio-pika|(io|go-)?redis|nats(\.go|-py)?|mqtt|(python-)?socket\.?io(-client)?)(\/v\d+)?$/;

/** The detectors that know a package by its name. Its code is not followed when it is open in the workspace. */
export function detectorsKnowing({ ecosystem, name }: Package): Detector[] {
  const path = `${ecosystem === 'pypi' ? name.replaceAll('-', '_') : name}#`;
  const candidates = name === '' ? [] : [httpClients, httpRoutes, ...(messaging.test(name) ? [topics, sockets] : [])];
  return candidates.filter(({ libraries }) => libraries?.test(path));
}
