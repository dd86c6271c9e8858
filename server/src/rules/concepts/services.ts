import type { Concepts } from './concept';

/** Serving requests, calling other systems and working in the background. */
export const serviceConcepts: Concepts = {
  endpoints: {
    words: `endpoint, route, router, handler, controller, rest, restful, http api, public api, api, resolver, rpc, viewset,
      url path, http verb, resource name, express, fastify, koa, nestjs, flask, fastapi, django rest, gin, chi, axum, actix,
      spring mvc, restcontroller, aspnetcore, sinatra, laravel, phoenix, ktor`,
    cues: 'expose, serve, accept, post, patch, let customers, let users, allow users, allow customers, request',
    needs: 'input validation, authorization, API errors, API specification',
    often: 'layering, API compatibility, API shapes, authentication, tenancy, rate limits, integration tests',
  },
  'API specification': {
    words:
      'openapi, swagger, api spec, api specification, api doc, api reference, contract first, spec first, asyncapi',
    often: 'generated code',
  },
  'API compatibility': {
    words: `breaking change, breaking, backward compatible, backwards compatible, backward compatibility, compatibility,
      additive, deprecate, deprecation, sunset, api version, versioning, new version, major version, old client,
      existing client, older client, existing consumer, published, never remove, never rename, never reuse, v1, v2`,
    cues: 'rename field, remove field, drop field, change response, change type, response field, retire, rename, remove',
    often: 'API specification, changelog',
  },
  'API errors': {
    words: `status code, error response, error body, error code, error envelope, problem json, problem detail, problemdetail,
      rfc 7807, rfc 9457, 400, 404, 409, 422, 500, 4xx, 5xx, not found, bad request, stack trace, http status, grpc status`,
    cues: 'reject, refuse, return error',
    often: 'error handling',
  },
  'API shapes': {
    words: `dto, serializer, serialize, serialization, response body, response model, request body, json field, json key,
      json property, payload, response, wire format, presenter, marshal, jackson`,
    often: 'API compatibility',
  },
  pagination: {
    words: `pagination, paginate, paging, cursor, offset, page size, keyset, unbounded, list endpoint, collection endpoint,
      next page, page token, pageable, infinite scroll`,
    cues: 'list, listing, history, browse, all, search, feed, filter, recent',
    often: 'query efficiency, indexes',
  },
  'rate limits': {
    words: 'rate limit, rate limiter, ratelimit, throttle, quota, 429, abuse, brute force, retry after, captcha',
    cues: 'public, anonymous, unauthenticated, spam, bot',
  },
  'remote calls': {
    words: `http client, httpclient, service client, internal client, api client, rest client, outbound, outgoing, downstream,
      upstream, other service, another service, internal service, between service, service to service, inter service,
      cross service, remote call, network call, external call, http call, external service, external api, fetch, axios,
      net http, httpx, aiohttp, urllib, okhttp, resttemplate, webclient, feign, faraday, guzzle, reqwest, retrofit,
      alamofire, urlsession, base url, service discovery`,
    cues: 'call, service, client, ask, look up, lookup, pull, sync, remote, contact',
    needs: 'timeouts, retries',
    often: 'failure isolation, tracing, test doubles, idempotency, error handling',
  },
  'third parties': {
    words: `third party, vendor, provider, partner, sdk, external system, adapter, gateway, stripe, paypal, adyen, twilio,
      sendgrid, salesforce, hubspot, slack, carrier, anti corruption`,
    cues: 'integrate, integration, external',
    needs: 'remote calls, secrets, timeouts, retries',
    often: 'test doubles, failure isolation',
  },
  timeouts: {
    words: 'timeout, time out, deadline, time limit, time budget, hang, wait forever, abortsignal, withtimeout',
    cues: 'stuck, stall, unresponsive, never return',
    often: 'cancellation, retries',
  },
  cancellation: {
    words:
      'cancellation, cancellationtoken, ctx, context context, context background, abortcontroller, shutdown, sigterm',
  },
  retries: {
    words: 'retry, backoff, back off, jitter, attempt, transient, try again, tenacity, polly, resilience4j, 503',
    cues: 'intermittent, sometimes fail, occasionally, unreliable, resend',
    needs: 'idempotency',
    often: 'timeouts, failure isolation',
  },
  'failure isolation': {
    words:
      'circuit breaker, breaker, bulkhead, fallback, fall back, degrade, fail open, fail closed, outage, unavailable',
    cues: 'is down, goes down',
  },
  idempotency: {
    words: `idempotent, idempotency, idempotence, deduplicate, dedupe, dedup, duplicate, twice, at least once, exactly once,
      more than once, redeliver, redelivery, replay, rerun, re run, safe to repeat, safe to retry, already processed`,
    cues: 'double, again, repeated',
  },
  webhooks: {
    words: 'webhook, callback url, hmac, signature, signing secret, inbound callback',
    cues: 'callback',
    needs: 'idempotency',
    often: 'secrets, background jobs, endpoints, input validation',
  },
  'interface schemas': {
    words: 'protobuf, proto, grpc, field number, reserved, buf, avro, thrift, schema registry, protoc',
    needs: 'API compatibility, generated code',
  },
  GraphQL: {
    words: 'graphql, mutation, resolver, dataloader, apollo, relay, gql',
    needs: 'query efficiency, authorization',
    often: 'API compatibility, pagination, generated code',
  },
  'publishing events': {
    words: `publish, publisher, emit, producer, outbox, domain event, event name, event schema, event payload, event, topic,
      past tense, partition key, kafka, rabbitmq, amqp, sns, pubsub, nats, broker, message bus, kinesis`,
    cues: 'announce, broadcast, notify other, tell other, let other',
    often: 'transactions, API compatibility, personal data, interface schemas',
  },
  'consuming messages': {
    words: `consumer, consume, subscriber, subscribe, listener, dead letter, dlq, poison, ack, acknowledge, out of order,
      message handler, event handler, queue, sqs, kafka, rabbitmq`,
    cues: 'listen, react to, on event, handle event, message',
    needs: 'idempotency',
    often: 'retries, tracing',
  },
  'background jobs': {
    words: `background, job, worker, enqueue, celery, sidekiq, bullmq, hangfire, resque, activejob, oban, temporal,
      async task, long running, perform later, task queue, workmanager`,
    cues: 'asynchronously, later, offload, export',
    needs: 'idempotency',
    often: 'retries, batches, metrics, timeouts',
  },
  schedules: {
    words:
      'cron, cronjob, schedule, scheduler, periodic, nightly, recurring, quartz, leader election, overlap, shedlock',
    cues: 'daily, hourly, weekly, monthly, every night, every day, every hour, every morning, each night, midnight, reminder',
    needs: 'background jobs, time',
    often: 'locking, idempotency, batches, alerting',
  },
  notifications: {
    words: 'email, mail, mailer, sms, push notification, notification, unsubscribe, opt out, smtp, text message',
    cues: 'notify, remind, reminder, receipt, invite, newsletter, digest',
    often: 'background jobs, translation, personal data, idempotency',
  },
  'live connections': {
    words: 'websocket, socket, sse, server sent, real time, realtime, reconnect, heartbeat, signalr, polling',
    cues: 'live',
    often: 'authentication, cleanup',
  },
  caching: {
    words:
      'cache, caching, ttl, invalidate, invalidation, redis, memcached, memoize, evict, etag, cdn, stampede, expiry',
    cues: 'stale, speed up, repeated lookup',
    often: 'tenancy, performance',
  },
  files: {
    words: `upload, download, attachment, bucket, s3, blob, object storage, object store, presigned, signed url, mime,
      content type, multipart, file size, file name, filename, virus, malware, local disk, temp file, gcs`,
    cues: 'photo, avatar, pdf, scan, attach, picture',
    often: 'input validation, batches, authorization',
  },
  'language models': {
    words: 'llm, prompt, openai, anthropic, embedding, completion, language model, langchain, inference',
    often: 'third parties, personal data',
  },
};
