import { expect, test } from 'vitest';
import { alarmsOf, expectContracts, linksOf, reportOf } from './support';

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
