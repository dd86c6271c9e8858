import { expect, test } from 'vitest';
import { alarmsOf, expectContracts, handlersOf, linksOf, reportOf } from './support';

test('Kafka in five languages', () =>
  expectContracts(`
--- go/go.mod
module example.com/job
--- go/main.go
package main

import (
	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
)

var topic = "moored"

func main() {
	_ = &sarama.ProducerMessage{Topic: topic} // provides topic::moored
	kafka.NewReader(kafka.ReaderConfig{Topic: "sailed"}) // consumes topic::sailed
}
--- java/application.yml
port:
  topic: docked
--- java/Dock.java
import org.apache.kafka.clients.producer.*;

class Dock {
  @KafkaListener(topics = {"\${port.topic}", "sunk"}, groupId = "dock") // consumes topic::docked; topic::sunk
  void hear(KafkaProducer<String, String> producer) {
    producer.send(new ProducerRecord<>("logged", "x")); // provides topic::logged
  }
}
--- python/job.py
from kafka import KafkaConsumer, KafkaProducer

KafkaProducer().send("sunk", b"")  # provides topic::sunk
KafkaConsumer("moored", "logged", group_id="job")  # consumes topic::moored; topic::logged
--- node/job.js
const { Kafka } = require('kafkajs');
const producer = new Kafka({}).producer();
const announce = (topic, value) => producer.send({ topic, messages: [{ value }] });
announce('sailed', 1); // provides topic::sailed
--- csharp/Job.cs
using Confluent.Kafka;
class Job(IProducer<string, string> producer) {
  Task Tell() => producer.ProduceAsync("docked", null); // provides topic::docked
}
`));

test('AMQP joins a queue to its routing keys and exchanges', async () => {
  const fixture = `
--- sender/send.py
import pika

channel = pika.BlockingConnection().channel()
channel.basic_publish(exchange="port", routing_key="boat.moored", body="")  # provides topic::boat.moored
channel.basic_publish(exchange="alerts", routing_key="", body="")  # provides topic::alerts
--- node/hear.js
const amqp = require('amqplib');
async function hear() {
  const channel = await (await amqp.connect()).createChannel();
  const { queue } = await channel.assertQueue('', { exclusive: true });
  await channel.bindQueue(queue, 'alerts', '');
  channel.consume(queue, () => {}); // consumes topic::alerts
}
--- spring/Hear.java
import org.springframework.amqp.core.*;

class Hear {
  @Bean Queue boats() { return new Queue("boats", true); }
  @Bean TopicExchange port() { return new TopicExchange("port"); }
  @Bean Binding bind(Queue boats, TopicExchange port) { return BindingBuilder.bind(boats).to(port).with("boat.*"); }
  @RabbitListener(queues = "boats") // consumes topic::boat.*
  void hear() {}
}
`;
  await expectContracts(fixture);
  expect(linksOf(await reportOf(fixture))).toEqual([
    'node/hear.js:6 -> sender/send.py:5 exact',
    'spring/Hear.java:7 -> sender/send.py:4 inferred',
  ]);
});

test('Spring Cloud Stream takes its topics from the configuration', () =>
  expectContracts(`
--- port/application.properties
spring.cloud.stream.bindings.hear-in-0.destination=moored
spring.cloud.stream.bindings.tell.destination=sailed
--- port/Port.java
import org.springframework.cloud.stream.function.StreamBridge;
class Port {
  @Bean Consumer<String> hear(StreamBridge bridge) { // consumes topic::moored
    return (boat) -> bridge.send("tell", boat); // provides topic::sailed
  }
}
`));

test('NATS through a base class, Redis, and emitters that are neither', () =>
  expectContracts(`
--- port/events.ts
import type { Stan } from 'node-nats-streaming';
import Redis from 'ioredis';
import { EventEmitter } from 'node:events';

enum Subjects { Moored = 'boat:moored' }
abstract class Listener {
  abstract subject: string;
  constructor(protected client: Stan) {}
  listen() { this.client.subscribe(this.subject, 'group'); }
}
export class Moored extends Listener {
  subject = Subjects.Moored; // consumes topic::boat:moored
}
new Redis().publish('tides', 'high'); // provides topic::tides
new EventEmitter().emit('tides');
store.subscribe('tides');
`));

