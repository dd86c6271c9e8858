import type { Concepts } from './concept';

/** Writing, testing, shipping and running code. */
export const practiceConcepts: Concepts = {
  tests: {
    words: `test, unit test, assert, assertion, coverage, pytest, jest, vitest, junit, rspec, xunit, testify, phpunit, spec,
      table driven`,
    cues: 'cover',
    often: 'test doubles, test data, deterministic tests',
  },
  'test doubles': {
    words:
      'mock, stub, fake, test double, wiremock, msw, nock, vcr, httptest, mockito, webmock, real network, cassette, sandbox',
  },
  'test data': {
    words: 'fixture, factory, seed data, test data, builder, faker, production data, synthetic, golden file',
  },
  'integration tests': {
    words: 'integration test, contract test, testcontainers, real database, request spec, pact, api test',
  },
  'deterministic tests': {
    words:
      'flaky, flake, sleep, deterministic, fake clock, fake timer, freeze time, quarantine, any order, skip, eventually',
    cues: 'intermittent, randomly, sometimes fail',
  },
  'bug fixes': {
    words: 'bug, bug fix, bugfix, regression, regression test, reproduce, failing test, root cause, hotfix',
    cues: 'fix, broken, crash, wrong, incorrect, off by',
  },
  'error handling': {
    words: `error, exception, catch, throw, raise, rescue, panic, unwrap, swallow, wrap error, errorf, sentinel, result type,
      failure, except`,
    cues: 'fail, crash, silently',
    often: 'logging',
  },
  logging: {
    words: `log, logger, logging, structured log, log level, console log, println, print, printf, slog, zap, logrus, winston,
      pino, slf4j, serilog, structlog`,
    cues: 'debug, diagnose, investigate, troubleshoot',
    needs: 'personal data',
    often: 'tracing, secrets',
  },
  metrics: {
    words:
      'metric, counter, histogram, gauge, cardinality, prometheus, statsd, datadog, micrometer, grafana, observability',
    cues: 'measure, monitor, instrument, how long, how often, how many, latency, dashboard',
    often: 'alerting, tracing',
  },
  tracing: {
    words: 'trace, tracing, span, opentelemetry, otel, correlation id, request id, traceparent, propagate',
    cues: 'instrument',
  },
  alerting: {
    words: 'alert, runbook, on call, oncall, pager, pagerduty, slo, incident, sentry',
    often: 'metrics',
  },
  configuration: {
    words: `config, configuration, environment variable, env var, env, setting, getenv, hard code, hardcode, appsettings,
      at startup, application yml`,
    cues: 'configurable, tunable, threshold, per environment, adjustable',
    often: 'secrets, documentation',
  },
  'feature flags': {
    words: `feature flag, flag, feature toggle, rollout, roll out, kill switch, launchdarkly, unleash, flipper, canary,
      experiment, dark launch`,
    cues: 'gradually, beta, pilot, percent of, some users, some customers, a b test, launch, trial, subset, behind',
  },
  dependencies: {
    words: `dependency, library, lockfile, lock file, pin, licence, license, gpl, npm, pnpm, yarn, pip, poetry, uv, cargo, maven,
      gradle, nuget, gem, go mod, package json, renovate, dependabot, version catalog, vulnerability, cve`,
    cues: 'upgrade, bump, install, package, adopt',
  },
  'generated code': {
    words: 'generated, codegen, regenerate, generator, code generation, by hand, hand edit, do not edit, generate',
  },
  layering: {
    words: `layer, architecture, business logic, business rule, domain logic, thin, use case, service object, hexagonal,
      port, module boundary, circular, must not import, never import, dependency injection, constructor injection, coupling`,
    cues: 'refactor, extract, move, split, restructure, new module',
  },
  concurrency: {
    words: `concurrency, concurrent, goroutine, thread, mutex, coroutine, async, await, promise, parallel, errgroup, semaphore,
      executor, blocking, event loop, shared state, channel, tokio, asyncio, dispatcher, data race`,
    cues: 'at once, fan out, simultaneous, in flight',
    needs: 'cancellation',
    often: 'locking, cleanup',
  },
  cleanup: {
    words:
      'leak, dispose, defer, close, finally, try with resources, context manager, raii, smart pointer, retain cycle',
  },
  'memory safety': {
    words:
      'unsafe, malloc, buffer, overflow, bounds, raw pointer, ffi, sanitizer, undefined behavior, undefined behaviour',
  },
  performance: {
    words:
      'performance, benchmark, profile, profiler, hot path, latency, optimize, optimise, allocation, p95, p99, throughput',
    cues: 'slow, faster, speed up, sluggish, takes too long',
    often: 'query efficiency, caching, indexes',
  },
  types: {
    words:
      'type hint, type annotation, typing, strict, mypy, ts ignore, cast, null, optional, enum, exhaustive, immutable',
    cues: 'new status, new state, new kind, new type',
  },
  'code style': {
    words: `naming, camelcase, camel case, snake case, kebab case, pascal case, abbreviation, lint, linter, formatter, prettier,
      eslint, ruff, gofmt, rubocop, clippy, indentation, line length, code style, import order`,
    cues: 'rename, tidy',
  },
  documentation: {
    words:
      'documentation, document, docs, readme, docstring, doc comment, javadoc, jsdoc, adr, decision record, comment',
  },
  changelog: {
    words: 'changelog, changeset, release note, semver, semantic versioning, version bump',
    cues: 'release',
  },
  'version control': {
    words: 'commit, commit message, pull request, pr, branch, rebase, squash, merge, review, reviewer, codeowners, git',
  },
  'continuous integration': {
    words: 'ci, pipeline, github actions, workflow, jenkins, gitlab ci, runner, build step',
    often: 'secrets, dependencies',
  },
  containers: {
    words: 'docker, dockerfile, container, base image, non root, distroless, multi stage, image tag, digest',
    often: 'dependencies, secrets',
  },
  deployment: {
    words: `deploy, deployment, kubernetes, k8s, helm, pod, probe, readiness, liveness, health check, resource limit,
      autoscaling, staging, manifest`,
    cues: 'new service, ship, scale',
    often: 'containers, configuration, alerting',
  },
  infrastructure: {
    words: `terraform, tf, pulumi, cloudformation, cdk, bicep, ansible, infrastructure, infra, iam, least privilege, vpc,
      security group, cloud resource, aws, gcp, azure, cost centre, cost center`,
    cues: 'provision, bucket, cluster',
    often: 'secrets',
  },
};
