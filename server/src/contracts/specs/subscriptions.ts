import type { Binding } from '../detections';
import { usableValue } from './setting-values';
import { emptySpec, type Spec } from './spec';
import { at, fieldsAt, itemsAt, textAt, type Tree } from './tree';

// The subscriptions of queues to topics that Terraform and CloudFormation declare.

const binding = (queue: string | undefined, topic: string | undefined, key?: string): Binding[] =>
  queue && topic ? [{ type: 'binding', queue: lastPart(queue), exchange: '', routingKey: lastPart(topic), key }] : [];

const lastPart = (address: string): string => address.replace(/^.*[/:]/, '');
const namesMessages = /topic|queue|subscription/i;

/** The arguments of a block that are a string or a reference, which is written as `${var.name}`. */
function argumentsOf(block: string): Map<string, string> {
  const found = [...block.matchAll(/^[ \t]+"?(\w+)"? *= *(?:"([^"\n]*)"|([a-z_]+\.[\w.-]+))/gm)].map(
    ([, name, text, reference]): [string, string] => [
      name,
      // The URL, the ARN and the id of a resource all come down to its name.
      (text ?? `\${${reference}}`).replace(/\$\{(?:data\.)?(\w+\.[\w-]+)\.\w+\}/g, '${$1}'),
    ],
  );
  return new Map(found.reverse());
}

/** Names may lie in other files, so resources, variables and locals become settings, as the variables of a function do. */
export function readTerraform(key: string, text: string): Spec {
  const spec = emptySpec();
  const set = (name: string, written: string | undefined): void => {
    const value = written && namesMessages.test(name) ? usableValue(`${name}.topic`, lastPart(written)) : undefined;
    if (value && !/key$|policy/i.test(name)) spec.settings.push({ key, name, value, unit: '' });
  };
  for (const block of text.split(/^(?=\w)/m)) {
    const [, kind, type, name] = /^(\w+)(?: +"([\w-]+)")?(?: +"([\w-]+)")?/.exec(block) ?? [];
    const given = argumentsOf(block);
    if (kind === 'variable') set(`var.${type}`, given.get('default'));
    if (name) set(`${type}.${name}`, given.get('name'));
    for (const [argument, value] of given)
      if (kind === 'locals' || /^[A-Z\d_]+$/.test(argument))
        set(kind === 'locals' ? `local.${argument}` : argument, value);
    if (type === 'google_pubsub_subscription')
      spec.detections.push(...binding(given.get('name'), given.get('topic'), key));
    if (type === 'aws_sns_topic_subscription' && given.get('protocol') === 'sqs')
      spec.detections.push(...binding(given.get('endpoint'), given.get('topic_arn'), key));
  }
  return spec;
}

export function cloudFormationBindings(template: Tree): Binding[] {
  const resources = at(template, 'Resources') ?? at(template, 'resources', 'Resources');
  const nameOf = (resource: Tree | undefined): string | undefined =>
    textAt(resource, 'Properties', 'QueueName') ?? textAt(resource, 'Properties', 'TopicName');
  /** An ARN, or a resource in the short or the long form of `Ref` or `GetAtt`. */
  const referredTo = (value: Tree | undefined): string | undefined => {
    const given = at(value, 'Ref') ?? at(value, 'Fn::GetAtt') ?? value;
    const text = (given?.items?.[0] ?? given)?.text ?? '';
    return text.startsWith('arn:') ? text : nameOf(at(resources, text.split('.')[0]));
  };
  const subscribed = (subscription: Tree | undefined, topic: string | undefined): Binding[] =>
    textAt(subscription, 'Protocol') === 'sqs' ? binding(referredTo(at(subscription, 'Endpoint')), topic) : [];
  return fieldsAt(resources).flatMap(([, resource]) => [
    ...subscribed(at(resource, 'Properties'), referredTo(at(resource, 'Properties', 'TopicArn'))),
    ...itemsAt(resource, 'Properties', 'Subscription').flatMap((one) => subscribed(one, nameOf(resource))),
  ]);
}