test('typed buses name the topic after the class, also through an outbox', () =>
  expectContracts(`
--- port/Bus.cs
record BoatMooredIntegrationEvent(int Id);
record NetMended(int Id);
record Local(int Id);
class Port(IEventBus bus, IOutbox outbox, IMediator mediator, IPublishEndpoint endpoint) {
  void Run() {
    bus.Subscribe<BoatMooredIntegrationEvent, Handler>(); // consumes topic::BoatMooredIntegrationEvent
    var moored = new BoatMooredIntegrationEvent(1);
    outbox.AddAsync(moored); // provides topic::BoatMooredIntegrationEvent
    endpoint.Publish(new NetMended(1)); // provides topic::NetMended
    mediator.Publish(new Local(1));
  }
}
class Mender : IConsumer<NetMended> {
  public Task Consume(ConsumeContext<NetMended> context) => null; // consumes topic::NetMended
}
`));

test('a socket event links only to the other end', async () => {
  const report = await reportOf(`
--- chat/server.js
const io = require('socket.io')(80);
io.on('connection', (socket) => require('./typing')(socket));
require('net').connect(1).on('data', () => {});
--- chat/typing.js
module.exports = (socket) => {
  socket.on('typing', () => {});
  socket.broadcast.emit('typing');
  socket.send('hello');
};
--- chat/index.html
<script>const socket = io();
socket.emit('typing');
socket.on('typing', show);
socket.on('typng', show);
socket.on('message', show);</script>
`);
  expect(linksOf(report)).toEqual([
    'chat/index.html:3 -> chat/typing.js:3 exact',
    'chat/index.html:5 -> chat/typing.js:4 exact',
    'chat/typing.js:2 -> chat/index.html:2 exact',
  ]);
  expect(alarmsOf(report)).toEqual(['warning orphan-consumer chat/index.html:4 ws::typng']);
});

test("a topic's link ends where its messages are handled", async () =>
  expect(
    await handlersOf(`
--- a/Reader.cs
using Confluent.Kafka;
class Reader {
  IConsumer<string, string> consumer;
  Reader() { consumer.Subscribe("a"); }
  void Run() { var result = consumer.Consume(); Store(result.Message); }
  void Store(object message) {}
}
--- b/main.go
package main

import amqp "github.com/rabbitmq/amqp091-go"

func setUp(ch *amqp.Channel) {
	messages, err := ch.Consume("b", "", true, false, false, false, nil)
	check(err)
	for one := range messages {
		id := decode(one.Body)
		go ship(id)
	}
}
func check(err error) {}
func decode(body []byte) string { return "" }
func ship(id string) {}
--- c/reader.ts
import { Kafka } from 'kafkajs';
export class Reader {
  consumer = new Kafka({}).consumer({});
  async start() {
    await this.consumer.subscribe({ topic: 'c' });
    await this.consumer.run({ eachMessage: (batch) => this.store(batch) });
  }
  store(batch) {}
}
--- d/reader.py
from confluent_kafka import Consumer
class Reader:
    def __init__(self):
        self.consumer = Consumer({})
        self.consumer.subscribe(["d"])
    def loop(self):
        print(self.consumer.poll())
--- e/main.go
package main

import "github.com/IBM/sarama"

type handler struct{}

func (handler) ConsumeClaim() {}
func setUp(group sarama.ConsumerGroup) { group.Consume(ctx, []string{"e"}, handler{}) }
`),
  ).toEqual(['topic::a Store', 'topic::b ship', 'topic::c eachMessage', 'topic::d loop', 'topic::e ConsumeClaim']));

