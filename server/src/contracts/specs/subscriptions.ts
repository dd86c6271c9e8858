import type { Binding } from '../detections';
import { emptySpec, type Spec } from './spec';
import { at, fieldsAt, itemsAt, textAt, type Tree } from './tree';

// The subscriptions of queues to topics that Terraform and CloudFormation declare.

const binding = (queue: string | undefined, topic: string | undefined): Binding[] =>
  queue && topic ? [{ type: 'binding', queue: lastPart(queue), exchange: '', routingKey: lastPart(topic) }] : [];

const lastPart = (address: string): string => address.replace(/^.*[/:]/, '');

export function readTerraform(_key: string, text: string): Spec {
  const resources = new Map<string, string>();
  for (const block of text.split(/^(?=\w)/m)) {
    const [, type, name] = /^(?:resource|data) +"(\w+)" +"([\w-]+)"/.exec(block) ?? [];
    if (type) resources.set(`${type}.${name}`, block);
  }
  const written = (block: string | undefined, argument: string): string[] =>
    new RegExp(`^[ \\t]{1,4}${argument} *= *(?:"([^"$]*)"|"?(?:\\$\\{)?(?:data\\.)?(\\w+\\.[\\w-]+)\\.)`, 'm')
      .exec(block ?? '')
      ?.slice(1) ?? [];
  /** A string, or the name of the resource that the argument refers to. */
  const valueOf = (block: string, argument: string): string | undefined => {
    const [literal, reference] = written(block, argument);
    return literal ?? written(resources.get(reference), 'name').at(0);
  };
  const detections = [...resources].flatMap(([name, block]) =>
    name.startsWith('google_pubsub_subscription.')
      ? binding(valueOf(block, 'name'), valueOf(block, 'topic'))
      : name.startsWith('aws_sns_topic_subscription.') && valueOf(block, 'protocol') === 'sqs'
        ? binding(valueOf(block, 'endpoint'), valueOf(block, 'topic_arn'))
        : [],
  );
  return { ...emptySpec(), detections };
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