test('SQS and SNS: addresses come down to names, and a queue hears its topics', () =>
  expectContracts(`
--- js/.env
QUEUE_URL=https://sqs.eu-west-1.amazonaws.com/123456789012/moored
--- js/send.ts
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import { Consumer } from 'sqs-consumer';
new SQSClient().send(new SendMessageCommand({ QueueUrl: process.env.QUEUE_URL })); // provides topic::moored; consumes env::QUEUE_URL
new SNSClient().send(new PublishCommand({ TopicArn: 'arn:aws:sns:eu-west-1:1:tides' })); // provides topic::tides
Consumer.create({ queueUrl: \`\${base}/tide-log\`, handleMessage }); // consumes topic::tides
--- js/main.tf
resource "aws_sqs_queue" "log" {
  name = "tide-log"
}
resource "aws_sns_topic_subscription" "log" {
  topic_arn = "arn:aws:sns:eu-west-1:1:tides"
  protocol  = "sqs"
  endpoint  = aws_sqs_queue.log.arn
}
--- py/job.py
import boto3
sqs = boto3.client("sqs")
url = sqs.get_queue_url(QueueName="moored")["QueueUrl"]
sqs.receive_message(QueueUrl=url)  # consumes topic::moored
boto3.resource("sqs").get_queue_by_name(QueueName="sailed").send_message(MessageBody="x")  # provides topic::sailed
boto3.client("sns").subscribe(TopicArn="arn:aws:sns:x:1:winds", Protocol="sqs", Endpoint="arn:aws:sqs:x:1:wind-log")
boto3.client("iot-data").publish(topic="other")
--- go/main.go
package main

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

func run(client *sqs.Client) {
	client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: aws.String("http://local/1/wind-log")}) // consumes topic::winds
}
--- java/template.yaml
Resources:
  Log: { Type: 'AWS::SQS::Queue', Properties: { QueueName: net-log } }
  Nets:
    Type: AWS::SNS::Topic
    Properties:
      TopicName: nets
      Subscription:
        - Protocol: sqs
          Endpoint: !GetAtt Log.Arn
--- java/Job.java
import io.awspring.cloud.sqs.operations.SqsTemplate;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.*;
class Job {
  @SqsListener("net-log") // consumes topic::nets
  void hear(SqsClient sqs, SqsTemplate template) {
    sqs.sendMessage(SendMessageRequest.builder().queueUrl("http://local/1/sunk").build()); // provides topic::sunk
    template.send("logged", "x"); // provides topic::logged
    template.send(to -> to.queue("kept").payload("x")); // provides topic::kept
  }
}
--- cs/Job.cs
using Amazon.SQS;
using Amazon.SQS.Model;
class Job(IAmazonSQS sqs) {
  async Task Run() {
    await sqs.ReceiveMessageAsync(new ReceiveMessageRequest { QueueUrl = "http://local/1/sunk" }); // consumes topic::sunk
    await sqs.SendMessageAsync("http://local/1/sailed", "x"); // provides topic::sailed
  }
}
`));

test("Google's Pub/Sub: a subscription hears its topic", () =>
  expectContracts(`
--- js/job.js
const { PubSub } = require('@google-cloud/pubsub');
const pubsub = new PubSub();
pubsub.topic('tides').publishMessage({ json: {} }); // provides topic::tides
pubsub.topic('tides').createSubscription('tide-log');
pubsub.subscription('wind-log').on('message', show); // consumes topic::winds
pubsub.subscription('wind-log').on('error', show);
--- js/main.tf
resource "google_pubsub_topic" "winds" {
  name = var.topic
}
--- js/variables.tf
variable "topic" {
  default = "winds"
}
resource "google_pubsub_subscription" "log" {
  name  = "wind-log"
  topic = google_pubsub_topic.winds.id
}
--- py/job.py
from google.cloud import pubsub_v1
publisher, subscriber = pubsub_v1.PublisherClient(), pubsub_v1.SubscriberClient()
publisher.publish(publisher.topic_path("port", "winds"), b"")  # provides topic::winds
subscriber.subscribe("projects/port/subscriptions/tide-log", callback=print)  # consumes topic::tides
--- go/main.go
package main

import "cloud.google.com/go/pubsub"

func run(client *pubsub.Client) {
	client.CreateSubscription(ctx, "net-log", pubsub.SubscriptionConfig{Topic: client.Topic("nets")})
	client.Topic("nets").Publish(ctx, &pubsub.Message{}) // provides topic::nets
	client.Subscription("net-log").Receive(ctx, nil) // consumes topic::nets
}
--- java/Job.java
import com.google.cloud.pubsub.v1.Publisher;
import com.google.cloud.spring.pubsub.core.PubSubTemplate;
import com.google.pubsub.v1.TopicName;
class Job {
  void run(PubSubTemplate template) {
    Publisher.newBuilder(TopicName.of("port", "nets")).build().publish(null); // provides topic::nets
    template.subscribe("tide-log", message -> {}); // consumes topic::tides
  }
}
--- cs/Job.cs
using Google.Cloud.PubSub.V1;
class Job {
  async Task Run() {
    var subscriber = await SubscriberClient.CreateAsync(SubscriptionName.FromProjectSubscription("port", "net-log"));
    await subscriber.StartAsync((message, cancel) => null); // consumes topic::nets
  }
}
`));

test('an event that is passed on under its own name is one of the labels of its branch', () =>
  expectContracts(`
--- chat/server.js
const io = require('socket.io')(80);
function relay(event) {
  switch (event.name) {
    case 'joined':
    case 'left':
      io.emit(event.name); // provides ws::joined; ws::left
      break;
    case 'typed':
      return io.emit(event.name); // provides ws::typed
    default:
      io.emit(event.name);
  }
}
`));
